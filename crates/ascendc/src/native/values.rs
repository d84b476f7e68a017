//! C++ values as a register holds them, and as they lie in a program's memory.

use std::marker::PhantomData;

#[cfg(test)]
use ascope_lang::Scalar;
use ascope_lang::{Memory, Trap};

#[cfg(test)]
use super::check::Expected;

/// A type that fits one register: a number, a pointer or an enum.
pub trait Register: Copy {
    const BYTES: usize;

    fn from_register(bits: u64) -> Self;

    fn to_register(self) -> u64;

    #[cfg(test)]
    fn declared() -> Expected;
}

/// A type that can be read from memory.
pub trait Layout: Sized {
    /// Without the padding at the end of a struct.
    const SIZE: usize;
    const ALIGNMENT: usize;
    const STRIDE: usize = Self::SIZE.next_multiple_of(Self::ALIGNMENT);

    /// `bytes` starts with the value.
    fn load(bytes: &[u8]) -> Self;

    #[cfg(test)]
    fn stored() -> Expected;
}

/// A type that can be written to memory too.
pub trait Store: Layout {
    fn store(&self, bytes: &mut [u8]);
}

macro_rules! numbers {
    ($($type:ty: $scalar:ident, $from:expr, $to:expr;)*) => {$(
        impl Register for $type {
            const BYTES: usize = size_of::<Self>();

            fn from_register(bits: u64) -> Self {
                $from(bits)
            }

            fn to_register(self) -> u64 {
                $to(self)
            }

            #[cfg(test)]
            fn declared() -> Expected {
                Expected::Scalar(Scalar::$scalar)
            }
        }
    )*};
}

/// A `char`, which C++ tells from both `int8_t` and `uint8_t`.
#[derive(Clone, Copy)]
pub struct Char(u8);

numbers! {
    bool: Bool, |bits| bits != 0, u64::from;
    Char: Char, |bits| Char(bits as u8), |Char(byte)| u64::from(byte);
    u8: U8, |bits| bits as u8, u64::from;
    u16: U16, |bits| bits as u16, u64::from;
    u32: U32, |bits| bits as u32, u64::from;
    u64: U64, u64::from, u64::from;
    i32: I32, |bits| bits as i32, |value| value as u64;
    i64: I64, u64::cast_signed, i64::cast_unsigned;
    f64: F64, f64::from_bits, f64::to_bits;
}

/// `void`.
impl Register for () {
    const BYTES: usize = 0;

    fn from_register(_: u64) {}

    fn to_register(self) -> u64 {
        0
    }

    #[cfg(test)]
    fn declared() -> Expected {
        Expected::Void
    }
}

impl<T: Register> Layout for T {
    const SIZE: usize = T::BYTES;
    const ALIGNMENT: usize = if T::BYTES == 0 { 1 } else { T::BYTES };

    #[inline]
    fn load(bytes: &[u8]) -> Self {
        let mut word = [0; 8];
        word[..T::BYTES].copy_from_slice(&bytes[..T::BYTES]);
        T::from_register(u64::from_le_bytes(word))
    }

    #[cfg(test)]
    fn stored() -> Expected {
        T::declared()
    }
}

impl<T: Register> Store for T {
    fn store(&self, bytes: &mut [u8]) {
        bytes[..T::BYTES].copy_from_slice(&self.to_register().to_le_bytes()[..T::BYTES]);
    }
}

impl<T: Layout, const N: usize> Layout for [T; N] {
    const SIZE: usize = T::STRIDE * N;
    const ALIGNMENT: usize = T::ALIGNMENT;

    fn load(bytes: &[u8]) -> Self {
        std::array::from_fn(|index| T::load(&bytes[index * T::STRIDE..]))
    }

    #[cfg(test)]
    fn stored() -> Expected {
        Expected::Array(T::stored().into(), N as u64)
    }
}

impl<T: Store, const N: usize> Store for [T; N] {
    fn store(&self, bytes: &mut [u8]) {
        for (element, bytes) in self.iter().zip(bytes.chunks_mut(T::STRIDE)) {
            element.store(bytes);
        }
    }
}

/// A `T*` that the binding follows itself, if at all.
pub struct Pointer<T> {
    pub address: u64,
    target: PhantomData<T>,
}

/// A `void*`.
pub type Address = Pointer<()>;

impl<T> Clone for Pointer<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Pointer<T> {}

impl<T: Layout> Register for Pointer<T> {
    const BYTES: usize = 8;

    fn from_register(address: u64) -> Self {
        Self::to(address)
    }

    fn to_register(self) -> u64 {
        self.address
    }

    #[cfg(test)]
    fn declared() -> Expected {
        Expected::Pointer(T::stored().into())
    }
}

impl<T: Layout> Pointer<T> {
    pub const NULL: Self = Self::to(0);

    pub const fn to(address: u64) -> Self {
        let target = PhantomData;
        Self { address, target }
    }

    #[inline]
    pub fn read(self, memory: &Memory) -> Result<T, Trap> {
        memory.read(self.address, T::SIZE as u64).map(T::load)
    }

    /// Of an array that starts here.
    pub fn read_elements(self, memory: &Memory, count: u64) -> Result<Vec<T>, Trap> {
        let bytes = memory.read(self.address, count.saturating_mul(T::STRIDE as u64))?;
        Ok(bytes.chunks(T::STRIDE).map(T::load).collect())
    }
}

impl<T: Store> Pointer<T> {
    pub fn write(self, memory: &mut Memory, value: &T) -> Result<(), Trap> {
        value.store(memory.bytes_mut(self.address, T::SIZE as u64)?);
        Ok(())
    }
}
