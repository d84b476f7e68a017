//! What a sweep can vary in a case, and the values that are worth trying.

use crate::advice::{INDICES, OP, ReduceOp};
use crate::description::{ArgumentKind, Role, SourceKind};
use crate::source::text;
use crate::{
    BuiltIn, Case, Catalog, DType, Data, Description, Draft, OperatorInfo, ParamInfo, ParamKind,
    Shape, Source, Subject, Text, Value, field, parse,
};

/// Anything that a sweep can vary: a field, one dimension of a shape, or a macro.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// As it is typed: `tile`, `dtype`, or `shape.1` for one dimension.
    pub name: String,
    /// For an operator's parameter.
    pub label: Option<Text>,
    /// For one dimension of a shape whose dimensions have names.
    pub part: Option<String>,
    pub current: String,
    pub suggested: Vec<String>,
    /// Whether it changes how the work is done, and not what is computed.
    pub is_knob: bool,
    pub(super) holds_lists: bool,
    target: Target,
    effect: Effect,
}

/// When a change of the parameter can change a run.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    Always,
    WithOtherVariants,
    Never,
}

#[derive(Clone, Debug, PartialEq)]
enum Target {
    Fields(Vec<String>),
    /// One dimension of the shapes in these fields, which are `whole` where they are absent.
    Size {
        fields: Vec<String>,
        whole: String,
        place: usize,
    },
    Macro,
}

/// Without `info`, source has only those that every case has. A built-in operator needs none.
pub fn parameters(catalog: &Catalog, case: &Case, info: Option<&Description>) -> Vec<Parameter> {
    let operator = catalog.operator(case.name());
    let mut parameters = match (&case.subject, operator, info) {
        (Subject::BuiltIn(built_in), Some(operator), _) => of_operator(operator, built_in),
        (Subject::Source(source), _, Some(info)) => of_source(source, info),
        _ => Vec::new(),
    };
    let device = info.map_or(&case.device, |info| &info.device);
    let most_cores = catalog.device(device).map_or(1, |it| it.vector_cores);
    let mut variants = operator.iter().flat_map(|operator| &operator.variants);

    let is_serial = variants.any(|it| Some(&*it.name) == case.variant() && !it.parallel);
    let cores = case.cores.min(most_cores);
    let devices = catalog.devices.iter().map(|device| &device.name);
    let is_generated = |data: &Data| matches!(data, Data::Pattern(_) | Data::Range { .. });
    let has_random_data = match info {
        Some(info) => (info.tensors.iter().filter_map(|it| it.data.as_ref())).any(is_generated),
        None => case
            .subject
            .input_data()
            .any(|(_, data)| is_generated(data)),
    };
    let cores = Parameter::new(field::CORES, cores, knob_values(1, most_cores, cores));
    parameters.extend([
        cores
            .knob(!is_serial)
            .idle(is_serial, Effect::WithOtherVariants)
            .idle(most_cores == 1, Effect::Never),
        Parameter::new(field::DEVICE, device, devices),
        Parameter::new(field::SEED, case.seed, 0..8)
            .idle(case.timing_only || !has_random_data, Effect::Never),
    ]);
    parameters
}

impl Parameter {
    fn new(
        name: &str,
        current: impl ToString,
        suggested: impl IntoIterator<Item: ToString>,
    ) -> Self {
        Self {
            name: name.to_owned(),
            label: None,
            part: None,
            current: current.to_string(),
            suggested: suggested.into_iter().map(|it| it.to_string()).collect(),
            is_knob: false,
            holds_lists: false,
            target: Target::Fields(vec![name.to_owned()]),
            effect: Effect::Always,
        }
    }

    /// Whether it is worth offering for this case. A sweep over the variant brings in the knobs of
    /// the other variants.
    pub fn has_effect(&self, sweeps_variant: bool) -> bool {
        self.effect == Effect::Always || self.effect == Effect::WithOtherVariants && sweeps_variant
    }

    fn idle(self, is_idle: bool, effect: Effect) -> Self {
        match is_idle {
            true => Self { effect, ..self },
            false => self,
        }
    }

    fn knob(self, is_knob: bool) -> Self {
        Self { is_knob, ..self }
    }

    fn of_lists(self) -> Self {
        Self {
            holds_lists: true,
            ..self
        }
    }

