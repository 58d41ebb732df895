//! Declaring native functions. A binding is a table of ordinary Rust functions:
//!
//! ```text
//! pub const NATIVES: &[Native] = natives! { "chmod" => chmod };
//!
//! fn chmod(_: &mut Scope, path: CString, mode: u32) -> Result<()> { ... }
//! ```
//!
//! Arguments are converted with [`FromJs`] before the function runs, its result with [`ToJs`],
//! and a [`Failure`] is thrown.

use super::{Failure, FromJs, Result, Runtime, Scope, ToJs, Value, string};

/// The name by which JavaScript asks for a table, and the table.
pub type Binding = (&'static str, &'static [Native]);

pub struct Native {
    pub name: &'static str,
    pub create: for<'s> fn(&mut Scope<'s, '_>) -> Option<v8::Local<'s, v8::Function>>,
}

/// After a semicolon come any entries that are made by hand.
macro_rules! natives {
    ($($(#[$attribute:meta])* $name:literal => $function:expr),* $(,)? $(; $($by_hand:expr),*)?) => {
        &[$($(#[$attribute])* $crate::engine::Native {
            name: $name,
            create: |scope| {
                fn callback<'s>(
                    scope: &mut $crate::engine::Scope<'s, '_>,
                    args: v8::FunctionCallbackArguments<'s>,
                    mut returned: v8::ReturnValue<'s>,
                ) {
                    match $crate::engine::NativeFn::invoke(&$function, scope, &args) {
                        Ok(value) => returned.set(value),
                        Err(failure) => failure.throw(scope),
                    }
                }
                v8::Function::builder(callback).constructor_behavior(v8::ConstructorBehavior::Throw).build(scope)
            },
        },)* $($($by_hand),*)?]
    };
}
pub(crate) use natives;

/// Any `fn(&mut Scope, A, B, ...) -> Result<R>` whose arguments and result convert.
pub trait NativeFn<'s, 'i, Arguments> {
    fn invoke(&self, scope: &mut Scope<'s, 'i>, args: &v8::FunctionCallbackArguments<'s>) -> Result<Value<'s>>;
}

macro_rules! native_fn {
    ($($argument:ident $index:literal)*) => {
        impl<'s, 'i, Function, Returned, $($argument),*> NativeFn<'s, 'i, ($($argument,)*)> for Function
        where
            Function: Fn(&mut Scope<'s, 'i>, $($argument),*) -> Result<Returned>,
            Returned: ToJs<'s>,
            $($argument: FromJs<'s>),*
        {
            #[inline]
            #[allow(non_snake_case, unused_variables, reason = "each type's name also names its value")]
            fn invoke(&self, scope: &mut Scope<'s, 'i>, args: &v8::FunctionCallbackArguments<'s>) -> Result<Value<'s>> {
                $(let $argument = $argument::from_js(scope, args.get($index))?;)*
                self(scope, $($argument),*)?.to_js(scope)
            }
        }
    };
}
native_fn!();
native_fn!(A 0);
native_fn!(A 0 B 1);
native_fn!(A 0 B 1 C 2);
native_fn!(A 0 B 1 C 2 D 3);
native_fn!(A 0 B 1 C 2 D 3 E 4);
native_fn!(A 0 B 1 C 2 D 3 E 4 F 5);

/// Makes the one function that JavaScript is handed at start-up, through which it gets all others.
pub fn attach_binding<'s>(scope: &mut Scope<'s, '_>) -> Result<v8::Local<'s, v8::Function>> {
    const ATTACH: &[Native] = natives! { "attach" => attach };
    (ATTACH[0].create)(scope).ok_or(Failure::Thrown)
}

fn attach<'s>(scope: &mut Scope<'s, '_>, name: String, target: v8::Local<'s, v8::Object>) -> Result<()> {
    let binding = Runtime::of(scope).bindings.iter().find(|(candidate, _)| *candidate == name);
    for native in binding.ok_or_else(|| Failure::unsupported(&name))?.1 {
        let (key, function) = (string(scope, native.name)?, (native.create)(scope).ok_or(Failure::Thrown)?);
        target.create_data_property(scope, key.into(), function.into());
    }
    Ok(())
}
