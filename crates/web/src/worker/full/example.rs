//! A built-in operator's Ascend C version, set up as nearly like the form's case as it allows.

use ascope_case::{
    BuiltIn, Case, Description, Draft, Message, ParamKind, SourceFile, Value, field, link,
};
use ascope_engine::{Files, catalog};
use include_dir::{Dir, include_dir};

use crate::Example;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../www/examples");

/// The fields that mean the same to a built-in operator and to source.
const SETTINGS: [&str; 6] = [
    field::DEVICE,
    field::CORES,
    field::SEED,
    field::RTOL,
    field::ATOL,
    field::MODE,
];

pub fn like(form: &Draft) -> Result<Example, Message> {
    let wanted = resolve(form)?;
    let wanted = built_in(&wanted);
    let mut draft = stored(&wanted.operator);
    let variant = draft.get(field::VARIANT).map(str::to_owned);
    draft.remove(field::VARIANT);
    draft.remove(field::OPERATOR);

    let info = ascope_engine::describe(&resolve(&draft)?, &Files::new())?;
    let mirrored = nearest(wanted, variant, &info)?;
    take_tensors(&mut draft, &mirrored)?;
    take_attributes(&mut draft, built_in(&mirrored), &info);
    for name in SETTINGS {
        match form.get(name) {
            Some(text) => draft.set(name, text),
            None => draft.remove(name),
        }
    }
    let changed = differences(wanted, built_in(&mirrored));
    Ok(Example { draft, changed })
}

/// The example's files and fields. Its `variant` names the one that it mirrors.
fn stored(operator: &str) -> Draft {
    let folder = EXAMPLES.get_dir(operator);
    let folder = folder.expect("each operator has an example");
    let text = |file: &'static include_dir::File| file.contents_utf8().unwrap_or_default();
    let link = folder.get_file(folder.path().join("case.link")).map(text);
    let opened = link::open(link.unwrap_or_default());
    let mut draft = opened.expect("each example has a link").draft;
    let files = folder.dirs().flat_map(Dir::files).map(|file| SourceFile {
        name: file.path().to_string_lossy()[operator.len() + 1..].to_owned(),
        text: text(file).to_owned(),
    });
    draft.add_source_files(files);
    draft
}

/// The built-in case that the example mirrors, with those of the wanted sizes, type, attributes and
/// data that it can take.
fn nearest(wanted: &BuiltIn, variant: Option<String>, info: &Description) -> Result<Case, Message> {
    let catalog = catalog();
    let operator = catalog.operator(&wanted.operator);
    let operator = operator.expect("the case was resolved");
    let is_attribute = |name: &str| info.arguments.iter().any(|it| it.name == name);
    let dtypes = info.tensors.first().map_or(&[][..], |first| &first.dtypes);

    let mut draft = operator.example_draft();
    draft.set(field::VARIANT, variant.unwrap_or_default());
    for param in &operator.params {
        match (&param.kind, wanted.param(&param.name)) {
            (ParamKind::Shape | ParamKind::Sizes(_), Some(sizes)) => {
                draft.set(&param.field(), sizes);
            }
            (_, Some(Value::DType(dtype))) if dtypes.contains(dtype) => {
                draft.set(&param.field(), dtype);
            }
            (_, Some(value)) if is_attribute(&param.name) => draft.set(&param.field(), value),
            _ => {}
        }
    }
    for (name, data) in &wanted.inputs {
        draft.set(&field::input(name), data);
    }
    resolve(&draft)
}

/// Inputs that are all alike share one shape and dtype, so that one edit changes them all.
fn take_tensors(draft: &mut Draft, mirrored: &Case) -> Result<(), Message> {
    let description = ascope_engine::describe(mirrored, &Files::new())?;
    let inputs: Vec<_> = description.inputs().collect();
    let are_alike = inputs.iter().all(|(_, spec)| *spec == inputs[0].1);
    for (name, spec) in inputs {
        let (dtype, shape) = match are_alike {
            true => (field::DTYPE.to_owned(), field::SHAPE.to_owned()),
            false => (field::dtype_of(name), field::shape_of(name)),
        };
        draft.set(&dtype, spec.dtype);
        draft.set(&shape, Value::Shape(spec.shape.clone()));
        draft.set(&field::input(name), &built_in(mirrored).inputs[name]);
    }
    Ok(())
}

