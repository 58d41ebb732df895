//! Values crossing between JavaScript and Rust. Nothing is coerced: a wrong type is an error.

use std::ffi::CString;
use std::io;

use super::failure::errno;
use super::{Failure, Result, Scope, Value, View};
use crate::event_loop::{Id, Time};

pub trait FromJs<'s>: Sized {
    fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self>;
}

pub trait ToJs<'s> {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>>;
}

pub fn string<'s>(scope: &Scope<'s, '_>, text: &str) -> Result<v8::Local<'s, v8::String>> {
    v8::String::new(scope, text).ok_or_else(Failure::string_too_long)
}

/// Makes a plain object.
pub fn object<'s>(scope: &Scope<'s, '_>, properties: &[(&str, Value<'s>)]) -> Result<Value<'s>> {
    let object = v8::Object::new(scope);
    for &(name, value) in properties {
        object.create_data_property(scope, string(scope, name)?.into(), value);
    }
    Ok(object.into())
}

/// A [`Time`] as JavaScript counts it.
#[derive(Clone, Copy)]
pub struct Millis(pub f64);

impl From<Time> for Millis {
    fn from(time: Time) -> Self {
        Self(time as f64 / 1e6)
    }
}

impl From<Millis> for Time {
    /// Rounds up, so that a deadline is never early.
    fn from(Millis(millis): Millis) -> Self {
        (millis * 1e6).ceil() as Time
    }
}

/// The outcome of a socket call: its value (0 for none), or a negative errno. These are not
/// thrown, because only JavaScript knows the address that the error must name.
pub struct Status<T>(pub io::Result<T>);

impl<'s, T: ToJs<'s>> ToJs<'s> for Status<T> {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        match self.0 {
            Ok(value) => {
                value.to_js(scope).and_then(|value| if value.is_undefined() { 0.to_js(scope) } else { Ok(value) })
            }
            Err(error) => (-errno(&error)).to_js(scope),
        }
    }
}

impl<'s, T> FromJs<'s> for v8::Local<'s, T>
where
    Self: TryFrom<Value<'s>>,
{
    fn from_js(_: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        value.try_into().map_err(|_| {
            let class = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
            Failure::invalid_type(&format!("of type {class}"))
        })
    }
}

impl<'s, T> ToJs<'s> for v8::Local<'s, T>
where
    Self: Into<Value<'s>>,
{
    fn to_js(self, _: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        Ok(self.into())
    }
}

impl<'s> ToJs<'s> for () {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        Ok(v8::undefined(scope).into())
    }
}

/// Anything but `true` is false.
impl<'s> FromJs<'s> for bool {
    fn from_js(_: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        Ok(value.is_true())
    }
}

impl<'s> ToJs<'s> for bool {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        Ok(v8::Boolean::new(scope, self).into())
    }
}

impl<'s> FromJs<'s> for f64 {
    fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        Ok(v8::Local::<v8::Number>::from_js(scope, value)?.value())
    }
}

impl<'s> ToJs<'s> for f64 {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        Ok(v8::Number::new(scope, self).into())
    }
}

/// An integer argument must be whole and fit its type.
macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl<'s> FromJs<'s> for $integer {
            fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
                let number = f64::from_js(scope, value)?;
                let integer = number as $integer;
                if integer as f64 == number { Ok(integer) } else { Err(Failure::out_of_range()) }
            }
        }

        impl<'s> ToJs<'s> for $integer {
            fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
                (self as f64).to_js(scope)
            }
        }
    )*};
}
integers!(u8 u16 i32 u32 i64 u64 usize);

impl<'s> FromJs<'s> for Id {
    fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        u64::from_js(scope, value).map(Id)
    }
}

impl<'s> ToJs<'s> for Id {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        self.0.to_js(scope)
    }
}

impl<'s> FromJs<'s> for String {
    fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        Ok(v8::Local::<v8::String>::from_js(scope, value)?.to_rust_string_lossy(scope))
    }
}

impl<'s> ToJs<'s> for &str {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        Ok(string(scope, self)?.into())
    }
}

impl<'s> ToJs<'s> for String {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        self.as_str().to_js(scope)
    }
}

/// A path or another string for the kernel. Bytes are accepted, for names that are not UTF-8.
impl<'s> FromJs<'s> for CString {
    fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        let bytes = if value.is_string() {
            String::from_js(scope, value)?.into_bytes()
        } else {
            View::from_js(scope, value)?.copy()?
        };
        CString::new(bytes)
            .map_err(|_| Failure::type_error("ERR_INVALID_ARG_VALUE", "The argument must be without null bytes"))
    }
}

/// `undefined` and `null` are `None`, and `None` is `undefined`.
impl<'s, T: FromJs<'s>> FromJs<'s> for Option<T> {
    fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        (!value.is_null_or_undefined()).then(|| T::from_js(scope, value)).transpose()
    }
}

impl<'s, T: ToJs<'s>> ToJs<'s> for Option<T> {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        match self {
            Some(value) => value.to_js(scope),
            None => ().to_js(scope),
        }
    }
}

impl<'s, T: FromJs<'s>> FromJs<'s> for Vec<T> {
    fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        let array = v8::Local::<v8::Array>::from_js(scope, value)?;
        (0..array.length())
            .map(|index| T::from_js(scope, array.get_index(scope, index).ok_or(Failure::Thrown)?))
            .collect()
    }
}

impl<'s, T: ToJs<'s>> ToJs<'s> for Vec<T> {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        let elements = self.into_iter().map(|element| element.to_js(scope)).collect::<Result<Vec<_>>>()?;
        Ok(v8::Array::new_with_elements(scope, &elements).into())
    }
}

/// A tuple is an array.
macro_rules! tuple {
    ($($element:ident $index:tt)*) => {
        impl<'s, $($element: FromJs<'s>),*> FromJs<'s> for ($($element,)*) {
            fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
                let array = v8::Local::<v8::Array>::from_js(scope, value)?;
                Ok(($($element::from_js(scope, array.get_index(scope, $index).ok_or(Failure::Thrown)?)?,)*))
            }
        }

        impl<'s, $($element: ToJs<'s>),*> ToJs<'s> for ($($element,)*) {
            fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
                let elements = [$(self.$index.to_js(scope)?),*];
                Ok(v8::Array::new_with_elements(scope, &elements).into())
            }
        }
    };
}
tuple!(A 0 B 1);
tuple!(A 0 B 1 C 2);
tuple!(A 0 B 1 C 2 D 3);
tuple!(A 0 B 1 C 2 D 3 E 4);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5);
