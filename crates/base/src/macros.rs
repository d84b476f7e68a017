//! Declares a crate's words, and the enums whose variants have them.

/// Compiles a folder of words into the crate, at whose root it stands.
#[macro_export]
macro_rules! catalogue {
    ($folder:tt) => {
        // With a second backend, rust-i18n packs the words as data. Without one it unrolls a small
        // catalogue into code, which is several times the size of the words.
        rust_i18n::i18n!($folder, backend = rust_i18n::SimpleBackend::new());
    };
}

/// Declares an enum of things to say: refusals, advice or labels.
///
/// A row is a variant, its facts, and the key of its words in the declaring crate's `locales/`:
///
/// ```text
/// messages! {
///     pub enum ShapeError {
///         Empty = "input.shape-empty";
///         Rank { rank: usize, max: usize } = "input.rank";
///     }
/// }
/// ```
///
/// Each enum gets a unit test, which fails if a language lacks a key, or if a text has a
/// `%{slot}` that is not one of its variant's facts. A slot can also choose between two forms, as
/// for a plural: see `template.rs`.
#[macro_export]
macro_rules! messages {
    ($(#[$about:meta])* $visibility:vis enum $name:ident {$(
        $(#[$variant_about:meta])*
        $variant:ident $({ $($fact:ident: $type:ty),* $(,)? })? = $key:literal;
    )*}) => {
        $(#[$about])*
        #[derive(Clone, Debug)]
        $visibility enum $name {$(
            $(#[$variant_about])* $variant $({ $($fact: $type),* })?,
        )*}

        impl $crate::Phrase for $name {
            fn wording(&self) -> $crate::Wording<'_> {
                let catalogue = |key, lang: $crate::Lang| rust_i18n::t!(key, locale = lang.code());
                match self {$(
                    Self::$variant $({ $($fact),* })? => $crate::Wording::new(
                        catalogue,
                        $key,
                        &[$($(stringify!($fact)),*)?],
                        &[$($($fact),*)?],
                    ),
                )*}
            }

            fn is_variant_of(&self, other: &dyn std::any::Any) -> bool {
                let other = other.downcast_ref::<Self>();
                other.map(std::mem::discriminant) == Some(std::mem::discriminant(self))
            }
        }

        #[cfg(test)]
        #[test]
        #[allow(non_snake_case)]
        fn $name() {
            $crate::assert_worded(
                |key, lang| rust_i18n::t!(key, locale = lang.code()),
                &[$(($key, &[$($(stringify!($fact)),*)?])),*],
            );
        }
    };
}

/// Declares an enum of what a check finds.
///
/// A row is that of [`messages!`], and then the severity and the code. Calls of
/// [`Finding::review`](crate::Finding::review) and [`Finding::remedy`](crate::Finding::remedy) may
/// follow, and can use the facts:
///
/// ```text
/// findings! {
///     enum Overrun {
///         Write { call: Name, excess: Count } = "ub.write-past-buffer",
///             Error(OutOfBounds).review(Review::HarmlessIfUnread);
///     }
/// }
/// ```
#[macro_export]
macro_rules! findings {
    ($(#[$about:meta])* $visibility:vis enum $name:ident {$(
        $(#[$variant_about:meta])*
        $variant:ident $({ $($fact:ident: $type:ty),* $(,)? })? = $key:literal,
            $severity:ident($code:ident) $(.$method:ident($argument:expr))*;
    )*}) => {
        $crate::messages! {
            $(#[$about])* $visibility enum $name {$(
                $(#[$variant_about])* $variant $({ $($fact: $type),* })? = $key;
            )*}
        }

        impl From<$name> for $crate::Finding {
            #[cold]
            fn from(found: $name) -> Self {
                let found = std::sync::Arc::new(found);
                let graded = |code, severity| Self::graded(code, severity, found.clone());
                #[allow(unused_variables)]
                match &*found {$(
                    $name::$variant $({ $($fact),* })? => {
                        graded($crate::Code::$code, $crate::Severity::$severity)
                            $(.$method($argument))*
                    }
                )*}
            }
        }
    };
}
