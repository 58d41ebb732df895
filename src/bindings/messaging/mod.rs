//! Message ports and structured cloning.

mod message;
mod port;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use message::{Hooks, Message};
pub use port::Port;
use port::Received;

use crate::engine::{Failure, Native, Result, Runtime, Scope, ToJs, Value, natives};
use crate::event_loop::Id;

pub const NATIVES: &[Native] = natives! {
    "openChannel" => open_channel,
    "openBroadcast" => open_broadcast,
    "post" => post,
    "receive" => receive,
    "receiveIn" => receive_in,
    "waiting" => waiting,
    "wake" => wake,
    "release" => release,
    "clone" => clone,
};

/// The ports that live in this isolate, by the id of the handle that announces their messages.
#[derive(Default)]
struct Ports(RefCell<HashMap<Id, Rc<Port>>>);

/// Gives a port a home in this isolate's loop.
pub fn adopt(runtime: &Runtime, port: Port) -> Id {
    let wakeup = runtime.event_loop.open_wakeup("MessagePort");
    let id = wakeup.id();
    port.set_wakeup(Some(wakeup));
    runtime.state::<Ports>().0.borrow_mut().insert(id, Rc::new(port));
    id
}

/// Takes a port out of this isolate. JavaScript still closes its handle.
fn detach(runtime: &Runtime, id: Id) -> Option<Port> {
    let port = Rc::into_inner(runtime.state::<Ports>().0.borrow_mut().remove(&id)?)?;
    port.set_wakeup(None);
    Some(port)
}

fn find(scope: &Scope, id: Id) -> Option<Rc<Port>> {
    Runtime::of(scope).state::<Ports>().0.borrow().get(&id).cloned()
}

fn open_channel(scope: &mut Scope) -> Result<(Id, Id)> {
    let (runtime, (first, second)) = (Runtime::of(scope), Port::pair());
    Ok((adopt(&runtime, first), adopt(&runtime, second)))
}

fn open_broadcast(scope: &mut Scope, name: String) -> Result<Id> {
    Ok(adopt(&Runtime::of(scope), Port::join(name)))
}

/// Says whether any other port was there to get the message.
fn post<'s>(
    scope: &mut Scope<'s, '_>,
    id: Id,
    value: Value<'s>,
    hooks: Hooks<'s>,
    buffers: Vec<v8::Local<'s, v8::ArrayBuffer>>,
    ports: Vec<Id>,
) -> Result<bool> {
    let message = Message::write(scope, value, hooks, &buffers, &ports)?;
    Ok(find(scope, id).is_some_and(|port| port.post(message)))
}

/// Returns a message as `[value, ports]`, or else whether the channel has closed.
fn receive<'s>(scope: &mut Scope<'s, '_>, id: Id, hooks: Hooks<'s>, only_close: bool) -> Result<Value<'s>> {
    match find(scope, id).map_or(Received::Nothing, |port| port.receive(only_close)) {
        Received::Message(message) => message.read(scope, hooks)?.to_js(scope),
        Received::Closed => true.to_js(scope),
        Received::Nothing => false.to_js(scope),
    }
}

/// Like `receive`, but the value is made in the context that `global` belongs to.
fn receive_in<'s>(
    scope: &mut Scope<'s, '_>,
    global: v8::Local<'s, v8::Object>,
    id: Id,
    hooks: Hooks<'s>,
    only_close: bool,
) -> Result<Value<'s>> {
    let context = global.get_creation_context(scope).ok_or_else(|| Failure::invalid_type("a context"))?;
    let scope = &mut v8::ContextScope::new(scope, context);
    receive(scope, id, hooks, only_close)
}

fn waiting(scope: &mut Scope, id: Id) -> Result<usize> {
    Ok(find(scope, id).map_or(0, |port| port.waiting()))
}

fn wake(scope: &mut Scope, id: Id) -> Result<()> {
    find(scope, id).inspect(|port| port.wake_if_waiting());
    Ok(())
}

fn release(scope: &mut Scope, id: Id) -> Result<()> {
    detach(&Runtime::of(scope), id);
    Ok(())
}

fn clone<'s>(
    scope: &mut Scope<'s, '_>,
    value: Value<'s>,
    hooks: Hooks<'s>,
    buffers: Vec<v8::Local<'s, v8::ArrayBuffer>>,
    ports: Vec<Id>,
) -> Result<Value<'s>> {
    Ok(Message::write(scope, value, hooks, &buffers, &ports)?.read(scope, hooks)?.0)
}
