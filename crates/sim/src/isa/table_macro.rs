//! Turns the rows of the [table](super::table) into enums.

/// `Row as "Name"` is a form of the vendor's call `Name` that has types or a cost of its own.
macro_rules! instructions {
    (
        unary $unary:tt binary $binary:tt with_scalar $with_scalar:tt
        other_vector { $($other_vector:tt)* } other { $($other:tt)* }
    ) => {
        operations!(/** An element-wise instruction with one source. */ Unary $unary);
        operations!(/** One with two. */ Binary $binary);
        operations!(/** One whose second source is a scalar. */ WithScalar $with_scalar);
        instructions!(@join $unary $binary $with_scalar { $($other_vector)* } { $($other)* });
    };
    (@join { $($a:tt)* } { $($b:tt)* } { $($c:tt)* } { $($d:tt)* } $other:tt) => {
        instructions!(@names { $($a)* $($b)* $($c)* $($d)* } $other);
    };
    (@names
        {$($(#[$about:meta])* $row:ident $(as $name:literal)? $({ $($_:tt)* })? [$($cell:expr),*];)*}
        {$($(#[$other_about:meta])* $other:ident [$($other_cell:expr),*];)*}
    ) => {
        /// A row of the table. It is shown as the vendor's name of the call.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
        #[derive(strum::VariantArray, strum::VariantNames)]
        #[repr(u8)] // A timing record holds it in one byte.
        pub enum Name {
            $($(#[$about])* $(#[strum(to_string = $name)])? $row,)*
            $($(#[$other_about])* $other,)*
        }

        impl Name {
            #[cfg(test)]
            const VECTOR: &[Self] = &[$(Self::$row),*];

            #[inline]
            pub(crate) fn info(self, column: usize) -> &'static InstructionInfo {
                static CELLS: &[[InstructionInfo; ARCHITECTURES.len()]] =
                    &[$([$($cell),*],)* $([$($other_cell),*],)*];
                &CELLS[self as usize][column]
            }
        }
    };
}

macro_rules! operations {
    ($(#[$about:meta])* $section:ident {$(
        $(#[$row_about:meta])* $row:ident $(as $name:literal)? { $($arithmetic:tt)* } [$($_:tt)*];
    )*}) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive(strum::Display, strum::EnumString, strum::VariantArray)]
        pub enum $section {
            $($(#[$row_about])* $row,)*
        }

        impl $section {
            pub fn name(self) -> Name {
                match self { $(Self::$row => Name::$row,)* }
            }

            /// None for a type that no architecture has it for.
            pub(crate) fn compute(self, dtype: DType) -> Option<Compute> {
                match self { $(Self::$row => arithmetic!(dtype: $($arithmetic)*),)* }
            }
        }
    };
}

/// `types => driver(operation)`, with a driver of [`crate::numeric::lanewise`].
macro_rules! arithmetic {
    ($dtype:ident: like $binary:ident) => { Binary::$binary.compute($dtype) };
    ($dtype:ident: $($($element:ident)|+ => $driver:ident $operation:tt),+) => {
        match $dtype {
            $($(<$element>::DTYPE => Some(arithmetic!(@for $element $driver $operation)),)+)+
            _ => None,
        }
    };
    (@for $element:ident $driver:ident ($($operation:expr)?)) => {
        |sweep, ub| $driver::<$element>(sweep, ub $(, $operation)?)
    };
}
