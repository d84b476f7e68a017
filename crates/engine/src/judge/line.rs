//! Applies the settings of one line to the base case.

use ascope_case::judge::Row;
use ascope_case::judge::list::Setting;
use ascope_case::source::folder::spelling;
use ascope_case::source::{Role, text};
use ascope_case::{
    DType, Data, Draft, Message, Severity, Shape, SourceInfo, TensorSpec, Value, field, link, parse,
};

use super::dice::Dice;
use super::subject::{Kind, Subject, means_axes};
use super::tensors::{TensorText, is_path, is_raw};
use super::{Opener, case_of, files_of};
use crate::catalog;

pub const RANDOM: &str = "random";
pub const DATA: &str = "data";
pub const EXPECT: &str = "expect";
const COMMON_FIELDS: [&str; 10] = [
    field::VARIANT,
    field::DEVICE,
    field::CORES,
    field::SEED,
    field::RTOL,
    field::ATOL,
    field::MODE,
    field::STEPS,
    field::ENTRY,
    field::DEFINES,
];

impl Subject<'_> {
    /// `place` is the row's among the rows, which with the seed decides a random axis.
    pub(super) fn row(
        &self,
        settings: &[Setting],
        place: u32,
        open: Opener,
    ) -> Result<Row, Message> {
        Choices::read(self, settings, open)?.into_row(place)
    }

    /// The same, if a run would take it. Source comes with what its host code made of it.
    pub(super) fn checked_row(
        &self,
        settings: &[Setting],
        place: u32,
        open: Opener,
    ) -> Result<(Row, Option<SourceInfo>), Message> {
        let choices = Choices::read(self, settings, open)?;
        let (dtype, shape) = (choices.dtype, choices.shape.clone());
        let row = choices.into_row(place)?;
        let (case, files) = (case_of(&row, self.base)?, files_of(&row, self.files, open)?);
        if case.source().is_none() {
            return crate::check(&case, &files).map(|()| (row, None));
        }
        let info = crate::describe(&case, &files)?;
        if let Some(error) = info.errors.first() {
            return Err(error.message.clone());
        }
        self.check_taken(&info, dtype, shape)?;
        Ok((row, Some(info)))
    }

    /// A type or a size that is written in the source wins over the case's, and the row would lie.
    fn check_taken(
        &self,
        info: &SourceInfo,
        dtype: Option<DType>,
        shape: Option<Shape>,
    ) -> Result<(), Message> {
        let lead = self.lead().and_then(|(lead, _)| info.tensor(&lead.name));
        let Some((name, spec)) = lead.and_then(|it| Some((&it.name, it.spec.as_ref()?))) else {
            return Ok(());
        };
        let problem = |key| Message::new(key).with("name", name);
        if let Some(asked) = dtype.filter(|&asked| asked != spec.dtype) {
            let message = problem("list.other-dtype").with("found", spec.dtype);
            return Err(message.with("asked", asked));
        }
        if let Some(asked) = shape.filter(|asked| asked.elements() != spec.shape.elements()) {
            let message = problem("list.other-shape").with("found", &spec.shape);
            return Err(message.with("asked", asked));
        }
        Ok(())
    }
}

/// What a line has said so far.
struct Choices<'a> {
    subject: &'a Subject<'a>,
    open: Opener<'a>,
    dtype: Option<DType>,
    shape: Option<Shape>,
    axes: Option<String>,
    /// The fields that it sets outright.
    fields: Draft,
    /// Whether those are a whole case, from a link.
    is_whole: bool,
    /// A built-in operator's inputs, which fix its parameters.
    inputs: Vec<(String, TensorSpec)>,
    paths: Vec<(String, String)>,
    /// The rest of the line, as it is shown.
    words: Vec<String>,
}

impl<'a> Choices<'a> {
    fn read(subject: &'a Subject, settings: &[Setting], open: Opener<'a>) -> Result<Self, Message> {
        let mut choices = Self {
            subject,
            open,
            dtype: None,
            shape: None,
            axes: None,
            fields: Draft::default(),
            is_whole: false,
            inputs: Vec::new(),
            paths: Vec::new(),
            words: Vec::new(),
        };
        settings.iter().try_for_each(|it| choices.take(it))?;
        if choices.is_whole && (choices.shape.is_some() || choices.dtype.is_some()) {
            return Err(Message::new("list.after-link"));
        }
        Ok(choices)
    }

