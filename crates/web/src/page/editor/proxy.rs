//! Lets a view of the results change the case, as a click on a strategy or a knob's value does.

use std::rc::Rc;

use ascope_case::{Catalog, Draft, OperatorInfo, field};
use ascope_web::SimulationJob;
use yew::prelude::*;

use super::{Edit, Editor, EditorHandle, Opening};
use crate::engine::Run;

#[derive(Clone, PartialEq)]
pub struct EditorProxy {
    pub catalog: Rc<Catalog>,
    /// The form's, which is not that of the last run until it has run.
    operator: Option<String>,
    /// The form's too. None while a field is bad.
    pub job: Option<Rc<SimulationJob>>,
    /// The judge's fields as they are typed, blank ones included.
    pub judge_fields: Draft,
    /// The same for the sweep.
    pub sweep_fields: Draft,
    editor: UseReducerDispatcher<Editor>,
}

impl EditorProxy {
    pub fn of(editor: &EditorHandle) -> Self {
        let typed = |name: &str| Some((name.to_owned(), editor.draft.get(name)?.to_owned()));
        Self {
            job: editor.job.clone().ok().map(Rc::new),
            judge_fields: field::OF_THE_JUDGE.into_iter().filter_map(typed).collect(),
            sweep_fields: [field::OVER, field::EACH]
                .into_iter()
                .filter_map(typed)
                .collect(),
            catalog: editor.catalog.clone(),
            operator: editor.operator().map(|info| info.name.clone()),
            editor: editor.dispatcher(),
        }
    }

    /// The run's operator, unless the form has left it, and has no place for its fields.
    pub fn operator_of(&self, run: &Run) -> Option<&OperatorInfo> {
        let operator = self.catalog.operator(run.job.case.name());
        operator.filter(|operator| Some(&operator.name) == self.operator.as_ref())
    }

    pub fn open_row(&self, draft: Draft) {
        self.editor.dispatch(Edit::Begin(Opening::Row(draft)));
    }

    pub fn remove(&self, field: &str) {
        let field = field.to_owned();
        self.editor.dispatch(Edit::Remove { field });
    }

    pub fn setter(&self, field: &str) -> Callback<String> {
        let (editor, field) = (self.editor.clone(), field.to_owned());
        Callback::from(move |text| {
            let field = field.clone();
            editor.dispatch(Edit::Set { field, text });
        })
    }
}
