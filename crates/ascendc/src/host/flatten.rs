//! A struct as a flat list of named values, for the report and the form.

use std::ops::Range;

use ascope_base::{Text, TilingStep, messages};
use ascope_lang::{FunctionInfo, Scalar, TypeInfo};

use super::value;
use crate::device::Argument;

messages! {
    enum LaunchHeading {
        Kernel { name: String, blocks: u32 } = "launched.kernel";
    }
}

/// Larger structs are not shown. A kernel's arguments are far smaller.
const MOST_BYTES: u64 = 64 << 10;

/// A scalar, or an array of them.
pub struct FlatField {
    pub name: String,
    pub offset: u64,
    pub scalar: Scalar,
    pub count: Option<u64>,
}

impl FlatField {
    /// The element of an array of structs that it is a field of, as `passes[2]`.
    fn element(&self) -> Option<&str> {
        Some(&self.name[..=self.name.rfind("].")?])
    }

    pub fn bytes(&self) -> Range<usize> {
        let length = u64::from(self.scalar.size()) * self.count.unwrap_or(1);
        self.offset as usize..(self.offset + length) as usize
    }
}

/// None if it has a pointer in it, or is too large. An empty name is left out of the fields' names.
pub fn flat_fields(name: &str, ty: &TypeInfo) -> Option<Vec<FlatField>> {
    let mut flat = Vec::new();
    (ty.size() <= MOST_BYTES).then_some(())?;
    collect(name.to_owned(), 0, ty, &mut flat)?;
    Some(flat)
}

fn collect(name: String, offset: u64, ty: &TypeInfo, flat: &mut Vec<FlatField>) -> Option<()> {
    let mut push = |scalar, count| {
        flat.push(FlatField {
            name: name.clone(),
            offset,
            scalar,
            count,
        });
    };
    match ty {
        TypeInfo::Scalar(scalar) => push(*scalar, None),
        TypeInfo::Array(element, count) => match **element {
            TypeInfo::Scalar(scalar) => push(scalar, Some(*count)),
            _ => (0..(*count).min(MOST_BYTES)).try_for_each(|index| {
                let offset = offset + index * element.size();
                collect(format!("{name}[{index}]"), offset, element, flat)
            })?,
        },
        TypeInfo::Class { fields, .. } => fields.iter().try_for_each(|field| {
            let dot = if name.is_empty() { "" } else { "." };
            let name = format!("{name}{dot}{}", field.name);
            collect(name, offset + field.offset, &field.ty, flat)
        })?,
        _ => return None,
    }
    Some(())
}

/// The fields that `bytes` is long enough for. The unused elements of an array of structs, which
/// are all zeros, share one row.
pub fn of_value(name: &str, ty: &TypeInfo, bytes: &[u8]) -> Vec<(Text, String)> {
    let mut flat = flat_fields(name, ty).unwrap_or_default();
    flat.retain(|field| field.bytes().end <= bytes.len());
    let elements = Vec::from_iter(flat.chunk_by(|a, b| a.element() == b.element()));
    let is_zero = |field: &FlatField| bytes[field.bytes()].iter().all(|&byte| byte == 0);
    let unused_in = |element: &[FlatField]| {
        let (array, _) = element[0].element()?.rsplit_once('[')?;
        element.iter().all(is_zero).then(|| array.to_owned())
    };
    let shown = |field: &FlatField| match field.count {
        Some(_) => value::show_list(field.scalar, &bytes[field.bytes()]),
        None => value::show(field.scalar, &bytes[field.bytes()]),
    };
    let mut rows = Vec::new();
    for run in elements.chunk_by(|a, b| unused_in(a).is_some() && unused_in(a) == unused_in(b)) {
        if let [first, .., last] = run {
            let ends = [first, last].map(|it| it[0].element().unwrap_or_default());
            rows.push((ends.join(" … "), "0".to_owned()));
        } else {
            rows.extend(run[0].iter().map(|it| (it.name.clone(), shown(it))));
        }
    }
    let figure = |(zh, value): (String, String)| (Text { en: zh.clone(), zh }, value);
    rows.into_iter().map(figure).collect()
}

/// A kernel's name, and the arguments that it takes by value.
pub fn of_launch(info: &FunctionInfo, blocks: u32, arguments: &[Argument]) -> TilingStep {
    let mut figures = Vec::new();
    for ((name, ty), argument) in info.params.iter().zip(arguments) {
        figures.extend(match argument {
            Argument::Bits(bits) => of_value(name, ty, &bits.to_le_bytes()),
            Argument::Bytes(bytes) => of_value(name, ty, bytes),
        });
    }
    let name = info.name.clone();
    TilingStep {
        strategy: Text::of(LaunchHeading::Kernel { name, blocks }),
        figures,
    }
}
