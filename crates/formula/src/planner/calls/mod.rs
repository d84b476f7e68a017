//! The functions that a formula can call.

mod arguments;
mod casts;
mod elementwise;
mod reductions;
mod shapes;

use ascope_base::Shape;

use self::arguments::Arguments;
use crate::array::Array;
use crate::error::{Error, located_messages};
use crate::planner::Planner;
use crate::syntax::Call;

located_messages! {
    /// There is no such function, or it does not take these arguments.
    pub enum CallError {
        UnknownFunction { function: String } = "formula.unknown-function";
        MissingArgument { function: String, parameter: String } = "formula.missing-argument";
        ExtraArgument { function: String } = "formula.extra-argument";
        UnknownKeyword { function: String, keyword: String } = "formula.keyword";
        UnknownChoice { choices: &'static str } = "formula.choice";
        UnknownDType = "formula.dtype";
        AxisOutOfRange { axis: i64, shape: Shape } = "formula.axis-range";
        RepeatedAxis { axis: usize } = "formula.axis-twice";
        NotAPermutation { shape: Shape } = "formula.permutation";
        BatchedDot = "formula.batched-dot";
        NotAMatrix { shape: Shape } = "formula.not-a-matrix";
        Reshape { shape: Shape, wanted: String } = "formula.reshape";
    }
}

type ArrayResult<'a> = Result<Array<'a>, Error>;
type Function = for<'a> fn(&mut Arguments<'a, '_>) -> ArrayResult<'a>;

/// Each entry has its names, with spaces between them.
type Table<T> = &'static [(&'static str, T)];

pub fn plan<'a>(planner: &Planner<'a>, call: &Call) -> ArrayResult<'a> {
    let name = call.function.as_str();
    let mut arguments = Arguments::new(planner, call);
    let mut tables = [
        elementwise::WITH_OPTIONS,
        reductions::FUNCTIONS,
        shapes::FUNCTIONS,
        casts::FUNCTIONS,
    ]
    .into_iter();
    let result = if let Some(function) = find(elementwise::UNARY, name) {
        arguments.input()?.map(function)
    } else if let Some(function) = find(elementwise::BINARY, name) {
        let (left, right) = (arguments.input()?, arguments.array("other")?);
        Array::zip([&left, &right], move |[a, b]| function(a, b))?
    } else if let Some(function) = tables.find_map(|table| find(table, name)) {
        function(&mut arguments)?
    } else {
        return Err(CallError::UnknownFunction {
            function: name.to_owned(),
        }
        .into());
    };
    arguments.finish()?;
    Ok(result)
}

fn find<T: Copy>(table: Table<T>, name: &str) -> Option<T> {
    let has_name = |names: &str| names.split(' ').any(|known| known == name);
    let (_, found) = table.iter().find(|(names, _)| has_name(names))?;
    Some(*found)
}
