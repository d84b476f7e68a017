//! Which batches a Matmul object takes, and how L1 holds them.

use ascope_base::{Count, Finding, Message, findings, messages};
use ascope_sim::Chip;
use ascope_sim::isa::Memory;

use super::blocking::{Blocking, Buffering};
use super::{Batch, BatchMode, LayoutMode, MatmulSpec};

findings! {
    enum BatchMistake {
        TwoLayouts = "matmul.two-layouts", Error(BadArgument);
        NoMultiple { a: u32, b: u32 } = "matmul.batch-multiple", Error(BadArgument);
        BreaksG { a: u32, b: u32, ga: u32, gb: u32 } = "matmul.batch-g", Error(BadArgument);
        CrossesB { a: u32, b: u32 } = "matmul.batch-crosses", Error(BadArgument);
        SharedBias = "matmul.shared-bias", Error(BadArgument);
        TooLarge {
            count: u32, needed: Count, a: Count, b: Count, bias: Count, size: Count, largest: u32, most: u32,
        } = "matmul.batch-too-large", Error(BufferOverflow);
        TooLargeOrUneven {
            count: u32, needed: Count, a: Count, b: Count, bias: Count, size: Count, largest: u32, most: u32,
        } = "matmul.batch-too-large-uneven", Error(BufferOverflow);
        NoneFits { count: u32, needed: Count, a: Count, b: Count, bias: Count, size: Count, most: u32 }
            = "matmul.no-batch-fits", Error(BufferOverflow);
    }
}

messages! {
    enum UnevenGroups {
        Plain { count: u32, matrices: Count } = "matmul.group-uneven";
        Broadcast { count: u32, matrices: Count, g: u64 } = "matmul.group-uneven-broadcast";
    }
}

/// No batch of whole matrices in L1 is larger, and one that streams through L1 gains nothing.
const MOST_IN_A_BATCH: u64 = 2048;

impl MatmulSpec {
    /// The batch that makes `count` products, with the broadcast that the layouts call for.
    pub fn batch_of(&self, count: u32) -> Batch {
        let totals = self.totals();
        let [a, b] = totals.map(|total| {
            let share = u128::from(count) * u128::from(total);
            share.div_ceil(totals[0].max(totals[1]).into()) as u32
        });
        Batch::new(a, b)
    }

    /// Whether the tensors fall into whole batches of `count` products.
    fn divides_evenly(&self, count: u32) -> bool {
        let count = u64::from(count);
        count.is_multiple_of(self.least_batch()) && self.longest_batch().is_multiple_of(count)
    }

    /// The products that share one matrix of a broadcast input. A batch has them all or none.
    pub fn least_batch(&self) -> u64 {
        let [a, b] = self.totals();
        a.max(b) / a.min(b)
    }

    /// The products that a batch may be drawn from.
    pub fn longest_batch(&self) -> u64 {
        let infos = [self.tiling.a_layout_info, self.tiling.b_layout_info];
        let [a, b] = infos.map(|info| info.evenly_spaced(self.a.layout));
        a.max(b).max(1)
    }

    /// The counts that divide the tensors evenly and fit L1, smallest first.
    pub fn batch_counts(&self, chip: &Chip) -> Vec<u32> {
        let counts = 1..=self.longest_batch().min(MOST_IN_A_BATCH) as u32;
        let fits = |count| self.buffers_for(self.batch_of(count), chip) > 0;
        (counts.filter(|&count| self.divides_evenly(count) && fits(count))).collect()
    }

    /// How many times over L1 holds what the batch needs at once: 2 lets loads overlap the cube.
    pub fn buffers_for(&self, batch: Batch, chip: &Chip) -> u32 {
        let blocking = self.arrange(batch, self.single(), chip);
        let fitting = blocking.ok().filter(|blocking| blocking.fits_l1(chip));
        fitting.map_or(0, |blocking| blocking.l1[0].buffers)
    }

    /// What the object takes of L1 for a batch, or without one for a single product.
    pub fn l1_bytes(&self, batch: Option<Batch>, chip: &Chip) -> Option<u64> {
        let blocking = match batch {
            Some(batch) => self.arrange(batch, self.single(), chip),
            None => Blocking::new(self, chip),
        };
        Some(blocking.ok()?.l1_bytes())
    }

    /// Refuses batches of `count` products that do not fit L1, do not divide the tensors evenly,
    /// or break a rule of IterateBatch.
    pub fn check_grouping(&self, count: u32, chip: &Chip) -> Result<(), Message> {
        let batch = self.batch_of(count);
        (self.place_in_l1(batch, self.single(), chip)).map_err(|it| it.message)?;
        let matrices = Count(self.longest_batch());
        match self.least_batch() {
            _ if self.divides_evenly(count) => Ok(self.check_rules(batch)?),
            1 => Err(UnevenGroups::Plain { count, matrices }.into()),
            g => Err(UnevenGroups::Broadcast { count, matrices, g }.into()),
        }
    }

    pub(super) fn single(&self) -> [u32; 3] {
        let tiling = &self.tiling;
        [
            tiling.single_core_m,
            tiling.single_core_n,
            tiling.single_core_k,
        ]
    }

    /// The products that are added up into each matrix of C, which then lacks the G axis.
    pub(super) fn summed(&self) -> u32 {
        let tiling = &self.tiling;
        match (self.a.layout, tiling.c_layout_info.g) {
            (LayoutMode::Normal, _) | (_, 2..) => 1,
            _ => tiling.a_layout_info.g.max(tiling.b_layout_info.g).max(1),
        }
    }