    fn take(&mut self, setting: &Setting) -> Result<(), Message> {
        match setting {
            Setting::DType(dtype) => self.dtype = Some(*dtype),
            Setting::Shape(shape) => self.shape = Some(shape.clone()),
            Setting::Field(name, value) => {
                self.fields.set(name, value);
                self.show(name, value);
            }
            Setting::Named(name, value) => self.take_named(name, value)?,
            Setting::Word(word) => self.take_word(word)?,
            Setting::Define(define) => self.take_define(define)?,
            Setting::Subject(name) => self.check_subject(name)?,
            Setting::Link(address) => self.take_link(address)?,
        }
        Ok(())
    }

    fn show(&mut self, name: &str, value: &str) {
        self.words
            .retain(|word| !word.starts_with(&format!("{name}=")));
        self.words.push(assigned(name, value));
    }

    fn take_word(&mut self, word: &str) -> Result<(), Message> {
        let plain = parse::plain(word);
        let is_variant = match &self.subject.kind {
            Kind::BuiltIn(info) => info.variants.iter().any(|it| it.name == plain),
            Kind::Source(_) => false,
        };
        let is_data = matches!(parse::data(word), Ok(Data::Pattern(_) | Data::Range { .. }));
        let (name, value) = match &*spelling(word) {
            RANDOM | "随机" => (field::AXES, RANDOM),
            "keepdim" | "keepdims" => (field::KEEPDIM, "true"),
            _ if is_variant => (field::VARIANT, &*plain),
            _ if catalog().device(&plain).is_some() => (field::DEVICE, &*plain),
            _ if is_data => (DATA, &*plain),
            _ if plain == self.subject.base.name() => return Ok(()),
            _ => return Err(Message::new("list.word").with("text", parse::quoted(word))),
        };
        self.take_named(name, value)
    }

    fn take_named(&mut self, name: &str, value: &str) -> Result<(), Message> {
        if means_axes(name) && self.subject.axes_holder().is_some() {
            self.axes = Some(value.to_owned());
            return Ok(());
        }
        let tensors = self.tensor_names();
        let plain = parse::plain(name);
        let is_of_tensor = |prefix| {
            let tensor = name.strip_prefix(prefix);
            tensor.is_some_and(|tensor| tensors.iter().any(|it| it == tensor))
        };
        let prefixes = [
            field::INPUT_PREFIX,
            field::SHAPE_PREFIX,
            field::DTYPE_PREFIX,
        ];
        if let Some(field) = self.parameter_field(name) {
            self.fields.set(&field, value);
        } else if tensors.iter().any(|tensor| tensor == name) {
            self.take_tensor(name, TensorText::read(value)?)?;
        } else if is_of_tensor(field::EXPECT_PREFIX) {
            self.take_expected(name, value);
        } else if prefixes.into_iter().any(is_of_tensor) {
            self.fields.set(name, value);
        } else if COMMON_FIELDS.contains(&&*plain) {
            self.fields.set(&plain, value);
        } else if plain == DATA {
            self.take_data(value)?;
        } else if let Some(output) = self.first_output().filter(|_| plain == EXPECT) {
            self.take_expected(&field::expect(&output), value);
        } else {
            self.reject(name)?;
        }
        self.show(name, value);
        Ok(())
    }

    /// Source that does not compile has no names yet, and each row will say what is wrong with it.
    fn reject(&self, name: &str) -> Result<(), Message> {
        let info = self.subject.info().filter(|info| info.tensors.is_empty());
        let mut found = info.iter().flat_map(|info| &info.diagnostics);
        if found.any(|it| it.severity == Severity::Error) {
            return Ok(());
        }
        if means_axes(name) {
            return Err(Message::new("list.no-axes"));
        }
        let parameters = self.parameters().into_iter().map(|(name, _)| name);
        let general = [DATA, EXPECT, field::DEVICE, field::CORES, field::SEED].map(str::to_owned);
        let choices: Vec<_> = parameters
            .chain(self.tensor_names())
            .chain(general)
            .collect();
        let message = Message::new("list.name").with("name", parse::quoted(name));
        Err(message.with("choices", choices.join(", ")))
    }

    /// Each with its field.
    fn parameters(&self) -> Vec<(String, String)> {
        match &self.subject.kind {
            Kind::BuiltIn(info) => (info.params.iter())
                .map(|it| (it.name.clone(), it.field()))
                .collect(),
            Kind::Source(info) => (info.arguments.iter())
                .map(|it| (it.name.clone(), field::argument(&it.name)))
                .collect(),
        }
    }

