//! Takes .npy files, from a picker or dropped anywhere on the page.

use ascope_web::Upload;
use web_sys::{Element, File};
use yew::prelude::*;

use crate::editor::{Attachment, Edit, Editor, EditorHandle, Offer};
use crate::engine;
use crate::hooks::{Task, use_listener};
use crate::preferences::use_lang;
use crate::widgets::{Icon, icon};
use crate::words::say;

/// Takes the name of an input and the file that is meant for it.
pub type OnFile = Callback<(String, File)>;

#[hook]
pub fn use_file_reader(editor: &EditorHandle) -> OnFile {
    let reading = use_mut_ref(|| None);
    use_callback(editor.dispatcher(), move |(input, file), editor| {
        reading.replace(Some(Task::spawn(read(input, file, editor.clone()))));
    })
}

async fn read(input: String, file: File, editor: UseReducerDispatcher<Editor>) {
    let offer = Offer {
        input: input.clone(),
        file_name: file.name(),
        refusal: None,
    };
    editor.dispatch(Edit::Offer(offer.clone()));
    let upload = Upload(file);
    editor.dispatch(match engine::inspect(upload.clone()).await {
        Ok(contents) => Edit::Attach {
            input,
            file: Attachment { upload, contents },
        },
        Err(failure) => Edit::Offer(Offer {
            refusal: Some(failure),
            ..offer
        }),
    });
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Gets a file that is not dropped on the field of a particular input.
    pub first_input: String,
    pub on_file: OnFile,
}

#[component]
pub fn DropTarget(props: &Props) -> Html {
    let lang = use_lang();
    let hovering = use_state_eq(|| false);

    let setter = hovering.setter();
    use_listener(None, "dragover", move |event: &DragEvent| {
        if carries_files(event) {
            event.prevent_default();
            setter.set(true);
        }
    });
    let setter = hovering.setter();
    use_listener(None, "dragleave", move |event: &DragEvent| {
        if event.related_target().is_none() {
            setter.set(false);
        }
    });
    let (setter, on_file) = (hovering.setter(), props.on_file.clone());
    let first_input = props.first_input.clone();
    use_listener(None, "drop", move |event: &DragEvent| {
        setter.set(false);
        if let Some(file) = dropped_file(event) {
            event.prevent_default();
            let input = input_under(event).unwrap_or_else(|| first_input.clone());
            on_file.emit((input, file));
        }
    });

    html! {
        if *hovering {
            <div class="drop-target"><p>{ icon(Icon::File) }{ say!(lang, "file.drop") }</p></div>
        }
    }
}

fn carries_files(event: &DragEvent) -> bool {
    let kinds = event.data_transfer().map(|transfer| transfer.types());
    kinds.is_some_and(|kinds| kinds.includes(&"Files".into(), 0))
}

fn dropped_file(event: &DragEvent) -> Option<File> {
    event.data_transfer()?.files()?.get(0)
}

fn input_under(event: &DragEvent) -> Option<String> {
    let target = event.target_dyn_into::<Element>()?;
    let field = target.closest("[data-input]").ok()??;
    field.get_attribute("data-input")
}