    /// The bias rows that a batch reads.
    pub(super) fn bias_rows(&self, batch: Batch) -> u32 {
        match self.config.batch.is_bias_batch {
            true => batch.products().div_ceil(self.summed()),
            false => 1,
        }
    }

    pub(super) fn batch_blocking(
        &self,
        batch: Batch,
        size: [u32; 3],
        chip: &Chip,
    ) -> Result<Blocking, Finding> {
        self.check_rules(batch)?;
        self.place_in_l1(batch, size, chip)
    }

    fn place_in_l1(&self, batch: Batch, size: [u32; 3], chip: &Chip) -> Result<Blocking, Finding> {
        let blocking = self.arrange(batch, size, chip)?;
        match self.mode() {
            BatchMode::SingleLargeThanL1 => blocking.within_l1(chip),
            _ if blocking.fits_l1(chip) => Ok(blocking),
            _ => Err(self.refusal(&blocking, size, chip).into()),
        }
    }

    fn totals(&self) -> [u64; 2] {
        [self.tiling.a_layout_info, self.tiling.b_layout_info].map(|info| info.matrices().max(1))
    }

    fn mode(&self) -> BatchMode {
        match self.a.layout {
            LayoutMode::Normal => self.config.batch.batch_mode,
            _ => BatchMode::BatchLessThanL1,
        }
    }

    fn check_rules(&self, batch: Batch) -> Result<(), BatchMistake> {
        let (layout, tiling) = (self.a.layout, &self.tiling);
        let (a, b) = (tiling.a_layout_info, tiling.b_layout_info);
        let [batch_a, batch_b] = [batch.a, batch.b].map(u64::from);
        let keeps_g = u64::from(a.g) * batch_b == u64::from(b.g) * batch_a;
        let stays_in_b = a.evenly_spaced(layout).is_multiple_of(batch_a)
            && b.evenly_spaced(layout).is_multiple_of(batch_b);
        let shares_bias = tiling.is_bias && !self.config.batch.is_bias_batch;
        let (ga, gb, Batch { a, b, .. }) = (a.g, b.g, batch);
        Err(if layout != self.b.layout {
            BatchMistake::TwoLayouts
        } else if batch_a.min(batch_b) == 0
            || !batch_a.max(batch_b).is_multiple_of(batch_a.min(batch_b))
        {
            BatchMistake::NoMultiple { a, b }
        } else if layout != LayoutMode::Normal && !keeps_g {
            BatchMistake::BreaksG { a, b, ga, gb }
        } else if layout == LayoutMode::Bsngd && !stays_in_b {
            BatchMistake::CrossesB { a, b }
        } else if shares_bias && self.mode() == BatchMode::SingleLargeThanL1 {
            BatchMistake::SharedBias
        } else {
            return Ok(());
        })
    }

    /// The best layout for a batch. If none fits L1, the smallest.
    fn arrange(&self, batch: Batch, size: [u32; 3], chip: &Chip) -> Result<Blocking, Finding> {
        let single = Blocking::new(self, chip)?;
        let whole = |most, buffers| self.whole_matrices(single, batch, size, most, buffers);
        let most = match self.mode() {
            BatchMode::SingleLargeThanL1 => return Ok(single),
            BatchMode::BatchLessThanL1 => batch.products(),
            BatchMode::BatchLargeThanL1 => {
                let room = u64::from(chip.arch.bytes_of(Memory::L1));
                (room / whole(1, 2).l1_bytes().max(1)).max(1) as u32
            }
        };
        let doubled = Some(whole(most, 2)).filter(|blocking| blocking.fits_l1(chip));
        Ok(doubled.unwrap_or_else(|| whole(most, 1)))
    }

    /// With up to `most` whole matrices of each input in a buffer.
    fn whole_matrices(
        &self,
        single: Blocking,
        batch: Batch,
        [m, n, k]: [u32; 3],
        most: u32,
        buffers: u32,
    ) -> Blocking {
        let whole = |part: Buffering, matrices: u32, outer: u32| Buffering {
            buffers: if part.buffers == 0 { 0 } else { buffers },
            matrices: matrices.min(most),
            outer,
            depth: part.depth.and(Some(k)),
            ..part
        };
        let ([a, b, bias], rows) = (single.l1, self.bias_rows(batch));
        Blocking {
            l1: [
                whole(a, batch.a, m),
                whole(b, batch.b, n),
                whole(bias, rows, n),
            ],
            ..single
        }
    }

    /// Gives the sizes, and the largest batch that would fit.
    fn refusal(&self, blocking: &Blocking, size: [u32; 3], chip: &Chip) -> BatchMistake {
        let fits = |&count: &u32| {
            let arranged = self.arrange(self.batch_of(count), size, chip);
            arranged.is_ok_and(|blocking| blocking.fits_l1(chip))
        };
        let most = (1..=MOST_IN_A_BATCH as u32)
            .take_while(fits)
            .last()
            .unwrap_or(0);
        let largest = (1..=most).rfind(|&count| self.divides_evenly(count));
        let count = blocking.l1[0].matrices.max(blocking.l1[1].matrices);
        let [a, b, bias] = blocking.l1.map(|input| Count(input.bytes()));
        let (needed, size) = (Count(blocking.l1_bytes()), chip.arch.l1_bytes.into());
        match largest {
            Some(largest) if largest == most => BatchMistake::TooLarge {
                most,
                count,
                needed,
                a,
                b,
                bias,
                size,
                largest,
            },
            Some(largest) => BatchMistake::TooLargeOrUneven {
                count,
                needed,
                a,
                b,
                bias,
                size,
                largest,
                most,
            },
            None => BatchMistake::NoneFits {
                most,
                count,
                needed,
                a,
                b,
                bias,
                size,
            },
        }
    }
}
