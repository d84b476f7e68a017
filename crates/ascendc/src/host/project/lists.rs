//! DYNAMIC inputs and outputs, which are lists of tensors.

use std::collections::BTreeMap;

use ascope_base::Shape;

use super::{OpDef, Param};

/// The name of a list's tensor.
pub fn member_name(list: &str, index: usize) -> String {
    format!("{list}_{index}")
}

impl Param {
    /// What the OpDef and the kernel call it, or the list that it is in.
    pub fn declared_name(&self) -> &str {
        self.list.as_ref().unwrap_or(&self.name)
    }
}

impl OpDef {
    /// Puts its tensors in the place of each list that has a length.
    pub fn spread_lists(&mut self, lengths: &BTreeMap<String, usize>) {
        let first_member = |name: &mut String| {
            if lengths.contains_key(name) {
                *name = member_name(name, 0);
            }
        };
        for mut param in std::mem::take(&mut self.params) {
            param
                .type_of
                .iter_mut()
                .chain(&mut param.shape_of)
                .for_each(first_member);
            match param.list.as_ref().and_then(|list| lengths.get(list)) {
                None => self.params.push(param),
                Some(&length) => self.params.extend((0..length).map(|index| Param {
                    name: member_name(&param.name, index),
                    ..param.clone()
                })),
            }
        }
    }

    /// The tensors of each input that the OpDef has, or of each output.
    pub(super) fn declared(&self, is_output: bool) -> impl Iterator<Item = &[Param]> {
        let groups = (self.params)
            .chunk_by(|a, b| a.list.is_some() && (&a.list, a.is_output) == (&b.list, b.is_output));
        groups.filter(move |group| group[0].is_output == is_output)
    }
}

/// What a kernel is given for a list, in words of 64 bits: the offset of the addresses, each
/// tensor's rank and sizes, and the addresses. Above its rank the first tensor has the list's
/// length, and each other one its index.
pub(super) fn descriptor(members: &[(&Shape, u64)]) -> Vec<u8> {
    let mut words = vec![0];
    for (index, (shape, _)) in members.iter().enumerate() {
        let sizes = if shape.0.is_empty() {
            &[1]
        } else {
            &shape.0[..]
        };
        let number = if index == 0 { members.len() } else { index };
        words.push((number as u64) << 32 | sizes.len() as u64);
        words.extend(sizes);
    }
    words[0] = 8 * words.len() as u64;
    words.extend(members.iter().map(|&(_, address)| address));
    words.into_iter().flat_map(u64::to_le_bytes).collect()
}
