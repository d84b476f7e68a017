//! The one screen: the form, the editor if there is source, and the results.

use std::rc::Rc;

use ascope_case::{Catalog, Lang};
use yew::prelude::*;

use crate::address_bar::use_address_bar;
use crate::browser::Address;
use crate::choices::options_row;
use crate::code::CodePane;
use crate::describer::use_describer;
use crate::editor::{Edit, Editor, EditorHandle, Opening, Remote};
use crate::form::Form;
use crate::gallery::{GalleryButton, GuideProvider, PitfallBanner};
use crate::header::Header;
use crate::hooks::{use_listener, use_state_for};
use crate::import::use_importer;
use crate::notices::{case_notices, failure_notice};
use crate::preferences::use_lang;
use crate::results::Results;
use crate::run_bar::{Standing, run_bar};
use crate::runner::use_runner;
use crate::share::Share;
use crate::splitter::Splitter;
use crate::uploads::{DropTarget, use_file_reader};
use crate::welcome::welcome;
use crate::widgets::{Icon, icon};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalog: Rc<Catalog>,
}

#[component]
pub fn Playground(props: &Props) -> Html {
    let lang = use_lang();
    let editor = use_reducer_eq(|| Editor::new(props.catalog.clone(), &Address::current()));
    use_address_bar(&editor);
    let on_file = use_file_reader(&editor);
    let (on_import, import_dialog) = use_importer(&editor);
    let job = editor.job.as_ref().ok().filter(|_| !editor.is_blank());
    let runner = use_runner(job.cloned(), editor.cases_opened);
    use_describer(&editor, &runner);
    use_run_key(runner.start.clone());
    let standing = Standing::of(&runner, &editor);
    // An edit moves the lines, so a mark does not outlast it.
    let (mark, on_mark) = use_state_for((editor.cases_opened, editor.code.changes), || None);

    let has_source = editor.draft.has_source();
    let code = has_source.then(|| {
        html! { <CodePane editor={editor.clone()} run={runner.last_run.clone()} mark={mark.clone()} on_mark={&on_mark} /> }
    });
    let banner = html! { <PitfallBanner editor={editor.clone()} on_mark={&on_mark} /> };
    let results = match runner.last_run.clone() {
        _ if editor.is_blank() => welcome(&editor, &on_import, lang),
        Some(run) => html! {
            <Results {run} cycles_before={runner.cycles_before} remote={Remote::of(&editor)} {mark} {on_mark} />
        },
        None if standing == Standing::Refused => Html::default(),
        None => html! { <p class="splash">{ standing.text(lang) }</p> },
    };
    html! {
        <GuideProvider editor={editor.dispatcher()}>
            <Header switch={kind_switch(&editor, lang)}>
                <GalleryButton class="quiet to-gallery">{ icon(Icon::Caution) }{ say!(lang, "gallery.title") }</GalleryButton>
                <Share case={job.map(|job| editor.pinned(job))} />
            </Header>
            <main class={classes!("playground", has_source.then_some("with-code"))}>
                <div class="sidebar">
                    <Form editor={editor.clone()} on_file={&on_file} on_import={&on_import} />
                    { run_bar(&runner, standing, lang) }
                </div>
                <Splitter editor={code}>
                    <div class="stage" data-standing={standing.name()}>
                        { banner }
                        { case_notices(&editor, lang) }
                        { failure_notice(&runner.phase, lang) }
                        { results }
                    </div>
                </Splitter>
            </main>
            <DropTarget keys={editor.file_keys()} {on_file} {on_import} />
            { import_dialog }
        </GuideProvider>
    }
}

#[hook]
fn use_run_key(start: Callback<()>) {
    use_listener(None, "keydown", move |event: &KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) && !event.is_composing()
        {
            event.prevent_default();
            start.emit(());
        }
    });
}

fn kind_switch(editor: &EditorHandle, lang: Lang) -> Html {
    let kinds = vec![
        (false, say!(lang, "page.built-in")),
        (true, say!(lang, "page.own-code")),
    ];
    let dispatcher = editor.dispatcher();
    let switch = Callback::from(move |_| dispatcher.dispatch(Edit::Begin(Opening::OtherKind)));
    options_row("kind", kinds, &editor.draft.has_source(), switch)
}
