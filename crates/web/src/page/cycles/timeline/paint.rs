//! Draws the spans. Labels, the pointer's highlight and its tooltip are ordinary elements on top.

use std::ops::Range;

use ascope_case::{Activity, Lang, Pipe, Span, Wait};
use wasm_bindgen::JsValue;
use web_sys::{CanvasRenderingContext2d, CssStyleDeclaration, HtmlCanvasElement};

use super::axis;
use super::chart::Chart;
use super::layout::{HEADING, Lane};
use super::overlap::overlap;
use super::spans::Spans;
use super::strips::{Strips, blank};
use crate::widgets::pipe_colour;
use crate::words::say;

/// The opacity of what does not belong to the marked line.
const DIMMED: f64 = 0.25;
/// The opacity of a merged span in which the pipe hardly worked.
const FAINTEST: f64 = 0.25;
/// Spans and lanes of more pixels than this have a hairline between them, so that they can be counted.
const SEAMED: f64 = 3.0;
const NARROWEST_LABEL: f64 = 24.0;
const LABEL_PADDING: f64 = 4.0;
/// A label that is cut to fewer characters than this says nothing.
const SHORTEST_LABEL: usize = 4;
/// The opacity of a wait, and of one that belongs to the marked line.
const WAIT: f64 = 0.12;
const MARKED_WAIT: f64 = 0.55;
/// The opacity of the stripes on a wait for another core, and the pixels from one to the next.
const HATCH: f64 = 0.16;
const HATCH_PITCH: f64 = 8.0;
/// The opacity of the tint behind two cores that both work, and the pixels of the bar above it.
const OVERLAP: f64 = 0.13;
const OVERLAP_BAR: f64 = 3.0;

struct Painter<'a> {
    context: CanvasRenderingContext2d,
    style: CssStyleDeclaration,
    chart: &'a Chart,
    /// Device pixels in a CSS pixel.
    density: f64,
    has_mark: bool,
    lang: Lang,
}

pub fn paint(canvas: &HtmlCanvasElement, chart: &Chart, spans: &Spans, lang: Lang) -> Option<()> {
    let window = gloo_utils::window();
    let density = window.device_pixel_ratio();
    let [width, height] = [chart.width, chart.layout.height].map(|size| (size * density).round());
    let painter = Painter {
        context: blank(canvas, width as u32, height as u32).ok()?,
        style: window.get_computed_style(canvas).ok()??,
        chart,
        density,
        has_mark: spans.request.marked_line.is_some(),
        lang,
    };
    painter.all(spans).ok()
}

