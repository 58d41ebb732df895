//! Rust values that JavaScript holds, such as a hash in progress. The collector frees them.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use slab::Slab;

use super::{Failure, FromJs, Result, Runtime, Scope, ToJs, Value};

/// Returned from a native function, it becomes an opaque JavaScript value. As an argument, it
/// is that value again, checked to hold a `T`.
pub struct Wrapped<T>(pub Rc<T>);

impl<T> Wrapped<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(value))
    }
}

impl<T> std::ops::Deref for Wrapped<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// The JavaScript value holds only a key into this table, so no pointer is ever trusted.
#[derive(Default)]
struct Owned(RefCell<Slab<Entry>>);

type Entry = (Rc<dyn Any>, v8::Weak<v8::External>);

impl<'s, T: 'static> ToJs<'s> for Wrapped<T> {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        let owned = Runtime::of(scope).state::<Owned>();
        // The key is taken first: making the value can collect garbage, and so free other keys.
        let key = owned.0.borrow_mut().insert((self.0, v8::Weak::empty(scope)));
        let value = v8::External::new(scope, std::ptr::without_provenance_mut(key + 1));
        let release = move |isolate: &mut v8::Isolate| {
            let released = Runtime::of(isolate).state::<Owned>().0.borrow_mut().try_remove(key);
            drop(released);
        };
        let weak = v8::Weak::with_finalizer(scope, value, Box::new(release));
        owned.0.borrow_mut()[key].1 = weak;
        Ok(value.into())
    }
}

impl<'s, T: 'static> FromJs<'s> for Wrapped<T> {
    fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        let key = v8::Local::<v8::External>::from_js(scope, value)?.value().addr().wrapping_sub(1);
        let found = Runtime::of(scope).state::<Owned>().0.borrow().get(key).map(|(value, _)| value.clone());
        found.and_then(|value| value.downcast().ok()).map(Self).ok_or_else(|| Failure::invalid_type("a native object"))
    }
}
