//! One product: tile by tile with Iterate and GetTensorC, or at once with IterateAll.

use ascope_base::Finding;
use ascope_sim::isa::Name;

use super::fetch::Fetch;
use super::link::checked;
use super::misuse::MatmulMisuse;
use super::product::{Cursor, Matrices, Notification, Output, Product};
use super::{Destination, Matmul, WriteMode};
use crate::{Core, GlobalTensor, LocalTensor};

impl Matmul<'_> {
    /// Moves on to the next tile of C, and says whether there is one.
    #[track_caller]
    pub fn iterate(&mut self) -> bool {
        self.step_to_tile(&self.link.core(), false)
    }

    /// The same with enPartialSum: the tile adds to the last one.
    #[track_caller]
    pub fn iterate_adding(&mut self) -> bool {
        self.step_to_tile(&self.link.core(), true)
    }

    /// `Iterate<false>`. Its first call sets the cube to work on all tiles, into the workspace.
    #[track_caller]
    pub fn iterate_async(&mut self) -> bool {
        let core = self.link.core();
        if self.cursor.next == 0 {
            self.cursor.ahead = checked(&core, self.send_ahead(&core));
        }
        self.step_to_tile(&core, false)
    }

    /// The first row and column of the tile in hand, and how many it has.
    pub fn tile(&self) -> Option<([u32; 2], [u32; 2])> {
        let term = self.cursor.terms.last()?;
        let tile = term.tile(term.tiles.start);
        Some((tile.start, tile.size))
    }

    /// Waits for the tile in hand, and has it written to `c`.
    #[track_caller]
    pub fn get_tensor_c(
        &self,
        c: impl Into<Destination>,
        mode: WriteMode,
    ) -> impl Future<Output = ()> {
        let core = self.link.core();
        let fetch = match (c.into(), &self.cursor.ahead) {
            (Destination::Gm(c), None) => self.send_tile(&core, c, mode).map(|()| None),
            (Destination::Ub(c), _) => self.tile_to_ub(&core, c, mode).map(Some),
            (Destination::Gm(_), Some(_)) => Err(MatmulMisuse::TileInWorkspace.into()),
        };
        let fetch = checked(&core, fetch).flatten();
        self.link.receive(core, self.epoch.answer, fetch)
    }

    /// `GetTensorC<false>` to GM. [`Matmul::wait`] waits for it.
    #[track_caller]
    pub fn get_tensor_c_async(&self, c: GlobalTensor, mode: WriteMode) {
        let core = self.link.core();
        let sent = core.chip().require(Name::MatmulAsync, "GetTensorC<false>");
        checked(&core, sent.and_then(|()| self.send_tile(&core, c, mode)));
    }

    /// After an asynchronous Iterate: waits for the tile in hand, and gives its dense rows.
    #[track_caller]
    pub fn get_tensor_c_in_workspace(&self) -> impl Future<Output = Option<GlobalTensor>> {
        let core = self.link.core();
        let place = self
            .place_ahead()
            .ok_or_else(|| MatmulMisuse::NoTile.into());
        let place = checked(&core, place);
        async move {
            self.link.receive(core, self.epoch.answer, None).await;
            place
        }
    }

    /// Computes all of this core's C, and waits for it.
    #[track_caller]
    pub fn iterate_all(
        &mut self,
        c: impl Into<Destination>,
        mode: WriteMode,
    ) -> impl Future<Output = ()> {
        let core = self.link.core();
        let fetch = match c.into() {
            Destination::Gm(c) => {
                let output = self.output(c, self.org.kc, mode);
                self.send_all(&core, output, Notification::AtTheEnd)
                    .map(|()| None)
            }
            Destination::Ub(c) => self.all_to_ub(&core, c).map(Some),
        };
        let fetch = checked(&core, fetch).flatten();
        self.link.receive(core, self.epoch.answer, fetch)
    }

    /// `IterateAll<false>`. If `is_awaited`, a [`Matmul::wait`] has to follow.
    #[track_caller]
    pub fn iterate_all_async(&mut self, c: GlobalTensor, mode: WriteMode, is_awaited: bool) {
        let core = self.link.core();
        let answer = if is_awaited {
            Notification::AtTheEnd
        } else {
            Notification::Never
        };
        let output = self.output(c, self.org.kc, mode);
        let sent = core.chip().require(Name::MatmulAsync, "IterateAll<false>");
        checked(
            &core,
            sent.and_then(|()| self.send_all(&core, output, answer)),
        );
    }

    /// WaitGetTensorC, WaitIterateAll and WaitIterateBatch: waits for the oldest asynchronous call.
    #[track_caller]
    pub fn wait(&self) -> impl Future<Output = ()> {
        self.link.receive(self.link.core(), self.epoch.answer, None)
    }

    fn step_to_tile(&mut self, core: &Core, adds: bool) -> bool {
        let Some(mut term) = checked(core, self.single_product(core, "Iterate")) else {
            return false;
        };
        core.block.step(|step| step.loop_turn());
        if self.cursor.next == term.tiles.end {
            self.restart();
            return false;
        }
        let Cursor { next, terms, .. } = &mut self.cursor;
        if !adds {
            terms.clear();
        }
        (term.tiles, term.accumulates) = (*next..*next + 1, !terms.is_empty());
        terms.push(term);
        *next += 1;
        true
    }

    fn single_product(&self, core: &Core, call: &'static str) -> Result<Product, Finding> {
        let product = self.product(core, call)?;
        product.blocking.within_l1(core.chip())?;
        Ok(product)
    }

    fn output(&self, c: GlobalTensor, pitch: u32, mode: WriteMode) -> Output {
        Output {
            matrices: Matrices::dense(c, 0, pitch),
            is_sequential: mode.is_sequential,
            atomic: mode.atomic,
            summed: 1,
        }
    }

    fn send_tile(&self, core: &Core, c: GlobalTensor, mode: WriteMode) -> Result<(), Finding> {
        let mut terms = self.cursor.terms.clone();
        let last = terms.last_mut().ok_or(MatmulMisuse::NoTile)?;
        last.output = Some(self.output(c, self.org.kc, mode));
        last.answer = Notification::AtTheEnd;
        self.submit(core, terms);
        Ok(())
    }

    fn send_ahead(&self, core: &Core) -> Result<Product, Finding> {
        let call = "Iterate<false>";
        core.chip().require(Name::MatmulAsync, call)?;
        let product = Product {
            output: Some(self.output(self.workspace_for(call)?, 0, WriteMode::SEQUENTIAL)),
            answer: Notification::EachTile,
            ..self.single_product(core, call)?
        };
        self.submit(core, vec![product.clone()]);
        Ok(product)
    }

    fn place_ahead(&self) -> Option<GlobalTensor> {
        let product = self.cursor.ahead.as_ref()?;
        Some(
            product
                .place(&product.output?, self.cursor.next.checked_sub(1)?)
                .0,
        )
    }

    fn tile_to_ub(&self, core: &Core, c: LocalTensor, mode: WriteMode) -> Result<Fetch, Finding> {
        let (start, size) = self.tile().ok_or(MatmulMisuse::NoTile)?;
        let src = match self.place_ahead() {
            Some(place) => place,
            None => {
                let staging = self.staging(c.dtype, size)?;
                self.send_tile(core, staging, WriteMode::SEQUENTIAL)?;
                staging
            }
        };
        let (width, start) = match mode.is_sequential {
            true => (size[1], [0, 0]),
            false => (self.single[1], start),
        };
        Fetch::new(c, (width, self.spec.c.format), start, src, size)
    }

    fn send_all(
        &mut self,
        core: &Core,
        output: Output,
        answer: Notification,
    ) -> Result<(), Finding> {
        self.restart();
        let product = Product {
            output: Some(output),
            answer,
            ..self.single_product(core, "IterateAll")?
        };
        self.submit(core, vec![product]);
        Ok(())
    }

    fn all_to_ub(&mut self, core: &Core, c: LocalTensor) -> Result<Fetch, Finding> {
        let [m, n, _] = self.single;
        let staging = self.staging(c.dtype, [m, n])?;
        self.send_all(
            core,
            self.output(staging, n, WriteMode::IN_PLACE),
            Notification::AtTheEnd,
        )?;
        Fetch::new(c, (n, self.spec.c.format), [0, 0], staging, [m, n])
    }
}
