//! `v8.Serializer` and `v8.Deserializer`. Each call names the JavaScript object that makes it,
//! whose underscore methods V8 calls back.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use v8::{ValueDeserializerHelper, ValueSerializerHelper};

use crate::engine::{Bytes, Failure, FromJs, Result, Scope, ToJs, Value, View, Wrapped, string};

/// The JavaScript object, only while a call lasts: a lasting reference would keep both alive.
#[derive(Clone, Default)]
struct Owner(Rc<RefCell<Option<v8::Global<v8::Object>>>>);

impl Owner {
    fn during<T>(&self, scope: &Scope, owner: v8::Local<v8::Object>, action: impl FnOnce() -> T) -> T {
        let outer = self.0.replace(Some(v8::Global::new(scope, owner)));
        let result = action();
        self.0.replace(outer);
        result
    }

    fn call<'s>(&self, scope: &Scope<'s, '_>, method: &str, args: &[Value]) -> Option<Value<'s>> {
        let owner = v8::Local::new(scope, self.0.borrow().as_ref()?);
        let delegate = owner.get(scope, string(scope, "delegate").ok()?.into())?.try_cast::<v8::Function>().ok()?;
        delegate.call(scope, owner.into(), &[&[string(scope, method).ok()?.into()], args].concat())
    }
}

impl v8::ValueSerializerImpl for Owner {
    fn throw_data_clone_error<'s>(&self, scope: &mut Scope<'s, '_>, message: v8::Local<'s, v8::String>) {
        self.call(scope, "fail", &[message.into()]);
    }

    fn write_host_object<'s>(
        &self,
        scope: &mut Scope<'s, '_>,
        object: v8::Local<'s, v8::Object>,
        _: &dyn ValueSerializerHelper,
    ) -> Option<bool> {
        self.call(scope, "writeHostObject", &[object.into()]).map(|_| true)
    }

    fn get_shared_array_buffer_id<'s>(
        &self,
        scope: &mut Scope<'s, '_>,
        buffer: v8::Local<'s, v8::SharedArrayBuffer>,
    ) -> Option<u32> {
        self.call(scope, "sharedArrayBufferId", &[buffer.into()])?.uint32_value(scope)
    }

    fn get_wasm_module_transfer_id(&self, _: &mut Scope, _: v8::Local<v8::WasmModuleObject>) -> Option<u32> {
        None
    }
}

impl v8::ValueDeserializerImpl for Owner {
    fn read_host_object<'s>(
        &self,
        scope: &mut Scope<'s, '_>,
        _: &dyn ValueDeserializerHelper,
    ) -> Option<v8::Local<'s, v8::Object>> {
        v8::allow_javascript_execution_scope!(scope, scope);
        self.call(scope, "readHostObject", &[])?.try_cast().ok()
    }

    // Bytes alone never hold these two, and V8 then throws its own error.
    fn get_shared_array_buffer_from_id<'s>(
        &self,
        _: &mut Scope<'s, '_>,
        _: u32,
    ) -> Option<v8::Local<'s, v8::SharedArrayBuffer>> {
        None
    }

    fn get_wasm_module_from_id<'s>(
        &self,
        _: &mut Scope<'s, '_>,
        _: u32,
    ) -> Option<v8::Local<'s, v8::WasmModuleObject>> {
        None
    }
}

pub struct Serializer {
    inner: v8::ValueSerializer<'static>,
    owner: Owner,
}

pub fn new_serializer(scope: &mut Scope) -> Result<Wrapped<Serializer>> {
    let owner = Owner::default();
    Ok(Wrapped::new(Serializer { inner: v8::ValueSerializer::new(scope, Box::new(owner.clone())), owner }))
}

pub fn write<'s>(
    scope: &mut Scope<'s, '_>,
    serializer: Wrapped<Serializer>,
    owner: v8::Local<'s, v8::Object>,
    what: String,
    value: Value<'s>,
    second: Value<'s>,
) -> Result<()> {
    let inner = &serializer.inner;
    match what.as_str() {
        "header" => inner.write_header(),
        "uint32" => inner.write_uint32(u32::from_js(scope, value)?),
        "uint64" => {
            inner.write_uint64(u64::from(u32::from_js(scope, value)?) << 32 | u64::from(u32::from_js(scope, second)?))
        }
        "double" => inner.write_double(f64::from_js(scope, value)?),
        "bytes" => inner.write_raw_bytes(&View::from_js(scope, value)?),
        "transfer" => inner.transfer_array_buffer(u32::from_js(scope, value)?, FromJs::from_js(scope, second)?),
        "viewsAsHostObjects" => inner.set_treat_array_buffer_views_as_host_objects(value.is_true()),
        _ => {
            let write = || inner.write_value(scope.get_current_context(), value);
            serializer.owner.during(scope, owner, write).ok_or(Failure::Thrown)?;
        }
    }
    Ok(())
}

pub fn release_buffer(_: &mut Scope, serializer: Wrapped<Serializer>) -> Result<Bytes> {
    Ok(Bytes(serializer.inner.release()))
}

pub struct Deserializer {
    inner: v8::ValueDeserializer<'static>,
    owner: Owner,
    has_header: Cell<bool>,
    /// A copy, which no script can detach. `inner` points into it, and is dropped first.
    bytes: Box<[u8]>,
}

pub fn new_deserializer(scope: &mut Scope, source: View) -> Result<Wrapped<Deserializer>> {
    let (owner, bytes) = (Owner::default(), source.copy()?.into_boxed_slice());
    let inner = v8::ValueDeserializer::new(scope, Box::new(owner.clone()), &bytes);
    Ok(Wrapped::new(Deserializer { inner, owner, has_header: Cell::new(false), bytes }))
}

pub fn read<'s>(
    scope: &mut Scope<'s, '_>,
    deserializer: Wrapped<Deserializer>,
    owner: v8::Local<'s, v8::Object>,
    what: String,
    first: Value<'s>,
    second: Value<'s>,
) -> Result<Value<'s>> {
    let (inner, context) = (&deserializer.inner, scope.get_current_context());
    let (mut uint32, mut uint64, mut double) = (0, 0, 0.0);
    // A read past the end gives `undefined`.
    match what.as_str() {
        "header" => {
            inner.read_header(context).ok_or(Failure::Thrown)?;
            deserializer.has_header.set(true);
            true.to_js(scope)
        }
        "version" => deserializer.has_header.get().then(|| inner.get_wire_format_version()).to_js(scope),
        "uint32" => inner.read_uint32(&mut uint32).then_some(uint32).to_js(scope),
        "uint64" => inner.read_uint64(&mut uint64).then_some(((uint64 >> 32) as u32, uint64 as u32)).to_js(scope),
        "double" => inner.read_double(&mut double).then_some(double).to_js(scope),
        "bytes" => {
            let bytes = inner.read_raw_bytes(usize::from_js(scope, first)?);
            bytes.map(|bytes| bytes.as_ptr().addr() - deserializer.bytes.as_ptr().addr()).to_js(scope)
        }
        "transfer" => {
            inner.transfer_array_buffer(u32::from_js(scope, first)?, FromJs::from_js(scope, second)?);
            ().to_js(scope)
        }
        _ => deserializer.owner.during(scope, owner, || inner.read_value(context)).ok_or(Failure::Thrown),
    }
}
