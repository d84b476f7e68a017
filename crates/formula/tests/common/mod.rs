//! A scope that holds its values.

use std::collections::BTreeMap;

use ascope_base::{Message, Shape};
use ascope_formula::{Formula, Scope};

#[derive(Default)]
pub struct Values(BTreeMap<&'static str, (Shape, Vec<f64>)>);

impl Values {
    /// A tensor with fewer values than elements repeats them.
    pub fn with(mut self, name: &'static str, shape: &[u64], values: &[f64]) -> Self {
        self.0.insert(name, (Shape(shape.into()), values.into()));
        self
    }

    pub fn evaluate(&self, text: &str) -> Result<(Vec<u64>, Vec<f64>), Message> {
        let formula = Formula::parse(text)?;
        let shape = formula.shape(self)?;
        let mut values = Vec::new();
        formula.evaluate(self, |run| values.extend_from_slice(run))?;
        assert_eq!(values.len() as u64, shape.elements(), "{text}");
        Ok((shape.0, values))
    }
}

impl Scope for Values {
    fn shape(&self, name: &str) -> Option<Shape> {
        Some(self.0.get(name)?.0.clone())
    }

    fn read(&self, name: &str, start: u64, values: &mut [f64]) {
        let (shape, held) = &self.0[name];
        assert!(start + values.len() as u64 <= shape.elements());
        for (position, value) in (start..).zip(values) {
            *value = held[(position % held.len() as u64) as usize];
        }
    }
}
