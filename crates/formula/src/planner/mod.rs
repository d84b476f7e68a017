//! Turns a tree into a lazy array, and puts a place on whatever goes wrong.

mod calls;
mod index;

use ascope_base::{Count, Shape};

use crate::Scope;
use crate::array::{Array, Budget};
use crate::error::{Error, located_messages};
use crate::syntax::{Expr, ExprKind};

located_messages! {
    /// An expression is not the kind of value that its place needs.
    pub enum ValueError {
        UnknownName = "formula.unknown-name";
        NotAValue = "formula.not-a-value";
        NotAnInteger { value: f64 } = "formula.not-whole";
        NotAList { shape: Shape } = "formula.not-a-list";
        NotAScalar { count: Count } = "formula.not-one";
    }
}

/// The most numbers in a list of axes or sizes.
const LONGEST_LIST: u64 = 64;
/// The largest integer that f64 tells from its neighbours.
const LARGEST_INTEGER: f64 = (1u64 << 53) as f64;

pub struct Planner<'a> {
    text: &'a [char],
    scope: &'a dyn Scope,
    pub budget: &'a Budget,
}

impl<'a> Planner<'a> {
    pub fn new(text: &'a [char], scope: &'a dyn Scope, budget: &'a Budget) -> Self {
        Self {
            text,
            scope,
            budget,
        }
    }

    pub fn array(&self, expr: &Expr) -> Result<Array<'a>, Error> {
        let planned = self.plan(expr).and_then(Array::checked);
        planned.map_err(|error| self.locate(error, expr))
    }

    fn plan(&self, expr: &Expr) -> Result<Array<'a>, Error> {
        match &expr.kind {
            ExprKind::Number(number) => Ok(self.number(*number)),
            ExprKind::Name(name) => self.named(name),
            ExprKind::List(items) => {
                let items: Result<Vec<_>, _> = items.iter().map(|item| self.array(item)).collect();
                Array::stack(items?)
            }
            ExprKind::Index(base, indices) => index::plan(self, &self.array(base)?, indices),
            ExprKind::Call(call) => calls::plan(self, call),
            _ => Err(ValueError::NotAValue.into()),
        }
    }

    pub fn number(&self, number: f64) -> Array<'a> {
        Array::source(self.budget, Shape::default(), move |_, values| {
            values.fill(number)
        })
    }

    fn named(&self, name: &str) -> Result<Array<'a>, Error> {
        let (scope, name) = (self.scope, name.to_owned());
        let shape = scope.shape(&name);
        let shape = shape.ok_or(ValueError::UnknownName)?;
        Ok(Array::source(self.budget, shape, move |start, values| {
            scope.read(&name, start, values)
        }))
    }

    /// Computes a number or a short list now, because a shape depends on it.
    pub fn integers(&self, expr: &Expr) -> Result<Vec<i64>, Error> {
        let is_empty = match &expr.kind {
            ExprKind::List(items) => items.is_empty(),
            ExprKind::Name(name) => self.scope.shape(name).is_some_and(|s| s.elements() == 0),
            _ => false,
        };
        if is_empty {
            return Ok(Vec::new());
        }
        let array = self.array(expr)?;
        if array.elements() > LONGEST_LIST {
            let error = ValueError::NotAList {
                shape: array.shape.clone(),
            };
            return Err(self.locate(error, expr));
        }
        let charged = self.budget.charge(&array);
        charged.map_err(|error| self.locate(error, expr))?;
        let is_integer = |value: f64| libm::trunc(value) == value && value.abs() <= LARGEST_INTEGER;
        let to_integer = |value: f64| match is_integer(value) {
            true => Ok(value as i64),
            false => Err(ValueError::NotAnInteger { value }),
        };
        let integers: Result<_, _> = array.values().into_iter().map(to_integer).collect();
        integers.map_err(|error| self.locate(error, expr))
    }

    pub fn integer(&self, expr: &Expr) -> Result<i64, Error> {
        match self.integers(expr)?[..] {
            [only] => Ok(only),
            ref several => {
                let count = Count(several.len() as u64);
                let error = ValueError::NotAScalar { count };
                Err(self.locate(error, expr))
            }
        }
    }

    pub fn locate(&self, error: impl Into<Error>, expr: &Expr) -> Error {
        Error::Located(expr.span.locate(error, self.text))
    }
}
