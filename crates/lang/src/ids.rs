//! Typed indices into the tables of a program and of the checker.

macro_rules! handles {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);

        impl $name {
            #[allow(dead_code, reason = "not every handle indexes a table")]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(crate) use handles;

handles!(FunctionId, NativeId, SiteId);
