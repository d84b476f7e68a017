//! The functions that a formula can call.

mod arguments;
mod casts;
mod elementwise;
mod reductions;
mod shapes;

use ascope_base::Message;

use self::arguments::Arguments;
use crate::array::Array;
use crate::planner::Planner;
use crate::syntax::Call;

type Planned<'a> = Result<Array<'a>, Message>;
type Function = for<'a> fn(&mut Arguments<'a, '_>) -> Planned<'a>;

/// Each entry has its names, with spaces between them.
type Table<T> = &'static [(&'static str, T)];

pub fn plan<'a>(planner: &Planner<'a>, call: &Call) -> Planned<'a> {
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
        return Err(Message::new("formula.unknown-function").with("function", name));
    };
    arguments.finish()?;
    Ok(result)
}

fn find<T: Copy>(table: Table<T>, name: &str) -> Option<T> {
    let has_name = |names: &str| names.split(' ').any(|known| known == name);
    let (_, found) = table.iter().find(|(names, _)| has_name(names))?;
    Some(*found)
}
