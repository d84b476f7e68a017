//! The one screen: the form, the editor if there is source, and the results.

use std::rc::Rc;

use ascope_case::{Catalog, Lang};
use yew::prelude::*;

use crate::address_bar::use_address_bar;
use crate::browser::Address;
use crate::choices::options_row;
use crate::editor::{Edit, EditorHandle, Opening};
use crate::embed::EmbedButton;
use crate::export::Export;
use crate::form::Form;
use crate::gallery::{GalleryButton, GuideProvider, PitfallBanner};
use crate::header::Header;
use crate::import::use_importer;
use crate::notices::undo_offer;
use crate::preferences::use_lang;
use crate::results::Pane;
use crate::run_bar::run_bar;
use crate::share::Share;
use crate::splitter::Splitter;
use crate::uploads::{DropTarget, use_file_reader};
use crate::welcome::welcome;
use crate::widgets::{Icon, icon};
use crate::words::say;
use crate::workspace::use_workspace;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalog: Rc<Catalog>,
}

#[component]
pub fn Playground(props: &Props) -> Html {
    let lang = use_lang();
    let workspace = use_workspace(&props.catalog, Address::current);
    let editor = &workspace.editor;
    use_address_bar(editor);
    let on_file = use_file_reader(editor);
    let (on_import, import_dialog) = use_importer(editor);

    let panes = Pane::ALL.into_iter().filter(|pane| *pane != Pane::Timeline);
    let banner = match editor.is_blank() {
        true => welcome(editor, &on_import, lang),
        false => html! { <PitfallBanner editor={editor.clone()} on_mark={&workspace.on_mark} /> },
    };
    let code = workspace.code();
    html! {
        <GuideProvider editor={editor.dispatcher()}>
            <Header switch={kind_switch(editor, lang)}>
                <GalleryButton class="quiet action">{ icon(Icon::Caution) }<span>{ say!(lang, "gallery.title") }</span></GalleryButton>
                <Export editor={editor.clone()} run={workspace.current_run()} />
                <EmbedButton editor={editor.clone()} />
                <Share case={editor.to_share()} />
            </Header>
            <main class={classes!("playground", code.is_some().then_some("with-code"))}>
                <div class="sidebar">
                    <Form editor={editor.clone()} on_file={&on_file} on_import={&on_import} />
                    { run_bar(&workspace, lang) }
                </div>
                <Splitter editor={code}>{ workspace.stage(panes.collect(), banner, lang) }</Splitter>
            </main>
            <DropTarget keys={editor.file_keys()} {on_file} {on_import} />
            { import_dialog }
            { undo_offer(editor, lang).unwrap_or_default() }
        </GuideProvider>
    }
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
