//! The arguments of the call that is drawn, and their controls.

use ascope_case::Lang;
use ascope_case::advice::{AdviceQuery, LaneQuery, ReduceCall, ReduceOp, ReduceOrder};
use yew::prelude::*;

use super::mask::{self, Mask};
use super::wiring::{self, BLOCKS, first_lanes, lanes_in_repeat};
use crate::advisor::controls::{Notation, NumberBox, named, picker};
use crate::hooks::Store;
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
        let bits = self.mask.bits() & first_lanes(lanes_in_repeat(hardware.dtype));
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

    pub fn instruction_controls(&self, store: &Store<Self>, lang: Lang) -> Html {
        let calls = named(&ReduceCall::ALL, ReduceCall::name);
        let on_call = store.editor(|own, call| own.call = call);
        let ops = match self.call {
            ReduceCall::ReducePairElem => named(&[ReduceOp::Sum], ReduceOp::name),
            _ => named(&ReduceOp::ALL, ReduceOp::name),
        };
        let on_op = store.editor(|own, op| own.op = op);
        html! {
            <>
                { picker("lanes-call", say!(lang, "lanes.call"), calls, &self.call, on_call) }
                { picker("lanes-op", say!(lang, "advisor.op"), ops, &self.effective_op(), on_op) }
                if wiring::takes_order(self.call, self.op) {
                    { self.order_menu(store, lang) }
                }
            </>
        }
    }

    fn order_menu(&self, store: &Store<Self>, lang: Lang) -> Html {
        let names = ReduceOrder::ALL.map(|order| order.name().to_owned());
        let options = Vec::from(names.map(|name| (name.clone(), name)));
        let on_change = store.editor(|own, name: String| {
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

    pub fn address_controls(&self, query: &LaneQuery, store: &Store<Self>, lang: Lang) -> Html {
        let number =
            |label: &'static str, help: String, notation, part: fn(&mut Self) -> &mut u32| {
                let value = u64::from(*part(&mut self.clone()));
                let on_change = store.editor(move |own, value| *part(own) = value as u32);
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
                { mask::controls(self.mask, query, &store.editor(|own, mask| own.mask = mask), lang) }
            </>
        }
    }
}
