//! The page of ascope: a form that describes a case, and the report of its run.

mod advisor;
mod app;
mod browser;
mod choices;
mod correctness;
mod cycles;
mod diagnostics;
mod editor;
mod engine;
mod form;
mod format;
mod header;
mod hooks;
mod notices;
mod playground;
mod plot;
mod preferences;
mod results;
mod run_bar;
mod runner;
mod share;
mod uploads;
mod verdict;
mod widgets;
mod words;

rust_i18n::i18n!("locales");

fn main() {
    console_error_panic_hook::set_once();
    let root = gloo_utils::document()
        .get_element_by_id("app")
        .expect("index.html has the root element");
    yew::Renderer::<app::App>::with_root(root).render();
}
