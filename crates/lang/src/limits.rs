//! What stops a runaway program from taking the compiler's stack, memory or time.

use ascope_base::{Bytes, findings};

/// Bytes of all the user's files that are read.
pub const SOURCE_BYTES: usize = 2 << 20;
/// Tokens that the preprocessor makes, by including and by expanding.
pub const TOKENS: usize = 2_000_000;
pub const INCLUDE_DEPTH: u32 = 40;
/// Of brackets, statements, macro arguments and chains of operators.
pub const NESTING: u32 = 200;
/// Of checks within checks: expressions, types, and templates that need other templates.
pub const CHECK_DEPTH: u32 = 400;
/// Steps of the parser, and of the checker.
pub const WORK: u64 = 3_000_000;
/// Steps of the machine for all constant expressions together.
pub const CONSTANT_STEPS: u64 = 20_000_000;
/// Of one object, of one function's variables, and of all globals.
pub const OBJECT_BYTES: u64 = 64 << 20;
pub const ERRORS: usize = 20;

findings! {
    /// A limit was reached, which ends the compilation.
    pub enum CompileLimit {
        SourceSize { limit: Bytes } = "compile.source-size", Error(Limit);
        IncludeDepth { limit: u32 } = "compile.include-depth", Error(Limit);
        Tokens { limit: usize } = "compile.tokens", Error(Limit);
        Nesting { limit: u32 } = "compile.nesting", Error(Limit);
        CheckDepth { limit: u32 } = "compile.depth", Error(Limit);
        Work { limit: u64 } = "compile.work", Error(Limit);
        ConstantSteps { limit: u64 } = "compile.constant-steps", Error(Limit);
        ObjectSize { limit: Bytes } = "compile.object-size", Error(Limit);
        FunctionSize { limit: Bytes } = "compile.function-size", Error(Limit);
    }
}

impl CompileLimit {
    pub const SOURCE_SIZE: Self = Self::SourceSize {
        limit: Bytes(SOURCE_BYTES as u64),
    };
    pub const INCLUDE_DEPTH: Self = Self::IncludeDepth {
        limit: INCLUDE_DEPTH,
    };
    pub const TOKENS: Self = Self::Tokens { limit: TOKENS };
    pub const NESTING: Self = Self::Nesting { limit: NESTING };
    pub const CHECK_DEPTH: Self = Self::CheckDepth { limit: CHECK_DEPTH };
    pub const WORK: Self = Self::Work { limit: WORK };
    pub const CONSTANT_STEPS: Self = Self::ConstantSteps {
        limit: CONSTANT_STEPS,
    };
    pub const OBJECT_SIZE: Self = Self::ObjectSize {
        limit: Bytes(OBJECT_BYTES),
    };
    pub const FUNCTION_SIZE: Self = Self::FunctionSize {
        limit: Bytes(OBJECT_BYTES),
    };
}
