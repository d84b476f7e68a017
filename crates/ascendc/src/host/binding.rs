//! What a native of the host works on, and the macro that makes a table of them.

use ascope_base::{Location, findings};
use ascope_lang::{FunctionId, Machine, Trap};

use super::session::Session;
use crate::native::{Char, Pointer};

findings! {
    pub enum HostCodeError {
        MisplacedCall = "host.misplaced-call", Error(RunError);
        DeviceMemory = "host.device-memory", Error(OutOfBounds);
        NoKernel { name: String } = "host.no-kernel", Error(CompileError);
    }
}

/// Why host code cannot go on.
pub enum Abort {
    Trap(Trap),
    /// The cause is reported by other means.
    Halted,
}

impl<T: Into<Trap>> From<T> for Abort {
    fn from(finding: T) -> Self {
        Self::Trap(finding.into())
    }
}

pub struct HostContext<'a, E> {
    pub env: &'a mut E,
    pub machine: &'a mut Machine,
    pub session: &'a mut Session,
}

pub type Handler<E> = fn(&mut HostContext<E>) -> Result<u64, Abort>;

/// The natives of one kind of host code, and their state. Any kind can also ask about the platform.
pub trait Environment: Sized {
    fn resolve(native: &str) -> Option<Handler<Self>>;

    /// It comes before every native, whether its own or not.
    fn admit_call(&mut self) -> Result<(), Abort> {
        Ok(())
    }

    /// What any native may spend on going through the state.
    fn call_ticks(&self) -> u64 {
        0
    }

    /// What is wrong with a load or a store in device memory.
    fn device_access(&self) -> Abort {
        HostCodeError::DeviceMemory.into()
    }

    /// `function<<<blocks>>>(...)`.
    fn launch(_: &mut HostContext<Self>, _function: FunctionId, _blocks: u32) -> Result<(), Abort> {
        Err(HostCodeError::MisplacedCall.into())
    }
}

/// Declares functions, and a table that binds each to the native with the prefix and its name.
///
/// ```text
/// host_natives!(
///     #[prefix("__host_")]
///     const NATIVES: HostContext<Registry>;
///
///     fn tiling_defined(cx: &mut HostContext<Registry>, class: String) -> bool { ... }
/// );
/// ```
macro_rules! host_natives {
    (
        #[prefix($prefix:literal)]
        $visibility:vis const $table:ident: $table_context:ty;
        $(
            $(#[doc = $about:literal])*
            fn $function:ident($cx:tt: $context:ty $(, $param:ident: $type:ty)* $(,)?)
                $(-> $result:ty)? $body:block
        )*
    ) => {
        $(
            $(#[doc = $about])*
            fn $function($cx: $context $(, $param: $type)*) $(-> $result)? $body
        )*

        #[allow(unused_parens, clippy::type_complexity)]
        $visibility const $table: &[$crate::native::Native<
            fn(&mut $table_context) -> Result<u64, $crate::host::binding::Abort>,
        >] = &[$(
            $crate::native::native!(
                concat!($prefix, stringify!($function)),
                |cx| {
                    let result = $crate::native::decode_and_call!($function(cx $(, $param: $type)*));
                    $crate::native::Return::into_register(result)
                },
                $crate::host::binding::Abort,
                ($($param: $type),*) $($result)?
            )
        ),*];
    };
}
pub(super) use host_natives;

/// The user's line that is running, if any is.
pub fn location(machine: &Machine) -> Option<Location> {
    let site = machine.site();
    (site.index() > 0).then(|| machine.program().location(site).clone())
}

pub fn new_bytes(machine: &mut Machine, bytes: &[u8]) -> Result<u64, Trap> {
    let address = machine.memory.allocate(bytes.len() as u64)?;
    machine.memory.write(address, bytes)?;
    Ok(address)
}

pub fn new_string(machine: &mut Machine, text: &str) -> Result<Pointer<Char>, Trap> {
    new_bytes(machine, &[text.as_bytes(), &[0]].concat()).map(Pointer::to)
}