    fn setting(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// By its name, which may be written as a link or an option has it.
    pub fn find<'a>(parameters: &'a [Self], name: &str) -> Option<&'a Self> {
        let name = name.trim().trim_start_matches('-');
        let name = name.strip_prefix(field::KNOB_PREFIX).unwrap_or(name);
        let names: Vec<_> = parameters
            .iter()
            .map(|parameter| parameter.name.clone())
            .collect();
        let exact = names.iter().find(|known| *known == name);
        let known = exact.or_else(|| parse::choice(name, &names))?;
        parameters.iter().find(|parameter| parameter.name == *known)
    }

    pub fn apply(&self, draft: &mut Draft, value: &str) {
        match &self.target {
            Target::Fields(fields) => fields.iter().for_each(|field| draft.set(field, value)),
            Target::Size {
                fields,
                whole,
                place,
            } => {
                let whole = draft.get(&fields[0]).unwrap_or(whole);
                let resized = with_size(whole, *place, value);
                fields.iter().for_each(|field| draft.set(field, &resized));
            }
            Target::Macro => {
                let given = draft.get(field::DEFINES).unwrap_or_default();
                let mut defines = text::defines(given).unwrap_or_default();
                for define in defines.iter_mut().filter(|it| it.name == self.name) {
                    value.clone_into(&mut define.value);
                }
                draft.set(field::DEFINES, text::write_defines(&defines));
            }
        }
    }
}

/// A shape that cannot be read stays as it is, for the case to be refused by.
fn with_size(whole: &str, place: usize, size: &str) -> String {
    let Ok(Shape(sizes)) = parse::shape(whole) else {
        return whole.to_owned();
    };
    let sizes = sizes.iter().enumerate();
    let texts = sizes.map(|(at, own)| {
        if at == place {
            size.to_owned()
        } else {
            own.to_string()
        }
    });
    texts.collect::<Vec<_>>().join(",")
}

fn of_operator(operator: &OperatorInfo, case: &BuiltIn) -> Vec<Parameter> {
    let variants = operator.variants.iter().map(|variant| &variant.name);
    let mut parameters = vec![Parameter::new(field::VARIANT, &case.variant, variants)];
    for param in &operator.params {
        let mut parts = match &param.kind {
            ParamKind::Sizes(names) => names.iter(),
            _ => [].iter(),
        };
        let own = of_param(param, case)
            .into_iter()
            .map(|parameter| Parameter {
                label: Some(param.label.clone()),
                part: parts.next().cloned(),
                ..parameter
            });
        let is_idle = is_idle(param, case);
        parameters.extend(own.map(|it| it.idle(is_idle, Effect::Never)));
    }
    parameters
}

/// Whether it changes no work, is fixed by given values, or has only one value that is not refused.
fn is_idle(param: &ParamInfo, case: &BuiltIn) -> bool {
    let is_given = |data: &Data| matches!(data, Data::File | Data::Literal(_));
    let is_sum = case
        .param(OP)
        .is_some_and(|op| op.to_string() == ReduceOp::Sum.name());
    match &param.kind {
        ParamKind::Shape | ParamKind::Sizes(_) => case.inputs.values().any(is_given),
        ParamKind::DType(dtypes) => {
            dtypes.len() < 2 || case.inputs.values().any(|it| *it == Data::File)
        }
        _ => param.name == field::KEEPDIM || param.name == INDICES && is_sum,
    }
}

/// A knob of another variant is there too, as the variant may be swept beside it.
fn of_param(param: &ParamInfo, case: &BuiltIn) -> Vec<Parameter> {
    let value = case.param(&param.name);
    let current = value.map_or_else(|| param.default.clone(), Value::to_string);
    let name = param.name.as_str();
    let parameter = match (&param.kind, value) {
        (ParamKind::Shape | ParamKind::Sizes(_), Some(Value::Shape(shape))) => {
            return of_shape(name, shape, &[param.field()]);
        }
        (ParamKind::Shape | ParamKind::Sizes(_), _) => return Vec::new(),
        (ParamKind::Axes, _) => {
            let rank = match case.param(field::SHAPE) {
                Some(Value::Shape(shape)) => shape.rank(),
                _ => 1,
            };
            let single = (0..rank).map(|axis| axis.to_string());
            Parameter::new(name, current, single.chain(["all".to_owned()])).of_lists()
        }
        (ParamKind::DType(dtypes), _) => Parameter::new(name, current, dtypes),
        (ParamKind::Flag, _) => Parameter::new(name, current, [false, true]),
        (ParamKind::Choice(names), _) => Parameter::new(name, current, names),
        (&ParamKind::Number { min, max }, _) if max - min < 8 => {
            Parameter::new(name, current, min..=max)
        }
        (&ParamKind::Number { min, max }, _) => {
            let values = knob_values(min, max, current.parse().unwrap_or(min));
            Parameter::new(name, current, values)
        }
    };
    let parameter = parameter.setting(Target::Fields(vec![param.field()]));
    let parameter = parameter.idle(!param.applies_to(&case.variant), Effect::WithOtherVariants);
    vec![parameter.knob(param.knob_of.contains(&case.variant))]
}

