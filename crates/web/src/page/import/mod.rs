//! Brings source onto the page: a folder, an archive, several files, or text from the clipboard.

mod reading;

use ascope_case::source::folder;
use ascope_case::{Lang, Message, SourceFile};
use ascope_web::Upload;
use js_sys::{Array, Reflect};
use web_sys::{ClipboardEvent, Element, File, HtmlInputElement};
use yew::prelude::*;

use self::reading::{ImportError, PickedFiles};
use crate::browser::files_of;
use crate::code::Module;
use crate::dialog::Dialog;
use crate::editor::{Edit, Editor, EditorHandle, Opening, file_names};
use crate::engine::{self, Failure};
use crate::hooks::{Task, use_listener};
use crate::preferences::use_lang;
use crate::widgets::{Icon, icon};
use crate::words::say;

#[derive(Clone)]
pub enum Import {
    Files(Vec<File>),
    /// Each file knows its path below the folder.
    Folder(Vec<File>),
    /// The `FileSystemEntry`s of a drop that has a folder in it.
    Entries(Array),
    /// The name of a tensor's file that was dropped, and that no tensor is left for.
    Spare(String),
}

pub type OnImport = Callback<Import>;

/// Gives the callback that imports, and the dialog that it may have to show.
#[hook]
pub fn use_importer(editor: &EditorHandle) -> (OnImport, Html) {
    let lang = use_lang();
    let undecided = use_state(|| None::<PickedFiles>);
    let task = use_mut_ref(|| None::<Task>);
    use_paste(editor);

    let running = task.clone();
    let on_import = use_callback(
        (editor.dispatcher(), undecided.setter()),
        move |import, (editor, undecided)| {
            running.replace(Some(Task::spawn(begin(
                import,
                editor.clone(),
                undecided.clone(),
            ))));
        },
    );
    let dialog = undecided.as_ref().map(|picked| {
        let (setter, editor, own) = (undecided.setter(), editor.dispatcher(), picked.clone());
        let on_answer = Callback::from(move |project: Option<String>| {
            setter.set(None);
            if project.is_some() {
                task.replace(Some(Task::spawn(finish(
                    own.clone(),
                    project,
                    editor.clone(),
                ))));
            }
        });
        project_choice(picked.projects(), &on_answer, lang)
    });
    (on_import, dialog.unwrap_or_default())
}

async fn begin(
    import: Import,
    editor: UseReducerDispatcher<Editor>,
    undecided: UseStateSetter<Option<PickedFiles>>,
) {
    match picked(import).await {
        Ok(picked) if picked.projects().len() > 1 => undecided.set(Some(picked)),
        Ok(picked) => finish(picked, None, editor).await,
        Err(failure) => editor.dispatch(Edit::Refuse(failure)),
    }
}

async fn picked(import: Import) -> Result<PickedFiles, Failure> {
    let is_zip = |file: &File| folder::has_extension(&file.name(), &["zip"]);
    let with_paths = |files: Vec<File>| files.into_iter().map(|it| (path_of(&it), it)).collect();
    Ok(match import {
        Import::Files(mut files) if files.len() == 1 && is_zip(&files[0]) => {
            let files = engine::unpack(Upload(files.remove(0))).await?.into_iter();
            PickedFiles::new(files.map(|(path, it)| (path, it.0)).collect(), true)
        }
        Import::Files(files) => PickedFiles::new(with_paths(files), false),
        Import::Folder(files) => PickedFiles::new(with_paths(files), true),
        Import::Entries(entries) => {
            PickedFiles::new(Module::load().await?.files_in(&entries).await, true)
        }
        Import::Spare(file) => Err(Message::from(ImportError::NoTensorLeft { file }))?,
    })
}

async fn finish(
    picked: PickedFiles,
    project: Option<String>,
    editor: UseReducerDispatcher<Editor>,
) {
    let opening = picked.read(project.as_deref()).await;
    editor.dispatch(opening.map_or_else(Edit::Refuse, Edit::Begin));
}

fn path_of(file: &File) -> String {
    let path = Reflect::get(file, &"webkitRelativePath".into()).ok();
    let path = path.and_then(|path| path.as_string());
    path.filter(|path| !path.is_empty())
        .unwrap_or_else(|| file.name())
}

fn project_choice(projects: Vec<String>, on_answer: &Callback<Option<String>>, lang: Lang) -> Html {
    let choices = projects.into_iter().map(|path| {
        let label = format!("{path}/");
        let onclick = on_answer.reform(move |_| Some(path.clone()));
        html! { <li><button class="pick" {onclick}>{ label }</button></li> }
    });
    html! {
        <Dialog title={say!(lang, "import.which")} on_close={on_answer.reform(|()| None)}>
            <p class="hint">{ say!(lang, "import.several") }</p>
            <ul class="picks" tabindex="-1">{ for choices }</ul>
        </Dialog>
    }
}

/// A kernel that is pasted outside any text box begins a draft.
#[hook]
fn use_paste(editor: &EditorHandle) {
    let editor = editor.dispatcher();
    use_listener(None, "paste", move |event: &ClipboardEvent| {
        let target = event.target_dyn_into::<Element>();
        let text_box = target.and_then(|it| {
            it.closest("input[type=text], textarea, dialog, .code-view")
                .ok()?
        });
        let text = event
            .clipboard_data()
            .and_then(|data| data.get_data("text/plain").ok());
        let file = SourceFile {
            name: file_names::FIRST_NAME.to_owned(),
            text: text.unwrap_or_default(),
        };
        if text_box.is_none() && !event.default_prevented() && file_names::has_kernel(&file) {
            event.prevent_default();
            editor.dispatch(Edit::Begin(Opening::Pasted(file)));
        }
    });
}

/// The buttons that choose files and a folder.
pub fn pickers(on_import: &OnImport, lang: Lang) -> Html {
    let picked = |import: fn(Vec<File>) -> Import| {
        let on_import = on_import.clone();
        move |event: Event| {
            let picker: HtmlInputElement = event.target_unchecked_into();
            let files = files_of(picker.files());
            // Otherwise picking the same files again, after mending them, would raise no event.
            picker.set_value("");
            if !files.is_empty() {
                on_import.emit(import(files));
            }
        }
    };
    html! {
        <>
            <label class="button file-picker">
                <input type="file" multiple=true aria-label={say!(lang, "import.files-label")} onchange={picked(Import::Files)} />
                { icon(Icon::File) }{ say!(lang, "import.files") }
            </label>
            <label class="button file-picker">
                <input type="file" webkitdirectory=true aria-label={say!(lang, "import.folder-label")} onchange={picked(Import::Folder)} />
                { icon(Icon::Folder) }{ say!(lang, "import.folder") }
            </label>
        </>
    }
}
