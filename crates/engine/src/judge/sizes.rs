//! Gives a source another shape or dtype. Only the primary tensor's is given, and whatever had one
//! of its sizes follows: the other tensors, and for a kernel alone its arguments and tiling data.

use ascope_base::messages;
use ascope_case::description::{ArgumentKind, Role, SourceKind, TensorInfo};
use ascope_case::source::folder::spelling;
use ascope_case::{DType, Data, Draft, Expected, Message, Shape, Value, field};

use super::base::{BaseCase, is_given, is_tiling};

messages! {
    enum ResizeError {
        Uneven { name: String, elements: u64, blocks: u64 } = "list.uneven";
    }
}

/// How a number follows from the primary tensor's shape.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SizeRelation {
    Elements,
    /// All but the last dimension.
    Rows,
    Columns,
    Dimension(usize),
    /// The elements over this many blocks.
    Share(u64),
}

impl SizeRelation {
    fn value(self, shape: &Shape) -> Option<u64> {
        let (elements, columns) = (shape.elements(), *shape.0.last()?);
        match self {
            Self::Elements => Some(elements),
            Self::Rows => Some(elements / columns),
            Self::Columns => Some(columns),
            Self::Dimension(place) => shape.0.get(place).copied(),
            Self::Share(blocks) => elements.is_multiple_of(blocks).then_some(elements / blocks),
        }
    }

    fn first_giving(size: u64, shape: &Shape, relations: &[Self]) -> Option<Self> {
        (relations.iter().copied()).find(|relation| relation.value(shape) == Some(size))
    }

    /// The inner ones first.
    fn dimensions(shape: &Shape) -> Vec<Self> {
        let outer = (0..shape.rank().saturating_sub(1)).rev();
        let outer = outer.map(Self::Dimension);
        [Self::Columns].into_iter().chain(outer).collect()
    }
}

impl BaseCase<'_> {
    /// `given` holds the fields that the line sets by itself.
    pub(super) fn resize(&self, new: &Shape, given: &Draft) -> Result<Draft, Message> {
        let mut draft = self.fields.clone();
        draft.set(field::SHAPE, Value::Shape(new.clone()));
        let Some(old) = self.primary().and(self.shape()) else {
            return Ok(draft);
        };
        if old == *new {
            return Ok(self.fields.clone());
        }
        for (tensor, spec) in self.tensors() {
            let name = field::shape_of(&tensor.name);
            let has_values = tensor.data.as_ref().is_some_and(is_given);
            if draft.get(&name).is_none() || has_values && spec.shape != old {
                continue;
            }
            match self.is_derived(tensor) {
                true => draft.remove(&name),
                false => draft.set(&name, Value::Shape(follow(&spec.shape, &old, new))),
            }
        }
        for (name, relation) in self.size_arguments(&old) {
            let field = field::argument(name);
            match (relation.value(new), relation) {
                (Some(size), _) => draft.set(&field, size),
                (None, SizeRelation::Share(blocks)) if given.get(&field).is_none() => {
                    let (name, elements) = (name.clone(), new.elements());
                    return Err(ResizeError::Uneven {
                        name,
                        elements,
                        blocks,
                    }
                    .into());
                }
                (None, _) => {}
            }
        }
        if let Some((name, values)) = self.tiling_with_length(&old) {
            let follow = |&value: &f64| match value == old.elements() as f64 {
                true => new.elements() as f64,
                false => value,
            };
            let values = Data::Literal(values.iter().map(follow).collect());
            draft.set(&field::input(name), values);
        }
        Ok(draft)
    }

    /// Whether it is an output whose reference gives its shape.
    fn is_derived(&self, tensor: &TensorInfo) -> bool {
        let expected = self.case.expected.get(&tensor.name);
        tensor.role == Role::Output && expected.is_some_and(|it| !matches!(it, Expected::Parts(_)))
    }

    /// The tensors that had the primary's type follow it.
    pub(super) fn retype(&self, new: DType, draft: &mut Draft) {
        draft.set(field::DTYPE, new);
        for (tensor, spec) in self.tensors() {
            let name = field::dtype_of(&tensor.name);
            if tensor.role == Role::Output && self.kind() == Some(SourceKind::Project) {
                draft.remove(&name);
            } else if draft.get(&name).is_some() && Some(spec.dtype) == self.dtype() {
                draft.set(&name, new);
            }
        }
    }

    /// A kernel alone shows its types and outputs by using them, which at a small size it may not.
    pub(super) fn pin_usage(&self, draft: &mut Draft) {
        if self.kind() != Some(SourceKind::Kernel) {
            return;
        }
        for (tensor, spec) in self.tensors() {
            draft.set(&field::dtype_of(&tensor.name), spec.dtype);
            if tensor.role == Role::Output {
                draft.set(&field::input(&tensor.name), field::BLANK);
            }
        }
    }

    pub(super) fn has_size_arguments(&self) -> bool {
        self.shape().is_some_and(|shape| {
            !self.size_arguments(&shape).is_empty() || self.tiling_with_length(&shape).is_some()
        })
    }

    /// Whether the source would make sense of a shape of another rank.
    pub(super) fn takes_any_rank(&self) -> bool {
        let shape = self.shape().unwrap_or_default();
        let mut inputs = self.tensors().filter(|it| it.0.role != Role::Output);
        let relations = self.size_arguments(&shape);
        inputs.all(|(_, spec)| spec.shape == shape)
            && relations
                .iter()
                .all(|it| !matches!(it.1, SizeRelation::Dimension(_)))
    }

    /// The arguments of a kernel alone that are named like a size, and equal one.
    fn size_arguments<'a>(&'a self, shape: &Shape) -> Vec<(&'a String, SizeRelation)> {
        if self.kind() != Some(SourceKind::Kernel) {
            return Vec::new();
        }
        let whole = self
            .description
            .arguments
            .iter()
            .filter(|it| it.kind == ArgumentKind::Int);
        let numbers: Vec<(_, u64)> = whole
            .filter_map(|it| Some((&it.name, it.value.as_ref()?.parse().ok()?)))
            .collect();
        let blocks = numbers.iter().find(|(name, _)| *name == field::BLOCKS);
        let blocks = blocks.map_or(1, |&(_, count)| count.max(1));
        let relation = |(name, size): (&'a String, u64)| {
            let relations = relations_by_name(name, shape, blocks);
            Some((name, SizeRelation::first_giving(size, shape, &relations)?))
        };
        numbers.into_iter().filter_map(relation).collect()
    }

    /// Tiling data that is spelled out, and has the number of elements in it.
    fn tiling_with_length(&self, shape: &Shape) -> Option<(&String, &Vec<f64>)> {
        let tensor = self
            .description
            .tensors
            .iter()
            .find(|it| is_tiling(&it.name))?;
        match &tensor.data {
            Some(Data::Literal(values)) if values.contains(&(shape.elements() as f64)) => {
                Some((&tensor.name, values))
            }
            _ => None,
        }
    }
}

