//! Turns a draft into a case, or says what is wrong with each field.

use serde::{Deserialize, Serialize};

use crate::{
    BuiltIn, Case, Catalog, DType, DeviceInfo, Draft, Expected, Message, OperatorInfo, ParamInfo,
    ParamKind, Subject, Tolerance, Value, field, parse,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldError {
    pub field: String,
    pub message: Message,
}

impl Catalog {
    /// As [`Self::resolve`], where there is no form to show every error in.
    pub fn case_of(&self, draft: &Draft) -> Result<Case, Message> {
        self.resolve(draft)
            .map_err(|mut errors| errors.remove(0).message)
    }

    pub fn resolve(&self, draft: &Draft) -> Result<Case, Vec<FieldError>> {
        let mut reader = Reader {
            draft,
            errors: Vec::new(),
        };
        let operator = reader.choose(field::OPERATOR, self.operators.iter(), |info| &info.name);
        let device = reader.choose(field::DEVICE, self.devices.iter(), |info| &info.name);
        let case = device.and_then(|device| match draft.has_source() {
            true => reader.source_case(self, device),
            false => reader.case(self, operator?, device),
        });
        match case {
            Some(case) if reader.errors.is_empty() => Ok(case),
            _ => Err(reader.errors),
        }
    }
}

/// Reads on past a bad field, so that one pass finds them all.
pub(crate) struct Reader<'a> {
    pub draft: &'a Draft,
    errors: Vec<FieldError>,
}

impl<'a> Reader<'a> {
    fn case(
        &mut self,
        catalog: &Catalog,
        operator: &OperatorInfo,
        device: &DeviceInfo,
    ) -> Option<Case> {
        self.reject_unknown_fields(operator);
        let variants = operator.variants.iter().rev();
        let variant = self.choose(field::VARIANT, variants, |info| &info.name)?;
        let params = self.params(operator, &variant.name);
        let dtype = params.iter().find_map(|(_, value)| match value {
            Value::DType(dtype) => Some(*dtype),
            _ => None,
        });
        let dtype = operator.output_dtype.or(dtype);
        let inputs = operator.inputs.iter().map(|name| {
            let default = operator.data.clone();
            (
                name.clone(),
                self.read(&field::input(name), default, parse::data),
            )
        });
        let subject = Subject::BuiltIn(BuiltIn {
            operator: operator.name.clone(),
            variant: variant.name.clone(),
            params,
            inputs: inputs.collect(),
        });
        let mut case = self.settings(subject, catalog, device, dtype.unwrap_or(DType::F32))?;
        if !variant.parallel {
            case.cores = 1;
        }
        Some(case)
    }

    /// The fields that every case has. The default tolerances are those of `dtype`.
    pub fn settings(
        &mut self,
        subject: Subject,
        catalog: &Catalog,
        device: &DeviceInfo,
        dtype: DType,
    ) -> Option<Case> {
        let tolerance = dtype.default_tolerance();
        let cores = self.read(field::CORES, device.vector_cores, |text| {
            cores(text, device)
        });
        let modes = [field::FULL, field::TIMING_ONLY].into_iter();
        let expected = self.draft.with_prefix(field::EXPECT_PREFIX);
        let expected = expected.filter(|(_, text)| !text.trim().is_empty());
        Some(Case {
            subject,
            expected: expected
                .map(|(name, text)| (name.to_owned(), Expected::read(text, catalog)))
                .collect(),
            seed: self.read(field::SEED, 0, |text| parse::number(text, 0, u32::MAX)),
            device: device.name.clone(),
            cores,
            tolerance: Tolerance {
                rtol: self.read(field::RTOL, tolerance, parse::tolerance),
                atol: self.read(field::ATOL, tolerance, parse::tolerance),
            },
            timing_only: self.choose(field::MODE, modes, |mode| mode)? == field::TIMING_ONLY,
        })
    }

    fn params(&mut self, operator: &OperatorInfo, variant: &str) -> Vec<(String, Value)> {
        let mut params = Vec::new();
        let mut rank = None;
        for info in operator
            .params
            .iter()
            .filter(|info| info.applies_to(variant))
        {
            let text = self.draft.get(&info.field()).unwrap_or(&info.default);
            let value = match (&info.kind, rank) {
                (ParamKind::Shape, _) => parse::shape(text).map(Value::Shape),
                (ParamKind::DType(choices), _) => dtype(text, choices).map(Value::DType),
                (ParamKind::Axes, Some(rank)) => parse::axes(text, rank).map(Value::Axes),
                // Axes cannot be judged until the shape is mended.
                (ParamKind::Axes, None) => continue,
                (ParamKind::Flag, _) => parse::flag(text).map(Value::Flag),
                (ParamKind::Number { min, max }, _) => {
                    parse::number(text, *min, *max).map(Value::Number)
                }
                (ParamKind::Sizes(names), _) => parse::sizes(text, names).map(Value::Shape),
                (ParamKind::Choice(names), _) => choice(text, names).map(Value::Choice),
            };
            if let Ok(Value::Shape(shape)) = &value {
                rank = Some(shape.rank());
            }
            match value {
                Ok(value) => params.push((info.name.clone(), value)),
                Err(message) => self.fail(&info.field(), message),
            }
        }
        params
    }

