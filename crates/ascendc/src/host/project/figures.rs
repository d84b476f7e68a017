//! A struct as a flat list of named values, for the report and the form.

use std::ops::Range;

use ascope_case::{Message, Text, TilingStep};
use ascope_lang::{FunctionInfo, Scalar, TypeInfo};

use crate::device::Argument;
use crate::host::session::words;
use crate::host::value;

/// Larger structs are not shown. A kernel's arguments are far smaller.
const MOST_BYTES: u64 = 64 << 10;

/// A scalar, or an array of them.
pub struct Leaf {
    pub name: String,
    pub offset: u64,
    pub scalar: Scalar,
    pub count: Option<u64>,
}

impl Leaf {
    pub fn bytes(&self) -> Range<usize> {
        let length = u64::from(self.scalar.size()) * self.count.unwrap_or(1);
        self.offset as usize..(self.offset + length) as usize
    }
}

/// None if it has a pointer in it, or is too large. An empty name is left out of the fields' names.
pub fn all_leaves(name: &str, ty: &TypeInfo) -> Option<Vec<Leaf>> {
    let mut leaves = Vec::new();
    (ty.size() <= MOST_BYTES).then_some(())?;
    collect(name.to_owned(), 0, ty, &mut leaves)?;
    Some(leaves)
}

fn collect(name: String, offset: u64, ty: &TypeInfo, leaves: &mut Vec<Leaf>) -> Option<()> {
    let mut leaf = |scalar, count| {
        leaves.push(Leaf {
            name: name.clone(),
            offset,
            scalar,
            count,
        });
    };
    match ty {
        TypeInfo::Scalar(scalar) => leaf(*scalar, None),
        TypeInfo::Array(element, count) => match **element {
            TypeInfo::Scalar(scalar) => leaf(scalar, Some(*count)),
            _ => (0..(*count).min(MOST_BYTES)).try_for_each(|index| {
                let offset = offset + index * element.size();
                collect(format!("{name}[{index}]"), offset, element, leaves)
            })?,
        },
        TypeInfo::Class { fields, .. } => fields.iter().try_for_each(|field| {
            let dot = if name.is_empty() { "" } else { "." };
            let name = format!("{name}{dot}{}", field.name);
            collect(name, offset + field.offset, &field.ty, leaves)
        })?,
        _ => return None,
    }
    Some(())
}

/// The fields that `bytes` is long enough for.
pub fn of_value(name: &str, ty: &TypeInfo, bytes: &[u8]) -> Vec<(Text, String)> {
    let figure = |leaf: Leaf| {
        let bytes = bytes.get(leaf.bytes())?;
        let shown = match leaf.count {
            Some(_) => value::show_list(leaf.scalar, bytes),
            None => value::show(leaf.scalar, bytes),
        };
        let (en, zh) = (leaf.name.clone(), leaf.name);
        Some((Text { en, zh }, shown))
    };
    let leaves = all_leaves(name, ty).unwrap_or_default();
    leaves.into_iter().filter_map(figure).collect()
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
    let heading = Message::new("launched.kernel").with("name", &info.name);
    TilingStep {
        strategy: words(&heading.with("blocks", blocks)),
        figures,
    }
}
