//! Compares the outputs of a run with their references, and chooses the tolerance where the case
//! leaves that open.
//!
//! A type's own atol suits values near 1. Where a reference is far smaller, anything small would
//! match it, so atol shrinks with the reference. It stops at what the type can hold, and at what
//! rounding the inputs would do to the reference. It grows only where large terms cancel.

use ascope_case::description::Role;
use ascope_case::{Accuracy, Case, DType, Expected, Tensor, Tolerance, field};
use ascope_sim::numeric::spacing;

use crate::compare::magnitudes::{Magnitudes, VALUES_PER_OUTLIER};
use crate::compare::{Chunk, Tally};
use crate::description::kernel_tensors;
use crate::jitter::Jitter;
use crate::prepared::{Accuracies, Prepared};
use crate::sensitivity::moves_of_kernel;
use crate::{Files, elements};

/// The most elements of a reference whose movement under a [`Jitter`] is measured.
const MOST_SAMPLES: u64 = 1 << 14;
/// A reference of a few elements is jittered several times, as once may happen to leave it in place.
const MOST_ROUNDS: u64 = 8;

pub struct Comparison<'a> {
    pub case: &'a Case,
    pub files: &'a Files,
    pub subject: &'a dyn Prepared,
    /// As the run left them.
    pub tensors: &'a Files,
}

impl<'a> Comparison<'a> {
    pub fn accuracies(&self) -> Accuracies {
        let names = kernel_tensors(self.subject.description()).map(|(row, _)| row.name.as_str());
        let is_compared =
            |name: &&str| self.subject.has_reference(name) && self.tensors.contains_key(*name);
        let names: Vec<_> = names.filter(is_compared).collect();
        let tally = |name: &&str| self.blank_tally(name, self.nominal(self.dtype(name)));
        let mut tallies: Vec<_> = names.iter().map(tally).collect();
        let outcomes =
            (self.subject).stream_references(&names, self.tensors, None, &mut |place, chunk| {
                tallies[place].add_chunk(chunk);
            });
        let all = names.into_iter().zip(tallies).zip(outcomes);
        all.map(|((name, tally), outcome)| {
            (name.to_owned(), outcome.map(|()| self.finish(name, tally)))
        })
        .collect()
    }

    fn dtype(&self, name: &str) -> DType {
        self.tensors[name].spec.dtype
    }

    fn nominal(&self, dtype: DType) -> Tolerance {
        let (given, usual) = (self.case.tolerance, dtype.default_tolerance());
        let rtol = Some(given.rtol).filter(|_| !self.case.leaves_open(field::RTOL));
        Tolerance::fixed(rtol.unwrap_or(usual), given.atol.unwrap_or(usual))
    }

