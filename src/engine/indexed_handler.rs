//! Sets a template's interceptors for indices. The `v8` crate's own method leaves out the last
//! argument of the C++ function, which then takes its flags from whatever is on the stack.

pub struct IndexedHandler<'s> {
    pub get: v8::IndexedPropertyGetterCallback,
    pub set: v8::IndexedPropertySetterCallback,
    pub query: v8::IndexedPropertyQueryCallback,
    pub delete: v8::IndexedPropertyDeleterCallback,
    pub list: Option<v8::IndexedPropertyEnumeratorCallback>,
    pub define: v8::IndexedPropertyDefinerCallback,
    pub describe: Option<v8::IndexedPropertyDescriptorCallback>,
    pub data: Option<super::Value<'s>>,
}

unsafe extern "C" {
    #[link_name = "v8__ObjectTemplate__SetIndexedPropertyHandler"]
    fn set_handler(
        template: &v8::ObjectTemplate,
        get: v8::IndexedPropertyGetterCallback,
        set: v8::IndexedPropertySetterCallback,
        query: v8::IndexedPropertyQueryCallback,
        delete: v8::IndexedPropertyDeleterCallback,
        list: Option<v8::IndexedPropertyEnumeratorCallback>,
        define: v8::IndexedPropertyDefinerCallback,
        describe: Option<v8::IndexedPropertyDescriptorCallback>,
        data: Option<&v8::Value>,
        flags: v8::PropertyHandlerFlags,
    );
}

impl IndexedHandler<'_> {
    pub fn install(self, template: &v8::ObjectTemplate) {
        let Self { get, set, query, delete, list, define, describe, data } = self;
        let flags = v8::PropertyHandlerFlags::NONE;
        // SAFETY: the declaration matches the crate's `binding.cc`, and both handles are live.
        unsafe { set_handler(template, get, set, query, delete, list, define, describe, data.as_deref(), flags) };
    }
}
