//! Requests that are built in memory, as a Python package builds them.

mod common;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ascope_case::description::{Role, ShapeOrigin};
use ascope_case::{DType, Lang, Message, SourceFile, Status, link};
use ascope_engine::request::{
    Culprit, NoFiles, Part, PathKind, Refusal, RunRequest, Target, TensorInput, World,
};
use ascope_engine::{Run, npy};

use common::scale::{SCALE, floats};

fn values(name: &str, values: &[f32]) -> (String, TensorInput) {
    (name.to_owned(), TensorInput::Values(floats(values)))
}

fn text(name: &str, text: &str) -> (String, TensorInput) {
    (name.to_owned(), TensorInput::Text(text.to_owned()))
}

fn named(name: &str) -> RunRequest {
    RunRequest::new(Target::Names(vec![name.to_owned()]))
}

fn add() -> RunRequest {
    RunRequest {
        inputs: vec![values("x", &[1.0, 2.0]), values("y", &[10.0, 20.0])],
        ..named("add")
    }
}

fn scale() -> RunRequest {
    let (name, text) = ("scale.cpp".to_owned(), SCALE.to_owned());
    RunRequest {
        inputs: vec![values("x", &[1.0, 2.0, 3.0, 4.0])],
        arguments: vec![("factor".to_owned(), "3".to_owned())],
        ..RunRequest::new(Target::Files(vec![SourceFile { name, text }]))
    }
}

fn run(request: RunRequest) -> Result<Run, Refusal> {
    request.load(&NoFiles)?.run(&NoFiles, |_| {})
}

fn status(mut request: RunRequest, expected: (String, TensorInput)) -> Status {
    request.expected.push(expected);
    run(request).unwrap().report.status()
}

/// The culprit and the key of its only problem.
fn refusal(request: RunRequest) -> (Option<Culprit>, &'static str) {
    let Refusal(problems) = run(request).err().unwrap();
    assert_eq!(problems.len(), 1, "{problems:?}");
    (problems[0].culprit.clone(), problems[0].message.key())
}

#[test]
fn an_operator_takes_its_shape_and_type_from_tensors_in_memory() {
    let mut request = add();
    request.settings.set("device", "200i");
    let run = run(request).unwrap();
    assert_eq!(run.report.status(), Status::Pass);
    assert_eq!(run.report.description.device, "200i");
    assert_eq!(run.saved("z").unwrap(), &floats(&[11.0, 22.0]));
}

#[test]
fn source_runs_from_text_and_tensors_in_memory() {
    let run = run(scale()).unwrap();
    assert_eq!(run.report.status(), Status::Unchecked);
    assert_eq!(run.saved("y").unwrap(), &floats(&[3.0, 6.0, 9.0, 12.0]));
}

#[test]
fn a_link_s_default_blocks_follow_its_reader_s_cores_and_others_get_a_note() {
    let on_two_cores = |blocks: &str| {
        let kernel = link::fragment_as_typed(
            &[("file.scale.cpp".to_owned(), SCALE.to_owned())]
                .into_iter()
                .collect(),
        );
        let mut request = named(&format!(
            "#{kernel}&device=a2&set.factor=3&set.blocks={blocks}"
        ));
        request.settings.set("cores", "2");
        let report = run(request).unwrap().report;
        let mut keys = report.diagnostics.iter().map(|it| it.message.key());
        let is_noted = keys.any(|key| key == "verdict.more-blocks");
        (report.timing.unwrap().cores.len(), is_noted)
    };
    assert_eq!(
        ["8", "1", "3"].map(on_two_cores),
        [(2, false), (1, false), (3, true)]
    );
}

#[test]
fn an_expectation_is_values_or_an_expression() {
    assert_eq!(status(add(), values("z", &[11.0, 22.0])), Status::Pass);
    assert_eq!(status(add(), values("z", &[11.0, 0.0])), Status::Wrong);
    assert_eq!(status(add(), text("z", "y + x")), Status::Pass);
    assert_eq!(status(add(), text("z", "y - x")), Status::Wrong);
    assert_eq!(
        status(scale(), values("y", &[3.0, 6.0, 9.0, 12.0])),
        Status::Pass
    );
    assert_eq!(status(scale(), values("y", &[0.0; 4])), Status::Wrong);
    assert_eq!(status(scale(), text("y", "x * factor")), Status::Pass);
}

#[test]
fn both_subjects_are_described_in_the_same_rows() {
    let rows = |request| {
        let tensors = run(request).unwrap().report.description.tensors.into_iter();
        let row = |it: ascope_case::description::TensorInfo| {
            format!("{} {:?} {}", it.name, it.role, it.spec.unwrap())
        };
        tensors.map(row).collect::<Vec<_>>()
    };
    assert_eq!(
        rows(add()),
        ["x Input f32[2]", "y Input f32[2]", "z Output f32[2]"]
    );
    assert_eq!(rows(scale()), ["x Input f32[4]", "y Output f32[4]"]);

    let mut unbiased = named("batch-matmul");
    unbiased.arguments = vec![("bias".to_owned(), "none".to_owned())];
    let description = run(unbiased).unwrap().report.description;
    let bias = description.tensor("bias").unwrap();
    assert_eq!(
        (bias.role, bias.shape_origin, &bias.spec),
        (Role::Input, ShapeOrigin::Parameters, &None)
    );
}

