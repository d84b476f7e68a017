//! How far a kernel's output moves when its inputs are [jittered](crate::jitter).
//!
//! A reference from a file cannot be computed again. A kernel that is within a few roundings of it
//! computes the same function, so the kernel is run again in its place.

use ascope_case::description::Role;
use ascope_case::source::Fill;
use ascope_case::{DType, Data, Subject, Tensor};

use crate::comparison::Comparison;
use crate::description::kernel_tensors;
use crate::elements;
use crate::execution::Instrumentation;
use crate::jitter::Jitter;
use crate::pipeline::rerun;

/// The magnitude of the output at each position, with how far the jitter of a float moves it.
pub fn moves_of_kernel(
    comparison: &Comparison,
    output: &str,
    positions: impl Iterator<Item = u64>,
) -> Option<Vec<(f64, f64)>> {
    let rows = kernel_tensors(comparison.subject.description());
    let rows = rows.filter(|(row, spec)| row.role == Role::Input && spec.dtype.is_float());
    let inputs = rows.filter_map(|(row, _)| comparison.tensors.get_key_value(&row.name));
    let inputs: Vec<_> = inputs
        .filter(|(name, it)| !comparison.subject.has_changed(name, it))
        .collect();
    // A narrow input would round the jitter of a float away. It gets a larger one, which is scaled back.
    let amplitudes = inputs
        .iter()
        .map(|(_, it)| Jitter::least_amplitude(it.spec.dtype));
    let amplitude = amplitudes.reduce(f64::max)?;

    let (mut case, mut files) = (comparison.case.clone(), comparison.files.clone());
    for (place, (name, input)) in inputs.into_iter().enumerate() {
        files.insert(name.clone(), jittered(input, Jitter::of(amplitude), place));
        match &mut case.subject {
            Subject::BuiltIn(built_in) => _ = built_in.inputs.insert(name.clone(), Data::File),
            Subject::Source(source) => {
                source.tensors.entry(name.clone()).or_default().fill = Some(Fill::Data(Data::File));
            }
        }
    }
    let still = &comparison.tensors[output];
    let mut execution =
        rerun(&case, &files, Instrumentation::default()).filter(|it| it.has_ended)?;
    let moved = execution
        .tensors
        .remove(output)
        .filter(|it| it.bytes.len() == still.bytes.len())?;
    let scale = Jitter::amplitude(DType::F32) / amplitude;
    let pairs = positions.map(|position| [still, &moved].map(|it| element(it, position)));
    let pairs = pairs.filter(|&[a, b]| a != 0.0 || b != 0.0);
    let moves = pairs.map(|[a, b]| (a.abs(), (a - b).abs() * scale));
    Some(moves.filter(|it| it.1.is_finite()).collect())
}

fn jittered(input: &Tensor, jitter: Jitter, place: usize) -> Tensor {
    let (spec, mut bytes) = (input.spec.clone(), Vec::with_capacity(input.bytes.len()));
    elements::for_each_chunk(input, |values| {
        let (mut values, start) = (values.to_vec(), bytes.len() as u64);
        jitter.apply(place, spec.dtype, start, &mut values);
        elements::push(&mut bytes, spec.dtype, &values);
    });
    Tensor { spec, bytes }
}

fn element(tensor: &Tensor, position: u64) -> f64 {
    let mut value = [0.0];
    elements::read(tensor, position, &mut value);
    value[0]
}
