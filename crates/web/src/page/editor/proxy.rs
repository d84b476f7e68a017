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
    /// The user's own case, which the judge starts from. It is `job` unless a row is open.
    pub base_job: Option<Rc<SimulationJob>>,
    /// The text of that row.
    pub open_row: Option<String>,
    /// The judge's fields as they are typed, blank ones included.
    pub judge_fields: Draft,
    /// The same for the sweep.
    pub sweep_fields: Draft,
    pub editor: UseReducerDispatcher<Editor>,
}

impl EditorProxy {
    pub fn of(editor: &EditorHandle) -> Self {
        let typed = |name: &str| Some((name.to_owned(), editor.draft.get(name)?.to_owned()));
        Self {
            job: editor.job.clone().ok(),
            base_job: editor.base_job.clone(),
            open_row: editor.row.as_ref().map(|row| row.text.clone()),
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

    pub fn open(&self, opening: Opening) {
        self.editor.dispatch(Edit::Begin(opening));
    }

    pub fn setter(&self, field: &str) -> Callback<String> {
        setter(self.editor.clone(), field)
    }
}

pub fn setter(editor: UseReducerDispatcher<Editor>, field: &str) -> Callback<String> {
    let field = field.to_owned();
    Callback::from(move |text| {
        let field = field.clone();
        editor.dispatch(Edit::Set { field, text });
    })
}
