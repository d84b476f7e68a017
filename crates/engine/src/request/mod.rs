//! Turns what a caller asks for into a case and its files.
//!
//! A [`RunRequest`] names a subject, and gives settings and tensors as text or as values. Paths in
//! it are read through a [`World`]. The result is a [`LoadedCase`], or a [`Refusal`].

mod loaded;
mod mounted;
mod operator_tensors;
mod refusal;
mod source_files;
mod source_tensors;
mod tensor_files;
mod tensor_input;
mod world;

use std::path::Path;

use ascope_base::messages;
use ascope_case::source::folder::{self, FolderError};
use ascope_case::source::text;
use ascope_case::{Catalog, Draft, Message, SourceFile, field, link, parse, saved};

pub use self::loaded::LoadedCase;
use self::loaded::Names;
use self::mounted::Mounted;
pub use self::refusal::{Culprit, Part, Problem, Refusal};
use self::source_files::Gathered;
pub use self::tensor_files::read_tensor;
pub use self::tensor_input::TensorInput;
pub use self::world::{FileError, NoFiles, PathKind, World};
use crate::archive::is_archive_path;
use crate::operators::catalog;

/// What is to be run.
#[derive(Clone, Debug)]
pub enum Target {
    /// An operator's name, a link, the path of a .zip, or the paths of files and folders.
    Names(Vec<String>),
    /// Source that is in memory.
    Files(Vec<SourceFile>),
}

/// Text is read as the page reads it. Whatever is given here overrides the fields of a link or
/// of a folder's `case.link`.
#[derive(Clone, Debug)]
pub struct RunRequest {
    pub target: Target,
    /// The operator, project or kernel to run, where the source has several.
    pub entry: Option<String>,
    /// Macros, each as `NAME` or `NAME=VALUE`. They add to those of a link.
    pub defines: Vec<String>,
    /// Fields such as [`field::SHAPE`], [`field::DEVICE`] and [`field::SEED`].
    pub settings: Draft,
    /// A kernel's knobs, an operator's attributes, or a kernel's scalar arguments.
    pub arguments: Vec<(String, String)>,
    pub inputs: Vec<(String, TensorInput)>,
    /// A source's outputs, each as `f16[8,2048]`, a dtype alone, or `none`.
    pub outputs: Vec<(String, String)>,
    /// By tensor, or by a part of one, as `z[0]`.
    pub expected: Vec<(String, TensorInput)>,
    /// The tensors that the caller will ask for after the run. A bad name is refused before it.
    pub saved: Vec<String>,
}

messages! {
    enum RequestError {
        NoValues { option: Part } = "input.no-values";
    }
}

/// For an option that a timing-only run has no use for.
fn needs_values(option: Part) -> Refusal {
    RequestError::NoValues { option }.into()
}

