//! Operands, and the calls, methods and indices that follow them.

use std::f64::consts::{E, PI};

use ascope_base::Message;

use super::Parser;
use crate::syntax::{Call, Expr, Kind};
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
                self.member(base)?
            } else if self.eat("[") {
                let indices = self.separated("]", Self::index)?;
                indexed(base, indices)
            } else {
                return Ok(base);
            };
        }
    }

    fn atom(&mut self) -> Result<Kind, Message> {
        let token = self.peek(0).clone();
        if let Token::Word(_) = token {
            return self.named();
        }
        if self.eat("[") {
            return Ok(Kind::List(self.separated("]", Self::expression)?));
        }
        if self.eat("(") {
            return self.parenthesised();
        }
        let kind = match token {
            Token::Number(number) => Kind::Number(number),
            Token::Quoted(word) => Kind::Word(word),
            Token::Symbol("...") => Kind::Ellipsis,
            _ => return Err(self.unexpected()),
        };
        self.next += 1;
        Ok(kind)
    }

    fn parenthesised(&mut self) -> Result<Kind, Message> {
        let mut items = self.separated(")", Self::expression)?;
        let ends_in_comma = self.tokens[self.next - 2].0 == Token::Symbol(",");
        Ok(match items.len() == 1 && !ends_in_comma {
            true => items.remove(0).kind,
            false => Kind::List(items),
        })
    }

    /// A name, a constant or a call, after any module prefixes.
    fn named(&mut self) -> Result<Kind, Message> {
        let mut name = self.word()?;
        let (mut prefixed, mut torch) = (false, false);
        while is_module(&name) && self.eat(".") {
            prefixed = true;
            torch |= TORCH_MODULES.contains(&name.as_str());
            name = self.word()?;
        }
        if self.eat("(") {
            let mut call = Call::new(&name, Vec::new());
            call.torch = torch;
            return self.arguments(call);
        }
        Ok(match name.as_str() {
            "True" | "true" => Kind::Number(1.0),
            "False" | "false" => Kind::Number(0.0),
            "inf" | "Inf" => Kind::Number(f64::INFINITY),
            "nan" | "NaN" => Kind::Number(f64::NAN),
            "pi" | "π" => Kind::Number(PI),
            "e" if prefixed => Kind::Number(E),
            "None" | "newaxis" => Kind::None,
            "bool" | "int" | "float" => Kind::Word(name),
            _ if prefixed => Kind::Word(name),
            _ => Kind::Name(name),
        })
    }

    /// A method or a property is a call with its object first.
    fn member(&mut self, mut object: Expr) -> Result<Kind, Message> {
        let name = self.word()?;
        if let "values" | "indices" = name.as_str()
            && select_from_pair(&mut object, name == "indices")
        {
            return Ok(object.kind);
        }
        let call = Call::new(&name, vec![object]);
        match self.eat("(") {
            true => self.arguments(call),
            false => Ok(Kind::Call(call)),
        }
    }

    fn arguments(&mut self, mut call: Call) -> Result<Kind, Message> {
        self.separated(")", |parser| {
            if parser.peek(1) != &Token::Symbol("=") {
                call.positional.push(parser.expression()?);
                return Ok(());
            }
            let keyword = parser.word()?;
            parser.eat("=");
            call.torch |= matches!(keyword.as_str(), "dim" | "keepdim");
            call.keywords.push((keyword, parser.expression()?));
            Ok(())
        })?;
        Ok(Kind::Call(call))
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
        self.node(start, Kind::Slice(Box::new([first, stop, step])))
    }

    fn bound(&mut self) -> Result<Expr, Message> {
        match self.peek(0) {
            Token::Symbol(":" | "," | "]") => self.node(self.span().start, Kind::None),
            _ => self.expression(),
        }
    }

    /// Items with commas between them, up to the bracket that closes the one just taken.
    fn separated<T>(
        &mut self,
        closing: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Message>,
    ) -> Result<Vec<T>, Message> {
        let opening = self.tokens[self.next - 1].1;
        let mut items = Vec::new();
        while !self.eat(closing) {
            if self.peek(0) == &Token::End {
                return Err(opening.locate(Message::new("formula.unclosed"), self.text));
            }
            items.push(item(self)?);
            if !(self.eat(",") || self.at(closing) || self.peek(0) == &Token::End) {
                return Err(self.unexpected());
            }
        }
        Ok(items)
    }

    fn word(&mut self) -> Result<String, Message> {
        let Token::Word(word) = self.peek(0).clone() else {
            return Err(self.unexpected());
        };
        self.next += 1;
        Ok(word)
    }
}

fn is_module(name: &str) -> bool {
    TORCH_MODULES.contains(&name) || OTHER_MODULES.contains(&name)
}

fn indexed(mut base: Expr, indices: Vec<Expr>) -> Kind {
    if let (Kind::Call(Call { torch: true, .. }), [only]) = (&base.kind, &indices[..])
        && let Kind::Number(which @ (0.0 | 1.0)) = only.kind
        && select_from_pair(&mut base, which == 1.0)
    {
        return base.kind;
    }
    Kind::Index(Box::new(base), indices)
}

/// PyTorch's `max` and `min` along a dimension give values and indices. If `pair` is such a call,
/// this narrows it to one of the two.
fn select_from_pair(pair: &mut Expr, indices: bool) -> bool {
    match &mut pair.kind {
        Kind::Call(call) if call.function == "max" || call.function == "min" => {
            let prefix = if indices { "arg" } else { "a" };
            call.function.insert_str(0, prefix);
            true
        }
        _ => false,
    }
}
