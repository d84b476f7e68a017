//! Operands, and the calls, methods and indices that follow them.

use std::f64::consts::{E, PI};

use ascope_base::Message;

use super::Parser;
use crate::syntax::{Call, Expr, ExprKind, SyntaxError};
use crate::token::Token;

const TORCH_MODULES: [&str; 4] = ["torch", "nn", "functional", "F"];
const OTHER_MODULES: [&str; 8] = [
    "np", "numpy", "scipy", "sp", "special", "linalg", "math", "tf",
];

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Result<Expr, Message> {
        let start = self.span().start;
        let mut kind = self.atom()?;
        loop {
            let base = self.node(start, kind)?;
            kind = if self.eat(".") {
                self.attribute(base)?
            } else if self.eat("[") {
                let indices = self.comma_separated("]", Self::index)?;
                indexed(base, indices)
            } else {
                return Ok(base);
            };
        }
    }

    fn atom(&mut self) -> Result<ExprKind, Message> {
        let token = self.peek(0).clone();
        if let Token::Identifier(_) = token {
            return self.named();
        }
        if self.eat("[") {
            return Ok(ExprKind::List(self.comma_separated("]", Self::expression)?));
        }
        if self.eat("(") {
            return self.parenthesised();
        }
        let kind = match token {
            Token::Number(number) => ExprKind::Number(number),
            Token::String(word) => ExprKind::String(word),
            Token::Symbol("...") => ExprKind::Ellipsis,
            _ => return Err(self.unexpected()),
        };
        self.next += 1;
        Ok(kind)
    }

    fn parenthesised(&mut self) -> Result<ExprKind, Message> {
        let mut items = self.comma_separated(")", Self::expression)?;
        let ends_in_comma = self.tokens[self.next - 2].0 == Token::Symbol(",");
        Ok(match items.len() == 1 && !ends_in_comma {
            true => items.remove(0).kind,
            false => ExprKind::List(items),
        })
    }

    /// A name, a constant or a call, after any module prefixes.
    fn named(&mut self) -> Result<ExprKind, Message> {
        let mut name = self.identifier()?;
        let (mut prefixed, mut torch) = (false, false);
        while is_module(&name) && self.eat(".") {
            prefixed = true;
            torch |= TORCH_MODULES.contains(&name.as_str());
            name = self.identifier()?;
        }
        if self.eat("(") {
            let mut call = Call::new(&name, Vec::new());
            call.torch = torch;
            return self.arguments(call);
        }
        Ok(match name.as_str() {
            "True" | "true" => ExprKind::Number(1.0),
            "False" | "false" => ExprKind::Number(0.0),
            "inf" | "Inf" => ExprKind::Number(f64::INFINITY),
            "nan" | "NaN" => ExprKind::Number(f64::NAN),
            "pi" | "π" => ExprKind::Number(PI),
            "e" if prefixed => ExprKind::Number(E),
            "None" | "newaxis" => ExprKind::None,
            "bool" | "int" | "float" => ExprKind::String(name),
            _ if prefixed => ExprKind::String(name),
            _ => ExprKind::Name(name),
        })
    }

    /// A method or a property is a call with its object first.
    fn attribute(&mut self, mut object: Expr) -> Result<ExprKind, Message> {
        let name = self.identifier()?;
        if let "values" | "indices" = name.as_str()
            && select_from_pair(&mut object, name == "indices")
        {
            return Ok(object.kind);
        }
        let call = Call::new(&name, vec![object]);
        match self.eat("(") {
            true => self.arguments(call),
            false => Ok(ExprKind::Call(call)),
        }
    }

    fn arguments(&mut self, mut call: Call) -> Result<ExprKind, Message> {
        self.comma_separated(")", |parser| {
            if parser.peek(1) != &Token::Symbol("=") {
                call.positional.push(parser.expression()?);
                return Ok(());
            }
            let keyword = parser.identifier()?;
            parser.eat("=");
            call.torch |= matches!(keyword.as_str(), "dim" | "keepdim");
            call.keywords.push((keyword, parser.expression()?));
            Ok(())
        })?;
        Ok(ExprKind::Call(call))
    }

    fn index(&mut self) -> Result<Expr, Message> {
        let start = self.span().start;
        if self.at(",") {
            return Err(self.unexpected());
        }
        let first = self.bound()?;
        if !self.eat(":") {
            return Ok(first);
        }
        let stop = self.bound()?;
        self.eat(":");
        let step = self.bound()?;
        self.node(start, ExprKind::Slice(Box::new([first, stop, step])))
    }

    fn bound(&mut self) -> Result<Expr, Message> {
        match self.peek(0) {
            Token::Symbol(":" | "," | "]") => self.node(self.span().start, ExprKind::None),
            _ => self.expression(),
        }
    }

    /// Items with commas between them, up to the bracket that closes the one just taken.
    fn comma_separated<T>(
        &mut self,
        closing: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Message>,
    ) -> Result<Vec<T>, Message> {
        let opening = self.tokens[self.next - 1].1;
        let mut items = Vec::new();
        while !self.eat(closing) {
            if self.peek(0) == &Token::End {
                return Err(opening.locate(SyntaxError::UnclosedBracket, self.text));
            }
            items.push(item(self)?);
            if !(self.eat(",") || self.at(closing) || self.peek(0) == &Token::End) {
                return Err(self.unexpected());
            }
        }
        Ok(items)
    }

    fn identifier(&mut self) -> Result<String, Message> {
        let Token::Identifier(word) = self.peek(0).clone() else {
            return Err(self.unexpected());
        };
        self.next += 1;
        Ok(word)
    }
}

fn is_module(name: &str) -> bool {
    TORCH_MODULES.contains(&name) || OTHER_MODULES.contains(&name)
}

fn indexed(mut base: Expr, indices: Vec<Expr>) -> ExprKind {
    if let (ExprKind::Call(Call { torch: true, .. }), [only]) = (&base.kind, &indices[..])
        && let ExprKind::Number(which @ (0.0 | 1.0)) = only.kind
        && select_from_pair(&mut base, which == 1.0)
    {
        return base.kind;
    }
    ExprKind::Index(Box::new(base), indices)
}

/// PyTorch's `max` and `min` along a dimension give values and indices. If `pair` is such a call,
/// this narrows it to one of the two.
fn select_from_pair(pair: &mut Expr, indices: bool) -> bool {
    match &mut pair.kind {
        ExprKind::Call(call) if call.function == "max" || call.function == "min" => {
            let prefix = if indices { "arg" } else { "a" };
            call.function.insert_str(0, prefix);
            true
        }
        _ => false,
    }
}
