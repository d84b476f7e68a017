//! What the parser refuses.

use ascope_base::{Quoted, findings};

findings! {
    /// Tokens that the grammar does not allow.
    pub enum SyntaxError {
        ExpectedToken { token: &'static str, found: Quoted } = "compile.expected",
            Error(CompileError);
        ExpectedDeclaration { found: Quoted } = "compile.expected-declaration", Error(CompileError);
        ExpectedName { found: Quoted } = "compile.expected-name", Error(CompileError);
        ExpectedType { found: Quoted } = "compile.expected-type", Error(CompileError);
        ExpectedExpression { found: Quoted } = "compile.expected-expression", Error(CompileError);
        NameInTypeId { found: String } = "compile.expected-type", Error(CompileError);
        UnexpectedEnd = "compile.ends-early", Error(CompileError);
        UnclosedBracket { bracket: String } = "compile.bracket-unclosed", Error(CompileError);
        MalformedLiteral { found: Quoted } = "compile.literal", Error(CompileError);
    }
}
