//! What ends a program before its time.

use ascope_base::{Bytes, Finding, findings};

/// Why a program cannot go on: a [`RuntimeError`], or what the host found in a native call.
pub type Trap = Finding;

findings! {
    pub enum RuntimeError {
        OutOfSteps = "vm.steps", Error(Limit);
        StackOverflow { limit: Bytes } = "vm.stack", Error(Limit);
        OutOfMemory { limit: Bytes } = "vm.heap", Error(Limit);
        InvalidFree = "vm.bad-free", Error(RunError);
        NullPointer = "vm.null", Error(OutOfBounds);
        WildPointer = "vm.stray", Error(OutOfBounds);
        DivisionByZero = "vm.division", Error(RunError);
        AssertionFailed { text: String } = "vm.failed", Error(RunError);
        FormatMismatch { format: String } = "vm.format", Error(RunError);
        /// A constant expression has called a function that is still being compiled.
        UnfinishedFunction = "compile.not-constant", Error(CompileError);
    }
}
