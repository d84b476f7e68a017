//! The sizes that a search is held to, as in `8,any,32..4096:32`.

use ascope_base::{Quoted, messages};
use ascope_case::{Message, limits, parse};

messages! {
    pub(super) enum SizesError {
        Unreadable { text: Quoted } = "search.sizes";
        Rank { count: usize, max: usize } = "search.sizes-rank";
    }
}

/// The sizes of one dimension: `count` of them, from `least` on and `step` apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeRange {
    least: u64,
    step: u64,
    count: u64,
}

impl SizeRange {
    pub(super) const ANY: Self = Self {
        least: 1,
        step: 1,
        count: u64::MAX,
    };

    /// Reads one for each dimension: a size, `any`, or `FIRST..LAST` with an optional `:STEP`.
    pub fn read_all(text: &str) -> Result<Vec<Self>, Message> {
        let unreadable = |text: &str| Message::from(SizesError::Unreadable { text: text.into() });
        let items = parse::list(text).ok().filter(|items| !items.is_empty());
        let items = items.ok_or_else(|| unreadable(text))?;
        if items.len() > limits::RANK {
            let (count, max) = (items.len(), limits::RANK);
            return Err(SizesError::Rank { count, max }.into());
        }
        let read = |item: &String| Self::read(item).ok_or_else(|| unreadable(item));
        items.iter().map(read).collect()
    }

    fn read(text: &str) -> Option<Self> {
        if matches!(text, "any" | "*") {
            return Some(Self::ANY);
        }
        // A leading zero is the rest of a number with a thousands separator.
        let number = |text: &str| {
            let number = text.parse().ok().filter(|_| !text.starts_with('0'));
            number.filter(|it| (1..=limits::ELEMENTS).contains(it))
        };
        let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
        let (first, last) = ends.split_once("..").unwrap_or((ends, ends));
        let (least, step) = (number(first)?, number(step)?);
        let count = number(last)?.checked_sub(least)? / step + 1;
        Some(Self { least, step, count })
    }

    pub(super) const fn is_single(self) -> bool {
        self.count == 1
    }

    pub(super) const fn least(self) -> u64 {
        self.least
    }

    pub(super) fn most(self) -> u64 {
        self.nth(self.count - 1)
    }

    /// The largest that is at most `size`, or else the least.
    pub(super) fn floor(self, size: u64) -> u64 {
        self.nth((size.saturating_sub(self.least) / self.step).min(self.count - 1))
    }

    /// One that is near `size`. Those outside are spread over the range, and not heaped on its ends.
    pub(super) fn fit(self, size: u64) -> u64 {
        let place = match size.checked_sub(self.least) {
            Some(above) => above / self.step,
            None => size.saturating_sub(1),
        };
        self.nth(place % self.count)
    }

    const fn nth(self, place: u64) -> u64 {
        self.least + place * self.step
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_is_brought_into_the_range() {
        for (text, sizes) in [
            ("7", &[7][..]),
            ("3..5", &[3, 4, 5]),
            ("32..100:32", &[32, 64, 96]),
        ] {
            let range = SizeRange::read(text).unwrap();
            let mut fitted: Vec<_> = (1..300).map(|size| range.fit(size)).collect();
            fitted.sort_unstable();
            fitted.dedup();
            assert_eq!(fitted, sizes);
            for size in 1..300 {
                let below = sizes.iter().rfind(|&&it| it <= size);
                assert_eq!(range.floor(size), *below.unwrap_or(&sizes[0]));
            }
        }
    }

    #[test]
    fn it_is_read_as_people_type_it() {
        let clean = SizeRange::read_all("8,any,1..64").unwrap();
        for text in ["[8, ANY, 1..64]", "【８，*，1..64：1】"] {
            assert_eq!(SizeRange::read_all(text).unwrap(), clean, "{text}");
        }
        for text in ["", "0", "8,,8", "9..1", "1..9:0", "1..1,024", "-1", "8.."] {
            assert_eq!(
                SizeRange::read_all(text).unwrap_err().key(),
                "search.sizes",
                "{text}"
            );
        }
    }
}
