//! The one screen: the form beside the results, both kept in step with the address bar.

use std::rc::Rc;

use ascope_case::{Catalog, link};
use yew::prelude::*;

use crate::browser;
use crate::editor::{Edit, Editor, EditorHandle, Remote};
use crate::form::Form;
use crate::header::Header;
use crate::hooks::use_listener;
use crate::notices::{failure_notice, link_notice};
use crate::preferences::use_lang;
use crate::results::Results;
use crate::run_bar::{Standing, run_bar};
use crate::runner::use_runner;
use crate::share::Share;
use crate::uploads::{DropTarget, use_file_reader};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalog: Rc<Catalog>,
}

#[component]
pub fn Playground(props: &Props) -> Html {
    let lang = use_lang();
    let editor = use_reducer_eq(|| Editor::new(props.catalog.clone(), &browser::fragment()));
    use_address_bar(&editor);
    let on_file = use_file_reader(&editor);
    let job = editor.job.as_ref().ok();
    let runner = use_runner(job.cloned(), editor.links_opened);
    let standing = Standing::of(&runner, job);

    let start = runner.start.clone();
    use_listener(None, "keydown", move |event: &KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            start.emit(());
        }
    });

    let mut inputs = editor.operator().inputs.clone();
    inputs.sort_by_key(|input| editor.attachments.contains_key(input));
    html! {
        <>
            <Header><Share case={job.map(|job| job.case.clone())} /></Header>
            <main class="playground">
                <div class="sidebar">
                    <Form editor={editor.clone()} on_file={&on_file} />
                    { run_bar(&runner, standing, lang) }
                </div>
                <div class="stage" data-standing={standing.name()}>
                    { link_notice(&editor, lang) }
                    { failure_notice(&runner.phase, lang) }
                    if let Some(run) = runner.last_run.clone() {
                        <Results {run} remote={Remote::of(&editor)} />
                    } else if standing != Standing::Refused {
                        <p class="splash">{ standing.text(lang) }</p>
                    }
                </div>
            </main>
            <DropTarget {inputs} {on_file} />
        </>
    }
}

/// Writes each valid case into the address, and opens an address that the user changes.
#[hook]
fn use_address_bar(editor: &EditorHandle) {
    let job = editor.job.as_ref().ok().filter(|_| editor.owns_address);
    let fragment = job.map(|job| link::fragment(&job.case));
    let last_seen = use_mut_ref(browser::fragment);
    let dispatcher = editor.dispatcher();
    // The user's change can land before its event does, and must not be written over.
    let sync = move |own: Option<&str>| {
        let fragment = browser::fragment();
        if fragment != *last_seen.borrow() {
            last_seen.replace(fragment.clone());
            dispatcher.dispatch(Edit::Open { fragment });
        } else if let Some(own) = own {
            browser::replace_fragment(own);
            last_seen.replace(browser::fragment());
        }
    };
    let on_change = sync.clone();
    use_listener(None, "hashchange", move |_: &Event| on_change(None));
    use_effect_with((fragment, editor.links_opened), move |(fragment, _)| {
        sync(fragment.as_deref());
    });
}
