//! What stops a runaway program from taking the compiler's stack, memory or time.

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
