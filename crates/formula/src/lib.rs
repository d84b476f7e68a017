//! NumPy-style expressions in f64, which a kernel's result is checked against.
//!
//! Text is parsed into a tree, and the tree is planned against a [`Scope`] into a lazy array that
//! computes any chunk of its elements on demand. Planning finds every mistake and every exceeded
//! limit, so nothing fails once values start to flow.

mod array;
mod error;
pub mod exponentials;
mod math;
mod parser;
mod planner;
mod spence;
mod syntax;
mod token;

use ascope_base::{Message, Shape};

use crate::array::{Array, Budget};
use crate::error::Error;
use crate::planner::Planner;
pub use crate::spence::spence;
use crate::syntax::{Call, Expr, ExprKind, SyntaxError};

/// The tensors and attributes that a formula can name.
///
/// A number or a bool has no dimensions, and a list has one. A bool reads as 0 or 1.
pub trait Scope {
    /// `None` if nothing has this name.
    fn shape(&self, name: &str) -> Option<Shape>;

    /// Fills `values` with the row-major elements from `start` on. The chunk is within the shape.
    fn read(&self, name: &str, start: u64, values: &mut [f64]);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    text: Vec<char>,
    root: Expr,
}

impl Formula {
    pub fn parse(text: &str) -> Result<Self, Message> {
        let text = token::normalise(text)?;
        let root = parser::parse(&text)?;
        Ok(Self { text, root })
    }

    /// Reads a name with indices and nothing else, as `z[0, :8]`.
    pub fn parse_index(text: &str) -> Result<Self, Message> {
        let formula = Self::parse(text)?;
        let mut base = &formula.root;
        while let ExprKind::Index(inner, _) = &base.kind {
            base = inner;
        }
        match base.kind {
            ExprKind::Name(_) => Ok(formula),
            _ => Err(formula.locate(SyntaxError::UnexpectedToken.into())),
        }
    }

    /// The same, repeated to fill `shape`. Planning it fails if the two do not broadcast.
    #[must_use]
    pub fn broadcast_to(self, shape: &Shape) -> Self {
        let span = self.root.span;
        let node = |kind| Expr { kind, span };
        let sizes = shape
            .0
            .iter()
            .map(|&size| node(ExprKind::Number(size as f64)));
        let arguments = vec![self.root, node(ExprKind::List(sizes.collect()))];
        Self {
            text: self.text,
            root: node(ExprKind::Call(Call::new("broadcast_to", arguments))),
        }
    }

    /// The name that is all of it.
    pub fn bare_name(&self) -> Option<&str> {
        match &self.root.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The names that it takes from a scope, each once, in order of appearance.
    pub fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.root.collect_names(&mut names);
        names
    }

    /// Whether a zero in `name` makes it divide by zero.
    pub fn divides_by(&self, name: &str) -> bool {
        self.root.divides_by(name)
    }

    /// The result's shape. It reads only the values that serve as axes, sizes, indices or flags.
    pub fn shape(&self, scope: &dyn Scope) -> Result<Shape, Message> {
        Ok(self.plan(scope, &Budget::default())?.shape)
    }

    /// Gives `sink` the result in row-major order, a few thousand elements at a time.
    pub fn evaluate(&self, scope: &dyn Scope, sink: impl FnMut(&[f64])) -> Result<(), Message> {
        let budget = Budget::default();
        let result = self.plan(scope, &budget)?;
        budget.charge(&result).map_err(|error| self.locate(error))?;
        result.stream(0, result.elements(), sink);
        Ok(())
    }

    fn plan<'a>(&'a self, scope: &'a dyn Scope, budget: &'a Budget) -> Result<Array<'a>, Message> {
        let result = Planner::new(&self.text, scope, budget).array(&self.root);
        result.map_err(|error| self.locate(error))
    }

    fn locate(&self, error: Error) -> Message {
        self.root.span.locate(error, &self.text)
    }
}

ascope_base::catalogue!("locales");
