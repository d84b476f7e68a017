//! The Export dialog: a run's trace, tables, tensors, charts and source as files.

mod download;
mod pictures;

use std::rc::Rc;

use ascope_case::{Draft, Lang, field};
use ascope_web::SimulationJob;
use ascope_web::exporting::ExportRequest;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

pub use self::download::{Contents, DownloadButton};
pub use self::pictures::Pictures;
use crate::dialog::DialogButton;
use crate::editor::{EditorHandle, Notice};
use crate::engine::{self, Run};
use crate::hooks::use_answer;
use crate::preferences::use_lang;
use crate::widgets::Icon;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editor: EditorHandle,
    /// Absent while the results are not those of the case.
    pub run: Option<Rc<Run>>,
}

#[component]
pub fn Export(Props { editor, run }: &Props) -> Html {
    let lang = use_lang();
    let files = (!editor.is_blank()).then(|| {
        html! {
            <div class="exports">
                if let Some(run) = run {
                    { timing(run, lang) }
                    { tensors(run, lang) }
                    <Charts />
                } else {
                    <p class="hint">{ say!(lang, "export.not-run") }</p>
                }
                { source(editor, lang) }
            </div>
        }
    });
    html! { <DialogButton icon={Icon::Download} label={say!(lang, "export.button")} title={say!(lang, "export.title")} contents={files} /> }
}

fn section(title: String, rows: Html) -> Html {
    html! { <section><h3>{ title }</h3>{ rows }</section> }
}

fn row(name: String, about: Option<String>, buttons: Html) -> Html {
    html! {
        <div class="export" role="group" aria-label={name.clone()}>
            <p>{ name }{ about.map(|about| html! { <small>{ about }</small> }) }</p>
            { buttons }
        </div>
    }
}

/// It is labelled with its format.
fn button(stem: &str, format: &'static str, contents: impl Fn() -> Contents + 'static) -> Html {
    let contents = Callback::from(move |()| contents());
    html! { <DownloadButton file_name={format!("{stem}.{format}")} {contents}>{ format!(".{format}") }</DownloadButton> }
}

fn from_worker(
    run: &Rc<Run>,
    request: impl Fn(SimulationJob) -> ExportRequest + 'static,
) -> impl Fn() -> Contents + 'static {
    let run = run.clone();
    move || request(SimulationJob::clone(&run.job)).into()
}

fn timing(run: &Rc<Run>, lang: Lang) -> Option<Html> {
    run.report.timing.as_ref()?;
    let trace = button(
        "trace",
        "json",
        from_worker(run, move |job| ExportRequest::Trace(job, lang)),
    );
    let pipes = button(
        "PipeUtilization",
        "csv",
        from_worker(run, ExportRequest::Pipes),
    );
    let rows = [
        row(
            say!(lang, "export.trace"),
            Some(say!(lang, "export.trace-about")),
            trace,
        ),
        row(
            say!(lang, "export.pipes"),
            Some(say!(lang, "export.pipes-about")),
            pipes,
        ),
    ];
    Some(section(say!(lang, "cycles.title"), Html::from_iter(rows)))
}

fn tensors(run: &Rc<Run>, lang: Lang) -> Option<Html> {
    let (case, report) = (&run.job.case, &run.report);
    report.timing.as_ref().filter(|_| !case.timing_only)?;
    let inputs = report.description.inputs().map(|(name, _)| name);
    let inputs = inputs.filter(|name| report.outputs.iter().all(|output| output.name != **name));
    let inputs = inputs.map(|name| (name, say!(lang, "export.input")));
    let outputs = report
        .outputs
        .iter()
        .map(|it| (&it.name, say!(lang, "export.output", spec = it.spec)));
    let rows = inputs.chain(outputs).map(|(name, about)| {
        let format = |(format, is_raw)| {
            let tensor = name.clone();
            let request = move |job| ExportRequest::Tensor {
                job,
                name: tensor.clone(),
                is_raw,
            };
            button(name, format, from_worker(run, request))
        };
        row(
            name.clone(),
            Some(about),
            Html::from_iter([("npy", false), ("bin", true)].map(format)),
        )
    });
    Some(section(say!(lang, "export.tensors"), rows.collect()))
}

/// The case as it is typed, whether or not it runs.
fn source(editor: &EditorHandle, lang: Lang) -> Html {
    let entry = editor.rows().and_then(|rows| rows.entry.as_ref());
    let operator = editor.operator().map(|info| &info.name);
    let name = (entry.or(operator).or(editor.name.as_ref()))
        .map_or(field::SOURCE, String::as_str)
        .to_owned();
    let about = match operator {
        Some(_) => say!(lang, "export.example-about"),
        None => say!(lang, "export.project-about"),
    };
    let narrowed = operator.map(|_| html! { <Narrowed like={editor.draft.clone()} /> });
    let (editor, folder) = (editor.clone(), name.clone());
    let archive = button(&name, "zip", move || {
        let files = editor.attachments.iter();
        let request = ExportRequest::Archive {
            draft: editor.draft.clone(),
            files: files
                .map(|(key, it)| (key.clone(), it.upload.clone()))
                .collect(),
            folder: folder.clone(),
        };
        request.into()
    });
    let row = row(say!(lang, "export.project"), Some(about), archive);
    section(
        say!(lang, "export.source"),
        html! { <>{ row }{ narrowed }</> },
    )
}

#[derive(PartialEq, Properties)]
struct NarrowedProps {
    like: Draft,
}

/// Names the settings that an operator's Ascend C version does not take.
#[component]
fn Narrowed(NarrowedProps { like }: &NarrowedProps) -> Html {
    let lang = use_lang();
    let example = use_answer(like.clone(), engine::example).and_then(Result::ok);
    let changed = example.map(|it| it.changed).filter(|it| !it.is_empty());
    html! {
        if let Some(changed) = changed {
            <p class="notice warning">{ Notice::Narrowed(changed).text(lang) }</p>
        }
    }
}

#[component]
fn Charts() -> Html {
    let lang = use_lang();
    let found = use_answer((), async |()| {
        Pictures::load().await.map(|it| it.charts_in_sight())
    });
    let rows = match found {
        None => html! { <p class="hint" aria-busy="true">{ say!(lang, "run.starting") }</p> },
        Some(Err(failure)) => html! { <p class="field-error">{ failure.text(lang) }</p> },
        Some(Ok(charts)) if charts.length() == 0 => {
            html! { <p class="hint">{ say!(lang, "export.no-charts") }</p> }
        }
        Some(Ok(charts)) => charts.iter().map(|it| chart(it.unchecked_into())).collect(),
    };
    section(say!(lang, "export.charts"), rows)
}

fn chart(panel: Element) -> Html {
    let name = panel.get_attribute("aria-label").unwrap_or_default();
    let format = |format| {
        let panel = panel.clone();
        button(&name, format, move || {
            Contents::Picture(Some(panel.clone()))
        })
    };
    row(
        name.clone(),
        None,
        Html::from_iter(["svg", "png"].map(format)),
    )
}
