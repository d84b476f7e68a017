//! What runs a native of the device, and the macro that makes a table of them.

use std::pin::Pin;

use ascope_api::{Binary, Unary, WithScalar};
use ascope_base::CoreKind;
use ascope_lang::Trap;

use super::context::CoreContext;

#[derive(Clone, Copy)]
pub struct Binding {
    /// The kind of core that it is for, unless it is for both.
    pub core: Option<CoreKind>,
    pub handler: Handler,
}

type Suspended<'c> = Pin<Box<dyn Future<Output = Result<u64, Trap>> + 'c>>;

#[derive(Clone, Copy)]
pub enum Handler {
    Sync(fn(&mut CoreContext) -> Result<u64, Trap>),
    /// It may wait for another core.
    Async(for<'c> fn(&'c mut CoreContext) -> Suspended<'c>),
    /// Rows of the simulator's instruction table, which need no function of their own.
    Unary(Unary),
    Binary(Binary),
    WithScalar(WithScalar),
}

/// Declares functions, and the table `NATIVES` that binds `__asc_name` to the one called `name`.
///
/// ```text
/// natives!(
///     #[on(Vector)]
///     fn transpose(cx: &mut CoreContext, dst: LocalTensor, src: LocalTensor) {
///         cx.core.transpose(dst, src);
///     }
/// );
/// ```
///
/// `#[on]` names the kind of core that runs it in a mixed launch. A function may be `async`, and
/// may return a `Result`. Parentheses around the functions let rustfmt reach them.
macro_rules! natives {
    ($(
        $(#[doc = $about:literal])* $(#[on($core:ident)])?
        $($word:ident)+ ($cx:tt: $context:ty $(, $param:ident: $type:ty)* $(,)?)
            $(-> $result:ty)? $body:block
    )*) => {
        $(
            $(#[doc = $about])*
            #[allow(non_snake_case, clippy::too_many_arguments)]
            $($word)+ ($cx: $context $(, $param: $type)*) $(-> $result)? $body
        )*

        #[allow(unused_parens)]
        pub const NATIVES: &[$crate::native::Native<$crate::device::binding::Binding>] = &[$(
            $crate::native::native!(
                natives!(@name $($word)+),
                $crate::device::binding::Binding {
                    core: [$(Some(ascope_base::CoreKind::$core),)? None][0],
                    handler: natives!(@handler $($word)+ ($($param: $type),*)),
                },
                ascope_lang::Trap,
                ($($param: $type),*) $($result)?
            )
        ),*];
    };
    (@name $(async)? fn $function:ident) => {{
        let _ = $function;
        concat!("__asc_", stringify!($function))
    }};
    (@handler fn $function:ident($($param:ident: $type:ty),*)) => {
        $crate::device::binding::Handler::Sync(|cx| {
            let result = $crate::native::decode_and_call!($function(cx $(, $param: $type)*));
            $crate::native::Return::into_register(result)
        })
    };
    (@handler async fn $function:ident($($param:ident: $type:ty),*)) => {
        $crate::device::binding::Handler::Async(|cx| Box::pin(async move {
            let result = $crate::native::decode_and_call!($function(cx $(, $param: $type)*));
            $crate::native::Return::<ascope_lang::Trap>::into_register(result.await)
        }))
    };
}
pub(super) use natives;

/// The name of the native that a function is bound to, for code that looks for calls of it.
macro_rules! name_of {
    ($function:ident) => {
        $crate::device::binding::natives!(@name fn $function)
    };
}
pub(super) use name_of;
