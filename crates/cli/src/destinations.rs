//! The files that a run writes. Before it starts, each is known to be writable, and to be neither
//! one that the run reads nor another of them.
//!
//! Files are told apart by the file system's identity, so the spelling of a path does not matter.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use ascope_base::messages;
use ascope_case::description::Role;
use ascope_engine::request::LoadedCase;
use ascope_engine::{Run, npy};
use same_file::Handle;

use crate::arguments::CaseArguments;
use crate::{Failure, files, lang};

messages! {
    enum WriteError {
        Unwritable { file: String, cause: String } = "file.unwritable";
        IsRead { option: String, file: String } = "file.is-read";
        IsWritten { option: String, other: String } = "file.is-written";
    }
}

pub struct Destinations<'a>(Vec<Destination<'a>>);

struct Destination<'a> {
    content: Content<'a>,
    path: &'a Path,
}

enum Content<'a> {
    Tensor(&'a str),
    Trace,
    Pipes,
}

/// A destination that is held open. If that made the file, it is removed again.
struct Claim<'a> {
    destination: &'a Destination<'a>,
    handle: Handle,
    made: Option<MadeFile>,
}

struct MadeFile(PathBuf);

impl Drop for MadeFile {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.0);
    }
}

impl<'a> Destinations<'a> {
    /// The case has been loaded, so all that it reads has been opened.
    pub fn checked(arguments: &'a CaseArguments, loaded: &LoadedCase) -> Result<Self, Failure> {
        let tensors = arguments.save.iter();
        let tensors = tensors.map(|(name, path)| (Content::Tensor(name), Path::new(path)));
        let all = tensors
            .chain(arguments.trace.as_deref().map(|it| (Content::Trace, it)))
            .chain(arguments.pipes.as_deref().map(|it| (Content::Pipes, it)));
        let all: Vec<_> = all
            .map(|(content, path)| Destination { content, path })
            .collect();

        let mut claims: Vec<Claim> = Vec::new();
        for destination in &all {
            let Some(claim) = destination.claim()? else {
                continue;
            };
            if let Some(other) = claims.iter().find(|it| it.handle == claim.handle) {
                let (option, other) = (destination.option(), other.destination.option());
                return Err(WriteError::IsWritten { option, other }.into());
            }
            claims.push(claim);
        }
        claims.retain(|claim| claim.made.is_none());
        refuse_any(&claims, files::opened)?;
        refuse_any(&claims, || read_by_main(&arguments.subjects, loaded))?;
        drop(claims);
        Ok(Self(all))
    }

    pub fn write(&self, run: &Run) -> Result<(), Failure> {
        for destination in &self.0 {
            match destination.content {
                Content::Tensor(name) => {
                    let tensor = run.saved(name)?;
                    let is_raw = npy::is_raw_path(&destination.path.to_string_lossy());
                    destination.fill(|file| match is_raw {
                        true => file.write_all(&tensor.bytes),
                        false => npy::write(tensor, file),
                    })
                }
                Content::Trace => destination.fill(|file| run.write_trace(file, lang())),
                Content::Pipes => destination.fill(|file| run.write_pipe_table(file)),
            }?;
        }
        Ok(())
    }
}

fn refuse_any(claims: &[Claim], read: impl FnOnce() -> Vec<PathBuf>) -> Result<(), WriteError> {
    if claims.is_empty() {
        return Ok(());
    }
    // Opening a pipe once more would wait for a writer.
    for path in read().iter().filter(|path| path.is_file()) {
        let handle = Handle::from_path(path).ok();
        if let Some(claim) = claims.iter().find(|it| Some(&it.handle) == handle.as_ref()) {
            let (option, file) = (claim.destination.option(), path.display().to_string());
            return Err(WriteError::IsRead { option, file });
        }
    }
    Ok(())
}

/// ascope gives a program tensors in place of its files, but the user's own build reads them. That
/// may run here, or beside the source.
fn read_by_main(subjects: &[String], loaded: &LoadedCase) -> Vec<PathBuf> {
    let description = (loaded.case.source())
        .and_then(|_| ascope_engine::describe(&loaded.case, &loaded.files).ok());
    let tensors = description.iter().flat_map(|it| &it.tensors);
    let paths = tensors.filter_map(|it| it.path.as_ref().filter(|_| it.role != Role::Output));
    let mut folders = vec![Path::new("")];
    for subject in subjects.iter().map(Path::new) {
        folders.extend(Some(subject).filter(|it| it.is_dir()).or(subject.parent()));
    }
    folders.sort_unstable();
    folders.dedup();
    (paths.flat_map(|path| folders.iter().map(move |folder| folder.join(path)))).collect()
}

impl Destination<'_> {
    /// As it was typed.
    fn option(&self) -> String {
        let path = self.path.display();
        match self.content {
            Content::Tensor(name) => format!("--save {name}={path}"),
            Content::Trace => format!("--trace {path}"),
            Content::Pipes => format!("--pipes {path}"),
        }
    }

    /// It changes no file. None for a pipe or a device, in which there is nothing to lose.
    fn claim(&self) -> Result<Option<Claim<'_>>, WriteError> {
        let existing = fs::metadata(self.path).ok();
        if (existing.as_ref()).is_some_and(|it| !it.is_file() && !it.is_dir()) {
            return Ok(None);
        }
        let claim = |file| {
            // The path may be a link to a file that was not there.
            let made = existing.is_none().then(|| fs::canonicalize(self.path));
            Ok(Some(Claim {
                destination: self,
                made: made.transpose()?.map(MadeFile),
                handle: Handle::from_file(file)?,
            }))
        };
        let file = OpenOptions::new().append(true).create(true).open(self.path);
        file.and_then(claim).map_err(|error| self.failed(&error))
    }

    fn fill(
        &self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        let file = File::create(self.path).map(BufWriter::new);
        let written = file.and_then(|mut file| write(&mut file).and_then(|()| file.flush()));
        written.map_err(|error| self.failed(&error))
    }

    fn failed(&self, error: &io::Error) -> WriteError {
        let (file, cause) = (self.path.display().to_string(), error.to_string());
        WriteError::Unwritable { file, cause }
    }
}
