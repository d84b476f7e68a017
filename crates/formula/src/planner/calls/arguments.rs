//! Hands a call's arguments to a function, which asks for its parameters in order.

use ascope_base::{Message, Shape};

use super::Planned;
use crate::planner::Planner;
use crate::syntax::{Call, Expr, Kind};

/// The keywords that NumPy, SciPy and PyTorch have for one parameter.
pub const AXIS: &str = "axis dim axes dims";
pub const KEEPDIMS: &str = "keepdims keepdim keep_dims";

pub struct Arguments<'a, 'call> {
    pub planner: &'call Planner<'a>,
    pub call: &'call Call,
    positional: &'call [Expr],
    keywords: Vec<&'call (String, Expr)>,
}

impl<'a, 'call> Arguments<'a, 'call> {
    pub fn new(planner: &'call Planner<'a>, call: &'call Call) -> Self {
        Self {
            planner,
            call,
            positional: &call.positional,
            keywords: call.keywords.iter().collect(),
        }
    }

    /// The next parameter, which has these keywords, unless it is left out or `None`.
    pub fn optional(&mut self, keywords: &str) -> Option<&'call Expr> {
        let Some(next) = self.positional.split_off_first() else {
            return self.keyword(keywords);
        };
        (next.kind != Kind::None).then_some(next)
    }

    /// A parameter that can only be given by keyword.
    pub fn keyword(&mut self, keywords: &str) -> Option<&'call Expr> {
        let matches = |given: &str| keywords.split(' ').any(|known| known == given);
        let found = self.keywords.iter().position(|(given, _)| matches(given))?;
        let (_, value) = self.keywords.remove(found);
        (value.kind != Kind::None).then_some(value)
    }

    pub fn required(&mut self, keywords: &str) -> Result<&'call Expr, Message> {
        self.optional(keywords).ok_or_else(|| {
            Message::new("formula.missing-argument")
                .with("function", &self.call.function)
                .with("parameter", keywords.split(' ').next().unwrap_or(keywords))
        })
    }

    pub fn input(&mut self) -> Planned<'a> {
        self.array("x a input")
    }

    pub fn array(&mut self, keywords: &str) -> Planned<'a> {
        self.planner.array(self.required(keywords)?)
    }

    pub fn array_or(&mut self, keywords: &str, default: f64) -> Planned<'a> {
        match self.optional(keywords) {
            Some(given) => self.planner.array(given),
            None => Ok(self.planner.number(default)),
        }
    }

    pub fn integer_or(&mut self, keywords: &str, default: i64) -> Result<i64, Message> {
        let given = self.optional(keywords);
        given.map_or(Ok(default), |given| self.planner.integer(given))
    }

    /// Whole numbers, in one list or as all the arguments left, as in `x.reshape(2, 3)`.
    pub fn integers(&mut self, keywords: &str) -> Result<Vec<i64>, Message> {
        let mut integers = Vec::new();
        while let Some(given) = self.optional(keywords) {
            integers.extend(self.planner.integers(given)?);
        }
        Ok(integers)
    }

    pub fn axis(&mut self, keywords: &str, shape: &Shape) -> Result<usize, Message> {
        let given = self.required(keywords)?;
        resolve_axis(self.planner.integer(given)?, shape)
    }

    /// For each dimension, whether the `axis` parameter names it. No axes means all of them.
    pub fn axes(&mut self, shape: &Shape) -> Result<Vec<bool>, Message> {
        let given = self.optional(AXIS);
        let axes = given.map_or(Ok(Vec::new()), |given| self.planner.integers(given))?;
        resolve_axes(&axes, shape)?;
        Ok(shape.reduced_dims(&axes))
    }

    pub fn positional_left(&self) -> usize {
        self.positional.len()
    }

    /// Refuses the arguments that the function did not ask for.
    pub fn finish(self) -> Result<(), Message> {
        let (message, extra) = match (self.positional.first(), self.keywords.first()) {
            (Some(extra), _) => (Message::new("formula.extra-argument"), extra),
            (_, Some((keyword, extra))) => {
                let message = Message::new("formula.keyword").with("keyword", keyword);
                (message, extra)
            }
            _ => return Ok(()),
        };
        let message = message.with("function", &self.call.function);
        Err(self.planner.locate(message, extra))
    }
}

pub fn resolve_axis(axis: i64, shape: &Shape) -> Result<usize, Message> {
    let rank = shape.rank() as i64;
    match (-rank..rank).contains(&axis) {
        true => Ok(axis.rem_euclid(rank) as usize),
        false => Err(Message::new("formula.axis-range")
            .with("axis", axis)
            .with("shape", shape)),
    }
}

pub fn resolve_axes(axes: &[i64], shape: &Shape) -> Result<Vec<usize>, Message> {
    let mut resolved = Vec::new();
    for &axis in axes {
        let axis = resolve_axis(axis, shape)?;
        if resolved.contains(&axis) {
            return Err(Message::new("formula.axis-twice").with("axis", axis));
        }
        resolved.push(axis);
    }
    Ok(resolved)
}
