//! All that needs the compiler or expressions. A build without the feature `source` refuses it.

#[cfg(not(feature = "source"))]
pub use self::refusals::*;
#[cfg(feature = "source")]
pub use crate::{
    expect::built_in::{check_expected, stream_expected},
    source::{describe, rerun, run},
};

#[cfg(not(feature = "source"))]
mod refusals {
    use std::rc::Rc;

    use ascope_case::{Case, Message, Progress, SourceInfo};

    use crate::rerun::{Execution, Instruments};
    use crate::setup::Setup;
    use crate::{Files, Run};

    fn refuse<T>() -> Result<T, Message> {
        Err(Message::new("source.not-built-in"))
    }

    pub fn describe(_: &Case, _: &Files) -> Result<SourceInfo, Message> {
        refuse()
    }

    pub fn run(_: &Case, _: &Files, _: Rc<dyn Fn(Progress)>) -> Result<Run, Message> {
        refuse()
    }

    pub fn rerun(_: &Case, _: &Files, _: Instruments) -> Option<Execution> {
        None
    }

    pub fn check_expected(_: &Setup, _: &Files) -> Result<(), Message> {
        refuse()
    }

    pub fn stream_expected(
        _: &Setup,
        _: &str,
        _: &Files,
        _: &Files,
        _: &mut dyn FnMut(&[f64]),
    ) -> Result<(), Message> {
        refuse()
    }
}
