//! Turns products into the instructions of a cube core.

use ascope_base::{DType, Pipe};
use ascope_sim::isa::Memory;
use ascope_sim::isa::cube::{FRACTAL_SIDE, UnitFlag, fractal_depth, mmad_needs_barrier};

use super::blocking::Blocking;
use super::cache::{Cache, MmadIndex};
use super::feed::load_fractals;
use super::product::{Output, Product};
use super::ring::Ring;
use crate::cube::result_type;
use crate::{Core, DataCopyParams, FixpipeParams, LocalTensor, MmadParams, QuantMode};

/// Scalar cycles of index arithmetic for each Mmad. With the cost of issue, they are fitted to
/// the 248 that the vendor's matmul example takes with a tiling that is read at run time.
const BOOKKEEPING_CYCLES: u32 = 210;

/// Products of one epoch read the same data, so that L1 may keep it between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Epoch {
    /// The flag that answers its object, which tells the objects of an AI core apart.
    pub answer: ascope_sim::CrossFlag,
    pub number: u64,
}

/// It has the cube core's memories to itself, from its first product until it is ended.
#[derive(Default)]
pub struct Engine {
    pipeline: Option<Pipeline>,
    epoch: Option<Epoch>,
}

impl Engine {
    /// `answer` is called wherever the product asks for one.
    pub fn run(&mut self, core: &Core, product: &Product, epoch: Epoch, answer: impl Fn()) {
        if (self.pipeline.as_ref()).is_some_and(|pipeline| pipeline.blocking != product.blocking) {
            self.end(core);
        }
        let pipeline = (self.pipeline).get_or_insert_with(|| Pipeline::new(product.blocking));
        if self.epoch.replace(epoch) != Some(epoch) {
            pipeline.l1.iter_mut().for_each(Cache::forget);
        }
        for index in core.looping(product.tiles.clone()) {
            pipeline.compute(core, product, index);
            if let Some(output) = &product.output {
                pipeline.store(core, product, output, index);
            }
            if product.answers_after(index) {
                answer();
            }
        }
    }

    /// Waits for its pipes, and gives up the memories.
    pub fn end(&mut self, core: &Core) {
        if let Some(mut pipeline) = self.pipeline.take() {
            pipeline.l1.iter_mut().for_each(|cache| cache.drain(core));
            for mut ring in [pipeline.operands, pipeline.bias, pipeline.results] {
                ring.drain(core);
            }
            core.pipe_barrier_all();
        }
    }
}

struct Pipeline {
    blocking: Blocking,
    l1: [Cache; 3],
    /// L0A and L0B, the bias table, and L0C.
    operands: Ring,
    bias: Ring,
    results: Ring,
}

impl Pipeline {
    fn new(blocking: Blocking) -> Self {
        let mut offset = 0;
        let l1 = [0, 1, 2].map(|input| {
            let buffering = blocking.l1[input];
            let cache = Cache::new(input, buffering, offset);
            offset += buffering.bytes() as u32;
            cache
        });
        Self {
            blocking,
            l1,
            operands: Ring::new(Pipe::Mte1, Pipe::Cube, 0, blocking.l0_buffers),
            bias: Ring::new(Pipe::Mte1, Pipe::Cube, 2, 1),
            results: Ring::new(Pipe::Cube, Pipe::Fixpipe, 0, blocking.l0c_buffers),
        }
    }

    /// Leaves a tile of C in L0C.
    fn compute(&mut self, core: &Core, product: &Product, index: u64) {
        if !product.accumulates {
            self.results.advance(core);
        }
        let tile = product.tile(index);
        let (depth, base_k) = (product.size[2], self.blocking.base[2]);
        for k in core.looping((0..depth).step_by(base_k as usize)) {
            let is_last = depth - k <= base_k && product.output.is_some();
            let params = MmadParams {
                cmatrix_init_val: k == 0 && !product.accumulates,
                unit_flag: self.unit_flag(is_last),
                // A single row would be read as a plain one, but it is loaded as fractals.
                ..MmadParams::new(tile.size[0].max(2), tile.size[1], base_k.min(depth - k))
            };
            self.multiply(
                core,
                MmadIndex {
                    product,
                    index,
                    tile,
                    k,
                },
                params,
            );
        }
    }

