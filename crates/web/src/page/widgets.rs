//! Small pieces that several views share.

use ascope_case::{Lang, Location, Pipe};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::engine::Run;
use crate::format;
use crate::mark::Mark;
use crate::words::say;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Bin,
    Caution,
    Chevron,
    Clock,
    Close,
    Code,
    Download,
    Embed,
    File,
    Fit,
    Folder,
    Link,
    Lock,
    Minus,
    Moon,
    Pencil,
    Pin,
    Plus,
    Sun,
}

impl Icon {
    /// Strokes on a 16 by 16 grid.
    const fn path(self) -> &'static str {
        match self {
            Self::Bin => "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
            Self::Caution => "M8 2.5l6 11H2zM8 7v3M8 11.8v.01",
            Self::Clock => "M8 2a6 6 0 100 12A6 6 0 008 2M8 5v3l2 1.5",
            Self::Code => "M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5M9 3l-2 10",
            Self::Folder => "M2 3.5h4l1.5 2H14V13H2z",
            Self::Pencil => "M3 13l.5-3L11 2.5 13.5 5 6 12.5zM9.5 4L12 6.5",
            Self::Download => "M8 2.5v8M4.5 7.5L8 11l3.5-3.5M3 13.5h10",
            Self::Embed => "M2 3h12v10H2zM6.5 6L4.5 8l2 2M9.5 6l2 2-2 2",
            Self::Pin => "M5.5 2.5h5M6.3 2.5v4L4 9.5h8L9.7 6.5v-4M8 9.5V14",
            Self::Chevron => "M4 6l4 4 4-4",
            Self::Close => "M4 4l8 8M12 4l-8 8",
            Self::File => "M9 2H4v12h8V5zM9 2v3h3",
            Self::Fit => "M2 3v10M14 3v10M5 8h6M6.5 6l-2 2 2 2M9.5 6l2 2-2 2",
            Self::Link => "M6 10l4-4M7 4l1-1a3.5 3.5 0 015 5l-1 1M9 12l-1 1a3.5 3.5 0 01-5-5l1-1",
            Self::Lock => "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 015 0v2.5",
            Self::Minus => "M3 8h10",
            Self::Moon => "M13.5 9.5A5.8 5.8 0 116.5 2.5a5 5 0 007 7z",
            Self::Plus => "M3 8h10M8 3v10",
            Self::Sun => {
                "M8 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5M8 1v1.5M8 13.5V15M1 8h1.5M13.5 8H15\
                 M3 3l1 1M12 12l1 1M3 13l1-1M12 4l1-1"
            }
        }
    }
}

pub fn icon(icon: Icon) -> Html {
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={icon.path()} /></svg> }
}

pub fn icon_button(picture: Icon, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="button quiet square" title={label.clone()} aria-label={label} {onclick}>
            { icon(picture) }
        </button>
    }
}

/// A titled box. `aside` sits at the other end of the title's row.
pub fn panel(class: &'static str, title: String, aside: Html, body: Html) -> Html {
    html! {
        <section class={classes!("panel", class)} aria-label={title.clone()}>
            <header class="panel-head"><h2>{ title }</h2>{ aside }</header>
            { body }
        </section>
    }
}

/// A term and its value, inside a `<dl>`.
pub fn fact(term: impl Into<Html>, value: impl Into<Html>) -> Html {
    html! { <div><dt>{ term.into() }</dt><dd>{ value.into() }</dd></div> }
}

/// A labelled bar that is filled to `share`, from 0 to 1, in the colour of a CSS variable.
pub fn meter(label: Html, share: f64, colour: &str) -> Html {
    let style = format!(
        "width:{:.2}%;background:var({colour})",
        share.min(1.0) * 100.0
    );
    html! {
        <div class="meter">
            <span class="meter-label">{ label }</span>
            <span class="meter-track" aria-hidden="true"><span {style} /></span>
            <span class="meter-value">{ format::percent(share) }</span>
        </div>
    }
}

/// The CSS variable that holds a pipe's colour.
pub fn pipe_colour(pipe: Pipe) -> String {
    format!("--pipe-{}", pipe.name().to_lowercase())
}

pub fn pipe_label(pipe: Pipe) -> Html {
    let style = format!("background:var({})", pipe_colour(pipe));
    html! { <span class="pipe-label"><span class="swatch" {style} />{ pipe.name() }</span> }
}

/// A line of the kernel, after a link that shows it in the source.
pub fn quoted_line(
    run: &Run,
    location: &Location,
    column: Option<u32>,
    on_show: &Callback<Mark>,
) -> Html {
    let shown = location.clone();
    html! {
        <div class="quoted-line">
            <button class="location" onclick={on_show.reform(move |_| Mark::from_afar(shown.clone(), column))}>
                { location.to_string() }{ column.map(|column| format!(":{column}")) }
            </button>
            <code>{ run.code_at(location).unwrap_or_default() }</code>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub label: AttrValue,
    /// Each with its value and its text.
    pub options: Vec<(String, String)>,
    pub value: AttrValue,
    pub on_change: Callback<String>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let element = use_node_ref();
    // Once the user has picked an option, a `selected` attribute no longer moves the choice.
    let (select, value) = (element.clone(), props.value.clone());
    use_effect(move || {
        if let Some(select) = select.cast::<HtmlSelectElement>() {
            select.set_value(&value);
        }
    });
    let onchange = props
        .on_change
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! {
        <span class="select">
            <select ref={element} aria-label={&props.label} {onchange}>
                for (value, text) in &props.options {
                    <option value={value.clone()}>{ text }</option>
                }
            </select>
            { icon(Icon::Chevron) }
        </span>
    }
}

/// One button starts and stops, so that the keyboard's focus survives the change.
pub fn start_or_stop(
    label: String,
    is_running: bool,
    can_start: bool,
    toggle: &Callback<()>,
    lang: Lang,
) -> Html {
    html! {
        <button class="button start" disabled={!is_running && !can_start} onclick={toggle.reform(|_| ())}>
            { if is_running { say!(lang, "run.stop") } else { label } }
        </button>
    }
}

/// A table that scrolls under its column names.
pub fn long_table(names: Vec<String>, rows: Html) -> Html {
    let names = names
        .into_iter()
        .map(|name| html! { <th scope="col">{ name }</th> });
    html! {
        <div class="long-table">
            <table class="data"><thead><tr>{ for names }</tr></thead><tbody>{ rows }</tbody></table>
        </div>
    }
}