    fn parameter_field(&self, name: &str) -> Option<String> {
        let name = name.strip_prefix(field::KNOB_PREFIX).unwrap_or(name);
        let loosely = |name: &str| spelling(name).replace("keepdims", field::KEEPDIM);
        let parameters = self.parameters();
        let exact = parameters.iter().find(|(known, _)| known == name);
        let alike = || (parameters.iter()).find(|(known, _)| loosely(known) == loosely(name));
        exact.or_else(alike).map(|(_, field)| field.clone())
    }

    fn tensor_names(&self) -> Vec<String> {
        match &self.subject.kind {
            Kind::BuiltIn(info) => [&info.inputs[..], &info.outputs].concat(),
            Kind::Source(info) => info.tensors.iter().map(|it| it.name.clone()).collect(),
        }
    }

    fn first_output(&self) -> Option<String> {
        match &self.subject.kind {
            Kind::BuiltIn(info) => info.outputs.first().cloned(),
            Kind::Source(info) => {
                let mut outputs = info.tensors.iter().filter(|it| it.role != Role::Input);
                outputs.next().map(|it| it.name.clone())
            }
        }
    }

    fn take_data(&mut self, data: &str) -> Result<(), Message> {
        parse::data(data)?;
        for (name, _) in self.subject.generated_inputs() {
            self.fields.set(&field::input(name), data);
        }
        Ok(())
    }

    fn take_expected(&mut self, field: &str, value: &str) {
        match is_path(value) {
            true => self.take_file(field, field, value),
            false => self.fields.set(field, value),
        }
    }

    fn take_file(&mut self, key: &str, field: &str, path: &str) {
        self.fields.set(field, field::FILE);
        self.paths.push((key.to_owned(), path.to_owned()));
    }

    fn take_tensor(&mut self, name: &str, mut tensor: TensorText) -> Result<(), Message> {
        if let Some(data) = &tensor.data {
            self.fields.set(&field::input(name), data);
        }
        if let Some(path) = &tensor.path {
            let TensorSpec { dtype, shape } = (self.open)(path)?.spec;
            if !is_raw(path) {
                (tensor.dtype, tensor.shape) = (Some(dtype), Some(shape));
            }
            self.take_file(name, &field::input(name), path);
        }
        match (&self.subject.kind, tensor.dtype, tensor.shape) {
            (_, None, None) => {}
            (Kind::BuiltIn(_), dtype, shape) => {
                let dtype = dtype.or(self.dtype).or(self.subject.dtype());
                let shape = shape.or(self.shape.clone()).or(self.subject.shape());
                let spec = dtype
                    .zip(shape)
                    .map(|(dtype, shape)| TensorSpec { dtype, shape });
                self.inputs.extend(spec.map(|spec| (name.to_owned(), spec)));
            }
            (Kind::Source(_), dtype, shape) => self.take_source_spec(name, dtype, shape),
        }
        Ok(())
    }

    fn take_source_spec(&mut self, name: &str, dtype: Option<DType>, shape: Option<Shape>) {
        let is_lead = self.subject.lead().is_some_and(|(it, _)| it.name == name);
        if let Some(dtype) = dtype {
            self.fields.set(&field::dtype_of(name), dtype);
            self.dtype = is_lead.then_some(dtype).or(self.dtype);
        }
        if let Some(shape) = shape.filter(|shape| shape.rank() > 0) {
            let text = Value::Shape(shape.clone());
            self.fields.set(&field::shape_of(name), text);
            self.shape = is_lead.then_some(shape).or(self.shape.take());
        }
    }

    fn take_define(&mut self, define: &str) -> Result<(), Message> {
        let drafts = [&self.fields, &self.subject.fields];
        let before = drafts.iter().find_map(|draft| draft.get(field::DEFINES));
        let mut defines = text::defines(before.unwrap_or_default())?;
        defines.push(text::define(define)?);
        self.fields
            .set(field::DEFINES, text::write_defines(&defines));
        self.words
            .push(assigned("-D", define).replacen('=', " ", 1));
        Ok(())
    }

    fn check_subject(&self, name: &str) -> Result<(), Message> {
        let plain = parse::plain(name);
        let is_ours = match &self.subject.kind {
            Kind::BuiltIn(info) => info.name == plain,
            Kind::Source(_) => catalog().operator(&plain).is_none(),
        };
        let other = || Message::new("list.other-subject").with("text", parse::quoted(name));
        is_ours.then_some(()).ok_or_else(other)
    }