    fn multiply(&mut self, core: &Core, at: MmadIndex, mut params: MmadParams) {
        core.scalar_work(BOOKKEEPING_CYCLES);
        // Of the products that are summed into one matrix, the first brings the bias.
        let summed = at.product.output.map_or(1, |output| output.summed);
        let takes_bias = params.cmatrix_init_val && at.tile.member.is_multiple_of(summed);
        let [a_cache, b_cache, bias_cache] = &mut self.l1;
        let Some((a, b)) = a_cache.select(core, at).zip(b_cache.select(core, at)) else {
            return;
        };
        let bias = takes_bias.then(|| bias_cache.select(core, at)).flatten();
        a_cache.await_part(core);
        b_cache.await_part(core);

        let buffer = self.operands.advance(core);
        let [base_m, base_n, base_k] = self.blocking.base;
        let in_l0a = buffer_in(Memory::L0a, buffer, base_m * base_k, a.start.dtype);
        let in_l0b = buffer_in(Memory::L0b, buffer, base_n * base_k, b.start.dtype);
        let [m1, n1] = [params.m, params.n].map(|size| size.div_ceil(FRACTAL_SIDE));
        let k1 = params.k.div_ceil(fractal_depth(a.start.dtype));
        load_fractals(core, in_l0a, a, [m1, k1], [k1, 1]);
        load_fractals(core, in_l0b, b, [n1, k1], [1, n1]);
        let bias = bias.map(|bias| self.load_bias(core, bias.start, params.n));
        self.operands.hand_over(core);

        if let Some(bias) = bias {
            params.cmatrix_init_val = false;
            core.mmad_with_bias(self.accumulator(), in_l0a, in_l0b, bias, params);
            self.bias.release(core);
        } else {
            core.mmad(self.accumulator(), in_l0a, in_l0b, params);
        }
        if mmad_needs_barrier(params.m, params.n) {
            core.pipe_barrier(Pipe::Cube);
        }
        self.operands.release(core);
        for cache in &mut self.l1 {
            cache.prefetch(core, at);
        }
    }

    fn load_bias(&mut self, core: &Core, in_l1: LocalTensor, columns: u32) -> LocalTensor {
        let params = DataCopyParams {
            block_count: 1,
            block_len: (columns * in_l1.dtype.size()).div_ceil(Memory::BiasTable.alignment()),
            ..DataCopyParams::default()
        };
        let table = LocalTensor::whole(Memory::BiasTable, core.chip(), self.accumulator().dtype);
        self.l1[2].await_part(core);
        self.bias.advance(core);
        core.data_copy_bias(table, in_l1, params);
        table
    }

    fn store(&mut self, core: &Core, product: &Product, output: &Output, index: u64) {
        let (dst, pitch) = product.place(output, index);
        let [m, n] = product.tile(index).size;
        let params = FixpipeParams {
            quant_pre: QuantMode::giving(dst.dtype).unwrap_or_default(),
            unit_flag: self.unit_flag(true),
            ..FixpipeParams::row_major(m, n, pitch.try_into().unwrap_or(u32::MAX))
        };
        let needs_flags = !self.blocking.has_unit_flag;
        if needs_flags {
            self.results.hand_over(core);
        }
        if let Some(fold) = output.atomic {
            core.set_atomic(fold, dst.dtype);
        }
        core.fixpipe(dst, self.accumulator(), params);
        if output.atomic.is_some() {
            core.disable_dma_atomic();
        }
        if needs_flags {
            self.results.release(core);
        }
    }

    fn accumulator(&self) -> LocalTensor {
        let [m, n, _] = self.blocking.base;
        buffer_in(
            Memory::L0c,
            self.results.current,
            m * n,
            result_type(self.blocking.l1[0].dtype),
        )
    }

    fn unit_flag(&self, is_last: bool) -> UnitFlag {
        match (self.blocking.has_unit_flag, is_last) {
            (false, _) => UnitFlag::Off,
            (true, false) => UnitFlag::Keep,
            (true, true) => UnitFlag::Flip,
        }
    }
}

fn buffer_in(memory: Memory, index: usize, elements: u32, dtype: DType) -> LocalTensor {
    let bytes = elements * dtype.size();
    LocalTensor::new(memory.base() + index as u32 * bytes, bytes, dtype)
}
