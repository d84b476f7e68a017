//! Runs the user's own case with each strategy. The advisor's few rows seldom show the one sum in
//! hundreds that a half rounds out of the tolerance.

use ascope_case::advice::AdviceQuery;
use ascope_case::{Case, Status};
use ascope_kernels::advisor::RowStrategy;

use crate::Files;
use crate::operators::catalog;

/// Each strategy's name, with the status of the case that [`AdviceQuery::draft`] makes for it. None
/// if that case is refused.
pub fn check_strategies(
    query: &AdviceQuery,
    case: &Case,
    files: &Files,
) -> Vec<(String, Option<Status>)> {
    let catalog = catalog();
    let status = |name: &str| {
        let mut case = catalog.case_of(&query.draft(case, name, &catalog)).ok()?;
        case.timing_only = false;
        let files = if case.uses_files() {
            files.clone()
        } else {
            Files::new()
        };
        Some(crate::run(&case, files, |_| {}).ok()?.report.status())
    };
    let names = RowStrategy::all(query).into_iter().map(|it| it.info().name);
    names.map(|name| (name.clone(), status(&name))).collect()
}