/// Each dimension, and then the whole.
fn of_shape(name: &str, shape: &Shape, fields: &[String]) -> Vec<Parameter> {
    let whole = Value::Shape(shape.clone()).to_string();
    let sizes = shape.0.iter().enumerate().map(|(place, &size)| {
        let (fields, whole) = (fields.to_vec(), whole.clone());
        Parameter::new(&format!("{name}.{place}"), size, around(size)).setting(Target::Size {
            fields,
            whole,
            place,
        })
    });
    let scaled = around(shape.0[0]).map(|size| with_size(&whole, 0, &size.to_string()));
    let all = Parameter::new(name, &whole, scaled).of_lists();
    sizes
        .chain([all.setting(Target::Fields(fields.to_vec()))])
        .collect()
}

fn of_source(source: &Source, info: &Description) -> Vec<Parameter> {
    let macros = source.defines.iter().map(|define| {
        let parameter = of_number(&define.name, &define.value);
        parameter.setting(Target::Macro).knob(true)
    });
    let arguments = info.arguments.iter().map(|argument| {
        let (name, value) = (
            &argument.name,
            argument.value.as_deref().unwrap_or_default(),
        );
        let parameter = match argument.kind {
            ArgumentKind::Bool => Parameter::new(name, value, [false, true]),
            kind if kind.is_list() => Parameter::new(name, value, [value]).of_lists(),
            _ => of_number(name, value),
        };
        let parameter = parameter.setting(Target::Fields(vec![field::argument(name)]));
        parameter.knob(name == field::BLOCKS)
    });
    macros
        .chain(arguments)
        .chain(of_tensors(source, info))
        .collect()
}

/// Tensors that are like the first input change together, as those of an element-wise kernel must.
fn of_tensors(source: &Source, info: &Description) -> Vec<Parameter> {
    let mut inputs = info
        .tensors
        .iter()
        .filter(|it| matches!(it.role, Role::Input | Role::InPlace));
    let Some((first, spec)) = inputs.find_map(|it| Some((it, it.spec.as_ref()?))) else {
        return Vec::new();
    };
    let (mut dtypes, mut shapes) = (Vec::new(), Vec::new());
    if source.tensor(&first.name).shape.is_none() {
        shapes.push(field::SHAPE.to_owned());
    }
    for (name, choice) in &source.tensors {
        dtypes.extend((choice.dtype == Some(spec.dtype)).then(|| field::dtype_of(name)));
        shapes.extend((choice.shape.as_ref() == Some(&spec.shape)).then(|| field::shape_of(name)));
    }
    dtypes.push(field::DTYPE.to_owned());
    let allowed = match &first.dtypes[..] {
        [] => &[DType::F16, DType::F32],
        allowed => allowed,
    };
    let dtype = Parameter::new(field::DTYPE, spec.dtype, allowed).setting(Target::Fields(dtypes));
    // Only an operator project is told the shapes and the types of its tensors.
    let is_project = info.kind == Some(SourceKind::Project);
    let follows_dtype = match is_project {
        true => allowed.len() > 1,
        false => source.files.iter().any(|file| file.text.contains("DTYPE_")),
    };
    let is_stored = first.data == Some(Data::File);
    let is_fixed = !is_project || is_stored || matches!(first.data, Some(Data::Literal(_)));
    let has_sizes = spec.shape.rank() > 0;
    let sizes = has_sizes.then(|| of_shape(field::SHAPE, &spec.shape, &shapes));
    let sizes = sizes
        .into_iter()
        .flatten()
        .map(|it| it.idle(is_fixed, Effect::Never));
    sizes
        .chain([dtype.idle(!follows_dtype || is_stored, Effect::Never)])
        .collect()
}

fn of_number(name: &str, value: &str) -> Parameter {
    match value.parse() {
        Ok(number) => Parameter::new(name, value, around(number)),
        Err(_) => Parameter::new(name, value, [value]),
    }
}

/// From an eighth of it to four times it, by doubling.
fn around(size: u64) -> impl Iterator<Item = u64> {
    let mut sizes: Vec<_> = (0..6)
        .map(|step| (size.saturating_mul(1 << step) / 8).max(1))
        .collect();
    sizes.push(size);
    sizes.sort_unstable();
    sizes.dedup();
    sizes.into_iter()
}

/// Both ends, the powers of two between them, and the value in use.
pub fn knob_values(min: u32, max: u32, current: u32) -> impl Iterator<Item = u32> {
    let powers = (0..u32::BITS).map(|exponent| 1 << exponent);
    let mut values: Vec<_> = powers.chain([min, max, current]).collect();
    values.retain(|value| (min..=max).contains(value));
    values.sort_unstable();
    values.dedup();
    values.into_iter()
}

#[cfg(test)]
mod tests {
    use super::knob_values;

    #[test]
    fn a_knob_is_tried_at_its_ends_at_powers_of_two_and_where_it_stands() {
        assert!(knob_values(1, 48, 6).eq([1, 2, 4, 6, 8, 16, 32, 48]));
        assert!(knob_values(3, 3, 3).eq([3]));
    }
}
