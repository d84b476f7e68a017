//! The tiling key of a template kernel. Each argument has some of its bits, from the lowest on.

use std::ops::RangeInclusive;

use crate::native::enums;

/// How an entry declares the values that it allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueForm {
    Any,
    List,
    /// A number of ranges, their ends, and then single values.
    Ranges,
}

enums! {
    __host_values: i32 => ValueForm {
        Any => ValueForm::Any,
        List => ValueForm::List,
        Ranges => ValueForm::Ranges,
    }
}

/// One entry of ASCENDC_TPL_ARGS_DECL.
#[derive(Clone)]
pub(super) struct TemplateParam {
    pub is_type: bool,
    bits: u32,
    /// For a UINT, whose bits hold its place among these. The others' hold their values.
    choices: Option<Vec<RangeInclusive<u64>>>,
}

impl TemplateParam {
    pub fn new(is_type: bool, bits: u32, form: ValueForm, values: &[u64]) -> Self {
        let (ends, singles) = match values {
            [count, rest @ ..] if form == ValueForm::Ranges => {
                rest.split_at((*count).min(rest.len() as u64 / 2) as usize * 2)
            }
            _ => (&[][..], values),
        };
        let ranges = ends.chunks(2).map(|ends| ends[0]..=ends[1]);
        let choices = ranges.chain(singles.iter().map(|&value| value..=value));
        Self {
            is_type,
            bits: bits.min(u64::BITS),
            choices: (form != ValueForm::Any)
                .then(|| choices.filter(|range| !range.is_empty()).collect()),
        }
    }

    /// Each range, with the place of its first value.
    fn placed(&self) -> Vec<(u64, RangeInclusive<u64>)> {
        let mut next = 0u64;
        let place = |range: RangeInclusive<u64>| {
            let first = next;
            next = (next.saturating_add(range.end() - range.start())).saturating_add(1);
            (first, range)
        };
        let choices = self.choices.clone().unwrap_or(vec![0..=u64::MAX]);
        choices.into_iter().map(place).collect()
    }

    fn mask(&self) -> u64 {
        ((1u128 << self.bits) - 1) as u64
    }
}

/// None if the values are not among those declared.
pub(super) fn encode(params: &[TemplateParam], values: &[u64]) -> Option<u64> {
    let mut key = 0u64;
    for (param, value) in params.iter().zip(values).rev() {
        let mut placed = param.placed().into_iter();
        let (first, range) = placed.find(|(_, range)| range.contains(value))?;
        let field = first.checked_add(value - range.start())?;
        key = key.unbounded_shl(param.bits) | Some(field).filter(|&it| it <= param.mask())?;
    }
    (params.len() == values.len()).then_some(key)
}

/// None if the key stands for no declared values.
pub(super) fn decode(params: &[TemplateParam], mut key: u64) -> Option<Vec<u64>> {
    let mut values = Vec::new();
    for param in params {
        let field = key & param.mask();
        key = key.unbounded_shr(param.bits);
        let (first, range) = param
            .placed()
            .into_iter()
            .rfind(|(first, _)| *first <= field)?;
        values.push((range.start().checked_add(field - first)).filter(|it| range.contains(it))?);
    }
    (key == 0).then_some(values)
}
