//! Binds an operator project, whose tensors and arguments follow from its OpDef.

use std::collections::BTreeMap;

use ascope_ascendc::host::{
    Compiler, Inputs, OpDef, OperatorCall, Param, Project, Session, SourceError, Value,
};
use ascope_base::{List, findings, messages};
use ascope_case::description::{Role, ShapeConflict, ShapeOrigin, TensorInfo};
use ascope_case::{DType, Shape, TensorSpec, field, limits};

use super::binder::Binder;
use super::dtypes::{self, Combination};
use super::launch::{EntryPoint, KernelLaunch};
use super::lists;
use crate::description::{kernel_tensors, row};
use crate::expect::Values;

/// For an InferShape that is only asked for its opinion.
const INFERENCE_STEPS: u64 = 10_000_000;

findings! {
    pub enum DeviceNote {
        NotRegistered { device: &'static str, configs: List } = "form.other-device", Note(BadArgument);
        /// It becomes an error in a run that has a fault.
        NotSimulated { device: &'static str, configs: List } = "form.no-device", Note(Unsupported);
    }
}

findings! {
    enum ShapeWarning {
        Inferred { name: String, inferred: Shape, reference: Shape } = "form.inferred-differs",
            Warning(TilingMismatch);
    }
}

messages! {
    /// A field that has to be given, because no default would be sound.
    enum GuessError {
        Positions { name: String, dtype: DType } = "form.no-positions";
        BadInferredShape { name: String, shape: String } = "form.bad-inferred";
    }
}

pub fn bind(
    binder: &mut Binder,
    mut project: Project,
    compiler: &Compiler,
    session: &mut Session,
) -> Result<KernelLaunch, SourceError> {
    let lengths = lists::add_lengths(binder, &project.operator);
    project.operator.spread_lists(&lengths);
    let operator = project.operator.clone();
    binder.description.entry = Some(operator.name.clone());
    note_other_device(binder, &operator, session);
    let attributes = add_attributes(binder, &operator);
    let combinations = dtypes::combinations(binder, &operator);
    let combinations = combinations.inspect_err(|_| add_bare_rows(binder, &operator))?;
    add_inputs(binder, &operator, &combinations[0]);
    binder.check_limits(0)?;
    binder.expect_inputs();

    let mut host_code = HostCode {
        project: &mut project,
        attributes: &attributes,
        session,
    };
    let dtypes = host_code.settle_types(binder, combinations)?;
    host_code.add_outputs(binder, &dtypes)?;
    binder.find_unused_fields();
    binder.stop_on_errors()?;
    binder.check_limits(0)?;

    let call = OperatorCall {
        specs: specs(binder),
        attributes: &attributes,
        inputs: &binder.values,
    };
    let kernel = project.tile(compiler, &call, &dtypes, session)?;
    binder.check_limits(kernel.workspace_bytes())?;
    let initial = |param: &Param| Some((param.name.clone(), param.initial?));
    Ok(KernelLaunch {
        entry: EntryPoint::Tiled(kernel),
        initial: operator.outputs().filter_map(initial).collect(),
    })
}

fn note_other_device(binder: &mut Binder, operator: &OpDef, session: &Session) {
    if !operator.configs.is_empty() && !operator.runs_on(session.device) {
        let (device, configs) = (session.device.name, List(operator.configs.clone()));
        binder.remark(match operator.chip() {
            Some(_) => DeviceNote::NotRegistered { device, configs },
            None => DeviceNote::NotSimulated { device, configs },
        });
    }
}

fn add_attributes(binder: &mut Binder, operator: &OpDef) -> BTreeMap<String, Value> {
    let mut values = BTreeMap::new();
    for it in &operator.attributes {
        let fits = |value: &Value| value.bytes(it.scalar()).map(drop);
        let value = binder.add_argument(&it.name, it.kind, it.default.clone(), fits);
        values.extend(value.map(|value| (it.name.clone(), value)));
    }
    values
}

/// None for an output that is also an input, which has the one row.
fn row_of(operator: &OpDef, param: &Param) -> Option<TensorInfo> {
    let namesakes = operator
        .params
        .iter()
        .filter(|other| other.name == param.name);
    let role = match (param.is_output, namesakes.count() > 1) {
        (true, true) => return None,
        (true, false) => Role::Output,
        (false, true) => Role::InPlace,
        (false, false) => Role::Input,
    };
    Some(TensorInfo {
        optional: param.is_optional,
        dtypes: dtypes::allowed(operator, param),
        ..row(&param.name, role)
    })
}

/// So that the types can be mended.
fn add_bare_rows(binder: &mut Binder, operator: &OpDef) {
    let params = operator.inputs().chain(operator.outputs());
    binder
        .description
        .tensors
        .extend(params.filter_map(|param| row_of(operator, param)));
}

fn add_inputs(binder: &mut Binder, operator: &OpDef, dtypes: &Combination) {
    let rows: Vec<_> = operator
        .inputs()
        .filter_map(|param| row_of(operator, param))
        .collect();
    let holds_positions = |row: &TensorInfo| {
        (row.dtypes.iter()).all(|dtype| matches!(dtype, DType::I32 | DType::I64))
    };
    let has_data_inputs = !rows.iter().all(holds_positions);
    for row in rows {
        let dtype = dtypes[&row.name];
        // Axes, indices and sizes that are made up would only send a sound kernel out of bounds.
        if has_data_inputs && holds_positions(&row) && binder.fill(&row.name).is_none() {
            let name = row.name.clone();
            binder.fail(
                field::input(&row.name),
                GuessError::Positions { name, dtype },
            );
        }
        binder.add_input(row, dtype, binder.default_shape());
    }
}

fn specs(binder: &Binder) -> BTreeMap<String, TensorSpec> {
    let specs = kernel_tensors(&binder.description);
    specs
        .map(|(row, spec)| (row.name.clone(), spec.clone()))
        .collect()
}

impl Inputs for Values<'_> {
    fn bytes(&self, name: &str) -> Option<&[u8]> {
        Values::bytes(self, name)
    }
}

struct HostCode<'a> {
    project: &'a mut Project,
    attributes: &'a BTreeMap<String, Value>,
    session: &'a mut Session,
}

