//! The question that is put to the advisor. It starts as the case's own.

use ascope_case::advice::{AdviceQuery, MAX_LENGTH, ReduceOp, reduced_length};
use ascope_case::{Case, Catalog, DType, Lang, grouped};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::controls::{Notation, NumberBox, named, picker};
use crate::hooks::Store;
use crate::words::say;

const DTYPES: [DType; 2] = [DType::F16, DType::F32];

pub fn length_note(case: &Case, lang: Lang) -> Option<Html> {
    let length = reduced_length(case);
    (length > MAX_LENGTH.into()).then(|| {
        let (length, max) = (grouped(length), grouped(MAX_LENGTH.into()));
        html! { <p class="hint">{ say!(lang, "advisor.too-long", length = length, max = max) }</p> }
    })
}

pub fn controls(store: &Store<AdviceQuery>, catalog: &Catalog, lang: Lang) -> Html {
    let query = store.get();
    let on_op = store.editor(|query, op| query.op = op);
    let on_length = store.editor(|query, length| query.length = length as u32);
    let on_indices = store.editor(|query, event: Event| {
        query.indices = event.target_unchecked_into::<HtmlInputElement>().checked();
    });
    let ops = named(&ReduceOp::ALL, ReduceOp::name);
    let is_sum = query.op == ReduceOp::Sum;
    html! {
        <div class="controls">
            { hardware(store, catalog, lang) }
            { picker("advice-op", say!(lang, "advisor.op"), ops, &query.op, on_op) }
            <NumberBox
                label={say!(lang, "advisor.length")}
                notation={Notation::Decimal { min: 1, max: MAX_LENGTH }}
                value={u64::from(query.length)}
                on_change={on_length}
            />
            <label class="checkbox">
                <input type="checkbox" checked={query.indices && !is_sum} disabled={is_sum} onchange={on_indices} />
                <span>{ say!(lang, "advisor.indices") }</span>
            </label>
        </div>
    }
}

/// The device and the dtype, which the lane diagram follows too.
fn hardware(store: &Store<AdviceQuery>, catalog: &Catalog, lang: Lang) -> Html {
    let query = store.get();
    let names = catalog.devices.iter().map(|device| &device.name);
    let devices = names.map(|name| (name.clone(), name.clone())).collect();
    let on_device = store.editor(|query, device| query.device = device);
    let on_dtype = store.editor(|query, dtype| query.dtype = dtype);
    let dtypes = named(&DTYPES, DType::name);
    html! {
        <>
            { picker("advice-device", say!(lang, "form.device"), devices, &query.device, on_device) }
            { picker("advice-dtype", say!(lang, "advisor.dtype"), dtypes, &query.dtype, on_dtype) }
        </>
    }
}
