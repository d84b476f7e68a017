//! Natives: the functions that the built-in headers declare `extern "native"` and Rust defines.
//!
//! A binding is a Rust function, and the types of its parameters say how its arguments are decoded.
//! The tests compare each binding with the compiler's view of its prototype, down to the fields and
//! enumerators that it reaches, so nothing is looked up by name when it is called.

#[cfg(test)]
pub mod check;
mod enums;
mod parameters;
mod structs;
mod values;

pub(crate) use self::enums::enums;
pub use self::enums::{Enum, Enumeration, choose, out_of_range};
pub use self::parameters::{Arguments, Decode, Nullable, Parameter, Return, decode};
pub(crate) use self::parameters::{decode_and_call, derived_parameter, parameter_groups};
pub(crate) use self::structs::structs;
pub use self::structs::{Offsets, end_of};
pub use self::values::{Address, Char, Layout, Pointer, Register, Store};

/// A row of a table of natives. `B` is what runs it.
pub struct Native<B> {
    pub name: &'static str,
    pub binding: B,
    #[cfg(test)]
    pub signature: fn() -> check::Signature,
}

impl<B: Copy> Native<B> {
    pub fn find<'a>(table: impl IntoIterator<Item = &'a Self>, name: &str) -> Option<B>
    where
        B: 'a,
    {
        let native = table.into_iter().find(|native| native.name == name);
        native.map(|native| native.binding)
    }

    #[cfg(test)]
    pub fn described(&self) -> (String, check::Signature) {
        (self.name.to_owned(), (self.signature)())
    }
}

/// The row for a function with this signature, whose errors convert to `$error`.
macro_rules! native {
    ($name:expr, $binding:expr, $error:ty, ($($param:ident: $type:ty),*) $($result:ty)?) => {
        $crate::native::Native {
            name: $name,
            binding: $binding,
            #[cfg(test)]
            signature: || $crate::native::check::Signature {
                params: vec![$(
                    (stringify!($param), <$type as $crate::native::Parameter>::expected())
                ),*],
                result: <($($result)?) as $crate::native::Return<$error>>::expected(),
            },
        }
    };
}
pub(crate) use native;
