//! The arguments of the call that is drawn, and their controls.

use ascope_case::Lang;
use ascope_case::advice::{AdviceQuery, LaneQuery, ReduceCall, ReduceOp, ReduceOrder};
use yew::prelude::*;

use super::wiring::{self, BLOCKS, first_lanes, lanes_in_repeat};
use crate::advisor::controls::{Notation, NumberBox, editor, named, picker};
use crate::widgets::Select;
use crate::words::say;

#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    call: ReduceCall,
    op: ReduceOp,
    order: ReduceOrder,
    pub mask: Mask,
    repeats: u32,
    dst_repeat_stride: u32,
    src_block_stride: u32,
    src_repeat_stride: u32,
}

/// The two ways in which Ascend C takes a mask. Lanes that the dtype lacks are ignored.
#[derive(Clone, Copy, PartialEq)]
pub enum Mask {
    Count(u32),
    Bits(u128),
}

impl Settings {
    /// Two whole repeats, one straight after the other.
    pub const fn first(op: ReduceOp) -> Self {
        Self {
            call: ReduceCall::ReduceDataBlock,
            op,
            order: ReduceOrder::ValueIndex,
            mask: Mask::Count(u128::BITS),
            repeats: 2,
            dst_repeat_stride: 1,
            src_block_stride: 1,
            src_repeat_stride: BLOCKS,
        }
    }

    pub fn query(&self, hardware: &AdviceQuery) -> LaneQuery {
        let bits = match self.mask {
            Mask::Count(count) => first_lanes(count),
            Mask::Bits(bits) => bits,
        };
        let bits = bits & first_lanes(lanes_in_repeat(hardware.dtype));
        LaneQuery {
            device: hardware.device.clone(),
            dtype: hardware.dtype,
            call: self.call,
            op: self.effective_op(),
            order: self.order,
            mask: [bits as u64, (bits >> u64::BITS) as u64],
            repeats: self.repeats,
            dst_repeat_stride: self.dst_repeat_stride,
            src_block_stride: self.src_block_stride,
            src_repeat_stride: self.src_repeat_stride,
        }
    }

    const fn effective_op(&self) -> ReduceOp {
        match self.call {
            ReduceCall::ReducePairElem => ReduceOp::Sum,
            _ => self.op,
        }
    }

    pub fn instruction_controls(&self, on_change: &Callback<Self>, lang: Lang) -> Html {
        let calls = named(&ReduceCall::ALL, ReduceCall::name);
        let on_call = editor(self, on_change, |own, call| own.call = call);
        let ops = match self.call {
            ReduceCall::ReducePairElem => named(&[ReduceOp::Sum], ReduceOp::name),
            _ => named(&ReduceOp::ALL, ReduceOp::name),
        };
        let on_op = editor(self, on_change, |own, op| own.op = op);
        html! {
            <>
                { picker("lanes-call", say!(lang, "lanes.call"), calls, &self.call, on_call) }
                { picker("lanes-op", say!(lang, "advisor.op"), ops, &self.effective_op(), on_op) }
                if wiring::takes_order(self.call, self.op) {
                    { self.order_menu(on_change, lang) }
                }
            </>
        }
    }

    fn order_menu(&self, on_change: &Callback<Self>, lang: Lang) -> Html {
        let names = ReduceOrder::ALL.map(|order| order.name().to_owned());
        let options = Vec::from(names.map(|name| (name.clone(), name)));
        let on_change = editor(self, on_change, |own, name: String| {
            let mut orders = ReduceOrder::ALL.into_iter();
            own.order = orders
                .find(|order| order.name() == name)
                .unwrap_or(own.order);
        });
        let label = say!(lang, "lanes.order");
        html! {
            <label class="control">
                <span>{ &label }</span>
                <Select label={label.clone()} {options} value={self.order.name()} {on_change} />
            </label>
        }
    }

    pub fn address_controls(
        &self,
        query: &LaneQuery,
        on_change: &Callback<Self>,
        lang: Lang,
    ) -> Html {
        let number =
            |label: &'static str, help: String, notation, part: fn(&mut Self) -> &mut u32| {
                let value = u64::from(*part(&mut self.clone()));
                let on_change =
                    editor(self, on_change, move |own, value| *part(own) = value as u32);
                html! { <NumberBox {label} {help} {notation} {value} {on_change} /> }
            };
        let repeats = Notation::Decimal {
            min: 1,
            max: LaneQuery::MAX_REPEATS,
        };
        let stride = Notation::Decimal {
            min: 0,
            max: LaneQuery::MAX_STRIDE,
        };
        html! {
            <>
                { number("repeatTime", say!(lang, "lanes.repeats-help"), repeats, |own| &mut own.repeats) }
                { number("dstRepStride", say!(lang, "lanes.dst-help"), stride, |own| &mut own.dst_repeat_stride) }
                { number("srcBlkStride", say!(lang, "lanes.block-help"), stride, |own| &mut own.src_block_stride) }
                { number("srcRepStride", say!(lang, "lanes.repeat-help"), stride, |own| &mut own.src_repeat_stride) }
                { mask_controls(self.mask, query, &editor(self, on_change, |own, mask| own.mask = mask), lang) }
            </>
        }
    }
}

fn mask_controls(mask: Mask, query: &LaneQuery, on_mask: &Callback<Mask>, lang: Lang) -> Html {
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
