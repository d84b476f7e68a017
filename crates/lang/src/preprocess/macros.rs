//! Defines macros and expands them.

use std::rc::Rc;

use super::error::PreprocessError;
use super::{Preprocessor, spell};
use crate::error::{Error, Result, Span};
use crate::lex::{Kind, Name, Token, scan};
use crate::limits;
use crate::limits::CompileLimit;

pub struct Macro {
    /// None for one that takes no arguments, and is used without brackets.
    params: Option<Vec<Name>>,
    /// Whether the last parameter takes all remaining arguments.
    is_variadic: bool,
    body: Vec<Token>,
}

/// Tokens still to be read, the next one last.
struct Input<'a> {
    tokens: Vec<Token>,
    /// The macros being expanded here, each with how many tokens lie beyond its expansion.
    open: Vec<(Name, usize)>,
    /// Those around the argument that this is.
    outer: &'a [Name],
}

impl Input<'_> {
    fn next(&mut self) -> Option<Token> {
        while self
            .open
            .last()
            .is_some_and(|&(_, beyond)| self.tokens.len() <= beyond)
        {
            self.open.pop();
        }
        let mut token = self.tokens.pop()?;
        let is_final = token.kind == Kind::Word && self.active().any(|name| *name == token.text);
        token.is_final |= is_final;
        Some(token)
    }

    fn active(&self) -> impl Iterator<Item = &Name> {
        self.outer
            .iter()
            .chain(self.open.iter().map(|(name, _)| name))
    }
}

