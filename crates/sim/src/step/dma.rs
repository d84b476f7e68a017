//! Steps of the copy pipes.

use std::ops::Range;

use ascope_case::{DType, Pipe};

use super::Step;
use crate::check::Visitor;
use crate::check::bounds::Touch;
use crate::check::operands::lacking_type;
use crate::findings::Finding;
use crate::isa::{Direction, Dma, Fold};
use crate::timing::{Kind, Record, cost};
use crate::{Access, BLOCK, exec};

impl Step<'_> {
    pub fn copy(&mut self, dma: &Dma) {
        if dma.bytes() == 0 {
            self.scalar_work(cost::ISSUE_COPY);
        } else if let Err(fault) = self.run_copy(dma) {
            self.fail(fault);
        }
    }

    /// Makes later stores combine with what GM holds, or with `None` overwrite it again.
    pub fn set_atomic(&mut self, mode: Option<(Fold, DType)>) {
        use DType::{Bf16, F16, F32, I8, I16, I32};
        self.scalar_work(cost::ISSUE_FLAG);
        self.core.program.atomic = mode;
        let has_all = self.device().has_all_atomics;
        match mode {
            None | Some((Fold::Sum, I16 | F16 | I32 | F32)) => {}
            Some((_, I8 | I16 | F16 | Bf16 | I32 | F32)) if has_all => {}
            Some((fold, dtype)) => {
                let call = match fold {
                    Fold::Sum => "SetAtomicAdd",
                    Fold::Max => "SetAtomicMax",
                    Fold::Min => "SetAtomicMin",
                };
                self.fail(lacking_type(&call, dtype, self.device()));
            }
        }
    }

    fn run_copy(&mut self, dma: &Dma) -> Result<(), Finding> {
        let (in_ub, in_gm, kind) = match dma.direction {
            Direction::Load(_) => (Access::Write, Access::Read, Kind::Load(dma.name)),
            Direction::Store => (Access::Read, Access::Write, Kind::Store(dma.name)),
        };
        let touch = Touch {
            pointer: dma.ub,
            alignment: BLOCK,
            access: in_ub,
            footprint: dma.ub_footprint(),
        };
        self.check_gm_bounds(&dma.gm_footprint().span())?;
        self.touch_ub(dma.name, dma.pipe(), &[touch])?;
        self.check_sharing(dma, in_gm);
        self.move_bytes(dma);

        let cost = cost::copy(dma, self.device());
        let mut record = Record::new(kind, self.site, cost.cycles);
        record.bus_bytes = cost.bus_bytes;
        self.push(record);
        self.shared.demand.moved_bytes += dma.bytes();
        if in_gm == Access::Read {
            self.shared.count_read(dma.bytes());
        }
        self.observe(
            dma.name,
            (in_gm == Access::Write).then(|| dma.gm_footprint()),
        );
        Ok(())
    }

    fn move_bytes(&mut self, dma: &Dma) {
        let gm = self.shared.gm.held(dma.gm);
        let is_held = gm.is_some();
        match (dma.direction, gm) {
            (Direction::Load(padding), Some(gm)) => {
                exec::dma::load(dma, padding, gm, &mut self.core.ub)
            }
            (Direction::Store, Some(gm)) => {
                exec::dma::store(dma, self.core.program.atomic, gm, &self.core.ub)
            }
            (_, None) => {}
        }
        if self.shared.options.timing_only && dma.pipe() == Pipe::Mte2 {
            self.unknown(dma.ub_footprint().span()).fill(!is_held);
        }
    }

    fn check_sharing(&mut self, dma: &Dma, access: Access) {
        if !self.is_watched(dma.gm) {
            return;
        }
        let atomic = access == Access::Write && self.core.program.atomic.is_some();
        let visitor = Visitor {
            atomic,
            ..self.visitor(dma.pipe())
        };
        for (in_gm, in_ub) in exec::dma::bursts(dma) {
            let start = dma.gm + in_gm as u64;
            self.visit_gm(
                visitor,
                access,
                start..start + u64::from(dma.bursts.length),
                in_ub,
            );
        }
    }

    pub(super) fn is_watched(&self, address: u64) -> bool {
        self.shared
            .gm
            .region(address)
            .is_some_and(|region| region.watched)
    }

    /// The latest instruction on `pipe`.
    pub(super) fn visitor(&self, pipe: Pipe) -> Visitor {
        Visitor {
            block: self.core.program.block,
            pipe,
            number: self.core.program.order.issued(pipe),
            site: self.site,
            atomic: false,
        }
    }

    /// Checks an access to `bytes` of GM against earlier ones. A store's data is at `in_ub`.
    pub(super) fn visit_gm(
        &mut self,
        visitor: Visitor,
        access: Access,
        bytes: Range<u64>,
        in_ub: usize,
    ) {
        let seen = self.core.program.order.seen_by(visitor.pipe);
        for clash in self
            .shared
            .sharing
            .visit(visitor, &seen, access, bytes.clone())
        {
            let is_get_value = visitor.pipe == Pipe::Scalar && access == Access::Read;
            if is_get_value && clash.earlier.block == visitor.block {
                self.auto_sync(clash.earlier.pipe);
                continue;
            }
            let length = (clash.bytes.end - clash.bytes.start) as usize;
            let data =
                &self.core.ub[in_ub + (clash.bytes.start - bytes.start) as usize..][..length];
            let stored = self.shared.gm.held(clash.bytes.start);
            let changes_value =
                visitor.atomic || stored.is_none_or(|stored| stored[..length] != *data);
            let tensor = self
                .shared
                .gm
                .region(bytes.start)
                .map_or("", |region| &region.name);
            let finding = clash.finding(&visitor, access, tensor, changes_value);
            self.shared
                .findings
                .add(finding, visitor.site, &self.shared.sites);
        }
    }
}
