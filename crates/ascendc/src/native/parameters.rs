//! How a binding's parameters come from the argument registers, and how its result goes back.

use ascope_base::findings;
use ascope_lang::{Machine, Memory, Trap};

#[cfg(test)]
use super::check::Expected;
use super::values::{Char, Layout, Pointer, Register};

findings! {
    enum PrototypeError {
        /// The tests rule this out for the headers as written, but a user's macro can rewrite them.
        ArgumentCount { given: usize, needed: usize } = "native.argument-count", Error(RunError);
    }
}

/// The type of a binding's parameter. It stands for one or more of the prototype's.
pub trait Parameter {
    const REGISTERS: usize = 1;

    #[cfg(test)]
    fn expected() -> Expected;
}

/// `C` is what the binding runs in, for a parameter that means something only there.
pub trait Decode<C>: Parameter + Sized {
    fn decode(arguments: &mut Arguments, cx: &C) -> Result<Self, Trap>;
}

/// A parameter that is passed by address. As an `Option`, it may be null.
pub trait Nullable {}

/// The registers of a call that are still to be decoded.
pub struct Arguments<'a> {
    registers: &'a [u64],
    pub memory: &'a Memory,
}

impl<'a> Arguments<'a> {
    /// Of the native at which the machine has stopped, which must have `needed` of them.
    #[inline]
    pub fn of(machine: &'a Machine, needed: usize) -> Result<Self, Trap> {
        let (registers, memory) = (machine.arguments(), &machine.memory);
        match registers.len() {
            given if given == needed => Ok(Self { registers, memory }),
            given => Err(PrototypeError::ArgumentCount { given, needed }.into()),
        }
    }

    #[inline]
    pub fn take<T: Register>(&mut self) -> T {
        let bits = self.registers[0];
        self.registers = &self.registers[1..];
        T::from_register(bits)
    }
}

/// All the arguments of the native at which the machine has stopped, as one parameter.
pub fn decode<T: Decode<C>, C>(machine: &Machine, cx: &C) -> Result<T, Trap> {
    T::decode(&mut Arguments::of(machine, T::REGISTERS)?, cx)
}

impl<T: Register> Parameter for T {
    #[cfg(test)]
    fn expected() -> Expected {
        T::declared()
    }
}

impl<C, T: Register> Decode<C> for T {
    #[inline]
    fn decode(arguments: &mut Arguments, _: &C) -> Result<Self, Trap> {
        Ok(arguments.take())
    }
}

impl<T: Parameter + Nullable> Parameter for Option<T> {
    #[cfg(test)]
    fn expected() -> Expected {
        T::expected()
    }
}

impl<C, T: Decode<C> + Nullable> Decode<C> for Option<T> {
    fn decode(arguments: &mut Arguments, cx: &C) -> Result<Self, Trap> {
        match arguments.registers {
            [0, rest @ ..] => {
                arguments.registers = rest;
                Ok(None)
            }
            _ => T::decode(arguments, cx).map(Some),
        }
    }
}

/// A `const char*`.
impl Parameter for String {
    #[cfg(test)]
    fn expected() -> Expected {
        Pointer::<Char>::declared()
    }
}

impl Nullable for String {}

impl<C> Decode<C> for String {
    fn decode(arguments: &mut Arguments, _: &C) -> Result<Self, Trap> {
        let start: Pointer<Char> = arguments.take();
        arguments.memory.string(start.address)
    }
}

/// An array, which decays to a pointer to its first element.
impl<T: Layout, const N: usize> Parameter for [T; N] {
    #[cfg(test)]
    fn expected() -> Expected {
        Pointer::<T>::declared()
    }
}

impl<C, T: Layout, const N: usize> Decode<C> for [T; N] {
    fn decode(arguments: &mut Arguments, _: &C) -> Result<Self, Trap> {
        arguments.take::<Pointer<Self>>().read(arguments.memory)
    }
}

/// The result of a binding: a value, or a `Result` of one whose error converts to `E`.
pub trait Return<E> {
    fn into_register(self) -> Result<u64, E>;

    #[cfg(test)]
    fn expected() -> Expected;
}

impl<E, T: Register> Return<E> for T {
    fn into_register(self) -> Result<u64, E> {
        Ok(self.to_register())
    }

    #[cfg(test)]
    fn expected() -> Expected {
        T::declared()
    }
}

impl<E: From<F>, F, T: Register> Return<E> for Result<T, F> {
    fn into_register(self) -> Result<u64, E> {
        Ok(self?.to_register())
    }

    #[cfg(test)]
    fn expected() -> Expected {
        T::declared()
    }
}

/// Decodes the arguments in `$cx.machine` from left to right, and calls the function with them.
macro_rules! decode_and_call {
    ($function:ident($cx:ident $(, $param:ident: $type:ty)*)) => {{
        let needed = 0 $(+ <$type as $crate::native::Parameter>::REGISTERS)*;
        #[allow(unused_variables)]
        let arguments = &mut $crate::native::Arguments::of(&$cx.machine, needed)?;
        $(let $param = <$type as $crate::native::Decode<_>>::decode(arguments, &*$cx)?;)*
        $function($cx $(, $param)*)
    }};
}
pub(crate) use decode_and_call;

/// Declares structs that stand for runs of parameters which several natives have.
///
/// The prototype names each as its field is named, perhaps after the name of the whole.
macro_rules! parameter_groups {
    ($($(#[$about:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_about:meta])* $field_visibility:vis $field:ident: $type:ty,)*
    })*) => {$(
        $(#[$about])*
        $visibility struct $name {$($(#[$field_about])* $field_visibility $field: $type,)*}

        impl $crate::native::Parameter for $name {
            const REGISTERS: usize = 0 $(+ <$type as $crate::native::Parameter>::REGISTERS)*;

            #[cfg(test)]
            fn expected() -> $crate::native::check::Expected {
                $crate::native::check::Expected::Group(vec![$(
                    (stringify!($field), <$type as $crate::native::Parameter>::expected())
                ),*])
            }
        }

        impl<C> $crate::native::Decode<C> for $name where $($type: $crate::native::Decode<C>,)* {
            fn decode(
                arguments: &mut $crate::native::Arguments,
                cx: &C,
            ) -> Result<Self, ascope_lang::Trap> {
                Ok(Self {$($field: $crate::native::Decode::decode(arguments, cx)?,)*})
            }
        }
    )*};
}
pub(crate) use parameter_groups;

/// Declares the function that makes a parameter from another one, and makes its result a parameter.
macro_rules! derived_parameter {
    (
        $(#[$about:meta])*
        fn $function:ident($cx:tt: &$context:ty, $source:ident: $from:ty $(,)?)
            -> Result<$type:ty, Trap> $body:block
    ) => {
        $(#[$about])*
        #[inline]
        fn $function($cx: &$context, $source: $from) -> Result<$type, ascope_lang::Trap> $body

        impl $crate::native::Parameter for $type {
            const REGISTERS: usize = <$from as $crate::native::Parameter>::REGISTERS;

            #[cfg(test)]
            fn expected() -> $crate::native::check::Expected {
                <$from as $crate::native::Parameter>::expected()
            }
        }

        impl $crate::native::Decode<$context> for $type {
            fn decode(
                arguments: &mut $crate::native::Arguments,
                cx: &$context,
            ) -> Result<Self, ascope_lang::Trap> {
                $function(cx, $crate::native::Decode::decode(arguments, cx)?)
            }
        }
    };
}
pub(crate) use derived_parameter;