    fn reject_unknown_fields(&mut self, operator: &OperatorInfo) {
        use field::{ATOL, CORES, DEVICE, MODE, OPERATOR, RTOL, SEED, VARIANT};
        let common = [OPERATOR, VARIANT, DEVICE, CORES, SEED, RTOL, ATOL, MODE];
        let params = operator.params.iter().map(ParamInfo::field);
        let inputs = operator.inputs.iter().map(|name| field::input(name));
        let outputs = operator.outputs.iter().map(|name| field::expect(name));
        let own: Vec<_> = params.chain(inputs).chain(outputs).collect();
        for name in self.names() {
            if !common.contains(&name) && !own.iter().any(|known| known == name) {
                self.fail(
                    name,
                    unknown_field(name, &own).with("operator", &operator.name),
                );
            }
        }
    }

    /// The option that the field names, or the first if the field is absent.
    fn choose<T>(
        &mut self,
        name: &str,
        mut options: impl Iterator<Item = T> + Clone,
        name_of: impl Fn(&T) -> &str,
    ) -> Option<T> {
        let Some(text) = self.draft.get(name) else {
            return options.next();
        };
        let wanted = parse::plain(text);
        let chosen = options.clone().find(|option| name_of(option) == wanted);
        if chosen.is_none() {
            let names = options.map(|option| name_of(&option).to_owned());
            self.fail(name, not_a_choice(text, names));
        }
        chosen
    }

    /// The draft's fields that are about the case.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let names = self.draft.names();
        names.filter(|name| !field::COMPANIONS.contains(name))
    }

    /// A blank field takes its default, as an absent one does.
    pub fn given(&self, name: &str) -> Option<&'a str> {
        self.draft.get(name).filter(|text| !text.trim().is_empty())
    }

    pub fn read<T>(
        &mut self,
        name: &str,
        default: T,
        parse: impl Fn(&str) -> Result<T, Message>,
    ) -> T {
        match self.given(name).map(parse) {
            Some(Ok(value)) => return value,
            Some(Err(message)) => self.fail(name, message),
            None => {}
        }
        default
    }

    pub fn fail(&mut self, name: &str, message: Message) {
        let field = name.to_owned();
        self.errors.push(FieldError { field, message });
    }
}

fn cores(text: &str, device: &DeviceInfo) -> Result<u32, Message> {
    parse::number(text, 1, device.vector_cores).map_err(|_| {
        let key = match device.vector_cores {
            1 => "input.one-core",
            _ => "input.cores",
        };
        Message::new(key)
            .with("device", &device.name)
            .with("max", device.vector_cores)
    })
}

pub(crate) fn dtype(text: &str, choices: &[DType]) -> Result<DType, Message> {
    parse::dtype(text)
        .filter(|dtype| choices.contains(dtype))
        .ok_or_else(|| not_a_choice(text, choices.iter().map(DType::to_string)))
}

fn choice(text: &str, names: &[String]) -> Result<String, Message> {
    let chosen = parse::choice(text, names).cloned();
    chosen.ok_or_else(|| not_a_choice(text, names.iter().cloned()))
}

fn not_a_choice(text: &str, choices: impl Iterator<Item = String>) -> Message {
    Message::new("input.choice")
        .with("text", parse::quoted(text))
        .with("choices", choices.collect::<Vec<_>>().join(", "))
}

fn unknown_field(name: &str, known: &[String]) -> Message {
    let kinds = [
        (field::KNOB_PREFIX, "input.unknown-knob"),
        (field::INPUT_PREFIX, "input.unknown-input"),
        (field::EXPECT_PREFIX, "input.unknown-output"),
    ];
    let kind = kinds
        .into_iter()
        .find(|(prefix, _)| name.starts_with(prefix));
    let (prefix, key) = kind.unwrap_or(("", "input.unknown-field"));
    let choices: Vec<_> = known
        .iter()
        .filter_map(|name| name.strip_prefix(prefix))
        .collect();
    Message::new(key)
        .with("name", parse::quoted(&name[prefix.len()..]))
        .with("choices", choices.join(", "))
}
