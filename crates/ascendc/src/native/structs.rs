//! C++ structs, whose offsets follow from the types of their fields.

use super::values::Layout;

/// Lays out fields in order, each at its own alignment. The compiler folds it to constants.
#[derive(Default)]
pub struct Offsets {
    end: usize,
}

impl Offsets {
    #[inline(always)]
    pub fn place<T: Layout>(&mut self) -> usize {
        self.end = end_of::<T>(self.end);
        self.end - T::SIZE
    }
}

/// Where a field ends, if the one before it ends at `previous`.
pub const fn end_of<T: Layout>(previous: usize) -> usize {
    previous.next_multiple_of(T::ALIGNMENT) + T::SIZE
}

/// Declares the structs that natives take by address.
///
/// ```text
/// structs! {
///     struct BrcbRepeatParams { dst_blk_stride: u16, dst_rep_stride: u16 }
///     impl DataCopyExtParams { block_count: u16, src_gap as srcStride: u32; unread: rsv }
/// }
/// ```
///
/// A `struct` row declares the Rust struct too. An `impl` row fills one that exists, and widens
/// each field. The struct and its fields have their C++ names, but for case and underscores, or say
/// theirs with `as`. The last fields may be listed as `unread`.
///
/// A class template whose instances are passed as an empty base says `via Base, "Instance<T>"`.
macro_rules! structs {
    () => {};
    (
        $(#[$about:meta])* $visibility:vis struct $name:ident $(as $declared:ident)?
        $(via $base:ident, $instance:literal)? {
            $($(#[$field_about:meta])* $field:ident $(as $member:ident)?: $type:ty),* $(,)?
            $(; unread: $($unread:ident),+)?
        }
        $($rest:tt)*
    ) => {
        $(#[$about])*
        $visibility struct $name {$($(#[$field_about])* $visibility $field: $type,)*}

        impl $crate::native::Store for $name {
            fn store(&self, bytes: &mut [u8]) {
                let mut offsets = $crate::native::Offsets::default();
                $($crate::native::Store::store(&self.$field, &mut bytes[offsets.place::<$type>()..]);)*
            }
        }

        $crate::native::structs! {
            impl $name $(as $declared)? $(via $base, $instance)? {
                $($field $(as $member)?: $type),* $(; unread: $($unread),+)?
            }
            $($rest)*
        }
    };
    (
        impl $name:ident $(as $declared:ident)? $(via $base:ident, $instance:literal)? {
            $($field:ident $(as $member:ident)?: $type:ty),* $(,)?
            $(; unread: $($unread:ident),+)?
        }
        $($rest:tt)*
    ) => {
        impl $crate::native::Layout for $name {
            const SIZE: usize = {
                let end = 0;
                $(let end = $crate::native::end_of::<$type>(end);)*
                end
            };
            // Alignments are powers of two, so the highest bit is the largest.
            const ALIGNMENT: usize =
                1 << (0 $(| <$type as $crate::native::Layout>::ALIGNMENT)*).ilog2();

            #[inline]
            fn load(bytes: &[u8]) -> Self {
                let mut offsets = $crate::native::Offsets::default();
                Self {$(
                    $field: <$type as $crate::native::Layout>::load(&bytes[offsets.place::<$type>()..])
                        .into(),
                )*}
            }

            #[cfg(test)]
            fn stored() -> $crate::native::check::Expected {
                use $crate::native::check::{Expected, ExpectedField};
                let mut offsets = $crate::native::Offsets::default();
                let class = Expected::Class {
                    name: [$(stringify!($declared),)? stringify!($name)][0],
                    stride: <Self as $crate::native::Layout>::STRIDE as u64,
                    fields: vec![$(ExpectedField {
                        name: [$(stringify!($member),)? stringify!($field)][0],
                        offset: offsets.place::<$type>() as u64,
                        ty: <$type as $crate::native::Layout>::stored(),
                    }),*],
                    unread: vec![$($(stringify!($unread)),+)?],
                };
                $(let class = Expected::Derived(stringify!($base), $instance, class.into());)?
                class
            }
        }

        impl $crate::native::Nullable for $name {}

        impl $crate::native::Parameter for $name {
            #[cfg(test)]
            fn expected() -> $crate::native::check::Expected {
                <$crate::native::Pointer<Self> as $crate::native::Register>::declared()
            }
        }

        impl<C> $crate::native::Decode<C> for $name {
            #[inline]
            fn decode(
                arguments: &mut $crate::native::Arguments,
                _: &C,
            ) -> Result<Self, ascope_lang::Trap> {
                arguments.take::<$crate::native::Pointer<Self>>().read(arguments.memory)
            }
        }

        $crate::native::structs! { $($rest)* }
    };
}
pub(crate) use structs;
