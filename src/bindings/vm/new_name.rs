//! Lets `x = 1` throw in strict code when there is no `x`, while `this.x = 1` makes one.
//!
//! An interceptor cannot tell the two apart. V8 can, but only after the interceptor has run, and only
//! if the name is still missing. So the first write of a name takes up to four calls:
//!
//! 1. The setter writes to the sandbox. In code that is warm, V8 asks nothing more.
//! 2. V8 asks for the descriptor. The write is taken back, and V8 throws if it should.
//! 3. V8 queries the name, and is told that it exists.
//! 4. So V8 calls the setter again.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::engine::Scope;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Step {
    #[default]
    Settled,
    Written,
    TakenBack,
    Claimed,
}

/// Each context with a sandbox has one, in a slot.
#[derive(Default)]
pub struct NewName {
    name: RefCell<String>,
    step: Cell<Step>,
}

impl NewName {
    pub fn of(scope: &Scope, global: super::Object) -> Option<Rc<Self>> {
        global.get_creation_context(scope)?.get_slot()
    }

    pub fn begin(&self, scope: &Scope, name: v8::Local<v8::Name>) {
        self.name.replace(name.to_rust_string_lossy(scope));
        self.step.set(Step::Written);
    }

    /// Whether this call is the next step for this name. Any other call ends the sequence.
    pub fn advance(&self, scope: &Scope, name: v8::Local<v8::Name>, from: Step, to: Step) -> bool {
        let is_next =
            self.step.take() == from && name.is_string() && *self.name.borrow() == name.to_rust_string_lossy(scope);
        if is_next {
            self.step.set(to);
        }
        is_next
    }

    pub fn settle(&self) {
        self.step.take();
    }
}
