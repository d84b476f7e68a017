//! What the line charts share: scales, axes, and a cursor that follows the pointer and the keys.

mod points;
mod probe;
mod scale;

use yew::prelude::*;

pub use self::points::{Point, Points, Series};
pub use self::probe::Probe;
pub use self::scale::{Scale, ScaleType, round_step};
use crate::format;

/// The room around the plotted area, in pixels.
const LEFT: f64 = 46.0;
const RIGHT: f64 = 16.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = 20.0;
/// The least distance between labels, in pixels.
const X_TICK_GAP: f64 = 56.0;
const Y_TICK_GAP: f64 = 26.0;

/// A chart's size in CSS pixels, and its scales.
#[derive(Clone, Copy, PartialEq)]
pub struct Frame {
    pub width: f64,
    pub height: f64,
    pub x: Scale,
    pub y: Scale,
}

impl Frame {
    /// Where a share of the way along the x axis is drawn.
    pub fn x_at(self, share: f64) -> f64 {
        LEFT + share * self.inner_width()
    }

    pub fn x_of(self, value: f64) -> f64 {
        self.x_at(self.x.position(value))
    }

    /// A value that is off the scale stops at its edge.
    pub fn y_of(self, value: f64) -> f64 {
        self.bottom() - self.y.position(value).clamp(0.0, 1.0) * self.inner_height()
    }

    pub const fn top(self) -> f64 {
        TOP
    }

    pub const fn bottom(self) -> f64 {
        self.height - BOTTOM
    }

    fn inner_width(self) -> f64 {
        (self.width - LEFT - RIGHT).max(1.0)
    }

    const fn inner_height(self) -> f64 {
        self.bottom() - TOP
    }

    /// `content` over the grid and the axes. It is a picture only: a [`Probe`] reads it out.
    pub fn draw(self, content: Html) -> Html {
        let xs = self.x.ticks(X_TICK_GAP / self.inner_width());
        self.draw_with(tick_texts(xs), content)
    }

    /// The same, with these places and labels along the x axis.
    fn draw_with(self, xs: Vec<(f64, String)>, content: Html) -> Html {
        let ys = self.y.ticks(Y_TICK_GAP / self.inner_height());
        let upright = xs.iter().map(|(x, _)| self.upright(self.x_of(*x)));
        let level = ys.iter().map(|&y| self.level(self.y_of(y)));
        let grid: String = upright.chain(level).collect();
        html! {
            <svg class="graph" height={self.height.to_string()} aria-hidden="true">
                if self.width > 0.0 {
                    <path class="grid" d={grid} />
                    <path class="base" d={self.level(self.bottom())} />
                    for (x, text) in xs {
                        { label("x-tick", self.x_of(x), self.height - 5.0, text) }
                    }
                    for (y, text) in tick_texts(ys) {
                        { label("y-tick", LEFT - 6.0, self.y_of(y), text) }
                    }
                    { content }
                }
            </svg>
        }
    }

    /// A line from top to bottom, as path data on whole pixels.
    pub fn upright(self, x: f64) -> String {
        format!("M{} {TOP}V{}", x.floor() + 0.5, self.bottom())
    }

    /// A line from side to side, as path data on whole pixels.
    pub fn level(self, y: f64) -> String {
        format!("M{LEFT} {}h{}", y.floor() + 0.5, self.inner_width())
    }
}

pub fn label(class: &'static str, x: f64, y: f64, text: String) -> Html {
    html! { <text {class} x={format!("{x:.1}")} y={format!("{y:.1}")}>{ text }</text> }
}

/// Path data for a line through the points.
pub fn polyline(points: impl Iterator<Item = (f64, f64)>) -> String {
    let points: Vec<_> = points.map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
    match points.is_empty() {
        true => String::new(),
        false => format!("M{}", points.join("L")),
    }
}

/// Path data for a rectangle between two corners.
pub fn rectangle([left, right]: [f64; 2], [top, bottom]: [f64; 2]) -> String {
    format!("M{left:.1} {top:.1}H{right:.1}V{bottom:.1}H{left:.1}z")
}

/// Large round numbers take an exponent early, as the margin is narrow. On one axis all do or none.
fn tick_texts(values: Vec<f64>) -> Vec<(f64, String)> {
    let plain = |value: f64| format::significant(value, 9);
    let is_long = |text: String| text.ends_with("00000") || text.contains('e');
    let has_exponents = values.iter().map(|&value| plain(value)).any(is_long);
    let text = |value: f64| match plain(value).parse::<f64>() {
        Ok(rounded) if has_exponents && rounded != 0.0 => format!("{rounded:e}"),
        _ => plain(value),
    };
    values.into_iter().map(|it| (it, text(it))).collect()
}
