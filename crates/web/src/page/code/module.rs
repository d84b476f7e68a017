//! The module that `www/editor` is bundled into. It loads when it is first needed.

use js_sys::{Array, Function, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlElement};

use crate::engine::Failure;
use crate::parts;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Module;
    #[wasm_bindgen(method, getter = CodeEditor)]
    fn code_editor(this: &Module) -> Function;
    #[wasm_bindgen(method, js_name = filesIn)]
    fn list_files(this: &Module, entries: &Array) -> Promise;

    /// `code-editor.js` describes the arguments.
    #[derive(Clone, PartialEq)]
    pub type CodeEditor;
    #[wasm_bindgen(method)]
    pub fn open(this: &CodeEditor, document: &str, files: &JsValue, shown: &str);
    #[wasm_bindgen(method)]
    pub fn speak(this: &CodeEditor, words: &JsValue);
    #[wasm_bindgen(method, js_name = showProblems)]
    pub fn show_problems(this: &CodeEditor, file: &JsValue, problems: &JsValue);
    #[wasm_bindgen(method, js_name = showCosts)]
    pub fn show_costs(this: &CodeEditor, file: &JsValue, costs: &JsValue);
    #[wasm_bindgen(method)]
    pub fn mark(this: &CodeEditor, place: &JsValue);
    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &CodeEditor, place: &JsValue);
    #[wasm_bindgen(method)]
    pub fn focus(this: &CodeEditor);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &CodeEditor);
}

impl Module {
    pub async fn load() -> Result<Self, Failure> {
        parts::load("editor").await.ok_or(Failure::NoEditor)
    }

    pub fn new_editor(
        &self,
        parent: &HtmlElement,
        on_edit: &JsValue,
        on_pick_line: &JsValue,
    ) -> CodeEditor {
        let arguments = Array::of3(parent, on_edit, on_pick_line);
        let editor = Reflect::construct(&self.code_editor(), &arguments);
        editor
            .expect("the module is of this version")
            .unchecked_into()
    }

    /// Every file in some dropped files and folders, by its path.
    pub async fn files_in(&self, entries: &Array) -> Vec<(String, File)> {
        let listed = JsFuture::from(self.list_files(entries)).await;
        let pairs = listed.map_or_else(|_| Array::new(), JsCast::unchecked_into);
        let pairs = pairs.into_iter().map(JsCast::unchecked_into::<Array>);
        pairs
            .filter_map(|pair| Some((pair.get(0).as_string()?, pair.get(1).unchecked_into())))
            .collect()
    }
}
