//! Takes .npy files, from a picker or dropped anywhere on the page.

use std::collections::BTreeMap;

use ascope_web::Upload;
use web_sys::{Element, File};
use yew::prelude::*;

use crate::editor::{Attachment, Edit, Editor, EditorHandle, OfferState};
use crate::engine;
use crate::hooks::{Task, use_listener};
use crate::preferences::use_lang;
use crate::widgets::{Icon, icon};
use crate::words::say;

/// Takes the name of an input and the file that is meant for it.
pub type OnFile = Callback<(String, File)>;

#[hook]
pub fn use_file_reader(editor: &EditorHandle) -> OnFile {
    // Replacing a file by one of the same shape and type asks the same question anew.
    let question = (editor.fit_query(), editor.offers.clone());
    let dispatcher = editor.dispatcher();
    use_effect_with(question, |(query, _)| {
        let task = query.clone().map(|query| {
            Task::spawn(async move {
                let answer = engine::fit(query.clone()).await;
                dispatcher.dispatch(Edit::Fitted { query, answer });
            })
        });
        || drop(task)
    });

    let reading = use_mut_ref(BTreeMap::<String, Task>::new);
    use_callback(editor.dispatcher(), move |(input, file), editor| {
        let task = Task::spawn(read(String::clone(&input), file, editor.clone()));
        reading.borrow_mut().insert(input, task);
    })
}

async fn read(input: String, file: File, editor: UseReducerDispatcher<Editor>) {
    editor.dispatch(Edit::Offer {
        input: input.clone(),
        file_name: file.name(),
    });
    let upload = Upload(file);
    let state = match engine::inspect(upload.clone()).await {
        Ok(contents) => OfferState::Read(Attachment { upload, contents }),
        Err(failure) => OfferState::Refused(failure),
    };
    editor.dispatch(Edit::Inspected { input, state });
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// In the order in which they get files that are not meant for a particular one.
    pub inputs: Vec<String>,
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
    let inputs = props.inputs.clone();
    use_listener(None, "drop", move |event: &DragEvent| {
        setter.set(false);
        let files = dropped_files(event);
        if !files.is_empty() {
            event.prevent_default();
        }
        let names: Vec<_> = files.iter().map(File::name).collect();
        let targets = match input_under(event) {
            Some(input) if files.len() == 1 => vec![Some(input)],
            _ => share_out(&names, &inputs),
        };
        for (input, file) in targets.into_iter().zip(files) {
            if let Some(input) = input {
                on_file.emit((input, file));
            }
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

fn dropped_files(event: &DragEvent) -> Vec<File> {
    let Some(files) = event.data_transfer().and_then(|transfer| transfer.files()) else {
        return Vec::new();
    };
    (0..files.length()).filter_map(|at| files.get(at)).collect()
}

/// The input for each file: the one that it is named after, or else the next that is left.
fn share_out(file_names: &[String], inputs: &[String]) -> Vec<Option<String>> {
    let namesake = |file: &String| {
        let stem = file.strip_suffix(".npy")?;
        inputs.iter().find(|input| *input == stem)
    };
    let named: Vec<_> = file_names.iter().map(namesake).collect();
    let mut left = inputs.iter().filter(|input| !named.contains(&Some(input)));
    let targets = named.iter().map(|input| input.or_else(|| left.next()));
    targets.map(Option::<&String>::cloned).collect()
}

fn input_under(event: &DragEvent) -> Option<String> {
    let target = event.target_dyn_into::<Element>()?;
    let field = target.closest("[data-input]").ok()??;
    field.get_attribute("data-input")
}

#[cfg(test)]
mod tests {
    use super::share_out;

    #[test]
    fn files_go_to_their_namesakes_and_then_in_order() {
        let files = ["left.npy", "a.npy", "row.npy", "extra.npy"].map(String::from);
        let targets = share_out(&files, &["a", "b", "bias"].map(String::from));
        let targets: Vec<_> = targets.iter().map(Option::as_deref).collect();
        assert_eq!(targets, [Some("b"), Some("a"), Some("bias"), None]);
    }
}
