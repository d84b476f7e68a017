//! The page of ascope: a form that describes a case, and the report of its run.

mod address_bar;
mod advisor;
mod app;
mod browser;
mod choices;
mod code;
mod compare;
mod console;
mod correctness;
mod cycles;
mod describer;
mod diagnostics;
mod dialog;
mod draft_store;
mod drafts;
mod editor;
mod embed;
mod engine;
mod example;
mod export;
mod form;
mod format;
mod gallery;
mod header;
mod hooks;
mod import;
mod judge;
mod mark;
mod memory;
mod notices;
mod parts;
mod playground;
mod plot;
mod preferences;
mod results;
mod run_bar;
mod runner;
mod share;
mod splitter;
mod standing;
mod sweep;
mod uploads;
mod verdict;
mod welcome;
mod widgets;
mod words;
mod workspace;

ascope_case::catalogue!("locales/page");

fn main() {
    console_error_panic_hook::set_once();
    let root = gloo_utils::document()
        .get_element_by_id("app")
        .expect("index.html has the root element");
    yew::Renderer::<app::App>::with_root(root).render();
}
