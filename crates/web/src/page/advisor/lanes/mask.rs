//! The mask of the call that is drawn, and its controls.

use std::ops::Range;

use ascope_case::Lang;
use ascope_case::advice::LaneQuery;
use yew::prelude::*;

use super::wiring::{self, first_lanes, lanes_in_repeat};
use crate::advisor::controls::{Notation, NumberBox, picker};
use crate::words::say;

/// The two ways in which Ascend C takes a mask. Lanes that the dtype lacks are ignored.
#[derive(Clone, Copy, PartialEq)]
pub enum Mask {
    Count(u32),
    Bits(u128),
}

impl Mask {
    pub fn bits(self) -> u128 {
        match self {
            Self::Count(count) => first_lanes(count),
            Self::Bits(bits) => bits,
        }
    }

    /// Switches the lanes off if they are all on, and otherwise on.
    pub fn toggle(&mut self, lanes: Range<u32>) {
        let (all, own) = (
            self.bits(),
            first_lanes(lanes.end) ^ first_lanes(lanes.start),
        );
        *self = Self::Bits(if all & own == own {
            all & !own
        } else {
            all | own
        });
    }
}

pub fn controls(mask: Mask, query: &LaneQuery, on_mask: &Callback<Mask>, lang: Lang) -> Html {
    let (bits, lanes) = (wiring::bits(query), lanes_in_repeat(query.dtype));
    let modes = vec![
        (false, say!(lang, "lanes.count")),
        (true, say!(lang, "lanes.bits")),
    ];
    let on_mode = on_mask.reform(move |is_bits| match is_bits {
        true => Mask::Bits(bits),
        false => Mask::Count(bits.count_ones().max(1)),
    });
    let is_bits = matches!(mask, Mask::Bits(_));
    let word = |index: u32| {
        let shift = index * u64::BITS;
        let others = bits & !(u128::from(u64::MAX) << shift);
        let on_change = on_mask.reform(move |word| Mask::Bits(others | u128::from(word) << shift));
        let value = (bits >> shift) as u64;
        html! { <NumberBox label={format!("mask[{index}]")} notation={Notation::Bits} {value} {on_change} /> }
    };
    html! {
        <>
            { picker("lanes-mask", say!(lang, "lanes.mask-mode"), modes, &is_bits, on_mode) }
            if is_bits {
                { for (0..lanes / u64::BITS).map(word) }
            } else {
                <NumberBox
                    label="mask"
                    notation={Notation::Decimal { min: 1, max: lanes }}
                    value={u64::from(bits.count_ones())}
                    on_change={on_mask.reform(|count| Mask::Count(count as u32))}
                />
            }
        </>
    }
}

#[cfg(test)]
mod tests {
    use super::Mask;

    #[test]
    fn a_partly_masked_block_is_switched_on_first() {
        let mut mask = Mask::Count(6);
        mask.toggle(4..8);
        assert_eq!(mask.bits(), 0b1111_1111);
        mask.toggle(4..8);
        mask.toggle(127..128);
        assert_eq!(mask.bits(), 1 << 127 | 0b1111);
    }
}
