//! Turns a tree into a lazy array, and puts a place on whatever goes wrong.

use ascope_base::{Message, Shape, grouped};

use crate::array::{Array, Ledger};
use crate::syntax::{Expr, Kind};
use crate::{Scope, calls, index};

/// The most numbers in a list of axes or sizes.
const LONGEST_LIST: u64 = 64;
/// The largest whole number that f64 tells from its neighbours.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;

pub struct Planner<'a> {
    text: &'a [char],
    scope: &'a dyn Scope,
    pub ledger: &'a Ledger,
}

impl<'a> Planner<'a> {
    pub fn new(text: &'a [char], scope: &'a dyn Scope, ledger: &'a Ledger) -> Self {
        Self {
            text,
            scope,
            ledger,
        }
    }

    pub fn array(&self, expr: &Expr) -> Result<Array<'a>, Message> {
        let planned = self.plan(expr).and_then(Array::checked);
        planned.map_err(|message| self.locate(message, expr))
    }

    fn plan(&self, expr: &Expr) -> Result<Array<'a>, Message> {
        match &expr.kind {
            Kind::Number(number) => Ok(self.number(*number)),
            Kind::Name(name) => self.named(name),
            Kind::List(items) => {
                let items: Result<Vec<_>, _> = items.iter().map(|item| self.array(item)).collect();
                Array::stack(items?)
            }
            Kind::Index(base, indices) => index::plan(self, &self.array(base)?, indices),
            Kind::Call(call) => calls::plan(self, call),
            _ => Err(Message::new("formula.not-a-value")),
        }
    }

    pub fn number(&self, number: f64) -> Array<'a> {
        Array::source(self.ledger, Shape::default(), move |_, values| {
            values.fill(number)
        })
    }

    fn named(&self, name: &str) -> Result<Array<'a>, Message> {
        let (scope, name) = (self.scope, name.to_owned());
        let shape = scope.shape(&name);
        let shape = shape.ok_or_else(|| Message::new("formula.unknown-name"))?;
        Ok(Array::source(self.ledger, shape, move |start, values| {
            scope.read(&name, start, values)
        }))
    }

    /// Computes a number or a short list now, because a shape depends on it.
    pub fn integers(&self, expr: &Expr) -> Result<Vec<i64>, Message> {
        let is_empty = match &expr.kind {
            Kind::List(items) => items.is_empty(),
            Kind::Name(name) => self.scope.shape(name).is_some_and(|s| s.elements() == 0),
            _ => false,
        };
        if is_empty {
            return Ok(Vec::new());
        }
        let array = self.array(expr)?;
        if array.elements() > LONGEST_LIST {
            let message = Message::new("formula.not-a-list").with("shape", &array.shape);
            return Err(self.locate(message, expr));
        }
        self.check_effort(&array, expr)?;
        let is_whole = |value: f64| libm::trunc(value) == value && value.abs() <= LARGEST_WHOLE;
        let whole = |value: f64| match is_whole(value) {
            true => Ok(value as i64),
            false => Err(Message::new("formula.not-whole").with("value", value)),
        };
        let integers: Result<_, _> = array.values().into_iter().map(whole).collect();
        integers.map_err(|message| self.locate(message, expr))
    }

    pub fn integer(&self, expr: &Expr) -> Result<i64, Message> {
        match self.integers(expr)?[..] {
            [only] => Ok(only),
            ref several => {
                let count = grouped(several.len() as u64);
                let message = Message::new("formula.not-one").with("count", count);
                Err(self.locate(message, expr))
            }
        }
    }

    /// Refuses an array that would take too much memory or time to compute.
    pub fn check_effort(&self, array: &Array, expr: &Expr) -> Result<(), Message> {
        let checked = self.ledger.admit(array);
        checked.map_err(|message| self.locate(message, expr))
    }

    pub fn locate(&self, message: Message, expr: &Expr) -> Message {
        expr.span.locate(message, self.text)
    }
}
