//! A link spells out the shape and the type of each input, which would overrule any that its reader
//! gives for all inputs. Those that only repeat what all inputs have give way to that instead. So do
//! blocks that only repeat the cores.

use super::Fill;
use super::text::fill;
use crate::{Data, Draft, field, parse};

impl Draft {
    /// The fields such as `shape.x` and `dtype.x` that give way.
    pub fn followers(&self) -> Vec<String> {
        let shapes = self.followers_of(field::SHAPE, |text| parse::shape(text).ok());
        let dtypes = self.followers_of(field::DTYPE, parse::dtype);
        let blocks = self
            .has_default_blocks()
            .then(|| field::argument(field::BLOCKS));
        shapes.into_iter().chain(dtypes).chain(blocks).collect()
    }

    /// Removes the [followers](Self::followers) of the fields that `changes` has.
    pub fn release_followers(&mut self, changes: &Self) {
        for own in self.followers() {
            if changes.get(field::leader_of(&own)).is_some() {
                self.remove(&own);
            }
        }
    }

    fn has_default_blocks(&self) -> bool {
        let count = |name: &str| parse::number(self.get(name)?, 1, u32::MAX).ok();
        let usual = self.get(field::DEVICE).map(|_| field::USUAL_BLOCKS);
        let blocks = count(&field::argument(field::BLOCKS));
        self.has_source() && blocks.is_some() && blocks == count(field::CORES).or(usual)
    }

    fn followers_of<T: PartialEq>(&self, common: &str, read: fn(&str) -> Option<T>) -> Vec<String> {
        let prefix = format!("{common}.");
        // A file or a list of values has its shape for good.
        let fill_of = |name: &str| fill(self.get(&field::input(name))?).ok();
        let own = self.with_prefix(&prefix).filter(|(name, _)| {
            !matches!(
                fill_of(name),
                Some(Fill::Data(Data::File | Data::Literal(_)))
            )
        });
        let own: Vec<_> = own
            .filter_map(|(name, text)| Some((name, read(text)?)))
            .collect();
        let given = self.get(common).and_then(read);
        let inputs = own
            .iter()
            .filter(|(name, _)| matches!(fill_of(name), Some(Fill::Data(_))));
        let mut values = inputs.map(|(_, value)| value);
        let shared = values.next().filter(|first| values.all(|it| it == *first));
        // Only a link that spells out its defaults, as it does the device, is sure to name every input.
        let shared = shared.filter(|_| self.get(field::DEVICE).is_some());
        let followed = given.as_ref().or(shared);
        let followers = own.iter().filter(|(_, value)| Some(value) == followed);
        followers
            .map(|(name, _)| format!("{prefix}{name}"))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::link;

    #[track_caller]
    fn check(fields: &str, expected: &str) {
        let inputs = "device=a2&in.x=uniform&in.y=0..1&in.z=blank&in.axes=0,1";
        let draft = link::open(&format!("v=1&{inputs}&{fields}")).unwrap().draft;
        assert_eq!(draft.followers().join(" "), expected);
    }

    #[test]
    fn what_repeats_the_common_value_follows_it() {
        check(
            "shape=8x2&shape.x=8,2&shape.y=2&shape.z=8,2",
            "shape.x shape.z",
        );
        check("dtype=half&dtype.x=f16&dtype.y=f32", "dtype.x");
        check("shape=2&shape.x=2&shape.axes=2", "shape.x");
    }

    #[test]
    fn blocks_follow_the_cores_only_if_they_are_the_default() {
        check("file.k.cpp=&set.blocks=8", "set.blocks");
        check("file.k.cpp=&set.blocks=4&cores=4", "set.blocks");
        check("file.k.cpp=&set.blocks=4", "");
        check("file.k.cpp=&set.blocks=8&cores=4", "");
    }

    #[test]
    fn the_one_input_that_was_given_a_shape_keeps_it() {
        let draft = link::open("v=1&shape.bias=64&in.bias=0..1").unwrap().draft;
        assert_eq!(draft.followers(), [""; 0]);
    }

    #[test]
    fn with_no_common_value_inputs_follow_only_if_they_are_all_alike() {
        check(
            "shape.x=8,2&shape.y=8,2&shape.z=8&shape.axes=2",
            "shape.x shape.y",
        );
        check(
            "shape.x=8,2&shape.y=2&dtype.x=f16&dtype.y=f16",
            "dtype.x dtype.y",
        );
    }
}
