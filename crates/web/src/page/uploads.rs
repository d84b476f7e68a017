//! Takes the files of tensors, from a picker or dropped anywhere on the page, and passes on source.

use std::collections::BTreeMap;

use ascope_case::field;
use ascope_case::source::folder;
use ascope_web::{Attachment, Upload};
use js_sys::Array;
use web_sys::{DataTransfer, Element, File};
use yew::prelude::*;

use crate::browser::files_of;
use crate::editor::{Edit, Editor, EditorHandle, PendingState};
use crate::engine;
use crate::hooks::{Task, use_listener};
use crate::import::{Import, OnImport};
use crate::preferences::use_lang;
use crate::widgets::{Icon, icon};
use crate::words::say;

/// Takes an input's name or the field of expected values, and the file that is meant for it.
pub type OnFile = Callback<(String, File)>;

#[hook]
pub fn use_file_reader(editor: &EditorHandle) -> OnFile {
    // Replacing a file by one of the same shape and type asks the same question anew.
    let question = (editor.inference_query(), editor.pending_files.clone());
    let dispatcher = editor.dispatcher();
    use_effect_with(question, |(query, _)| {
        let task = query.clone().map(|query| {
            Task::spawn(async move {
                let answer = engine::infer_fields(query.clone()).await;
                dispatcher.dispatch(Edit::Inferred { query, answer });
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
    editor.dispatch(Edit::Reading {
        input: input.clone(),
        file_name: file.name(),
    });
    let upload = Upload(file);
    let state = match engine::inspect(upload.clone()).await {
        Ok(contents) => PendingState::Read(Attachment { upload, contents }),
        Err(failure) => PendingState::Refused(failure),
    };
    editor.dispatch(Edit::Inspected { input, state });
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    /// In the order in which they get files that are not meant for a particular one.
    pub keys: Vec<String>,
    pub on_file: OnFile,
    pub on_import: OnImport,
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
    let (setter, props) = (hovering.setter(), props.clone());
    use_listener(None, "drop", move |event: &DragEvent| {
        setter.set(false);
        if let Some(transfer) = event.data_transfer().filter(|_| carries_files(event)) {
            event.prevent_default();
            take_drop(&transfer, key_under(event), &props);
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

fn take_drop(transfer: &DataTransfer, key_under: Option<String>, props: &Props) {
    // The entries can only be had while the event lasts.
    let items = transfer.items();
    let entries = (0..items.length()).filter_map(|at| items.get(at)?.webkit_get_as_entry().ok()?);
    let entries: Vec<_> = entries.collect();
    if entries.iter().any(|entry| entry.is_directory()) {
        return props
            .on_import
            .emit(Import::Entries(entries.iter().collect::<Array>()));
    }
    let files = files_of(transfer.files());
    let names: Vec<_> = files.iter().map(File::name).collect();
    let targets = match key_under {
        _ if names.iter().any(|name| stem(name).is_none()) => {
            return props.on_import.emit(Import::Files(files));
        }
        Some(key) if files.len() == 1 => vec![Some(key)],
        _ => share_out(&names, &props.keys),
    };
    let mut spare = None;
    for (key, file) in targets.into_iter().zip(files) {
        match key {
            Some(key) => props.on_file.emit((key, file)),
            None => spare = Some(file.name()),
        }
    }
    // It comes last, as reading a file takes away an earlier refusal.
    if let Some(name) = spare {
        props.on_import.emit(Import::Spare(name));
    }
}

/// None for a file that holds no tensor.
fn stem(file_name: &str) -> Option<&str> {
    let (stem, _) = file_name.rsplit_once('.')?;
    folder::has_extension(file_name, &["npy", "bin"]).then_some(stem)
}

/// The key for each file: the one that it is named after, or else the next of its kind that is left.
fn share_out(file_names: &[String], keys: &[String]) -> Vec<Option<String>> {
    let namesake = |file: &String| {
        let mut keys = keys.iter();
        keys.find(|key| Some(key.trim_start_matches(field::EXPECT_PREFIX)) == stem(file))
    };
    let named: Vec<_> = file_names.iter().map(namesake).collect();
    let left = keys.iter().filter(|key| !named.contains(&Some(key)));
    let is_expected = |key: &&String| key.starts_with(field::EXPECT_PREFIX);
    let (mut expected, mut inputs) = (
        left.clone().filter(is_expected),
        left.filter(|key| !is_expected(key)),
    );
    let targets = file_names.iter().zip(&named).map(|(file, key)| {
        let is_golden = file.contains("golden") || file.contains("expect");
        key.or_else(|| is_golden.then(|| expected.next())?)
            .or_else(|| inputs.next())
    });
    targets.map(Option::<&String>::cloned).collect()
}

fn key_under(event: &DragEvent) -> Option<String> {
    let target = event.target_dyn_into::<Element>()?;
    let field = target.closest("[data-file-key]").ok()??;
    field.get_attribute("data-file-key")
}

#[cfg(test)]
mod tests {
    #[track_caller]
    fn check<const N: usize>(files: [&str; N], keys: &[&str], expected: [Option<&str>; N]) {
        let keys: Vec<_> = keys.iter().map(|key| key.to_string()).collect();
        let targets = super::share_out(&files.map(String::from), &keys);
        assert!(
            targets.iter().map(Option::as_deref).eq(expected),
            "{targets:?}"
        );
    }

    #[test]
    fn files_go_to_their_namesakes_and_then_in_order() {
        let files = ["left.npy", "a.npy", "row.npy", "extra.npy"];
        check(
            files,
            &["a", "b", "bias"],
            [Some("b"), Some("a"), Some("bias"), None],
        );
    }

    #[test]
    fn expected_values_go_to_outputs() {
        let files = ["golden.bin", "y.bin", "input_x.bin"];
        check(
            files,
            &["x", "expect.y", "expect.z"],
            [Some("expect.z"), Some("expect.y"), Some("x")],
        );
    }
}