impl Painter<'_> {
    fn all(&self, spans: &Spans) -> Result<(), JsValue> {
        self.context.scale(self.density, self.density)?;
        let family = self.style.get_property_value("font-family")?;
        self.context.set_font(&format!("11px {family}"));
        self.context.set_text_baseline("middle");
        self.background()?;
        self.overlap(spans)?;
        for &lane in self.chart.layout.detailed_lanes() {
            self.use_colour(&pipe_colour(lane.pipe))?;
            for span in spans.of(lane).iter().filter(|span| span.busy == 0) {
                self.wait(lane, span);
            }
        }
        self.work(spans)?;
        for &lane in self.chart.layout.detailed_lanes() {
            for span in spans.of(lane) {
                self.span_label(lane, span)?;
            }
        }
        Ok(())
    }

    fn background(&self) -> Result<(), JsValue> {
        let Chart { layout, width, .. } = self.chart;
        for row in &layout.rows {
            self.use_colour("--lane")?;
            self.context.fill_rect(0.0, row.top, *width, row.height);
            self.use_colour("--grid")?;
            for tick in axis::ticks(self.chart) {
                let x = self.x_of(tick);
                self.context.fill_rect(x, row.top, 1.0, row.height);
            }
        }
        for launch in &self.chart.timing().launches {
            let left = self.x_of(launch.start);
            let right = self.x_of(launch.start + launch.overhead);
            self.use_colour("--launch")?;
            for row in &layout.rows {
                (self.context).fill_rect(left, row.top, right - left, row.height);
            }
            if let Some(&lane) = layout.lanes.first() {
                self.use_colour("--text-soft")?;
                self.label(&say!(self.lang, "timeline.launch"), lane, left, right)?;
            }
        }
        Ok(())
    }

    fn overlap(&self, spans: &Spans) -> Result<(), JsValue> {
        let layout = &self.chart.layout;
        let lanes = layout.detailed_lanes();
        let (Some(first), Some(last)) = (lanes.first(), lanes.last()) else {
            return Ok(());
        };
        let (top, bottom) = (first.top - HEADING, last.top + last.height);
        for cycles in overlap(layout, spans).unwrap_or_default() {
            let left = self.x_of(cycles.start);
            let width = self.x_of(cycles.end) - left;
            self.use_colour("--accent")?;
            self.context.fill_rect(left, top, width, OVERLAP_BAR);
            self.context.set_global_alpha(OVERLAP);
            self.context.fill_rect(left, top, width, bottom - top);
        }
        Ok(())
    }

    fn work(&self, spans: &Spans) -> Result<(), JsValue> {
        let (lanes, width) = (
            &self.chart.layout.lanes,
            (self.chart.width * self.density).round(),
        );
        let mut strips = Strips::new(width as usize, lanes.len());
        for (row, &lane) in lanes.iter().enumerate() {
            for span in spans
                .of(lane)
                .iter()
                .filter(|span| span.busy > 0 || span.marked > 0)
            {
                strips.cover(row, self.columns(span), self.opacity(span));
            }
        }
        let colour = |pipe| self.style.get_property_value(&pipe_colour(pipe));
        let colours = Pipe::ALL.map(|pipe| colour(pipe).unwrap_or_default());
        let image = strips.tinted(lanes.iter().map(|lane| colours[lane.pipe.index()].as_str()))?;
        self.context.set_global_alpha(1.0);
        self.context.set_image_smoothing_enabled(false);
        // Thin lanes have no seams, so a whole band of them is drawn at once.
        let is_joined = |upper: &Lane, lower: &Lane| {
            upper.height <= SEAMED && upper.top + upper.height == lower.top
        };
        let (mut row, across) = (0.0, width / self.density);
        for joined in lanes.chunk_by(is_joined) {
            let (Lane { top, height, .. }, rows) = (joined[0], joined.len() as f64);
            let seam = if height > SEAMED {
                1.0 / self.density
            } else {
                0.0
            };
            self.context
                .draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
                    &image,
                    0.0,
                    row,
                    width,
                    rows,
                    0.0,
                    top,
                    across,
                    rows * height - seam,
                )?;
            row += rows;
        }
        Ok(())
    }

    /// In device pixels, of which it has at least one.
    fn columns(&self, span: &Span) -> Range<i32> {
        let column = |cycle| (self.chart.x_of(cycle) * self.density + 0.5).floor() as i32;
        let (left, right) = (column(span.start), column(span.end));
        let has_seam = span.count == 1 && f64::from(right - left) > SEAMED * self.density;
        left..(right - i32::from(has_seam)).max(left + 1)
    }

    fn opacity(&self, span: &Span) -> f64 {
        let load = span.busy as f64 / (span.end - span.start) as f64;
        match (span.marked > 0, span.busy > 0) {
            (true, true) => 1.0,
            (true, false) => MARKED_WAIT,
            (false, _) => load.max(FAINTEST) * self.emphasis(span),
        }
    }

    /// A tint, with a thin line along the foot of its lane. A marked one is drawn with the work.
    fn wait(&self, lane: Lane, span: &Span) {
        if span.marked > 0 {
            return;
        }
        let left = self.x_of(span.start);
        let width = (self.x_of(span.end) - left).max(1.0 / self.density);
        let (emphasis, foot) = (self.emphasis(span), lane.top + lane.height);
        self.context.set_global_alpha(WAIT * emphasis);
        self.context.fill_rect(left, lane.top, width, lane.height);
        self.context.set_global_alpha(0.7 * emphasis);
        self.context.fill_rect(left, foot - 2.0, width, 1.0);
        if let Activity::Wait(Wait::CrossCore | Wait::SyncAll) = span.activity() {
            self.context.set_global_alpha(HATCH * emphasis);
            self.hatch(lane, left, width);
        }
    }

    fn hatch(&self, lane: Lane, left: f64, width: f64) {
        let (context, foot) = (&self.context, lane.top + lane.height);
        context.save();
        context.begin_path();
        context.rect(left, lane.top, width, lane.height);
        context.clip();
        context.begin_path();
        for stripe in 0..((width + lane.height) / HATCH_PITCH).ceil() as u32 {
            let x = left + f64::from(stripe) * HATCH_PITCH;
            context.move_to(x, lane.top);
            context.line_to(x + HATCH_PITCH / 2.0, lane.top);
            context.line_to(x + HATCH_PITCH / 2.0 - lane.height, foot);
            context.line_to(x - lane.height, foot);
        }
        context.fill();
        context.restore();
    }

    fn span_label(&self, lane: Lane, span: &Span) -> Result<(), JsValue> {
        let (left, right) = (self.x_of(span.start), self.x_of(span.end));
        if span.count > 1 || right - left < NARROWEST_LABEL {
            return Ok(());
        }
        let text = match span.activity() {
            Activity::Work(name) | Activity::Issue(name) => {
                self.chart.instruction_name(name).to_owned()
            }
            Activity::Wait(wait) => wait.reason().text(self.lang),
        };
        self.use_colour(match (span.busy > 0, span.marked > 0) {
            (true, _) if self.emphasis(span) == 1.0 => "--on-pipe",
            (false, true) => "--text",
            _ => "--text-soft",
        })?;
        self.label(&text, lane, left, right)
    }

    /// Writes `text` at the left of a stretch, cut short if it does not fit.
    fn label(&self, text: &str, lane: Lane, left: f64, right: f64) -> Result<(), JsValue> {
        let start = left.max(0.0) + LABEL_PADDING;
        let room = right - start - LABEL_PADDING;
        let fits =
            |text: &str| (self.context.measure_text(text)).is_ok_and(|size| size.width() <= room);
        let cut = |end: &usize| format!("{}…", text[..*end].trim_end());
        let ends = text.char_indices().skip(SHORTEST_LABEL);
        let ends: Vec<_> = ends.map(|(end, _)| end).collect();
        let shown = match fits(text) {
            true => Some(text.to_owned()),
            false => ends[..ends.partition_point(|end| fits(&cut(end)))]
                .last()
                .map(cut),
        };
        let middle = lane.top + lane.height / 2.0;
        (self.context).fill_text(&shown.unwrap_or_default(), start, middle)
    }

    fn emphasis(&self, span: &Span) -> f64 {
        match self.has_mark && span.marked == 0 {
            true => DIMMED,
            false => 1.0,
        }
    }

    /// Snapped to a device pixel, so that neighbours neither blur nor overlap.
    fn x_of(&self, cycle: u64) -> f64 {
        (self.chart.x_of(cycle) * self.density).round() / self.density
    }

    /// Paints from now on in the colour of a CSS variable, fully opaque.
    fn use_colour(&self, variable: &str) -> Result<(), JsValue> {
        let colour = self.style.get_property_value(variable)?;
        self.context.set_fill_style_str(&colour);
        self.context.set_global_alpha(1.0);
        Ok(())
    }
}