#[test]
fn a_link_gives_its_case_back_and_settings_override_it() {
    let mut request = scale();
    request.inputs = vec![text("x", "f32[4]:1,2,3,4")];
    request.outputs = vec![("y".to_owned(), "f32[4]".to_owned())];
    let case = request.load(&NoFiles).unwrap().shareable(&NoFiles).unwrap();
    let mut request = named(&format!("http://localhost/#{}", link::fragment(&case)));
    request
        .arguments
        .push(("factor".to_owned(), "2".to_owned()));
    assert_eq!(
        run(request).unwrap().tensors["y"],
        floats(&[2.0, 4.0, 6.0, 8.0])
    );

    let refused = add()
        .load(&NoFiles)
        .unwrap()
        .shareable(&NoFiles)
        .unwrap_err();
    assert_eq!(refused.0[0].message.key(), "link.holds-no-file");
}

#[test]
fn a_refusal_names_the_part_to_mend() {
    let changed = |mut request: RunRequest, change: fn(&mut RunRequest)| {
        change(&mut request);
        refusal(request)
    };
    let part = |part| Some(Culprit::Part(part));
    let factor = Culprit::Item(Part::Arguments, "factor".to_owned());
    let seed = Culprit::Field("seed".to_owned());
    let found = [
        changed(scale(), |it| it.arguments.clear()),
        changed(scale(), |it| it.inputs.push(values("w", &[0.0]))),
        changed(scale(), |it| it.saved.push("w".to_owned())),
        changed(scale(), |it| it.settings.set("seed", "?")),
        changed(add(), |it| it.expected.push(text("x", "y"))),
        changed(add(), |it| it.settings.set("dtype", "f16")),
        changed(add(), |it| it.inputs[1] = values("y", &[0.0])),
    ];
    let expected = [
        (Some(factor), "form.no-value"),
        (part(Part::Inputs), "input.choice"),
        (part(Part::Saved), "input.choice"),
        (Some(seed), "input.number"),
        (part(Part::Expected), "input.choice"),
        (None, "input.disagrees"),
        (None, "input.clashes"),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_request_with_nothing_to_run_is_refused() {
    for target in [Target::Files(Vec::new()), Target::Names(Vec::new())] {
        assert_eq!(refusal(RunRequest::new(target)), (None, "source.no-files"));
    }
    assert_eq!(refusal(named("kernel.cpp")), (None, "file.unreadable"));
}

#[test]
fn a_tensor_that_is_cut_short_or_of_a_type_that_is_not_simulated_is_refused() {
    let unsimulated = DType::KNOWN
        .iter()
        .find(|it| !DType::SIMULATED.contains(it));
    let (mut short, mut foreign) = (floats(&[0.0; 2]), floats(&[0.0; 2]));
    short.bytes.pop();
    foreign.spec.dtype = *unsimulated.unwrap();
    for (tensor, key) in [(short, "npy.truncated"), (foreign, "input.choice")] {
        for mut request in [add(), scale()] {
            request.inputs[0].1 = TensorInput::Values(tensor.clone());
            assert_eq!(refusal(request).1, key);
        }
    }
}

#[derive(Default)]
struct MemoryFiles {
    files: BTreeMap<PathBuf, Vec<u8>>,
    notes: RefCell<Vec<Message>>,
}

impl World for MemoryFiles {
    fn kind(&self, path: &Path) -> io::Result<PathKind> {
        match self.files.get(path) {
            Some(it) => Ok(PathKind::File {
                bytes: it.len() as u64,
            }),
            None if self.files_in(path, usize::MAX).next().is_some() => Ok(PathKind::Folder),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.kind(path).map(|_| path.to_owned())
    }

    fn files_in(&self, folder: &Path, depth: usize) -> Box<dyn Iterator<Item = PathBuf> + '_> {
        let folder = folder.to_owned();
        let is_below = move |path: &&PathBuf| {
            (path.strip_prefix(&folder)).is_ok_and(|rest| rest.iter().count() <= depth)
        };
        Box::new(self.files.keys().filter(is_below).cloned())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(
            &self.files.get(path).ok_or(io::ErrorKind::NotFound)?[..],
        ))
    }

    fn note(&self, message: Message) {
        self.notes.borrow_mut().push(message);
    }
}

#[test]
fn paths_are_read_through_the_callers_world() {
    let mut x = Vec::new();
    npy::write(&floats(&[1.0, 2.0, 3.0, 4.0]), &mut x).unwrap();
    let files = [
        ("/scale/scale.cpp", SCALE.into()),
        ("/scale/build/scale.cpp", b"stale".into()),
        ("/x.npy", x),
        ("/y.bin", floats(&[3.0, 6.0, 9.0, 12.0]).bytes),
    ];
    let world = MemoryFiles {
        files: files.map(|(path, bytes)| (path.into(), bytes)).into(),
        ..MemoryFiles::default()
    };
    let request = RunRequest {
        target: Target::Names(vec!["/scale".to_owned()]),
        inputs: vec![text("x", "/x.npy")],
        expected: vec![text("y", "/y.bin")],
        ..scale()
    };
    let report = request
        .load(&world)
        .unwrap()
        .run(&world, |_| {})
        .unwrap()
        .report;
    assert_eq!(report.status(), Status::Pass);
    assert_eq!(report.description.files_skipped, ["build/scale.cpp"]);
    let notes = world.notes.take();
    assert!(
        notes.len() == 1 && notes[0].text(Lang::En).contains("build/"),
        "{notes:?}"
    );
}
