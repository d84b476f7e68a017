//! A button that makes a file and saves it.

use ascope_web::exporting::ExportRequest;
use web_sys::Element;
use yew::prelude::*;

use super::pictures::Pictures;
use crate::engine::{self, Failure};
use crate::hooks::Task;
use crate::preferences::use_lang;

pub enum Contents {
    FromWorker(Box<ExportRequest>),
    /// In the format that the file's name ends with.
    Picture(Option<Element>),
}

impl From<ExportRequest> for Contents {
    fn from(request: ExportRequest) -> Self {
        Self::FromWorker(Box::new(request))
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub file_name: AttrValue,
    pub contents: Callback<(), Contents>,
    pub children: Html,
}

#[component]
pub fn DownloadButton(props: &Props) -> Html {
    let lang = use_lang();
    let is_busy = use_state_eq(|| false);
    let failure = use_state_eq(|| None);
    let task = use_mut_ref(|| None::<Task>);
    let (contents, file_name) = (props.contents.clone(), props.file_name.clone());
    let setters = (is_busy.setter(), failure.setter());
    let onclick = move |_| {
        let (contents, file_name, (is_busy, failure)) =
            (contents.emit(()), file_name.clone(), setters.clone());
        is_busy.set(true);
        task.replace(Some(Task::spawn(async move {
            failure.set(save(contents, &file_name).await.err());
            is_busy.set(false);
        })));
    };
    html! {
        <>
            <button class="button" title={&props.file_name} aria-busy={is_busy.to_string()} {onclick}>
                { props.children.clone() }
            </button>
            { failure.as_ref().map(|it| html! { <p class="field-error" role="alert">{ it.text(lang) }</p> }) }
        </>
    }
}

async fn save(contents: Contents, file_name: &str) -> Result<(), Failure> {
    let pictures = Pictures::load().await?;
    let file = match contents {
        Contents::FromWorker(request) => engine::export(*request).await?,
        Contents::Picture(element) => {
            let format = file_name.rsplit('.').next().unwrap_or_default();
            pictures
                .of(&element.ok_or(Failure::NoPicture)?, format)
                .await?
        }
    };
    pictures.save(&file, file_name);
    Ok(())
}