/// What an argument of this name may stand for, the likeliest first.
fn relations_by_name(name: &str, shape: &Shape, blocks: u64) -> Vec<SizeRelation> {
    let name = spelling(name.rsplit('.').next().unwrap_or(name));
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_length = has(&["len", "size", "count", "elem", "total", "data"]);
    let dimensions = SizeRelation::dimensions(shape);
    if has(&["tile", "buf", "loop", "repeat"]) {
        Vec::new()
    } else if has(&["block", "core"]) {
        let is_share = is_length && !has(&["count"]) || has(&["per"]);
        is_share
            .then_some(SizeRelation::Share(blocks))
            .into_iter()
            .collect()
    } else if has(&["row", "batch", "outer", "height"]) && !has(&["len"]) {
        [vec![SizeRelation::Rows], dimensions].concat()
    } else if has(&["row", "col", "width", "inner", "dim", "hidden"]) {
        dimensions
    } else if is_length || has(&["num"]) || name.len() <= 2 {
        [
            vec![SizeRelation::Elements],
            dimensions,
            vec![SizeRelation::Rows],
        ]
        .concat()
    } else {
        Vec::new()
    }
}

/// The shape that `own` becomes when the primary's goes from `old` to `new`.
fn follow(own: &Shape, old: &Shape, new: &Shape) -> Shape {
    if own == old {
        return new.clone();
    }
    let is_outer_part = old.0.split_last().is_some_and(|(_, outer)| own.0 == outer);
    if is_outer_part && own.0.last() != old.0.last() && new.rank() > 1 {
        return Shape(new.0[..new.rank() - 1].to_vec());
    }
    let mut relations = SizeRelation::dimensions(old);
    if old.rank() != new.rank() {
        relations.truncate(1);
    }
    relations.extend([SizeRelation::Rows, SizeRelation::Elements]);
    let size = |(place, &size): (usize, &u64)| {
        let same_place = (own.rank() == old.rank() && old.rank() == new.rank())
            .then_some(SizeRelation::Dimension(place));
        let relations: Vec<_> = same_place.into_iter().chain(relations.clone()).collect();
        // A size of 1 is there to be broadcast.
        let relation = SizeRelation::first_giving(size, old, &relations).filter(|_| size > 1);
        relation
            .and_then(|relation| relation.value(new))
            .unwrap_or(size)
    };
    Shape(own.0.iter().enumerate().map(size).collect())
}
