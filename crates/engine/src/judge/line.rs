//! Applies the settings of one line to the base case.

use ascope_base::{List, Quoted, messages};
use ascope_case::description::{Role, ShapeOrigin};
use ascope_case::judge::TestCase;
use ascope_case::judge::list::Setting;
use ascope_case::source::folder::spelling;
use ascope_case::source::text;
use ascope_case::{
    DType, Data, Description, Draft, Message, Severity, Shape, TensorSpec, Value, field, link,
    parse,
};

use super::base::{BaseCase, means_axes};
use super::rng::SplitMix64;
use super::tensors::{TensorText, is_path};
use super::{TensorReader, case_of, files_of};
use crate::description;
use crate::expect::divisors::{is_divisor, is_integer};
use crate::npy::is_raw_path;
use crate::operators::{catalog, fields_for};

pub const RANDOM: &str = "random";
pub const DATA: &str = "data";
pub const EXPECT: &str = "expect";

messages! {
    /// What a line says that its base case cannot take.
    enum SettingError {
        AfterLink = "list.after-link";
        UnknownWord { text: Quoted } = "list.word";
        UnknownName { name: Quoted, choices: List } = "list.name";
        NoAxes = "list.no-axes";
        OtherSubject { text: Quoted } = "list.other-subject";
        OtherDType { name: String, found: DType, asked: DType } = "list.other-dtype";
        OtherShape { name: String, found: Shape, asked: Shape } = "list.other-shape";
    }
}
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

impl BaseCase<'_> {
    /// `place` is the row's among the rows, which with the seed decides a random axis.
    pub(super) fn row(
        &self,
        settings: &[Setting],
        place: u32,
        open: TensorReader,
    ) -> Result<TestCase, Message> {
        LineSettings::read(self, settings, open)?.into_row(place)
    }

    /// The same, if a run would take it. It comes with what the host side made of it.
    pub(super) fn checked_row(
        &self,
        settings: &[Setting],
        place: u32,
        open: TensorReader,
    ) -> Result<(TestCase, Description), Message> {
        let line = LineSettings::read(self, settings, open)?;
        let (dtype, shape) = (line.dtype, line.shape.clone());
        let row = line.into_row(place)?;
        let (case, files) = (case_of(&row, self.case)?, files_of(&row, self.files, open)?);
        let description = crate::describe(&case, &files)?;
        description::check(&description)?;
        self.check_taken(&description, dtype, shape)?;
        Ok((row, description))
    }

    /// A type or a size that is written in the source wins over the case's, and the row would lie.
    fn check_taken(
        &self,
        description: &Description,
        dtype: Option<DType>,
        shape: Option<Shape>,
    ) -> Result<(), Message> {
        let primary = self
            .primary()
            .and_then(|(primary, _)| description.tensor(&primary.name));
        let Some((name, spec)) = primary.and_then(|it| Some((&it.name, it.spec.as_ref()?))) else {
            return Ok(());
        };
        let name = name.clone();
        if let Some(asked) = dtype.filter(|&asked| asked != spec.dtype) {
            let found = spec.dtype;
            return Err(SettingError::OtherDType { name, found, asked }.into());
        }
        if let Some(asked) = shape.filter(|asked| asked.elements() != spec.shape.elements()) {
            let found = spec.shape.clone();
            return Err(SettingError::OtherShape { name, found, asked }.into());
        }
        Ok(())
    }
}

/// What a line has said so far.
struct LineSettings<'a> {
    base: &'a BaseCase<'a>,
    open: TensorReader<'a>,
    dtype: Option<DType>,
    shape: Option<Shape>,
    axes: Option<String>,
    /// The fields that it sets outright.
    fields: Draft,
    /// Whether those are a whole case, from a link.
    is_whole: bool,
    /// The inputs whose specs fix parameters.
    inputs: Vec<(String, TensorSpec)>,
    paths: Vec<(String, String)>,
    /// The rest of the line, as it is shown.
    words: Vec<String>,
}

