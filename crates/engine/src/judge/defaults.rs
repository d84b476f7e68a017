//! The list and the time limit of a case that comes without them.

use ascope_ascendc::host::HostFunctionError;
use ascope_case::description::SourceKind;
use ascope_case::judge::list::{self, FOR_ALL};
use ascope_case::judge::{FixedShape, JudgeDefaults};
use ascope_case::source::folder::spelling;
use ascope_case::{DType, Data, Description, Diagnostic, Pattern, Shape, field};

use super::base::{BaseCase, is_given};
use super::line::{DATA, EXPECT, RANDOM};
use super::no_files;
use crate::source::DeviceNote;

/// The contest's ReduceLogSumExp, as an entrant worked its cases out by probing the judge.
const CONTEST_OPERATOR: &str = "logsumexp";
const CONTEST_DEVICE: &str = "200i";
const CONTEST_CASES: [(DType, &[u64]); 5] = [
    (DType::F16, &[992]),
    (DType::F32, &[4, 208, 256]),
    (DType::F16, &[16, 512, 512]),
    (DType::F32, &[7, 333, 1001]),
    (DType::F32, &[3, 8, 400, 512]),
];
/// Whatever axes are drawn, `tuned` stays far below it, and `scalar` is over it from case 2 on.
const CONTEST_TIME_LIMIT_US: f64 = 10_000.0;

const CASES: usize = 5;
/// Small and aligned, a tail, larger, odd throughout, and less than a block.
const SHAPES: [&[u64]; CASES] = [&[992], &[8, 2048], &[16, 64, 512], &[7, 33, 1001], &[3, 1]];
/// The outer and the inner size. The last few stand in for those that the host code refuses.
const SIZES: [(u64, u64); 8] = [
    (64, 1024),
    (7, 333),
    (37, 1001),
    (1, 3),
    (16, 512),
    (3, 256),
    (1, 128),
    (2, 2048),
];
/// For an operator whose shape is named sizes, such as M, N and K.
const NAMED_SIZES: [[u64; 3]; CASES] = [
    [32, 256, 64],
    [128, 128, 128],
    [17, 33, 65],
    [200, 333, 48],
    [1, 1, 1],
];

impl BaseCase<'_> {
    /// `held` names the fields that were chosen outright, which the list then leaves alone.
    pub fn defaults(&self, held: &[&str]) -> JudgeDefaults {
        let writer = ListWriter { base: self, held };
        let mut lines = match self.fixed() {
            Some(fixed) => writer.on_one_shape(fixed),
            None if self.is_contest() => writer.of_contest(),
            None if self.primary().is_some() => writer.like_own_shape(),
            None if self.has_named_sizes() => {
                writer.of_shapes(NAMED_SIZES.iter().map(|it| Shape(it.into())))
            }
            None => writer.of_shapes(SHAPES.iter().map(|it| Shape(it.to_vec()))),
        };
        let divisors = self.data_for_divisors().into_iter();
        let ranges: Vec<_> = divisors
            .map(|(field, data)| format!("{field}={data}"))
            .collect();
        if !ranges.is_empty() {
            lines.insert(0, format!("{FOR_ALL} {}", ranges.join(" ")));
        }
        JudgeDefaults {
            cases: lines.join("\n"),
            time_limit_us: self.is_contest().then_some(CONTEST_TIME_LIMIT_US),
        }
    }

    fn is_contest(&self) -> bool {
        let is_project = self.kind() == Some(SourceKind::Project);
        let name = self.description.entry.as_ref().filter(|_| is_project);
        spelling(name.map_or(self.case.name(), String::as_str)).contains(CONTEST_OPERATOR)
    }

    /// What to check a project against that has no reference, where its name and its axes say.
    pub(super) fn implied_reference(&self) -> Option<&'static str> {
        let lacks_one = !self.case.subject.has_own_reference() && self.case.expected.is_empty();
        (lacks_one && self.is_contest() && self.free_axes().is_some()).then_some(CONTEST_OPERATOR)
    }

    /// What the host code makes of a line, if it is a good one.
    fn describe_line(&self, line: &str) -> Option<Description> {
        let lines = list::read(line).ok()?;
        Some(self.checked_row(&lines[0].settings, 0, &no_files).ok()?.1)
    }
}

/// Whether the host code turned the case down, as it may.
pub fn is_refusal(found: &Diagnostic) -> bool {
    matches!(
        found.message.phrase(),
        Some(HostFunctionError::Failed { .. })
    )
}

struct ListWriter<'a> {
    base: &'a BaseCase<'a>,
    held: &'a [&'a str],
}

