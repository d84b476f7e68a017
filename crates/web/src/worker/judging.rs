//! Answers the judge's requests.

use ascope_case::Message;
use wasm_bindgen::JsValue;

use crate::judging::Request;

pub fn answer(request: Request) -> Result<JsValue, Message> {
    match request {}
}
