//! C++ enums, and what their enumerators stand for.

use std::marker::PhantomData;

use ascope_api::ArgumentError;
use ascope_base::DType;
use ascope_lang::Trap;

#[cfg(test)]
use super::check::Expected;
use super::values::Register;

/// What a C++ enum is decoded to. It is declared with [`enums!`].
pub trait Enumeration: Copy + 'static {
    /// What a diagnostic calls a value that is out of range.
    const LABEL: &str;
    const BYTES: usize;
    /// By the value of the enumerator.
    const MEANINGS: &[Self];

    #[cfg(test)]
    fn declared() -> Expected;
}

/// A value that may be no enumerator. As a parameter, a bare `T` has been checked already.
#[derive(Clone, Copy)]
pub struct Enum<T> {
    value: u64,
    meaning: PhantomData<T>,
}

impl<T: Enumeration> Enum<T> {
    pub fn get(self) -> Option<T> {
        T::MEANINGS.get(usize::try_from(self.value).ok()?).copied()
    }

    #[inline]
    pub fn checked(self) -> Result<T, Trap> {
        choose(T::LABEL, self.value, T::MEANINGS)
    }
}

impl<T: Enumeration> Register for Enum<T> {
    const BYTES: usize = T::BYTES;

    fn from_register(value: u64) -> Self {
        let meaning = PhantomData;
        Self { value, meaning }
    }

    fn to_register(self) -> u64 {
        self.value
    }

    #[cfg(test)]
    fn declared() -> Expected {
        T::declared()
    }
}

/// What a mode stands for that the vendor numbers from 0, with or without an enum.
#[inline]
pub fn choose<T: Copy>(name: &'static str, value: u64, choices: &[T]) -> Result<T, Trap> {
    let index = usize::try_from(value).ok();
    let choice = index.and_then(|index| choices.get(index)).copied();
    choice.ok_or_else(|| out_of_range(name, value, choices.len() as u64 - 1))
}

#[cold]
pub fn out_of_range(name: &'static str, value: u64, limit: u64) -> Trap {
    ArgumentError::OutOfRange { name, value, limit }.into()
}

/// Says what each enumerator of a C++ enum stands for, in the order of their values.
///
/// ```text
/// enums! {
///     CO2Layout: u8 => OutputLayout { NZ => OutputLayout::Nz, ROW_MAJOR => OutputLayout::RowMajor }
/// }
/// ```
///
/// The last enumerators may be listed as `refused`, which makes them out of range. An alias of
/// another enumerator is left out. `as "label"` renames the enum in diagnostics.
macro_rules! enums {
    ($($name:ident $(as $label:literal)?: $underlying:ty => $type:ty {
        $($enumerator:ident => $meaning:expr),+ $(,)? $(; refused: $($refused:ident),+)?
    })*) => {$(
        impl $crate::native::Enumeration for $type {
            const LABEL: &str = [$($label,)? stringify!($name)][0];
            const BYTES: usize = size_of::<$underlying>();
            const MEANINGS: &[Self] = &[$($meaning),+];

            #[cfg(test)]
            fn declared() -> $crate::native::check::Expected {
                let names = [$(stringify!($enumerator),)+ $($(stringify!($refused),)+)?];
                $crate::native::check::Expected::Enum {
                    name: stringify!($name),
                    bytes: size_of::<$underlying>(),
                    enumerators: names.map(String::from).into_iter().zip(0..).collect(),
                    coverage: $crate::native::check::Coverage::Exact,
                }
            }
        }

        impl $crate::native::Parameter for $type {
            #[cfg(test)]
            fn expected() -> $crate::native::check::Expected {
                <Self as $crate::native::Enumeration>::declared()
            }
        }

        impl<C> $crate::native::Decode<C> for $type {
            #[inline]
            fn decode(
                arguments: &mut $crate::native::Arguments,
                _: &C,
            ) -> Result<Self, ascope_lang::Trap> {
                arguments.take::<$crate::native::Enum<Self>>().checked()
            }
        }
    )*};
}
pub(crate) use enums;

enums! {
    __asc_dtype as "type": u8 => DType {
        kBool => DType::Bool,
        kI8 => DType::I8,
        kU8 => DType::U8,
        kI16 => DType::I16,
        kU16 => DType::U16,
        kI32 => DType::I32,
        kU32 => DType::U32,
        kI64 => DType::I64,
        kU64 => DType::U64,
        kF16 => DType::F16,
        kBf16 => DType::Bf16,
        kF32 => DType::F32,
    }
}
