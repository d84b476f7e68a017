//! Makes a row of each file that a program reads or writes.

use std::cmp::Ordering;

use ascope_ascendc::host::FileAccess;
use ascope_case::source::text::tensor_name;
use ascope_case::source::{Fill, Role, ShapeOrigin, TensorInfo};
use ascope_case::{DType, Data, Message, Severity, Shape, TensorSpec, field, grouped};

use super::names::{is_golden, partner};
use crate::expect::may_be_raw;
use crate::source::form::{Form, row};

/// A program's files, in the order in which it first touches them.
#[derive(Clone)]
pub struct Listing(Vec<File>);

#[derive(Clone)]
pub struct File {
    pub name: String,
    pub role: Role,
    access: FileAccess,
}

impl Listing {
    pub fn new(accesses: Vec<FileAccess>) -> Self {
        let mut listing = Self(Vec::new());
        for access in &accesses {
            listing.note(access);
        }
        listing
    }

    /// Gives the file if it is new. One that is read and then written is changed in place.
    pub fn note(&mut self, access: &FileAccess) -> Option<File> {
        if self.file(&access.path).is_some() {
            return None;
        }
        let mut name = tensor_name(&access.path);
        // `input/x.bin` is `x`, and `output/x.bin` after it is `output_x`.
        let mut folders = access.path.rsplit('/').skip(1);
        while self.0.iter().any(|known| known.name == name) {
            name = tensor_name(&format!(
                "{}_{name}",
                folders.next().unwrap_or_default().replace('.', "")
            ));
        }
        let role = match (access.is_write, is_golden(&name)) {
            (true, _) => Role::Output,
            (false, true) => Role::Golden,
            (false, false) => Role::Input,
        };
        let access = access.clone();
        self.0.push(File { name, role, access });
        self.0.last().cloned()
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        let plain = |path| str::trim_start_matches(path, "./");
        self.0
            .iter()
            .find(|file| plain(&file.access.path) == plain(path))
    }

    fn names(&self, role: Role) -> Vec<String> {
        let files = self.0.iter().filter(|file| file.role == role);
        files.map(|file| file.name.clone()).collect()
    }

    /// A reference can name any input, so those come first.
    pub fn add_rows(&self, form: &mut Form) {
        for role in [Role::Input, Role::Output, Role::Golden] {
            for file in self.0.iter().filter(|file| file.role == role) {
                self.add_row(form, file);
            }
            if role == Role::Input {
                form.expect_inputs();
            }
        }
    }

    pub fn add_row(&self, form: &mut Form, file: &File) {
        let row = TensorInfo {
            path: Some(file.access.path.clone()),
            optional: file.role != Role::Output,
            ..row(&file.name, file.role)
        };
        match file.role {
            Role::Output => self.add_output(form, file, row),
            Role::Golden => self.add_golden(form, file, row),
            _ => self.add_input(form, file, row),
        }
    }

    /// The output whose reference a golden file holds.
    pub fn output_of(&self, golden: &str) -> Option<String> {
        partner(golden, &self.names(Role::Golden), &self.names(Role::Output)).cloned()
    }

    fn add_input(&self, form: &mut Form, file: &File, row: TensorInfo) {
        let of_others = self.0.iter().find_map(|other| other.access.dtype);
        let dtype = guess_dtype(form, file, None, of_others);
        form.require_tiling_values(&file.name);
        let (flat, origin) = whole(file.access.bytes, dtype);
        let common = form
            .source
            .shape
            .clone()
            .filter(|it| it.elements() == flat.elements());
        form.add_input(row, dtype, (common.unwrap_or(flat), origin));
        check_length(form, &file.name, file.access.bytes);
    }

    fn add_output(&self, form: &mut Form, file: &File, row: TensorInfo) {
        let name = &file.name;
        let goldens = self.names(Role::Golden);
        let golden = partner(name, &self.names(Role::Output), &goldens);
        let key = golden
            .filter(|_| !form.case.expected.contains_key(name))
            .unwrap_or(name);
        let stored = form.files.get(&field::expect(key)).or(form.file(key));
        let stored = stored.filter(|it| !may_be_raw(it)).map(|it| it.spec.dtype);
        let dtype = guess_dtype(form, file, form.given_dtype(key, &[]).or(stored), None);
        let shape = form.expect(name, key, dtype, form.given_shape(name));
        form.add_output(
            row,
            dtype,
            shape.unwrap_or_else(|| whole(file.access.bytes, dtype)),
        );
    }

    fn add_golden(&self, form: &mut Form, file: &File, mut row: TensorInfo) {
        let name = &file.name;
        if matches!(form.fill(name), Some(Fill::Data(data)) if *data != Data::File) {
            let message = Message::new("form.generated-golden").with("name", name);
            form.fail(field::input(name), message);
        }
        let output = self
            .output_of(name)
            .and_then(|output| form.info.tensor(&output)?.spec.clone());
        let dtype = guess_dtype(form, file, output.as_ref().map(|spec| spec.dtype), None);
        // With no output to go with, it needs a reference of its own.
        let own = output
            .is_none()
            .then(|| form.expect(name, name, dtype, None))
            .flatten();
        let shape = own
            .map(|(shape, _)| shape)
            .or(output.map(|spec| spec.shape));
        let shape = shape.unwrap_or_else(|| whole(file.access.bytes, dtype).0);
        (row.spec, row.shape_origin) = (Some(TensorSpec { dtype, shape }), ShapeOrigin::Reference);
        form.info.tensors.push(row);
    }
}

pub fn whole(bytes: u64, dtype: DType) -> (Shape, ShapeOrigin) {
    let elements = bytes / u64::from(dtype.size());
    (Shape(vec![elements.max(1)]), ShapeOrigin::Program)
}

/// The case's word, else the program's, else whatever suits the file's length.
fn guess_dtype(
    form: &Form,
    file: &File,
    related: Option<DType>,
    of_others: Option<DType>,
) -> DType {
    let bytes = file.access.bytes;
    let elements = form.given_shape(&file.name).map(|shape| shape.elements());
    let suits = |dtype: &DType| match elements {
        Some(elements) => elements.saturating_mul(dtype.size().into()) == bytes,
        None => bytes.is_multiple_of(dtype.size().into()),
    };
    let first_input = form.values.specs().next().map(|(_, spec)| spec.dtype);
    let mut likely = first_input.or(of_others).into_iter().chain([
        DType::F16,
        DType::F32,
        DType::U8,
        DType::I64,
    ]);
    let said = [
        form.given_dtype(&file.name, &[]),
        file.access.dtype,
        related,
        form.source.dtype,
    ];
    let said = said.into_iter().flatten().next();
    said.or_else(|| likely.find(suits)).unwrap_or(DType::F16)
}

/// A tensor may be shorter than its file, which is often padded to whole blocks.
pub fn check_length(form: &mut Form, name: &str, length: u64) {
    let row = form.info.tensor(name);
    let Some((role, spec)) = row.and_then(|row| Some((row.role, row.spec.clone()?))) else {
        return;
    };
    let message = |key| {
        Message::new(key)
            .with("name", name)
            .with("spec", &spec)
            .with("size", grouped(spec.bytes()))
            .with("length", grouped(length))
    };
    match (spec.bytes().cmp(&length), role) {
        (Ordering::Greater, _) => form.fail(field::shape_of(name), message("form.file-too-long")),
        (Ordering::Less, Role::Output) => {
            form.remark(Severity::Note, message("form.output-padded"))
        }
        (Ordering::Less, Role::Input) => {
            form.remark(Severity::Warning, message("form.input-short"))
        }
        _ => {}
    }
}
