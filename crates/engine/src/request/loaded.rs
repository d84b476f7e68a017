//! A request's case with its files, and the answers about it in the request's own terms.

use std::rc::Rc;

use ascope_case::description::{Role, SourceKind};
use ascope_case::link::LinkError;
use ascope_case::source::folder;
use ascope_case::source::text::tensor_name;
use ascope_case::{Case, Description, Draft, FieldError, Message, Progress, Tensor, field};

use super::refusal::{Culprit, Part, Problem, Refusal};
use super::world::World;
use crate::pipeline::{Pipeline, resolved};
use crate::{Files, Run, describe, description};

#[derive(Debug)]
pub struct LoadedCase {
    pub case: Case,
    pub files: Files,
    /// What a link holds beside its case.
    pub companions: Draft,
    /// The fields that were chosen outright, which the judge's default list leaves alone.
    pub chosen: Vec<String>,
    /// The files of a folder that are no part of the case.
    pub(super) skipped: Vec<String>,
    pub(super) names: Names,
}

/// The tensors and arguments that a request names, as it spells them.
#[derive(Debug)]
pub struct Names {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub expected: Vec<String>,
    pub arguments: Vec<String>,
    pub saved: Vec<String>,
}

impl LoadedCase {
    /// As [`crate::run`], but a name that the subject does not have is refused too.
    pub fn run(
        &self,
        world: &dyn World,
        progress: impl Fn(Progress) + 'static,
    ) -> Result<Run, Refusal> {
        let case = resolved(&self.case)?;
        let run = Pipeline::prepare(&case, &self.files, Rc::new(progress))?.run();
        let mut run = run.map_err(|first| self.elaborate(first))?;
        self.check_names(&run.report.description)?;
        self.note_skipped(&mut run.report.description, world);
        Ok(run)
    }

    /// The case as a link is to hold it. Source that does not compile can be shared, to ask what is
    /// wrong with it.
    pub fn shareable(&self, world: &dyn World) -> Result<Case, Refusal> {
        if !self.files.is_empty() {
            return Err(LinkError::HoldsNoFile.into());
        }
        let mut description = describe(&self.case, &self.files)?;
        description::check(&description).map_err(|first| self.elaborate(first))?;
        self.check_names(&description)?;
        let case = description.pin(&self.case);
        self.note_skipped(&mut description, world);
        Ok(case)
    }

    /// Refuses the request's names that the subject does not have. A link may keep the fields of a
    /// tensor that its source has since lost, so only the request's own count.
    pub fn check_names(&self, description: &Description) -> Result<(), Refusal> {
        let tensors: Vec<_> = description
            .tensors
            .iter()
            .map(|it| it.name.clone())
            .collect();
        let arguments: Vec<_> = description
            .arguments
            .iter()
            .map(|it| it.name.clone())
            .collect();
        let names = &self.names;
        let parts = [
            (Part::Inputs, &names.inputs, &tensors, field::INPUT_PREFIX),
            (Part::Outputs, &names.outputs, &tensors, field::INPUT_PREFIX),
            (
                Part::Expected,
                &names.expected,
                &tensors,
                field::EXPECT_PREFIX,
            ),
            (
                Part::Arguments,
                &names.arguments,
                &arguments,
                field::KNOB_PREFIX,
            ),
        ];
        for (part, names, choices, prefix) in parts {
            let is_unused = |name: &&String| {
                let fields = [(*name).clone(), tensor_name(name)].map(|it| format!("{prefix}{it}"));
                fields
                    .iter()
                    .any(|it| description.unused_fields.contains(it))
            };
            if let Some(name) = names.iter().find(is_unused) {
                return Err(Refusal::not_a_choice(part, name, choices));
            }
        }
        // The rows of a program are not all known until it has run.
        let is_complete = description.kind != Some(SourceKind::Program)
            && description.errors.is_empty()
            && description.diagnostics.is_empty();
        let is_unknown = |name: &&String| is_complete && description.tensor(name).is_none();
        match names.saved.iter().find(is_unknown) {
            Some(name) => Err(Refusal::not_a_choice(Part::Saved, name, &tensors)),
            None => Ok(()),
        }
    }

    /// A run stops at its first bad field. This gives all that a source still needs, each with the
    /// part of the request that mends it. A built-in operator's one error names its own cause.
    pub fn elaborate(&self, first: Message) -> Refusal {
        let of_source = self
            .case
            .source()
            .and_then(|_| describe(&self.case, &self.files).ok());
        let Some(description) = of_source else {
            return first.into();
        };
        let problem = |FieldError { field, message }: &FieldError| Problem {
            culprit: Some(culprit(field, &description)),
            message: message.clone(),
        };
        match self.check_names(&description) {
            Err(refusal) => refusal,
            Ok(()) if description.errors.is_empty() => first.into(),
            Ok(()) => Refusal(description.errors.iter().map(problem).collect()),
        }
    }

    /// Adds the files that were never loaded to those that were not compiled, and says which.
    pub fn note_skipped(&self, description: &mut Description, world: &dyn World) {
        description.files_skipped.extend_from_slice(&self.skipped);
        let notice = folder::skipped_notice(&description.files_skipped, &description.files_read);
        notice.into_iter().for_each(|notice| world.note(notice));
    }
}

impl Run {
    /// A tensor as the run left it. `name` may be the path by which a program knows it.
    pub fn saved(&self, name: &str) -> Result<&Tensor, Refusal> {
        self.tensors.get(&tensor_name(name)).ok_or_else(|| {
            let choices: Vec<_> = self.tensors.keys().cloned().collect();
            Refusal::not_a_choice(Part::Saved, name, &choices)
        })
    }
}

/// The part of a request that mends a field.
fn culprit(field: &str, description: &Description) -> Culprit {
    let Some((_, name)) = field.split_once('.') else {
        return Culprit::Setting(field.to_owned());
    };
    let part = match description.tensor(name) {
        _ if field.starts_with(field::KNOB_PREFIX) => Part::Arguments,
        _ if field.starts_with(field::EXPECT_PREFIX) => Part::Expected,
        Some(tensor) if tensor.role == Role::Output => Part::Outputs,
        _ => Part::Inputs,
    };
    Culprit::Item(part, name.to_owned())
}