impl<'a> LineSettings<'a> {
    fn read(
        base: &'a BaseCase,
        settings: &[Setting],
        open: TensorReader<'a>,
    ) -> Result<Self, Message> {
        let mut line = Self {
            base,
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
        settings.iter().try_for_each(|it| line.take(it))?;
        if let Some(reference) = base.implied_reference()
            && line
                .fields
                .with_prefix(field::EXPECT_PREFIX)
                .next()
                .is_none()
        {
            line.take_named(EXPECT, reference)?;
        }
        if line.is_whole && (line.shape.is_some() || line.dtype.is_some()) {
            return Err(SettingError::AfterLink.into());
        }
        Ok(line)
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
        let is_data = matches!(parse::data(word), Ok(Data::Pattern(_) | Data::Range { .. }));
        let (name, value) = match &*spelling(word) {
            RANDOM | "随机" => (field::AXES, RANDOM),
            "keepdim" | "keepdims" => (field::KEEPDIM, "true"),
            _ if self.base.has_variant(&plain) => (field::VARIANT, &*plain),
            _ if catalog().device(&plain).is_some() => (field::DEVICE, &*plain),
            _ if is_data => (DATA, &*plain),
            _ if plain == self.base.case.name() => return Ok(()),
            _ => return Err(SettingError::UnknownWord { text: word.into() }.into()),
        };
        self.take_named(name, value)
    }

    fn take_named(&mut self, name: &str, value: &str) -> Result<(), Message> {
        if means_axes(name) && self.base.axes_parameter().is_some() {
            self.axes = Some(value.to_owned());
            return Ok(());
        }
        let tensors = self.tensor_names();
        let plain = parse::plain(name);
        let is_of_tensor = |prefix| {
            let tensor = name.strip_prefix(prefix);
            tensor.is_some_and(|tensor| tensors.iter().any(|it| it == tensor))
        };
        let names_tensor =
            |target: &&str| tensors.iter().any(|it| it == field::split_target(target).0);
        let prefixes = [
            field::INPUT_PREFIX,
            field::SHAPE_PREFIX,
            field::DTYPE_PREFIX,
        ];
        if let Some(field) = self.parameter_field(name) {
            self.fields.set(&field, value);
        } else if tensors.iter().any(|tensor| tensor == name) {
            self.take_tensor(name, TensorText::read(value)?)?;
        } else if let Some(target) = name.strip_prefix(field::EXPECT_PREFIX).filter(names_tensor) {
            self.take_expected(target, value);
        } else if prefixes.into_iter().any(is_of_tensor) {
            self.fields.set(name, value);
        } else if COMMON_FIELDS.contains(&&*plain) {
            self.fields.set(&plain, value);
        } else if plain == DATA {
            self.take_data(value)?;
        } else if let Some(output) = self.first_output().filter(|_| plain == EXPECT) {
            self.take_expected(&output, value);
        } else {
            self.reject(name)?;
        }
        self.show(name, value);
        Ok(())
    }

    /// Source that does not compile has no names yet, and each row will say what is wrong with it.
    fn reject(&self, name: &str) -> Result<(), Message> {
        let description = &self.base.description;
        let mut found = description.diagnostics.iter();
        if description.tensors.is_empty() && found.any(|it| it.severity == Severity::Error) {
            return Ok(());
        }
        if means_axes(name) {
            return Err(SettingError::NoAxes.into());
        }
        let arguments = description.arguments.iter().map(|it| it.name.clone());
        let general = [DATA, EXPECT, field::DEVICE, field::CORES, field::SEED].map(str::to_owned);
        let choices = arguments
            .chain(self.tensor_names())
            .chain(general)
            .collect();
        Err(SettingError::UnknownName {
            name: name.into(),
            choices,
        }
        .into())
    }

    fn parameter_field(&self, name: &str) -> Option<String> {
        let name = name.strip_prefix(field::KNOB_PREFIX).unwrap_or(name);
        let loosely = |name: &str| spelling(name).replace("keepdims", field::KEEPDIM);
        let known = || self.base.description.arguments.iter().map(|it| &it.name);
        let alike = || known().find(|known| loosely(known) == loosely(name));
        let found = known().find(|known| *known == name).or_else(alike)?;
        Some(self.base.field_of(found))
    }

    fn tensor_names(&self) -> Vec<String> {
        let tensors = self.base.description.tensors.iter();
        tensors.map(|it| it.name.clone()).collect()
    }

    fn first_output(&self) -> Option<String> {
        let mut tensors = self.base.description.tensors.iter();
        Some(tensors.find(|it| it.role != Role::Input)?.name.clone())
    }

    fn take_data(&mut self, data: &str) -> Result<(), Message> {
        parse::data(data)?;
        let is_of_integers = self.dtype.is_some_and(is_integer);
        for (name, _) in self.base.generated_inputs() {
            if !(is_of_integers && is_divisor(self.base.case, name)) {
                self.fields.set(&field::input(name), data);
            }
        }
        Ok(())
    }

    /// `target` is a tensor or a part of one.
    fn take_expected(&mut self, target: &str, value: &str) {
        let (tensor, index) = field::split_target(target);
        let target = field::target(tensor, index);
        if is_path(value) {
            self.paths.push((field::expect(&target), value.to_owned()));
        }
        let text = if is_path(value) { field::FILE } else { value };
        self.fields.expect(&target, text);
    }

    fn take_tensor(&mut self, name: &str, mut tensor: TensorText) -> Result<(), Message> {
        if let Some(data) = &tensor.data {
            self.fields.set(&field::input(name), data);
        }
        if let Some(path) = &tensor.path {
            let TensorSpec { dtype, shape } = (self.open)(path)?.spec;
            if !is_raw_path(path) {
                (tensor.dtype, tensor.shape) = (Some(dtype), Some(shape));
            }
            self.fields.set(&field::input(name), field::FILE);
            self.paths.push((name.to_owned(), path.clone()));
        }
        let row = self.base.description.tensor(name);
        match (row.map(|it| it.shape_origin), tensor.dtype, tensor.shape) {
            (_, None, None) => {}
            (Some(ShapeOrigin::Parameters), dtype, shape) => {
                let dtype = dtype.or(self.dtype).or(self.base.dtype());
                let shape = shape.or(self.shape.clone()).or(self.base.shape());
                let spec = dtype
                    .zip(shape)
                    .map(|(dtype, shape)| TensorSpec { dtype, shape });
                self.inputs.extend(spec.map(|spec| (name.to_owned(), spec)));
            }
            (_, dtype, shape) => self.take_own_spec(name, dtype, shape),
        }
        Ok(())
    }

    fn take_own_spec(&mut self, name: &str, dtype: Option<DType>, shape: Option<Shape>) {
        let is_primary = self.base.primary().is_some_and(|(it, _)| it.name == name);
        if let Some(dtype) = dtype {
            self.fields.set(&field::dtype_of(name), dtype);
            self.dtype = is_primary.then_some(dtype).or(self.dtype);
        }
        if let Some(shape) = shape.filter(|shape| shape.rank() > 0) {
            let text = Value::Shape(shape.clone());
            self.fields.set(&field::shape_of(name), text);
            self.shape = is_primary.then_some(shape).or(self.shape.take());
        }
    }

    fn take_define(&mut self, define: &str) -> Result<(), Message> {
        let drafts = [&self.fields, &self.base.fields];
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
        let named = catalog().operator(&plain).map_or(field::SOURCE, |_| &plain);
        let other = || SettingError::OtherSubject { text: name.into() }.into();
        (named == self.base.case.name())
            .then_some(())
            .ok_or_else(other)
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
            if self.base.fields.get(name) != Some(value) {
                self.show(name, value);
            }
        }
        if let Some(variant) = self.base.fields.get(field::VARIANT) {
            self.fields.set(field::VARIANT, variant);
        }
        self.is_whole = true;
        Ok(())
    }