impl Preprocessor<'_> {
    pub(super) fn define(&mut self, line: &[Token], span: Span) -> Result<()> {
        let malformed = || Error::new(span, PreprocessError::MalformedDefine);
        let (name, mut body) = line
            .split_first()
            .filter(|(name, _)| name.kind == Kind::Word)
            .ok_or_else(malformed)?;
        let (mut params, mut is_variadic) = (None, false);
        if body
            .first()
            .is_some_and(|open| open.is("(") && !open.follows_space)
        {
            let close = body
                .iter()
                .position(|token| token.is(")"))
                .ok_or_else(malformed)?;
            let list = &body[1..close];
            let mut names = Vec::new();
            for param in list
                .split(|token| token.is(","))
                .filter(|_| !list.is_empty())
            {
                is_variadic = param.last().is_some_and(|last| last.is("..."));
                names.push(match param {
                    [_] if is_variadic => self.names.get("__VA_ARGS__"),
                    [word, rest @ ..]
                        if word.kind == Kind::Word && rest.len() == usize::from(is_variadic) =>
                    {
                        word.text.clone()
                    }
                    _ => return Err(malformed()),
                });
            }
            (params, body) = (Some(names), &body[close + 1..]);
        }
        self.macros.insert(
            name.text.clone(),
            Rc::new(Macro {
                params,
                is_variadic,
                body: body.to_vec(),
            }),
        );
        Ok(())
    }

    pub(super) fn expand(&mut self, tokens: &[Token]) -> Result<Vec<Token>> {
        self.expand_within(tokens, &[], 0)
    }

    fn expand_within(
        &mut self,
        tokens: &[Token],
        outer: &[Name],
        depth: u32,
    ) -> Result<Vec<Token>> {
        let mut input = Input {
            tokens: tokens.iter().rev().cloned().collect(),
            open: Vec::new(),
            outer,
        };
        let mut output = Vec::with_capacity(tokens.len());
        while let Some(token) = input.next() {
            let may_expand = token.kind == Kind::Word && !token.is_final;
            let is_called = input.tokens.last().is_some_and(|next| next.is("("));
            let found = may_expand.then(|| self.macros.get(&token.text)).flatten();
            let Some(definition) = found
                .filter(|found| found.params.is_none() || is_called)
                .cloned()
            else {
                output.push(self.predefined(token));
                continue;
            };
            if depth.max(input.open.len() as u32 + outer.len() as u32) >= limits::NESTING {
                return Err(Error::new(token.span, CompileLimit::NESTING));
            }
            let arguments = read_arguments(&definition, &token, &mut input)?;
            let active: Vec<_> = input
                .active()
                .filter(|_| !arguments.is_empty())
                .cloned()
                .collect();
            let mut expansion =
                self.substitute(&definition, &arguments, token.span, &active, depth)?;
            if let Some(first) = expansion.first_mut() {
                first.follows_space = token.follows_space;
            }
            input.open.push((token.text, input.tokens.len()));
            input.tokens.extend(expansion.into_iter().rev());
        }
        Ok(output)
    }

    fn predefined(&mut self, token: Token) -> Token {
        match &*token.text {
            "__LINE__" => self.token(Kind::Number, &token.span.line.to_string(), token.span),
            "__COUNTER__" => {
                self.counter += 1;
                self.token(Kind::Number, &(self.counter - 1).to_string(), token.span)
            }
            "__FILE__" => {
                let name = token
                    .span
                    .file
                    .map_or("", |file| &self.unit.files[usize::from(file)].name);
                self.quote(name, token.span)
            }
            _ => token,
        }
    }

    fn quote(&mut self, text: &str, span: Span) -> Token {
        let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
        self.token(Kind::Text, &format!("\"{escaped}\""), span)
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        span: Span,
        active: &[Name],
        depth: u32,
    ) -> Result<Vec<Token>> {
        let place = |token: &Token| {
            definition
                .params
                .as_ref()?
                .iter()
                .position(|param| *param == token.text)
        };
        let mut output: Vec<Token> = Vec::new();
        let mut body = definition.body.iter().peekable();
        // Where the operand before a `##` starts in the output.
        let (mut left, mut pastes) = (0, false);
        while let Some(token) = body.next() {
            if token.is("##") {
                pastes = true;
                continue;
            }
            let quoted = body
                .peek()
                .and_then(|next| place(next))
                .filter(|_| token.is("#"));
            let is_operand = pastes || body.peek().is_some_and(|next| next.is("##"));
            let mut piece = match (quoted, place(token)) {
                (Some(index), _) => {
                    body.next();
                    vec![self.quote(&spell(&arguments[index]), span)]
                }
                (_, Some(index)) if is_operand => arguments[index].clone(),
                (_, Some(index)) => self.expand_within(&arguments[index], active, depth + 1)?,
                (None, None) => vec![Token {
                    span,
                    ..token.clone()
                }],
            };
            let spelled: usize = piece.iter().map(|token| token.text.len() / 16).sum();
            self.count(piece.len() + spelled, span)?;
            if let Some(first) = piece.first_mut() {
                first.follows_space = token.follows_space;
            }
            let is_rest = definition.is_variadic && place(token) == Some(arguments.len() - 1);
            match output
                .get(left..)
                .and_then(<[Token]>::last)
                .filter(|_| pastes)
            {
                // As in GCC, a comma before empty variable arguments is dropped.
                Some(comma) if comma.is(",") && is_rest => {
                    output.truncate(output.len() - usize::from(piece.is_empty()))
                }
                Some(_) if !piece.is_empty() => self.paste(&mut output, &piece.remove(0))?,
                Some(_) => {}
                None => left = output.len(),
            }
            output.extend(piece);
            pastes = false;
        }
        Ok(output)
    }

    fn paste(&mut self, output: &mut Vec<Token>, right: &Token) -> Result<()> {
        let Some(left) = output.pop() else {
            return Ok(());
        };
        let text = format!("{}{}", left.text, right.text);
        self.count(text.len() / 16, left.span)?;
        let pasted = scan(&text, None, &mut self.names).into_iter().enumerate();
        output.extend(pasted.map(|(index, token)| Token {
            span: left.span,
            follows_space: index == 0 && left.follows_space,
            starts_line: false,
            ..token
        }));
        Ok(())
    }
}

fn read_arguments(definition: &Macro, name: &Token, input: &mut Input) -> Result<Vec<Vec<Token>>> {
    let Some(params) = &definition.params else {
        return Ok(Vec::new());
    };
    let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
    input.next();
    loop {
        let token = input.next().ok_or_else(|| {
            Error::new(
                name.span,
                PreprocessError::UnterminatedInvocation {
                    name: name.text.to_string(),
                },
            )
        })?;
        let takes_rest = definition.is_variadic && arguments.len() + 1 == params.len();
        match &*token.text {
            ")" if depth == 0 => break,
            "," if depth == 0 && !takes_rest => {
                arguments.push(std::mem::take(&mut current));
                continue;
            }
            "(" => depth += 1,
            ")" => depth -= 1,
            _ => {}
        }
        current.push(token);
    }
    if !(params.is_empty() && arguments.is_empty() && current.is_empty()) {
        arguments.push(current);
    }
    if definition.is_variadic && arguments.len() + 1 == params.len() {
        arguments.push(Vec::new());
    }
    if arguments.len() != params.len() {
        return Err(Error::new(
            name.span,
            PreprocessError::MacroArgumentCount {
                name: name.text.to_string(),
                needed: params.len(),
                given: arguments.len(),
            },
        ));
    }
    Ok(arguments)
}
