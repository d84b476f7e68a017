//! How many elements are off by how many ulps.

use ascope_case::{Accuracy, Lang, UlpBin, grouped};
use yew::prelude::*;

use crate::format;
use crate::widgets::panel;
use crate::words::say;

pub fn histogram(accuracy: &Accuracy, lang: Lang) -> Html {
    let bins = &accuracy.histogram;
    let tallest = bins.iter().map(|bin| bin.count).fold(1, u64::max);
    let columns = bins.iter().enumerate().map(|(index, bin)| {
        let below = index.checked_sub(1).map(|previous| bins[previous].up_to);
        column(bin, bound(bin.up_to, below), tallest, lang)
    });
    let body = html! {
        <div class="panel-body">
            <ol class="columns">{ for columns }</ol>
            <p class="axis-title">{ say!(lang, "histogram.axis") }</p>
        </div>
    };
    let aside = html! { <p class="hint">{ say!(lang, "histogram.about") }</p> };
    panel("histogram", say!(lang, "histogram.title"), aside, body)
}

fn bound(up_to: f64, below: Option<f64>) -> String {
    let figure = |ulps: f64| match ulps {
        1e4.. => format::compact(ulps as u64),
        _ => format::significant(ulps, 4),
    };
    match below {
        _ if up_to == 0.0 => "0".to_owned(),
        Some(below) if up_to.is_infinite() => format!(">{}", figure(below)),
        _ => format!("≤{}", figure(up_to)),
    }
}

fn column(bin: &UlpBin, bound: String, tallest: u64, lang: Lang) -> Html {
    let part = |class: &'static str, count: u64| {
        let height = count as f64 / tallest as f64 * 100.0;
        (count > 0).then(|| html! { <i {class} style={format!("height:{height:.2}%")} /> })
    };
    let title = say!(
        lang,
        "histogram.bin",
        bound = bound,
        count = grouped(bin.count),
        mismatches = grouped(bin.mismatches),
    );
    html! {
        <li {title}>
            <div class="column">
                if bin.count > 0 {
                    <span>{ format::compact(bin.count) }</span>
                }
                { part("mismatched", bin.mismatches) }
                { part("matched", bin.count - bin.mismatches) }
            </div>
            <span class="bound">{ bound }</span>
        </li>
    }
}
