use ascope_api::{
    Chip, Core, Cores, GlobalTensor, Grid, LayoutMode, LoadData2dParams, LocalTensor, MatmulConfig,
    MatmulSpec, MatmulTiler, MatmulType, Position, TPipe,
};
use ascope_base::DType::{self, F16, F32};
use ascope_base::{Code, Diagnostic, Severity};
use ascope_sim::Outcome;

use crate::bench::{A2, download, host, only, upload};

/// What fresh memory reads as, in halves and in floats.
pub const GARBAGE_F16: f64 = 235.375;
pub const GARBAGE_F32: f64 = f32::from_bits(0x5B5B_5B5B) as f64;

/// Small whole numbers, so that every order of summation gives the same result.
pub fn numbers(count: u32, seed: u32) -> Vec<f64> {
    let mixed = |index: u32| (index ^ seed << 20).wrapping_mul(0x9E37_79B1) >> 16;
    (0..count)
        .map(|index| f64::from(mixed(index) % 9) - 4.0)
        .collect()
}

/// Row-major, by a plain loop.
pub fn product(
    [m, n, k]: [u32; 3],
    a: impl Fn(u32, u32) -> f64,
    b: impl Fn(u32, u32) -> f64,
) -> Vec<f64> {
    let element = |index: u32| {
        (0..k)
            .map(|depth| a(index / n, depth) * b(depth, index % n))
            .sum()
    };
    (0..m * n).map(element).collect()
}

pub fn row_major(values: &[f64], pitch: u32) -> impl Fn(u32, u32) -> f64 {
    move |row, column| values[(row * pitch + column) as usize]
}

/// A core with a pipe, the launch's inputs and its output.
pub struct Rig<'a> {
    pub core: &'a Core,
    pub pipe: &'a TPipe<'a>,
    pub inputs: &'a [GlobalTensor],
    pub y: GlobalTensor,
    pub workspace: GlobalTensor,
}

impl Rig<'_> {
    pub fn buffer(&self, position: Position, dtype: DType, elements: u32) -> LocalTensor {
        self.pipe
            .init_buf_at(position, elements * dtype.size())
            .get(dtype)
    }

    /// Takes whole fractals from L1 to L0A or L0B as they lie, after all earlier work.
    pub fn to_l0(&self, position: Position, in_l1: LocalTensor, elements: u32) -> LocalTensor {
        let in_l0 = self.buffer(position, in_l1.dtype, elements);
        self.core.pipe_barrier_all();
        self.core.load_data(in_l0, in_l1, fractals(elements / 256));
        self.core.pipe_barrier_all();
        in_l0
    }

    /// The same from an input.
    pub fn operand(&self, position: Position, input: usize, elements: u32) -> LocalTensor {
        let in_l1 = self.buffer(Position::A1, self.inputs[input].dtype, elements);
        self.core.data_copy(in_l1, self.inputs[input], elements);
        self.to_l0(position, in_l1, elements)
    }

    /// L0C, L0A and L0B for an Mmad of this size. They hold garbage.
    pub fn mmad_buffers(&self, [m, n, k]: [u32; 3]) -> [LocalTensor; 3] {
        [
            self.buffer(Position::Co1, F32, m * n),
            self.buffer(Position::A2, F16, m * k),
            self.buffer(Position::B2, F16, k * n),
        ]
    }
}

pub fn fractals(count: u32) -> LoadData2dParams {
    LoadData2dParams {
        repeat_times: count,
        src_stride: 1,
        ..LoadData2dParams::default()
    }
}

pub struct Launch<'a> {
    pub chip: &'a str,
    pub grid: Grid,
    pub inputs: Vec<(DType, &'a [f64])>,
    pub output: (DType, u32),
}

impl<'a> Launch<'a> {
    /// One block, with no input and an output of 65,536 floats.
    pub fn on(cores: Cores) -> Self {
        Self {
            chip: A2,
            grid: Grid { cores, blocks: 1 },
            inputs: Vec::new(),
            output: (F32, 1 << 16),
        }
    }

    pub fn input(mut self, dtype: DType, values: &'a [f64]) -> Self {
        self.inputs.push((dtype, values));
        self
    }

    pub fn output(self, dtype: DType, elements: u32) -> Self {
        let output = (dtype, elements);
        Self { output, ..self }
    }

    pub fn blocks(mut self, blocks: u32) -> Self {
        self.grid.blocks = blocks;
        self
    }

    pub fn run(self, kernel: impl AsyncFn(&Rig)) -> (Outcome, Vec<f64>) {
        let mut host = host(self.chip);
        let inputs = self.inputs.iter();
        let inputs: Vec<_> = inputs
            .map(|(dtype, values)| upload(&mut host, *dtype, values))
            .collect();
        let y = host.blank("y", self.output.0, self.output.1.into());
        let workspace = host.blank("workspace", F32, 1 << 17);
        host.launch_on(self.grid, Vec::new(), async |core| {
            let (pipe, inputs) = (&TPipe::new(core), &inputs);
            kernel(&Rig {
                core,
                pipe,
                inputs,
                y,
                workspace,
            })
            .await;
        });
        let mut outcome = host.finish(0);
        let values = download(&mut outcome, y);
        (outcome, values)
    }

    /// The output of a kernel that must draw no diagnostic.
    #[track_caller]
    pub fn values(self, kernel: impl AsyncFn(&Rig)) -> Vec<f64> {
        let (outcome, values) = self.run(kernel);
        assert_eq!(outcome.diagnostics, []);
        values
    }
}

/// Runs a kernel with a mistake and without, and returns the one error of the first. Its inputs
/// are 32,768 halves and 256 floats.
#[track_caller]
pub fn caught(cores: Cores, code: Code, kernel: impl AsyncFn(&Rig, bool)) -> Diagnostic {
    let (halves, floats) = (numbers(1 << 15, 0), numbers(256, 1));
    let launch = || Launch::on(cores).input(F16, &halves).input(F32, &floats);
    launch().values(async |rig| kernel(rig, false).await);
    let (outcome, _) = launch().run(async |rig| kernel(rig, true).await);
    only(outcome, code, Severity::Error)
}

pub fn tiler(size: [u32; 3]) -> MatmulTiler {
    MatmulTiler::new(Chip::named(A2).unwrap(), F16, size)
}

/// Halves in and floats out.
pub fn spec(tiler: &MatmulTiler, layout: LayoutMode) -> MatmulSpec {
    MatmulSpec {
        a: MatmulType::new(F16, layout),
        b: MatmulType::new(F16, layout),
        c: MatmulType::new(F32, layout),
        bias: tiler.bias.unwrap_or(F32),
        config: MatmulConfig::NORM,
        tiling: tiler.get_tiling().unwrap(),
    }
}
