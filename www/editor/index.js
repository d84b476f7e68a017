// What the page loads when there is source to edit. crates/web/src/page/code/module.rs binds it.

export { CodeEditor } from "./code-editor.js";
export { filesIn } from "./folders.js";