/// An attribute has the name of the parameter that it stands for, by which the reference follows it.
fn take_attributes(draft: &mut Draft, mirrored: &BuiltIn, info: &Description) {
    for attribute in &info.arguments {
        let field = field::argument(&attribute.name);
        match mirrored.param(&attribute.name) {
            Some(Value::Axes(axes)) if axes.is_empty() => draft.set(&field, "[]"),
            Some(value) => draft.set(&field, value),
            None => {}
        }
    }
}

/// What the mirrored case has in place of the wanted one, as `indices=false`.
fn differences(wanted: &BuiltIn, mirrored: &BuiltIn) -> Vec<String> {
    let variant = (wanted.variant != mirrored.variant).then(|| mirrored.variant.clone());
    let variant = variant.map(|name| format!("{}={name}", field::VARIANT));
    let params = mirrored.params.iter();
    let params = params.filter(|(name, own)| wanted.param(name).is_some_and(|it| it != own));
    let params = params.map(|(name, value)| format!("{name}={value}"));
    variant.into_iter().chain(params).collect()
}

fn built_in(case: &Case) -> &BuiltIn {
    case.built_in()
        .expect("only a built-in operator has an example")
}

fn resolve(draft: &Draft) -> Result<Case, Message> {
    catalog().case_of(draft)
}

#[cfg(test)]
mod tests {
    use ascope_case::Status;

    use super::*;

    fn form(fields: &str) -> Draft {
        link::open(&format!("v=1&{fields}")).unwrap().draft
    }

    fn example(fields: &str) -> Example {
        like(&form(fields)).unwrap()
    }

    fn status(draft: &Draft) -> Status {
        let run = ascope_engine::run(&resolve(draft).unwrap(), Files::new(), |_| {});
        run.unwrap().report.status()
    }

    #[test]
    fn each_operator_opens_unchanged_from_its_own_example() {
        for operator in catalog().operators {
            let Example { draft, changed } = like(&operator.example_draft()).unwrap();
            assert_eq!(changed, [""; 0], "{}", operator.name);
            assert_eq!(status(&draft), Status::Pass, "{}", operator.name);
        }
    }

    #[test]
    fn sizes_data_and_settings_carry_over() {
        let draft = example("operator=add&shape=3,333&dtype=f32&in.y=0..2&seed=7").draft;
        let kept = ["shape", "dtype", "in.y", "seed", "cores"].map(|name| draft.get(name));
        let expected = [Some("3,333"), Some("f32"), Some("0..2"), Some("7"), None];
        assert_eq!(kept, expected);

        let draft = example("operator=batch-matmul&shape=16,48,32&set.batches=2,1,5").draft;
        assert_eq!(draft.get("shape.a"), Some("2,16,1,5,32"));
        assert_eq!(status(&draft), Status::Pass);
    }

    #[test]
    fn an_example_computes_what_its_operator_does() {
        let outputs = |draft: &Draft| {
            let run = ascope_engine::run(&resolve(draft).unwrap(), Files::new(), |_| {});
            let report = run.unwrap().report;
            assert_eq!(report.status(), Status::Pass);
            let outputs = report.outputs.into_iter();
            Vec::from_iter(outputs.map(|it| it.spec))
        };
        for fields in [
            "operator=logsumexp",
            "operator=logsumexp&shape=4,9,33&axes=0,-1&keepdim=true&dtype=bf16&in.x=special",
            "operator=logsumexp&shape=5,70&axes=0&device=200i",
            "operator=reduce&shape=4,9,33&axes=1&set.op=max&dtype=f32",
            "operator=reduce&set.op=min&keepdim=true",
            "operator=batch-matmul&dtype=bf16",
        ] {
            let Example { draft, changed } = example(fields);
            assert_eq!(changed, [""; 0], "{fields}");
            assert_eq!(outputs(&draft), outputs(&form(fields)), "{fields}");
        }
    }

    #[test]
    fn the_reference_follows_the_attributes() {
        let mut draft = example("operator=reduce&shape=6,40&axes=1&set.op=max").draft;
        assert_eq!(draft.get("set.op"), Some("max"));
        for (name, text) in [("set.axes", "0"), ("set.op", "min"), ("shape", "7,3,11")] {
            draft.set(name, text);
            assert_eq!(status(&draft), Status::Pass, "{name}");
        }
        draft.set("expect.y", "max(x, axis=axes)");
        assert_eq!(status(&draft), Status::Wrong);
    }

    #[test]
    fn what_the_example_cannot_take_is_named() {
        let narrowed = example("operator=reduce&variant=one-call&set.op=max&set.indices=true");
        assert_eq!(narrowed.changed, ["variant=tuned", "indices=false"]);
        assert_eq!(status(&narrowed.draft), Status::Pass);
    }
}