impl HostCode<'_> {
    /// Calls one of the operator's inference functions, with outputs that have no dimensions yet.
    fn infer<T>(
        &mut self,
        binder: &Binder,
        dtypes: &Combination,
        function: fn(&mut Project, &OperatorCall, &mut Session) -> Result<Vec<T>, SourceError>,
    ) -> Result<Vec<T>, SourceError> {
        if !binder.description.errors.is_empty() {
            return Ok(Vec::new());
        }
        let inputs = binder.values.specs();
        let mut specs: BTreeMap<_, _> = inputs
            .map(|(name, it)| (name.to_owned(), it.clone()))
            .collect();
        for param in self.project.operator.outputs() {
            specs.entry(param.name.clone()).or_insert(TensorSpec {
                dtype: dtypes[&param.name],
                shape: Shape::default(),
            });
        }
        let call = OperatorCall {
            specs,
            attributes: self.attributes,
            inputs: &binder.values,
        };
        function(self.project, &call, self.session)
    }

    /// The inputs have the first combination's types. InferDataType decides among those that do.
    fn settle_types(
        &mut self,
        binder: &Binder,
        mut all: Vec<Combination>,
    ) -> Result<Combination, SourceError> {
        let (first, operator) = (all[0].clone(), self.project.operator.clone());
        all.retain(|other| {
            operator
                .inputs()
                .all(|it| other[&it.name] == first[&it.name])
        });
        if all.iter().all(|other| *other == first) {
            return Ok(first);
        }
        let inferred = self.infer(binder, &first, Project::infer_types)?;
        let is_inferred = |other: &Combination| {
            let mut outputs = operator.outputs().zip(&inferred);
            outputs.all(|(param, dtype)| Some(other[&param.name]) == *dtype)
        };
        Ok(all.into_iter().find(is_inferred).unwrap_or(first))
    }

    fn add_outputs(
        &mut self,
        binder: &mut Binder,
        dtypes: &Combination,
    ) -> Result<(), SourceError> {
        let operator = self.project.operator.clone();
        let mut inferred = None;
        for (place, param) in operator.outputs().enumerate() {
            let Some(row) = row_of(&operator, param).filter(|row| !binder.add_if_absent(row))
            else {
                continue;
            };
            let (name, dtype) = (&param.name, dtypes[&param.name]);
            let decided = binder.expect(name, name, dtype, binder.given_shape(name));
            let is_flat = binder.references.get(name).is_some_and(|it| it.is_flat);
            let shape = match decided {
                Some(decided) if !is_flat || decided.1 == ShapeOrigin::User => decided,
                flat => {
                    if inferred.is_none() {
                        inferred = Some(self.infer(binder, dtypes, Project::infer_shapes)?);
                    }
                    let dimensions = inferred.as_ref().and_then(|all| all.get(place));
                    let guess = inferred_shape(binder, param, place, dimensions);
                    flat.filter(|it| it.0.elements() != guess.0.elements())
                        .unwrap_or(guess)
                }
            };
            binder.add_output(row, dtype, shape);
        }
        if !binder.references.is_empty() {
            let inferred = inferred.unwrap_or_else(|| self.try_infer_shapes(binder, dtypes));
            for (place, (param, dimensions)) in operator.outputs().zip(&inferred).enumerate() {
                if is_inferred(place, dimensions) {
                    check_inferred(binder, &param.name, dimensions);
                }
            }
        }
        Ok(())
    }

    /// A call of a single operator does without InferShape, so nothing in it may stop this run.
    fn try_infer_shapes(&mut self, binder: &Binder, dtypes: &Combination) -> Vec<Vec<i64>> {
        let steps = self.session.budget.steps_left().min(INFERENCE_STEPS);
        let mut aside = HostCode {
            project: self.project,
            attributes: self.attributes,
            session: &mut Session::new(self.session.device, self.session.cores, steps),
        };
        let inferred = aside.infer(binder, dtypes, Project::infer_shapes);
        inferred.unwrap_or_default()
    }
}

