//! Runs every strategy on rows of many lengths.

use std::cell::Cell;

use ascope_api::{Core, DataCopyExtParams, Host, LocalTensor, TPipe};
use ascope_case::advice::{Advice, AdviceQuery, MAX_LENGTH, ReduceOp, StrategyCurve, Trial};
use ascope_case::{Activity, Data, Message, Pipe, Shape, Tensor, TensorSpec};
use ascope_kernels::advisor::{self, RowStrategy};
use ascope_sim::numeric::spacing;
use ascope_sim::{Chip, Options};

use super::{check_range, check_target};
use crate::elements;
use crate::generate::Generator;

/// The rows over which the largest error is taken.
const ROWS: u64 = 6;

pub fn advise(query: &AdviceQuery) -> Result<Advice, Message> {
    let device = check_target(&query.device, query.dtype)?;
    check_range(query.length, 1, MAX_LENGTH)?;
    let regular = (3..=MAX_LENGTH.ilog2()).flat_map(|power| [3 << (power - 2), 1 << power]);
    let mut lengths: Vec<u32> = regular.skip(1).chain([query.length]).collect();
    lengths.sort_unstable();
    lengths.dedup();

    let samples: Vec<_> = lengths
        .iter()
        .map(|&length| Sample::new(query, device, length))
        .collect();
    let curve = |strategy: RowStrategy| {
        let info = strategy.info();
        let trials = samples
            .iter()
            .map(|sample| sample.try_out(strategy))
            .collect();
        StrategyCurve {
            name: info.name,
            summary: info.summary,
            trials,
        }
    };
    Ok(Advice {
        strategies: RowStrategy::all(query).into_iter().map(curve).collect(),
        lengths,
        tree: advisor::nodes(),
        path: advisor::path(query),
    })
}

/// Some rows of one length, with their results in f64.
struct Sample {
    device: &'static Chip,
    length: u32,
    x: Tensor,
    expected: Vec<f64>,
}

impl Sample {
    fn new(query: &AdviceQuery, device: &'static Chip, length: u32) -> Self {
        let spec = TensorSpec {
            dtype: query.dtype,
            shape: Shape(vec![ROWS, length.into()]),
        };
        let bytes = Generator::new(0, 0, &spec).tensor(
            &Data::Range {
                low: 0.0,
                high: 1.0,
            },
            &|_| {},
        );
        let x = Tensor {
            bytes: bytes.expect("the data is generated"),
            spec,
        };
        let mut row = vec![0.0; length as usize];
        let result = |index: u64| {
            elements::read(&x, index * u64::from(length), &mut row);
            match query.op {
                ReduceOp::Sum => row.iter().sum(),
                ReduceOp::Max => row.iter().copied().fold(f64::MIN, f64::max),
                ReduceOp::Min => row.iter().copied().fold(f64::MAX, f64::min),
            }
        };
        let expected = (0..ROWS).map(result).collect();
        Self {
            device,
            length,
            x,
            expected,
        }
    }

    fn try_out(&self, strategy: RowStrategy) -> Trial {
        // Time does not depend on the values, so this run copies nothing in.
        let mut host = Host::new(Options::new(self.device));
        self.launch(&mut host, strategy, |_, x, reduce| _ = reduce(x));
        let trace = host.finish(0).trace.expect("every strategy fits UB");

        let (mut calls, mut start, mut end) = (Vec::new(), u64::MAX, 0);
        trace.visit_spans(|span| {
            if let Activity::Work(name) = span.activity() {
                end = end.max(span.end);
                if span.pipe() == Pipe::Vector {
                    start = start.min(span.start);
                    calls.push(trace.timing.instruction_names[usize::from(name)].clone());
                }
            }
        });
        Trial {
            vector_cycles: trace.timing.cores[0].busy[Pipe::Vector.index()],
            cycles: end - start,
            max_ulp: self.largest_error(strategy),
            calls,
        }
    }

    fn largest_error(&self, strategy: RowStrategy) -> f64 {
        let dtype = self.x.spec.dtype;
        let mut host = Host::new(Options::new(self.device));
        let rows = host.input("x", dtype, self.x.bytes.clone());
        let largest = Cell::new(0.0f64);
        self.launch(&mut host, strategy, |core, x, reduce| {
            for (row, &expected) in (0..).zip(&self.expected) {
                let bytes = DataCopyExtParams::bytes(self.length * dtype.size());
                core.data_copy_pad(x, rows.at(row * u64::from(self.length)), bytes);
                core.pipe_barrier_all();
                let error = (core.get_value(reduce(x), 0) - expected).abs();
                core.pipe_barrier_all();
                largest.set(
                    largest
                        .get()
                        .max(error / spacing(dtype, expected).unwrap_or(1.0)),
                );
            }
        });
        debug_assert_eq!(host.finish(0).diagnostics, []);
        largest.get()
    }

    /// Gives `kernel` a buffer for a row, and the function that reduces it.
    fn launch(
        &self,
        host: &mut Host,
        strategy: RowStrategy,
        kernel: impl Fn(&Core, LocalTensor, &dyn Fn(LocalTensor) -> LocalTensor),
    ) {
        let dtype = self.x.spec.dtype;
        host.launch(1, Vec::new(), async |core| {
            let pipe = TPipe::new(core);
            let x = pipe.init_buf(self.length * dtype.size()).get(dtype);
            kernel(core, x, &strategy.prepare(core, &pipe, dtype, self.length));
        });
    }
}