    fn blank_tally(&self, name: &str, tolerance: Tolerance) -> Tally<'a> {
        let mut tally = Tally::new(&self.tensors[name], tolerance);
        if let Some((input, borders)) = self.subject.curve_input(name)
            && let Some(x) = self.tensors.get(input)
            && x.spec.shape.elements() == self.tensors[name].spec.shape.elements()
        {
            tally.plot_against(input, x, borders);
        }
        tally
    }

    /// `tally` has the nominal tolerance.
    fn finish(&self, name: &str, tally: Tally) -> Accuracy {
        let (dtype, least) = (self.dtype(name), least_atol(self.dtype(name)));
        let (typical, largest) = (tally.magnitudes.typical(least), tally.magnitudes.largest());
        let first = tally.finish();
        if self.case.tolerance.atol.is_some() || !dtype.is_float() {
            return first;
        }
        let nominal = first.nominal;
        if let Some(atol) = self.atol_for_cancellation(name, &first, typical) {
            return self.retally(name, nominal, nominal.widened_to(atol));
        }
        let of_inputs = || nominal.scaled(self.largest_input().unwrap_or(1.0), least);
        if largest == 0.0 {
            return self.with_tolerance(name, &first, of_inputs());
        }
        let scaled = self.with_tolerance(name, &first, nominal.scaled(typical, least));
        if scaled.mismatches == first.mismatches && self.flat_spread(name, &scaled).is_none() {
            return scaled;
        }
        let measured = self.noise(name, first.elements);
        let noise = measured.unwrap_or_else(|| self.likely_noise(&first));
        let tolerance = match noise >= typical.max(least) {
            // The reference is a zero but for rounding.
            true => nominal.scaled(self.largest_input().unwrap_or(1.0), noise),
            false => nominal.scaled(typical, least.max(noise)),
        };
        let scaled = match tolerance == scaled.tolerance {
            true => scaled,
            false => self.with_tolerance(name, &first, tolerance),
        };
        let spread = self.flat_spread(name, &scaled);
        match spread.filter(|&spread| spread > 4.0 * least.max(measured.unwrap_or(0.0))) {
            Some(spread) => self.retally(name, nominal, Tolerance::telling_apart(spread)),
            None => scaled,
        }
    }

    /// `tolerance` is no looser than that of `first`. The reference is computed again only if that
    /// could change the mismatches.
    fn with_tolerance(&self, name: &str, first: &Accuracy, tolerance: Tolerance) -> Accuracy {
        match tolerance == first.tolerance || first.max_abs <= tolerance.atol {
            true => Accuracy {
                tolerance,
                ..first.clone()
            },
            false => self.retally(name, first.nominal, tolerance),
        }
    }

    fn retally(&self, name: &str, nominal: Tolerance, tolerance: Tolerance) -> Accuracy {
        let mut tally = self.blank_tally(name, tolerance);
        self.stream(name, None, |chunk| tally.add_chunk(chunk));
        Accuracy {
            nominal,
            ..tally.finish()
        }
    }

    /// It has been computed once, so it fails only where a jitter has moved an index.
    fn stream(&self, name: &str, jitter: Option<Jitter>, mut sink: impl FnMut(Chunk)) {
        let mut sink = |_, chunk: Chunk| sink(chunk);
        (self.subject).stream_references(&[name], self.tensors, jitter, &mut sink);
    }

    /// The reference's spread, if the output is one value and matches it by the default rtol. So it
    /// would be for `exp` of tiny data, where all that tells the function from 1 is under rtol.
    fn flat_spread(&self, name: &str, accuracy: &Accuracy) -> Option<f64> {
        let Tensor { spec, bytes } = &self.tensors[name];
        let is_default = accuracy.nominal.rtol == spec.dtype.default_tolerance();
        let is_telling = accuracy.elements >= Accuracy::TELLING_ELEMENTS;
        let (low, high) =
            (accuracy.range).filter(|_| is_default && is_telling && accuracy.mismatches == 0)?;
        accuracy.passing_constant(spec.dtype, |it| accuracy.tolerance.around(it))?;
        let is_compared =
            |position| (accuracy.compared.as_ref()).is_none_or(|it| it.contains(position));
        let all = (0..).zip(bytes.chunks(spec.dtype.size() as usize));
        let mut compared = all.filter(|&(position, _)| is_compared(position));
        let (_, first) = compared.next()?;
        compared.all(|(_, it)| it == first).then_some(high - low)
    }

    /// A larger atol, if the mismatches are a few roundings at the reference's scale, and its least
    /// values are what larger terms leave, as in a product of matrices.
    fn atol_for_cancellation(&self, name: &str, first: &Accuracy, typical: f64) -> Option<f64> {
        let atol = typical * 4.0 * f64::from(f32::EPSILON);
        if self.dtype(name) != DType::F32 || first.mismatches == 0 || atol <= first.nominal.atol {
            return None;
        }
        let of_kernel = || {
            // Only a kernel that is this close stands for its reference.
            let widened = self.retally(name, first.nominal, first.nominal.widened_to(atol));
            let all = 0..self.tensors[name].spec.shape.elements();
            let compared =
                all.filter(|&at| first.compared.as_ref().is_none_or(|it| it.contains(at)));
            let sample = compared.step_by(sample_step(first.elements) as usize);
            (widened.mismatches < first.mismatches).then(|| moves_of_kernel(self, name, sample))?
        };
        let mut moves = self.moves(name, first.elements).or_else(of_kernel)?;
        moves.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let least = &moves[..moves.len().div_ceil(VALUES_PER_OUTLIER as usize)];
        let cancels = |&&(size, moved): &&(f64, f64)| {
            moved > (size * 8.0 * Jitter::amplitude(DType::F32)).max(atol / 8.0)
        };
        (2 * least.iter().filter(cancels).count() > least.len()).then_some(atol)
    }

    /// How far a [`Jitter`] moves the reference, but for outliers.
    fn noise(&self, name: &str, elements: u64) -> Option<f64> {
        let mut moves = self.moves(name, elements)?;
        moves.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        let outliers = moves.len() / VALUES_PER_OUTLIER as usize;
        Some(moves.get(outliers).map_or(0.0, |&(_, moved)| moved))
    }

    /// The magnitudes of a sample of the reference, each with how far a [`Jitter`] moves it. None for a
    /// reference from a file.
    fn moves(&self, name: &str, elements: u64) -> Option<Vec<(f64, f64)>> {
        let is_stored = match self.case.expected.get(name) {
            Some(expected) => Expected::reads_a_file(expected),
            None => self.files.contains_key(name) || !self.case.subject.has_own_reference(),
        };
        if is_stored {
            return None;
        }
        let step = sample_step(elements);
        let sample = |jitter| {
            let (mut sample, mut seen) = (Vec::new(), 0);
            self.stream(name, jitter, |chunk| {
                let skipped = (step - seen % step) % step;
                let values = chunk.values.iter().skip(skipped as usize);
                sample.extend(values.step_by(step as usize).copied());
                seen += chunk.values.len() as u64;
            });
            sample
        };
        let still: Vec<f64> = sample(None);
        let mut moves = Vec::new();
        for round in 0..(VALUES_PER_OUTLIER / elements).clamp(1, MOST_ROUNDS) {
            let moved = sample(Some(Jitter::new(self.dtype(name), round)));
            let pairs = still
                .iter()
                .zip(moved)
                .filter(|&(&a, b)| a != 0.0 || b != 0.0);
            moves.extend(
                pairs
                    .map(|(a, b)| (a.abs(), (a - b).abs()))
                    .filter(|it| it.1.is_finite()),
            );
        }
        Some(moves)
    }

    /// A file does not say how it was computed. What cancellation leaves has both signs, or is too
    /// few values to tell.
    fn likely_noise(&self, accuracy: &Accuracy) -> f64 {
        let has_both_signs = (accuracy.range).is_some_and(|(low, high)| low < 0.0 && high > 0.0);
        match has_both_signs || accuracy.elements < Accuracy::TELLING_ELEMENTS {
            true => Jitter::amplitude(DType::F32) * self.largest_input().unwrap_or(0.0),
            false => 0.0,
        }
    }

    /// The greatest finite magnitude in the inputs of a float type. None if they are all zero.
    fn largest_input(&self) -> Option<f64> {
        let rows = kernel_tensors(self.subject.description());
        let inputs = rows.filter(|(row, spec)| row.role != Role::Output && spec.dtype.is_float());
        let mut magnitudes = Magnitudes::default();
        for input in inputs.filter_map(|(row, _)| self.tensors.get(&row.name)) {
            elements::for_each_chunk(input, |values| magnitudes.add(values));
        }
        Some(magnitudes.largest()).filter(|&it| it > 0.0)
    }
}

/// An odd step does not keep to one column.
fn sample_step(elements: u64) -> u64 {
    elements.div_ceil(MOST_SAMPLES) | 1
}

/// Two steps of a subnormal half. The wider types may lose their subnormals on the way.
fn least_atol(dtype: DType) -> f64 {
    match (dtype, spacing(dtype, 0.0)) {
        (DType::F16, Some(step)) => 2.0 * step,
        _ => f32::MIN_POSITIVE.into(),
    }
}
