//! The JavaScript modules that load when they are first needed.

use std::cell::RefCell;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::browser;

#[wasm_bindgen]
extern "C" {
    fn import(address: &str) -> Promise;
}

thread_local! {
    /// A browser remembers an import that failed, so the next one needs another address.
    static FAILURES: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

pub async fn load<Module: JsCast>(part: &'static str) -> Option<Module> {
    let address = browser::part_address(part)?;
    let address = match FAILURES.with_borrow(|all| all.iter().filter(|it| **it == part).count()) {
        0 => format!("./{address}"),
        failures => format!("./{address}?retry={failures}"),
    };
    let module = JsFuture::from(import(&address)).await.ok();
    if module.is_none() {
        FAILURES.with_borrow_mut(|all| all.push(part));
    }
    module.map(JsCast::unchecked_into)
}
