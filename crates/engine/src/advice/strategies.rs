//! Runs the user's own case with each strategy. The advisor's few rows seldom show the one sum in
//! hundreds that a half rounds out of the tolerance.

use ascope_case::Case;
use ascope_case::advice::{AdviceQuery, StrategyCheck, StrategyChecks};
use ascope_kernels::advisor::RowStrategy;

use crate::Files;
use crate::operators::catalog;

/// Runs the case that [`AdviceQuery::draft`] makes for each strategy.
pub fn check_strategies(query: &AdviceQuery, case: &Case, files: &Files) -> StrategyChecks {
    let catalog = catalog();
    let check = |name: String| {
        let mut case = catalog.case_of(&query.draft(case, &name, &catalog)).ok()?;
        case.timing_only = false;
        let files = if case.uses_files() {
            files.clone()
        } else {
            Files::new()
        };
        let report = crate::run(&case, files, |_| {}).ok()?.report;
        let (status, cycles) = (report.status(), report.timing.map(|it| it.cycles));
        Some((name, StrategyCheck { status, cycles }))
    };
    let names = RowStrategy::all(query).into_iter().map(|it| it.info().name);
    names.filter_map(check).collect()
}
