//! Hands a call's arguments to a function, which asks for its parameters in order.

use ascope_base::Shape;

use super::{ArrayResult, CallError};
use crate::error::Error;
use crate::planner::Planner;
use crate::syntax::{Call, Expr, ExprKind};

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
        (next.kind != ExprKind::None).then_some(next)
    }

    /// A parameter that can only be given by keyword.
    pub fn keyword(&mut self, keywords: &str) -> Option<&'call Expr> {
        let matches = |given: &str| keywords.split(' ').any(|known| known == given);
        let found = self.keywords.iter().position(|(given, _)| matches(given))?;
        let (_, value) = self.keywords.remove(found);
        (value.kind != ExprKind::None).then_some(value)
    }

    pub fn required(&mut self, keywords: &str) -> Result<&'call Expr, Error> {
        self.optional(keywords).ok_or_else(|| {
            CallError::MissingArgument {
                function: self.call.function.clone(),
                parameter: keywords.split(' ').next().unwrap_or(keywords).to_owned(),
            }
            .into()
        })
    }

    pub fn input(&mut self) -> ArrayResult<'a> {
        self.array("x a input")
    }

    pub fn array(&mut self, keywords: &str) -> ArrayResult<'a> {
        self.planner.array(self.required(keywords)?)
    }

    pub fn array_or(&mut self, keywords: &str, default: f64) -> ArrayResult<'a> {
        match self.optional(keywords) {
            Some(given) => self.planner.array(given),
            None => Ok(self.planner.number(default)),
        }
    }

    pub fn integer_or(&mut self, keywords: &str, default: i64) -> Result<i64, Error> {
        let given = self.optional(keywords);
        given.map_or(Ok(default), |given| self.planner.integer(given))
    }

    /// Integers, in one list or as all the arguments left, as in `x.reshape(2, 3)`.
    pub fn integers(&mut self, keywords: &str) -> Result<Vec<i64>, Error> {
        let mut integers = Vec::new();
        while let Some(given) = self.optional(keywords) {
            integers.extend(self.planner.integers(given)?);
        }
        Ok(integers)
    }

    pub fn axis(&mut self, keywords: &str, shape: &Shape) -> Result<usize, Error> {
        let given = self.required(keywords)?;
        resolve_axis(self.planner.integer(given)?, shape)
    }

    /// For each dimension, whether the `axis` parameter names it. No axes means all of them.
    pub fn axes(&mut self, shape: &Shape) -> Result<Vec<bool>, Error> {
        let given = self.optional(AXIS);
        let axes = given.map_or(Ok(Vec::new()), |given| self.planner.integers(given))?;
        resolve_axes(&axes, shape)?;
        Ok(shape.reduced_dims(&axes))
    }

    pub fn positional_left(&self) -> usize {
        self.positional.len()
    }

    /// Refuses the arguments that the function did not ask for.
    pub fn finish(self) -> Result<(), Error> {
        let function = self.call.function.clone();
        let (error, extra) = match (self.positional.first(), self.keywords.first()) {
            (Some(extra), _) => (CallError::ExtraArgument { function }, extra),
            (_, Some((keyword, extra))) => {
                let keyword = keyword.clone();
                (CallError::UnknownKeyword { function, keyword }, extra)
            }
            _ => return Ok(()),
        };
        Err(self.planner.locate(error, extra))
    }
}

pub fn resolve_axis(axis: i64, shape: &Shape) -> Result<usize, Error> {
    let rank = shape.rank() as i64;
    match (-rank..rank).contains(&axis) {
        true => Ok(axis.rem_euclid(rank) as usize),
        false => Err(CallError::AxisOutOfRange {
            axis,
            shape: shape.clone(),
        }
        .into()),
    }
}

pub fn resolve_axes(axes: &[i64], shape: &Shape) -> Result<Vec<usize>, Error> {
    let mut resolved = Vec::new();
    for &axis in axes {
        let axis = resolve_axis(axis, shape)?;
        if resolved.contains(&axis) {
            return Err(CallError::RepeatedAxis { axis }.into());
        }
        resolved.push(axis);
    }
    Ok(resolved)
}
