//! Many products in one call: a batch with IterateBatch, or several with IterateNBatch.

use ascope_base::Finding;
use ascope_sim::isa::{Fold, Name};

use super::fetch::Fetch;
use super::link::checked;
use super::misuse::MatmulMisuse;
use super::product::{Matrices, Notification, Output, Product};
use super::{Destination, LayoutInfo, LayoutMode, Matmul};
use crate::{Core, GlobalTensor, LocalTensor};

/// batchA and batchB. Where one is smaller, each of its matrices serves neighbouring products.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    pub a: u32,
    pub b: u32,
    /// How results combine with what GM holds.
    pub atomic: Option<Fold>,
}

impl Batch {
    pub fn new(a: u32, b: u32) -> Self {
        Self { a, b, atomic: None }
    }

    pub fn products(self) -> u32 {
        self.a.max(self.b)
    }
}

impl Matmul<'_> {
    /// Computes one batch, and waits for it. In UB its matrices follow each other.
    #[track_caller]
    pub fn iterate_batch(
        &mut self,
        c: impl Into<Destination>,
        batch: Batch,
    ) -> impl Future<Output = ()> {
        let core = self.link.core();
        let fetch = match c.into() {
            Destination::Gm(c) => self
                .batch_to_gm(&core, c, batch, Notification::AtTheEnd)
                .map(|()| None),
            Destination::Ub(c) => self.batch_to_ub(&core, c, batch).map(Some),
        };
        let fetch = checked(&core, fetch).flatten();
        self.link.receive(core, self.epoch.answer, fetch)
    }

    /// `IterateBatch<false>`. If `is_awaited`, a [`Matmul::wait`] has to follow.
    #[track_caller]
    pub fn iterate_batch_async(&mut self, c: GlobalTensor, batch: Batch, is_awaited: bool) {
        let core = self.link.core();
        let answer = if is_awaited {
            Notification::AtTheEnd
        } else {
            Notification::Never
        };
        checked(&core, self.batch_to_gm(&core, c, batch, answer));
    }

    /// Computes `groups` batches into the workspace, in the layout of C, and waits for them.
    #[track_caller]
    pub fn iterate_n_batch(&mut self, groups: u32, batch: Batch) -> impl Future<Output = ()> {
        let core = self.link.core();
        checked(
            &core,
            self.send_groups(&core, groups, batch, Notification::AtTheEnd),
        );
        let answer = self.epoch.answer;
        async move {
            if groups > 0 {
                self.link.receive(core, answer, None).await;
            }
        }
    }

    /// `IterateNBatch<false>`. If `is_awaited`, one [`Matmul::wait`] has to follow, and otherwise
    /// a GetBatchTensorC for each group.
    #[track_caller]
    pub fn iterate_n_batch_async(&mut self, groups: u32, batch: Batch, is_awaited: bool) {
        let core = self.link.core();
        let answer = if is_awaited {
            Notification::AtTheEnd
        } else {
            Notification::EachGroup
        };
        checked(&core, self.send_groups(&core, groups, batch, answer));
    }

    /// Waits for the next group, and gives the next stretch of the workspace that has its size.
    /// As on the device, that stretch is the group only if no other is interleaved with it.
    #[track_caller]
    pub fn get_batch_tensor_c(
        &mut self,
        batch: Batch,
    ) -> impl Future<Output = Option<GlobalTensor>> {
        let core = self.link.core();
        let stretch = checked(&core, self.next_stretch(batch));
        async move {
            self.link.receive(core, self.epoch.answer, None).await;
            stretch
        }
    }

    /// The same, and copies the stretch to UB.
    #[track_caller]
    pub fn get_batch_tensor_c_to(
        &mut self,
        c: LocalTensor,
        batch: Batch,
    ) -> impl Future<Output = ()> {
        let core = self.link.core();
        let fetch = self
            .next_stretch(batch)
            .and_then(|src| self.fetch_batch(c, src, batch));
        let fetch = checked(&core, fetch);
        self.link.receive(core, self.epoch.answer, fetch)
    }

    fn next_stretch(&mut self, batch: Batch) -> Result<GlobalTensor, Finding> {
        let stretch = self.workspace_for("GetBatchTensorC")?.at(self.handed_out);
        let [rows, columns] = self.stacked(batch).map(u64::from);
        self.handed_out = self.handed_out.saturating_add(rows * columns);
        Ok(stretch)
    }

    /// The rows and columns of a batch's results, with one matrix below the other.
    fn stacked(&self, batch: Batch) -> [u32; 2] {
        let [m, n, _] = self.single;
        [batch.products().saturating_mul(m), n]
    }

    fn fetch_batch(
        &self,
        c: LocalTensor,
        src: GlobalTensor,
        batch: Batch,
    ) -> Result<Fetch, Finding> {
        let width = (self.single[1], self.spec.c.format);
        Fetch::new(c, width, [0, 0], src, self.stacked(batch))
    }

    fn batch_to_gm(
        &mut self,
        core: &Core,
        c: GlobalTensor,
        batch: Batch,
        answer: Notification,
    ) -> Result<(), Finding> {
        let mut product = self.batch_product(core, "IterateBatch", batch)?;
        (product.output, product.answer) = (Some(self.in_layout(c, batch)), answer);
        self.submit(core, vec![product]);
        Ok(())
    }

    fn batch_to_ub(&mut self, core: &Core, c: LocalTensor, batch: Batch) -> Result<Fetch, Finding> {
        let mut product = self.batch_product(core, "IterateBatch", batch)?;
        if self.spec.summed() > 1 {
            return Err(MatmulMisuse::SumToUb.into());
        }
        let staging = self.staging(c.dtype, self.stacked(batch))?;
        product.output = Some(Output {
            matrices: Matrices::dense(staging, self.single[0], self.single[1]),
            is_sequential: false,
            atomic: None,
            summed: 1,
        });
        product.answer = Notification::AtTheEnd;
        self.submit(core, vec![product]);
        self.fetch_batch(c, staging, batch)
    }

    fn send_groups(
        &mut self,
        core: &Core,
        groups: u32,
        batch: Batch,
        answer: Notification,
    ) -> Result<(), Finding> {
        let call = "IterateNBatch";
        let mut product = self.batch_product(core, call, batch)?;
        if !self.spec.config.batch.is_n_batch {
            return Err(MatmulMisuse::NotNBatch.into());
        }
        product.output = Some(self.in_layout(self.workspace_for(call)?, batch));
        product.tiles.end = product.tiles.end.saturating_mul(groups.into());
        product.answer = answer;

        if self.spec.a.layout == LayoutMode::Normal {
            core.report(MatmulMisuse::NBatchInNormalLayout);
        }
        if groups > 1 && product.inputs[2].is_some() && !self.spec.config.batch.is_bias_batch {
            core.report(MatmulMisuse::NBatchSharesBias);
        }
        self.handed_out = 0;
        self.submit(core, vec![product]);
        Ok(())
    }

    /// One group, with no output yet.
    fn batch_product(
        &mut self,
        core: &Core,
        call: &'static str,
        batch: Batch,
    ) -> Result<Product, Finding> {
        core.chip().require(Name::MatmulBatch, call)?;
        self.restart();
        let (mut product, spec) = (self.product(core, call)?, &self.spec);
        product.blocking = spec.batch_blocking(batch, self.single, core.chip())?;
        product.batch = batch.products();
        product.tiles.end = product.tiles_in_group();

        let tiling = &spec.tiling;
        // A shared bias is rows of no length, so that every group finds the same one.
        let bias_rows = LayoutInfo {
            s: spec.config.batch.is_bias_batch.into(),
            ..tiling.c_layout_info
        };
        // SetBatchInfoForNormal knows nothing of transposition, so it may have the sides swapped.
        let as_stored = |operand: usize, layout: LayoutMode, info: LayoutInfo| {
            let has_k_rows = product.inputs[operand].is_some_and(|input| input.has_k_rows);
            let is_swapped = tiling.single_core_k == if has_k_rows { info.d } else { info.s };
            match layout == LayoutMode::Normal && is_swapped {
                true => LayoutInfo {
                    s: info.d,
                    d: info.s,
                    ..info
                },
                false => info,
            }
        };
        let arrangements = [
            (
                spec.a.layout,
                as_stored(0, spec.a.layout, tiling.a_layout_info),
                batch.a,
            ),
            (
                spec.b.layout,
                as_stored(1, spec.b.layout, tiling.b_layout_info),
                batch.b,
            ),
            (LayoutMode::Normal, bias_rows, spec.bias_rows(batch)),
        ];
        for (input, (layout, info, batch)) in product.inputs.iter_mut().flatten().zip(arrangements)
        {
            let start = input.matrices.start;
            input.matrices = Matrices {
                start,
                layout,
                info,
                batch,
            };
        }
        Ok(product)
    }

    /// Where C lacks the G axis, the products along it are summed by atomic stores.
    fn in_layout(&self, c: GlobalTensor, batch: Batch) -> Output {
        let summed = self.spec.summed();
        Output {
            matrices: Matrices {
                start: c,
                layout: self.spec.c.layout,
                info: self.spec.tiling.c_layout_info,
                batch: batch.products().div_ceil(summed),
            },
            is_sequential: false,
            atomic: if summed > 1 {
                Some(Fold::Sum)
            } else {
                batch.atomic
            },
            summed,
        }
    }
}
