//! Python's expression grammar, by precedence climbing.

mod primary;

use ascope_base::Message;

use crate::error::Span;
use crate::syntax::{Call, Expr, ExprKind, LengthError, SyntaxError};
use crate::token::{self, Token};

/// Bounds the recursion of the parser and of everything that walks its tree.
const MAX_DEPTH: usize = 64;

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 9;

/// Spelling, precedence and function.
const INFIX: [(&str, u8, &str); 18] = [
    ("or", 1, "logical_or"),
    ("and", 2, "logical_and"),
    ("<", COMPARISON, "less"),
    ("<=", COMPARISON, "less_equal"),
    (">", COMPARISON, "greater"),
    (">=", COMPARISON, "greater_equal"),
    ("==", COMPARISON, "equal"),
    ("!=", COMPARISON, "not_equal"),
    ("|", 5, "bitwise_or"),
    ("&", 6, "bitwise_and"),
    ("+", 7, "add"),
    ("-", 7, "subtract"),
    ("*", 8, "multiply"),
    ("/", 8, "divide"),
    ("//", 8, "floor_divide"),
    ("%", 8, "remainder"),
    ("@", 8, "matmul"),
    ("**", 10, "power"),
];

const PREFIX: [(&str, u8, &str); 4] = [
    ("not", NOT, "logical_not"),
    ("-", SIGN, "negative"),
    ("+", SIGN, "positive"),
    ("~", SIGN, "logical_not"),
];

pub fn parse(text: &[char]) -> Result<Expr, Message> {
    let mut parser = Parser {
        text,
        tokens: token::tokens(text)?,
        next: 0,
        depth: 0,
    };
    if parser.peek(0) == &Token::End {
        return Err(LengthError::Blank.into());
    }
    let root = parser.expression()?;
    match parser.peek(0) {
        Token::End => Ok(root),
        _ => Err(parser.unexpected()),
    }
}

struct Parser<'a> {
    text: &'a [char],
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
}

impl Parser<'_> {
    fn expression(&mut self) -> Result<Expr, Message> {
        let start = self.span().start;
        let if_true = self.binary(0)?;
        if !self.eat("if") {
            return Ok(if_true);
        }
        let condition = self.binary(0)?;
        if !self.eat("else") {
            return Err(self.unexpected());
        }
        let if_false = self.nested(Self::expression)?;
        self.call(start, "where", vec![condition, if_true, if_false])
    }

    /// An operand and the operators after it that bind at least as tightly as `min_precedence`.
    fn binary(&mut self, min_precedence: u8) -> Result<Expr, Message> {
        let start = self.span().start;
        let mut left = self.nested(Self::unary)?;
        let mut compared = false;
        while let Some((precedence, function)) = self.operator(&INFIX)
            && precedence >= min_precedence
        {
            if precedence == COMPARISON && std::mem::replace(&mut compared, true) {
                return Err(self.error(SyntaxError::ChainedComparison));
            }
            self.next += 1;
            // `**` groups from the right.
            let tighter = (precedence + 1).min(SIGN);
            let right = self.nested(|parser| parser.binary(tighter))?;
            left = self.call(start, function, vec![left, right])?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expr, Message> {
        let start = self.span().start;
        let Some((precedence, function)) = self.operator(&PREFIX) else {
            return self.primary();
        };
        self.next += 1;
        let operand = self.binary(precedence)?;
        self.call(start, function, vec![operand])
    }

    fn operator(&self, table: &[(&str, u8, &'static str)]) -> Option<(u8, &'static str)> {
        let &(_, precedence, function) = table.iter().find(|entry| self.at(entry.0))?;
        Some((precedence, function))
    }

    fn nested(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<Expr, Message>,
    ) -> Result<Expr, Message> {
        if self.depth == MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn call(&self, start: usize, function: &str, operands: Vec<Expr>) -> Result<Expr, Message> {
        self.node(start, ExprKind::Call(Call::new(function, operands)))
    }

    /// A node that runs from `start` to the last token taken.
    fn node(&self, start: usize, kind: ExprKind) -> Result<Expr, Message> {
        let end = self.tokens[self.next - 1].1.end.max(start);
        let span = Span { start, end };
        let expr = Expr { kind, span };
        match expr.depth() > MAX_DEPTH {
            true => Err(self.too_deep()),
            false => Ok(expr),
        }
    }

    fn peek(&self, ahead: usize) -> &Token {
        let found = self.tokens.get(self.next + ahead);
        found.map_or(&Token::End, |(token, _)| token)
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    fn at(&self, spelling: &str) -> bool {
        match self.peek(0) {
            Token::Symbol(symbol) => *symbol == spelling,
            Token::Identifier(word) => word == spelling,
            _ => false,
        }
    }

    fn eat(&mut self, spelling: &str) -> bool {
        let found = self.at(spelling);
        self.next += usize::from(found);
        found
    }

    fn error(&self, error: SyntaxError) -> Message {
        self.span().locate(error, self.text)
    }

    fn too_deep(&self) -> Message {
        self.error(SyntaxError::TooDeep { max: MAX_DEPTH })
    }

    fn unexpected(&self) -> Message {
        self.error(match self.peek(0) {
            Token::End => SyntaxError::UnexpectedEnd,
            Token::Symbol("=") => SyntaxError::Assignment,
            _ => SyntaxError::UnexpectedToken,
        })
    }
}