    /// Its case is run with the kernel that is being judged, and not with its own.
    fn take_link(&mut self, address: &str) -> Result<(), Message> {
        let opened = link::open(address)?;
        if let Some(notice) = opened.notice {
            return Err(notice);
        }
        let mut draft = opened.draft;
        (self.dtype, self.shape, self.axes) = (None, None, None);
        self.check_subject(draft.get(field::OPERATOR).unwrap_or(field::SOURCE))?;
        draft.release_defaults(&catalog());
        let is_of_kernel = |name: &&str| {
            name.starts_with(field::FILE_PREFIX)
                || field::COMPANIONS.contains(name)
                || *name == field::VARIANT
        };
        for name in draft.names().filter(|name| !is_of_kernel(name)) {
            let value = draft.get(name).unwrap_or_default();
            self.fields.set(name, value);
            if self.subject.fields.get(name) != Some(value) {
                self.show(name, value);
            }
        }
        if let Some(variant) = self.subject.fields.get(field::VARIANT) {
            self.fields.set(field::VARIANT, variant);
        }
        self.is_whole = true;
        Ok(())
    }

    fn into_row(self, place: u32) -> Result<Row, Message> {
        let mut draft = self.reshaped()?;
        let device = self.fields.get(field::DEVICE).map(parse::plain);
        // A core count that suited one device seldom suits another.
        if device.is_some_and(|device| device != self.subject.chip()) {
            draft.remove(field::CORES);
        }
        draft.merge(&self.fields);
        for (name, spec) in &self.inputs {
            draft.merge(&crate::fields_for(&draft, name, spec)?);
        }
        let axes = self.place_axes(&mut draft, place)?;
        let shape = self.shape.map(|shape| shape.to_string());
        let head = [self.dtype.map(|dtype| dtype.to_string()), shape, axes];
        let words: Vec<_> = head.into_iter().flatten().chain(self.words).collect();
        // A line may say nothing new, and its row still needs a text to be known by.
        let seed = || assigned(field::SEED, &self.subject.base.seed.to_string());
        let text = Some(words.join(" ")).filter(|text| !text.is_empty());
        Ok(Row {
            text: text.unwrap_or_else(seed),
            fields: draft,
            paths: self.paths,
        })
    }

    fn reshaped(&self) -> Result<Draft, Message> {
        if self.is_whole {
            return Ok(Draft::default());
        }
        let mut draft = match &self.shape {
            Some(shape) => self.subject.resize(shape, &self.fields)?,
            None => self.subject.fields.clone(),
        };
        let is_resized = self.shape.is_some() && self.shape != self.subject.shape();
        match self.dtype.filter(|&it| Some(it) != self.subject.dtype()) {
            Some(dtype) => self.subject.retype(dtype, &mut draft),
            None if is_resized => self.subject.pin_usage(&mut draft),
            None => {}
        }
        Ok(draft)
    }

    /// Gives them as they are shown.
    fn place_axes(&self, draft: &mut Draft, place: u32) -> Result<Option<String>, Message> {
        let (Some(text), Some(holder)) = (&self.axes, self.subject.axes_holder()) else {
            return Ok(None);
        };
        let of_input = self.inputs.last().map(|(_, spec)| spec.shape.clone());
        let shape = of_input.or(self.shape.clone()).or(self.subject.shape());
        let rank = shape.map_or(1, |shape| shape.rank().max(1));
        let seed = draft.get(field::SEED).filter(|it| !it.trim().is_empty());
        let seed = parse::number(seed.unwrap_or("0"), 0, u32::MAX)?;
        let is_input = holder.field.starts_with(field::INPUT_PREFIX);
        // An input may be written as `i32[2]:0,-1`.
        let (spec, text) = text.rsplit_once(':').unwrap_or(("", text));
        let axes = match &*parse::plain(text) {
            RANDOM | "随机" => vec![Dice::new(seed, place).axis(rank)],
            _ => parse::axes(text, rank)?,
        };
        let shown = assigned(field::AXES, &Value::Axes(axes.clone()).to_string());
        let axes = match self.subject.info() {
            Some(_) if axes.is_empty() => (0..rank as i64).collect(),
            _ => axes,
        };
        draft.set(&holder.field, Value::Axes(axes));
        if is_input {
            draft.remove(&field::shape_of(&holder.name));
            if let Some(dtype) = TensorText::read(spec)?.dtype {
                draft.set(&field::dtype_of(&holder.name), dtype);
            }
        }
        Ok(Some(shown))
    }
}

/// `NAME=VALUE`, as a list reads it back.
pub fn assigned(name: &str, value: &str) -> String {
    let needs_quotes = value.contains([' ', ';', '#', '\'']);
    match (needs_quotes, value.contains('\'')) {
        (false, _) => format!("{name}={value}"),
        (true, false) => format!("{name}='{value}'"),
        (true, true) => format!("{name}=\"{value}\""),
    }
}