impl RunRequest {
    pub fn new(target: Target) -> Self {
        Self {
            target,
            entry: None,
            defines: Vec::new(),
            settings: Draft::default(),
            arguments: Vec::new(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            expected: Vec::new(),
            saved: Vec::new(),
        }
    }

    /// Reads the files that it names, and resolves its case. Nothing is compiled or run.
    pub fn load(mut self, world: &dyn World) -> Result<LoadedCase, Refusal> {
        if let Target::Names(names) = &mut self.target
            && let [path] = &mut names[..]
            && is_archive_path(path)
            && !link::is_link(path)
            && !world.is_folder(Path::new(path))
        {
            let mounted = Mounted::new(path, world)?;
            *path = mounted.folder();
            let loaded = self.load_unpacked(&mounted);
            return mounted.into_failure().map_or(loaded, |it| Err(it.into()));
        }
        self.load_unpacked(world)
    }

    fn load_unpacked(self, world: &dyn World) -> Result<LoadedCase, Refusal> {
        let (catalog, names, chosen) = (catalog(), self.names(), self.chosen_fields());
        let Gathered {
            mut draft,
            tensors,
            skipped,
        } = self.open_target(&catalog, world)?;
        let mut options = self.options(&draft)?;
        let (case, mut files) = match draft.has_source() {
            true => {
                self.set_arguments(&mut options, field::argument);
                draft.release_followers(&options);
                draft.merge(&options);
                source_tensors::resolve(self, &mut draft, &catalog, world)?
            }
            false => {
                self.set_arguments(&mut options, field::param);
                draft.merge(&options);
                operator_tensors::resolve(self, &mut draft, &options, &catalog, world)?
            }
        };
        for (key, path) in tensors {
            if saved::reads(&draft, &key) && !files.contains_key(&key) {
                files.insert(key, read_tensor(&path.to_string_lossy(), world)?);
            }
        }
        let companions = draft.companions();
        Ok(LoadedCase {
            case,
            files,
            companions,
            chosen,
            skipped,
            names,
        })
    }

    /// The draft that the options then change, with what else its folder holds.
    fn open_target(&self, catalog: &Catalog, world: &dyn World) -> Result<Gathered, Refusal> {
        let mut entry = self.entry.as_deref();
        let mut opened = Gathered::default();
        match &self.target {
            // With no file at all, the draft would stand for the default operator.
            Target::Files(files) if files.is_empty() => return Err(FolderError::NoFiles.into()),
            Target::Files(files) => opened.draft.add_source_files(files.iter().cloned()),
            Target::Names(names) => match &names[..] {
                [] => return Err(FolderError::NoFiles.into()),
                [only] if link::is_link(only) => {
                    let link = link::open(only)?;
                    link.notice.into_iter().for_each(|it| world.note(it));
                    let draft = &mut opened.draft;
                    *draft = link.draft;
                    draft.release_defaults(catalog);
                    if self.settings.get(field::DTYPE).is_some() {
                        draft.release_atol_of_type(catalog);
                    }
                }
                [only] if !is_path(only, catalog, world) => opened.draft.set(field::OPERATOR, only),
                paths => opened = source_files::gather(paths, &mut entry, world)?,
            },
        }
        if let Some(entry) = entry {
            opened.draft.set(field::ENTRY, entry);
        }
        self.release_excess_cores(&mut opened.draft, catalog);
        Ok(opened)
    }

    /// A stored case may allow more cores than the device has that the request moves it to.
    fn release_excess_cores(&self, stored: &mut Draft, catalog: &Catalog) {
        let device = self.settings.get(field::DEVICE).map(parse::plain);
        let most = device.and_then(|name| Some(catalog.device(&name)?.vector_cores));
        if let Some((cores, most)) = stored.get(field::CORES).zip(most)
            && parse::number(cores, most + 1, u32::MAX).is_ok()
        {
            stored.remove(field::CORES);
        }
    }

    /// The settings, and the macros after those of `start`.
    fn options(&self, start: &Draft) -> Result<Draft, Message> {
        let mut options = self.settings.clone();
        if !self.defines.is_empty() {
            let before = options.get(field::DEFINES).or(start.get(field::DEFINES));
            let mut defines = text::defines(before.unwrap_or_default())?;
            for define in &self.defines {
                defines.push(text::define(define)?);
            }
            options.set(field::DEFINES, text::write_defines(&defines));
        }
        Ok(options)
    }

    fn set_arguments(&self, options: &mut Draft, field_of: fn(&str) -> String) {
        for (name, text) in &self.arguments {
            options.set(&field_of(name), text);
        }
    }

    fn names(&self) -> Names {
        fn of<T>(assignments: &[(String, T)]) -> Vec<String> {
            assignments.iter().map(|(name, _)| name.clone()).collect()
        }
        Names {
            inputs: of(&self.inputs),
            outputs: of(&self.outputs),
            expected: (self.expected.iter())
                .map(|(target, _)| field::split_target(target).0.to_owned())
                .collect(),
            arguments: of(&self.arguments),
            saved: self.saved.clone(),
        }
    }

    /// One core suits any device, so it does not tie the judge to one.
    fn chosen_fields(&self) -> Vec<String> {
        let mut settings = self.settings.clone();
        if settings.get(field::CORES) == Some("1") {
            settings.remove(field::CORES);
        }
        let arguments = self.arguments.iter().map(|(name, _)| field::argument(name));
        settings
            .names()
            .map(str::to_owned)
            .chain(arguments)
            .collect()
    }
}

/// An operator wins over a folder of its name, which can be written as `./add`.
fn is_path(text: &str, catalog: &Catalog, world: &dyn World) -> bool {
    let looks_like_one = text.contains(['/', '\\']) || folder::is_code(text);
    catalog.operator(&parse::plain(text)).is_none()
        && (looks_like_one || world.kind(Path::new(text)).is_ok())
}