impl ListWriter<'_> {
    /// A dtype that the operator lacks gives way to the case's own.
    fn line(&self, dtype: Option<DType>, shape: &Shape) -> String {
        let base = self.base;
        let is_allowed = |it: &DType| base.dtypes().contains(it);
        let dtype = dtype.filter(|it| is_allowed(it) && !self.held.contains(&field::DTYPE));
        let axes = match base.free_axes() {
            Some(_) if shape.rank() == 1 => Some("0"),
            Some(parameter) if !self.held.contains(&&*parameter.field) => Some(RANDOM),
            _ => None,
        };
        let words = [
            dtype.or(base.dtype()).map(|dtype| dtype.to_string()),
            Some(shape.to_string()),
            axes.map(|axes| format!("{}={axes}", field::AXES)),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn of_contest(&self) -> Vec<String> {
        let base = self.base;
        let cases = CONTEST_CASES.iter();
        let cases = cases.map(|(dtype, shape)| self.line(Some(*dtype), &Shape(shape.to_vec())));
        let mut lines: Vec<_> = cases.collect();

        let device = format!("{}={CONTEST_DEVICE}", field::DEVICE);
        let is_held = self.held.contains(&field::DEVICE) || self.held.contains(&field::CORES);
        let tried = base.describe_line(&format!("{} {device}", lines[0]));
        let mut remarks = tried.iter().flat_map(|info| &info.diagnostics);
        let is_for_others = remarks.any(|it| it.message.phrase::<DeviceNote>().is_some());
        let common = [
            (!is_held && !is_for_others).then_some(device),
            (base.implied_reference()).map(|name| format!("{EXPECT}={name}")),
        ];
        let common: Vec<_> = common.into_iter().flatten().collect();
        if !common.is_empty() {
            lines.insert(0, format!("{FOR_ALL} {}", common.join(" ")));
        }
        lines
    }

    /// The types take turns.
    fn of_shapes(&self, shapes: impl Iterator<Item = Shape>) -> Vec<String> {
        let dtypes = self.base.dtypes();
        let line = |(shape, dtype): (Shape, &DType)| self.line(Some(*dtype), &shape);
        shapes.zip(dtypes.iter().cycle()).map(line).collect()
    }

    /// The case itself, and then shapes of its rank that the host code takes.
    fn like_own_shape(&self) -> Vec<String> {
        let base = self.base;
        let own = base.shape().unwrap_or_default();
        let shapes = SIZES.iter().map(|&(outer, inner)| like(&own, outer, inner));
        let is_taken = |line: &String| {
            let info = base.describe_line(line);
            info.is_some_and(|info| !info.diagnostics.iter().any(is_refusal))
        };
        let mut lines = vec![self.line(None, &own)];
        for line in self.of_shapes(shapes) {
            if lines.len() < CASES && !lines.contains(&line) && is_taken(&line) {
                lines.push(line);
            }
        }
        match lines.len() {
            1 => self.on_one_shape(FixedShape::Source),
            _ => lines,
        }
    }

    /// Only the data can change.
    fn on_one_shape(&self, fixed: FixedShape) -> Vec<String> {
        let base = self.base;
        let spec = base.dtype().zip(base.shape());
        let spec = spec.map_or(String::new(), |(dtype, shape)| format!("{dtype} {shape} "));
        let seeded = |later| {
            let seed = base.case.seed.wrapping_add(later);
            format!("{spec}{}={seed}", field::SEED)
        };
        let inputs = base.generated_inputs();
        // A program that makes its own data runs alike with every seed.
        let mut data = base
            .description
            .tensors
            .iter()
            .filter_map(|it| it.data.as_ref());
        let makes_own_data = base.kind().is_some() && data.all(is_given);
        if makes_own_data
            || fixed == FixedShape::Values && (inputs.is_empty() || base.has_stored_outputs())
        {
            return vec![seeded(0)];
        }
        let mut lines = Vec::from([0, 1, 2].map(seeded));
        let is_uniform = |(_, data): &(_, &Data)| **data == Data::Pattern(Pattern::Uniform);
        if !inputs.is_empty() && inputs.iter().all(is_uniform) {
            lines.push(format!("{} {DATA}={}", seeded(0), Pattern::Normal.name()));
        }
        lines
    }
}

/// `own` with other sizes. Its dimensions of 1 stay, unless it has no others.
fn like(own: &Shape, outer: u64, inner: u64) -> Shape {
    let mut sizes: Vec<_> = own.0.iter().map(|&size| size.min(2)).collect();
    let first = sizes.iter().position(|&size| size > 1);
    let last = sizes.iter().rposition(|&size| size > 1);
    let end = sizes.len().saturating_sub(1);
    let (first, last) = (first.unwrap_or(0), last.unwrap_or(end));
    sizes[first] = outer;
    sizes[last] = if first == last { outer * inner } else { inner };
    Shape(sizes)
}
