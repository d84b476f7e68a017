//! What stands in place of the results until there is some code.

use ascope_case::Lang;
use yew::prelude::*;

use crate::editor::EditorHandle;
use crate::example::ExampleButton;
use crate::gallery::GalleryButton;
use crate::import::{OnImport, pickers};
use crate::widgets::{Icon, icon};
use crate::words::say;

pub fn welcome(editor: &EditorHandle, on_import: &OnImport, lang: Lang) -> Html {
    let kinds = [
        ("kind.kernel", "welcome.kernel"),
        ("kind.program", "welcome.program"),
        ("kind.project", "welcome.project"),
    ];
    let examples = editor.catalog.operators.iter().map(|operator| {
        html! {
            <ExampleButton editor={editor.dispatcher()} like={operator.example_draft()}>
                { &operator.title }
            </ExampleButton>
        }
    });
    html! {
        <section class="welcome">
            <h2>{ say!(lang, "welcome.title") }</h2>
            <p>{ say!(lang, "welcome.lead") }</p>
            <div class="buttons">{ pickers(on_import, lang) }</div>
            <dl>
                for (kind, about) in kinds {
                    <div><dt>{ say!(lang, kind) }</dt><dd>{ say!(lang, about) }</dd></div>
                }
            </dl>
            <h3>{ say!(lang, "welcome.examples") }</h3>
            <div class="buttons">{ for examples }</div>
            <h3>{ say!(lang, "gallery.invitation") }</h3>
            <div class="buttons">
                <GalleryButton>{ icon(Icon::Caution) }{ say!(lang, "gallery.browse") }</GalleryButton>
            </div>
        </section>
    }
}
