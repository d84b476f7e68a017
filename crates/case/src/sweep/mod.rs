//! One case, run at every combination of the values of some [`Parameter`]s.

mod parameters;
mod search;
mod table;
mod values;

pub use self::parameters::{Parameter, knob_values, parameters};
pub use self::search::{SearchRun, TilingSearch};
pub use self::table::{COLUMNS, Measurement};
pub use self::values::write_values;
use crate::{Case, Catalog, Count, Draft, List, Message, Quoted, field, limits, messages, parse};

messages! {
    enum SweepError {
        UnknownParameter { name: Quoted, choices: List } = "sweep.unknown";
        Twice { name: String } = "sweep.twice";
        TooManyPoints { limit: Count } = "sweep.too-many";
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub parameter: Parameter,
    pub values: Vec<String>,
}

impl Axis {
    /// Reads `tile=1,2,4`. A name alone takes the parameter's suggestions.
    pub fn read(text: &str, parameters: &[Parameter]) -> Result<Self, Message> {
        let text = parse::half_width(text);
        let (name, list) = text.split_once('=').unwrap_or((&text, ""));
        let Some(parameter) = Parameter::find(parameters, name).cloned() else {
            let choices = parameters.iter().map(|it| it.name.clone()).collect();
            let name = name.into();
            return Err(SweepError::UnknownParameter { name, choices }.into());
        };
        let values = match list.trim() {
            "" => parameter.suggested.clone(),
            list => values::read(list, parameter.holds_lists)?,
        };
        Ok(Self { parameter, values })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    base: Draft,
    /// The last one changes fastest from point to point.
    pub axes: Vec<Axis>,
}

impl Sweep {
    pub fn new(catalog: &Catalog, case: &Case, axes: Vec<Axis>) -> Result<Self, Message> {
        let counts = axes.iter().map(|axis| axis.values.len() as u64);
        let points = counts.fold(1, u64::saturating_mul);
        if points > limits::SWEEP_POINTS {
            return Err(too_many_points());
        }
        for (place, Axis { parameter, .. }) in axes.iter().enumerate() {
            if axes[..place]
                .iter()
                .any(|earlier| earlier.parameter == *parameter)
            {
                let name = parameter.name.clone();
                return Err(SweepError::Twice { name }.into());
            }
        }
        let mut base = Draft::from(case);
        base.release_defaults(catalog);
        if axes.iter().any(|it| it.parameter.name == field::DTYPE) {
            base.release_atol_of_type(catalog);
        }
        Ok(Self { base, axes })
    }

    pub fn points(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    /// The value of each axis at a point.
    pub fn values(&self, mut point: usize) -> Vec<&str> {
        let from_last = self.axes.iter().rev().map(|Axis { values, .. }| {
            let value = &values[point % values.len()];
            point /= values.len();
            value.as_str()
        });
        let mut values: Vec<_> = from_last.collect();
        values.reverse();
        values
    }

    /// As `tile=8 cores=4`.
    pub fn settings(&self, point: usize) -> String {
        let pairs = self.axes.iter().zip(self.values(point));
        let texts = pairs.map(|(axis, value)| format!("{}={value}", axis.parameter.name));
        texts.collect::<Vec<_>>().join(" ")
    }

    pub fn draft(&self, catalog: &Catalog, point: usize) -> Draft {
        let mut draft = self.base.clone();
        for (axis, value) in self.axes.iter().zip(self.values(point)) {
            axis.parameter.apply(&mut draft, value);
        }
        // The count of cores is a most, so a smaller device uses all that it has.
        let sweeps_cores = self
            .axes
            .iter()
            .any(|axis| axis.parameter.name == field::CORES);
        let device = catalog.device(&parse::plain(draft.get(field::DEVICE).unwrap_or_default()));
        let cores = draft.get(field::CORES).and_then(|it| it.parse().ok());
        if !sweeps_cores && device.is_some_and(|device| cores > Some(device.vector_cores)) {
            draft.remove(field::CORES);
        }
        draft
    }

    pub fn case(&self, catalog: &Catalog, point: usize) -> Result<Case, Message> {
        catalog.case_of(&self.draft(catalog, point))
    }
}

fn too_many_points() -> Message {
    let limit = Count(limits::SWEEP_POINTS);
    SweepError::TooManyPoints { limit }.into()
}
