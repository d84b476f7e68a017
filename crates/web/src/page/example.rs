//! The button that opens a built-in operator's Ascend C version.

use ascope_case::Draft;
use futures::future::join;
use yew::prelude::*;

use crate::code::Module;
use crate::editor::{Edit, Editor, Opening};
use crate::engine;
use crate::hooks::Task;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editor: UseReducerDispatcher<Editor>,
    /// The built-in case to follow. Absent while some field is bad.
    pub like: Option<Draft>,
    pub children: Html,
}

#[component]
pub fn ExampleButton(props: &Props) -> Html {
    let is_loading = use_state_eq(|| false);
    let task = use_mut_ref(|| None::<Task>);
    let onclick = props.like.clone().map(|like| {
        let (editor, is_loading) = (props.editor.clone(), is_loading.setter());
        Callback::from(move |_| {
            let (like, editor, is_loading) = (like.clone(), editor.clone(), is_loading.clone());
            is_loading.set(true);
            task.replace(Some(Task::spawn(async move {
                // The editor downloads beside the compiler. If it fails, its pane says so.
                let (example, _) = join(engine::example(like), Module::load()).await;
                is_loading.set(false);
                editor.dispatch(match example {
                    Ok(example) => Edit::Begin(Opening::Example(example)),
                    Err(failure) => Edit::Refuse(failure),
                });
            })));
        })
    });
    html! {
        <button class="button example" disabled={onclick.is_none()} aria-busy={is_loading.to_string()} {onclick}>
            { props.children.clone() }
        </button>
    }
}
