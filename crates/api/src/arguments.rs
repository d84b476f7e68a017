//! Checks that the arguments of a call fit their fields.

use ascope_base::findings;
use ascope_sim::Step;

findings! {
    pub enum ArgumentError {
        OutOfRange { name: &'static str, value: u64, limit: u64 } = "argument.range",
            Error(BadArgument);
    }
}

/// Ends the run at the first argument that does not fit its field. Each is `(name, value, limit)`.
pub(crate) fn fits(step: &mut Step, arguments: &[(&'static str, u32, u32)]) -> bool {
    let Some(&(name, value, limit)) = arguments.iter().find(|(_, value, limit)| value > limit)
    else {
        return true;
    };
    let (value, limit) = (value.into(), limit.into());
    step.halt(ArgumentError::OutOfRange { name, value, limit });
    false
}