    fn into_row(self, place: u32) -> Result<TestCase, Message> {
        let mut draft = self.reshaped()?;
        let device = self.fields.get(field::DEVICE).map(parse::plain);
        // A core count that suited one device seldom suits another.
        if device.is_some_and(|device| device != self.base.description.device) {
            draft.remove(field::CORES);
        }
        draft.merge(&self.fields);
        for (name, spec) in &self.inputs {
            draft.merge(&fields_for(&draft, name, spec)?);
        }
        let axes = self.place_axes(&mut draft, place)?;
        let shape = self.shape.map(|shape| shape.to_string());
        let head = [self.dtype.map(|dtype| dtype.to_string()), shape, axes];
        let words: Vec<_> = head.into_iter().flatten().chain(self.words).collect();
        // A line may say nothing new, and its row still needs a text to be known by.
        let seed = || assigned(field::SEED, &self.base.case.seed.to_string());
        let text = Some(words.join(" ")).filter(|text| !text.is_empty());
        Ok(TestCase {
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
            Some(shape) => self.base.resize(shape, &self.fields)?,
            None => self.base.fields.clone(),
        };
        let is_resized = self.shape.is_some() && self.shape != self.base.shape();
        match self.dtype.filter(|&it| Some(it) != self.base.dtype()) {
            Some(dtype) => self.base.retype(dtype, &mut draft),
            None if is_resized => self.base.pin_usage(&mut draft),
            None => {}
        }
        Ok(draft)
    }

    /// Gives them as they are shown.
    fn place_axes(&self, draft: &mut Draft, place: u32) -> Result<Option<String>, Message> {
        let (Some(text), Some(parameter)) = (&self.axes, self.base.axes_parameter()) else {
            return Ok(None);
        };
        let of_input = self.inputs.last().map(|(_, spec)| spec.shape.clone());
        let shape = of_input.or(self.shape.clone()).or(self.base.shape());
        let rank = shape.map_or(1, |shape| shape.rank().max(1));
        let seed = draft.get(field::SEED).filter(|it| !it.trim().is_empty());
        let seed = parse::number(seed.unwrap_or("0"), 0, u32::MAX)?;
        let is_input = parameter.field.starts_with(field::INPUT_PREFIX);
        // An input may be written as `i32[2]:0,-1`.
        let (spec, text) = text.rsplit_once(':').unwrap_or(("", text));
        let axes = match &*parse::plain(text) {
            RANDOM | "随机" => vec![SplitMix64::new(seed, place).axis(rank)],
            _ => parse::axes(text, rank)?,
        };
        let shown = assigned(field::AXES, &Value::Axes(axes.clone()).to_string());
        // Only the field `axes` has a word for all of them.
        let axes = match axes.is_empty() && parameter.field != field::AXES {
            true => (0..rank as i64).collect(),
            false => axes,
        };
        draft.set(&parameter.field, Value::Axes(axes));
        if is_input {
            draft.remove(&field::shape_of(&parameter.name));
            if let Some(dtype) = TensorText::read(spec)?.dtype {
                draft.set(&field::dtype_of(&parameter.name), dtype);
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
