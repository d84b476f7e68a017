//! The device side: what a kernel includes, and the driver that runs it on the simulated cores.
//!
//! A call in `include/device` passes its arguments to a native, whose binding makes the same call
//! on [`ascope_api::Core`]. docs/ascend-c-api.md lists the calls.

mod arguments;
mod buffers;
mod console;
mod headers;
mod kernel;
mod launch;
mod natives;
mod polling;
mod task_type;
mod tiling;

use ascope_case::{Code, Message};
use ascope_lang::Trap;

pub use self::console::Console;
pub use self::headers::{header, is_vendor_name, prelude};
pub use self::launch::{Argument, Launch, launch};
pub use self::tiling::host_native;

/// What the names of all the device's natives start with.
const NATIVE_PREFIX: &str = "__asc_";

/// A mistake in a call.
fn mistake(message: Message) -> Trap {
    let code = Code::BadArgument;
    Trap::error(code, message)
}

/// A call or an option that the device has and ascope does not.
fn unsupported(what: &str) -> Trap {
    Trap::error(
        Code::Unsupported,
        Message::new("device.unsupported").with("what", what),
    )
}