/// The InferShape that a new project comes with sets only the first output.
const fn is_inferred(place: usize, dimensions: &[i64]) -> bool {
    place == 0 || !dimensions.is_empty()
}

/// Dimensions of 1 come and go with keepdims, and a negative one is left to the run.
fn check_inferred(binder: &mut Binder, name: &str, dimensions: &[i64]) {
    let Some(reference) = binder.references.get(name).filter(|it| it.is_whole()) else {
        return;
    };
    let sizes: Result<Vec<_>, _> = dimensions.iter().map(|&it| u64::try_from(it)).collect();
    let Ok(inferred) = sizes.map(Shape) else {
        return;
    };
    let squeezed =
        |shape: &Shape| -> Vec<_> { shape.0.iter().copied().filter(|&it| it != 1).collect() };
    // A reference of one dimension may well have been flattened.
    let agrees = match reference.shape.rank() {
        1 => inferred.elements() == reference.shape.elements(),
        _ => squeezed(&inferred) == squeezed(&reference.shape),
    };
    if !agrees {
        let (name, reference) = (name.to_owned(), reference.shape.clone());
        binder.description.shape_conflicts.push(ShapeConflict {
            name: name.clone(),
            inferred: inferred.clone(),
            reference: reference.clone(),
        });
        binder.remark(ShapeWarning::Inferred {
            name,
            inferred,
            reference,
        });
    }
}

fn inferred_shape(
    binder: &mut Binder,
    param: &Param,
    place: usize,
    dimensions: Option<&Vec<i64>>,
) -> (Shape, ShapeOrigin) {
    if let Some(dimensions) = dimensions.filter(|it| is_inferred(place, it)) {
        if dimensions.len() <= limits::RANK && dimensions.iter().all(|&size| size > 0) {
            let sizes = dimensions.iter().map(|&size| size as u64);
            return (Shape(sizes.collect()), ShapeOrigin::InferShape);
        }
        let (name, shape) = (param.name.clone(), format!("{dimensions:?}"));
        binder.fail(
            field::shape_of(&param.name),
            GuessError::BadInferredShape { name, shape },
        );
    }
    let followed = param
        .shape_of
        .as_ref()
        .and_then(|input| binder.values.spec(input));
    match (followed, binder.values.specs().next()) {
        (Some(spec), _) => (spec.shape.clone(), ShapeOrigin::InferShape),
        (None, Some((_, first))) => (first.shape.clone(), ShapeOrigin::Default),
        (None, None) => binder.default_shape(),
    }
}
