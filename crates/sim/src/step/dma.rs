//! Steps of the copy pipes.

use ascope_base::{DType, Finding, Pipe};

use super::Step;
use super::sharing::Stored;
use crate::check::bounds::LocalAccess;
use crate::gm::OutsideTensor;
use crate::isa::{Direction, Dma, Fold, Memory, Name, Support};
use crate::timing::{GmCopy, Record, RecordKind, cost};
use crate::{
    Access, BLOCK, GARBAGE, Hazard, NotSimulated, OTHER_GARBAGE, REPEAT, Storage, exec, work,
};

/// A load that runs no further past its allocation is an error, but gets garbage and goes on. On a
/// device it mostly stays within a mapped page.
const MOST_OVERRUN: u64 = 4096;
/// Working kernels round their last load up to a whole repeat, which the engine may excuse.
const ROUNDED_UP: u64 = REPEAT as u64;

impl Step<'_> {
    pub fn copy(&mut self, dma: &Dma) {
        if dma.bytes() == 0 {
            return self.scalar_work(cost::ISSUE_COPY);
        }
        let known = self.shared.findings.count();
        let result = match dma.direction {
            Direction::Store => self.storing(|step| step.run_copy(dma)),
            Direction::Load(_) => self.run_copy(dma),
        };
        self.succeeds(result);
        if self.shared.findings.count() > known {
            self.advise_on_copy(known, dma);
        }
    }

    /// Makes later stores combine with what GM holds, or with `None` overwrite it again.
    pub fn set_atomic(&mut self, mode: Option<(Fold, DType)>) {
        self.scalar_work(cost::ISSUE_FLAG);
        self.core.program.atomic = mode;
        self.core.program.atomic_set_at = mode.map(|_| self.site);
        self.core.program.modes.first_atomic = None;
        if let Some((fold, dtype)) = mode {
            let name = match fold {
                Fold::Sum => Name::SetAtomicAdd,
                Fold::Max => Name::SetAtomicMax,
                Fold::Min => Name::SetAtomicMin,
            };
            self.succeeds(self.chip().require_type(name, dtype));
        }
    }

    fn run_copy(&mut self, dma: &Dma) -> Result<(), Finding> {
        let (on_core, in_gm) = match dma.direction {
            Direction::Load(_) => (Access::Write, Access::Read),
            Direction::Store => (Access::Read, Access::Write),
        };
        let local = LocalAccess {
            pointer: dma.ub,
            alignment: BLOCK,
            access: on_core,
            footprint: dma.ub_footprint(),
        };
        let kind = self.route(dma)?;
        self.check_reach(dma, in_gm)?;
        match dma.ub.memory() {
            Memory::Ub => {
                self.access_ub(dma.name, dma.pipe(), &[local], |_| Some(dma.dtype.size()))?
            }
            _ => self.access_cube(dma.name, dma.pipe(), &[(Memory::L1, local)])?,
        }
        self.share_rows(dma.pipe(), in_gm, dma.gm_rows(), |burst| match in_gm {
            Access::Read => Stored::Nothing,
            Access::Write => {
                Stored::InUb(dma.ub.address as usize + (u64::from(burst) * dma.ub_step()) as usize)
            }
        });
        if !self.hold_back(dma) {
            self.move_bytes(dma, self.core.program.atomic);
        }
        self.forget_padding(dma);

        self.transfer(kind, dma.gm_rows().into());
        self.observe_typed(
            dma.name,
            (in_gm == Access::Write).then(|| dma.gm_footprint()),
            dma,
        );
        Ok(())
    }

    fn check_reach(&mut self, dma: &Dma, access: Access) -> Result<(), Finding> {
        let span = dma.gm_footprint().span();
        let overrun = (self.shared.gm.overrun(&span)).filter(|_| access == Access::Read);
        match (self.shared.gm.check_bounds(&span), overrun) {
            (None, _) => {}
            (
                Some(OutsideTensor::PastAllocation {
                    tensor,
                    excess,
                    size,
                }),
                Some(..=ROUNDED_UP),
            ) => self.report(OutsideTensor::RoundedUp {
                tensor,
                excess,
                size,
            }),
            (Some(outside), Some(..=MOST_OVERRUN)) => self.report(outside),
            (Some(_), _) => self.check_gm_bounds(&span)?,
        }
        Ok(())
    }

    fn route(&self, dma: &Dma) -> Result<RecordKind, Finding> {
        let (chip, memory) = (self.chip(), dma.ub.memory());
        let support = match dma.direction {
            Direction::Load(_) => chip.arch.copy_support(Storage::Gm, Storage::Local(memory)),
            Direction::Store => chip.arch.copy_support(Storage::Local(memory), Storage::Gm),
        };
        match (support, memory, dma.direction) {
            (Support::Simulated, Memory::Ub, Direction::Load(_)) => Ok(RecordKind::Load(dma.name)),
            (Support::Simulated, Memory::Ub, Direction::Store) => Ok(RecordKind::Store(dma.name)),
            (Support::Simulated, Memory::L1, Direction::Load(_)) if dma.name == Name::DataCopy => {
                self.cube_core(dma.name).map(|_| RecordKind::LoadL1)
            }
            (Support::NotOnDevice, ..) => Err(chip.lacking_call(format!("DataCopy GM ↔ {memory}"))),
            _ => Err(NotSimulated::for_path(dma.name, format!("GM ↔ {memory}"))),
        }
    }

    pub(super) fn move_bytes(&mut self, dma: &Dma, atomic: Option<(Fold, DType)>) {
        let overrun = self.shared.gm.overrun(&dma.gm_footprint().span());
        let garbage = match overrun.is_some() && self.is_probed_here(Hazard::Unwritten) {
            true => OTHER_GARBAGE,
            false => GARBAGE,
        };
        let gm = self.shared.gm.held(dma.gm);
        let held = gm.as_deref().map_or(0, <[u8]>::len) as u64;
        let mut padded = (gm.as_deref().zip(overrun))
            .map(|(held, excess)| [held, &vec![garbage; excess as usize]].concat());
        let gm = padded.as_deref_mut().or(gm);
        let (is_held, is_in_ub) = (gm.is_some(), dma.ub.memory() == Memory::Ub);
        let local = match is_in_ub {
            true => Some(&mut self.core.ub[..]),
            false => (self.core.cube.as_mut()).map(|memories| &mut memories[Memory::L1]),
        };
        match (dma.direction, gm.zip(local)) {
            (Direction::Load(padding), Some((gm, local))) => {
                exec::dma::load(dma, padding, gm, local)
            }
            (Direction::Store, Some((gm, local))) => {
                exec::dma::store(dma, atomic, gm, local);
                if let Some((_, dtype)) = atomic.filter(|_| self.core.program.vector.saturates) {
                    exec::dma::saturate_stored(dma, dtype, gm);
                }
            }
            (_, None) => {}
        }
        if is_held {
            let padding =
                u64::from(dma.bursts.count) * u64::from(dma.ub_length() - dma.bursts.length);
            let combined = atomic.filter(|_| matches!(dma.direction, Direction::Store));
            let elements = combined.map_or(0, |(_, dtype)| dma.bytes() / u64::from(dtype.size()));
            let copied = dma.bytes() + overrun.map_or(0, |_| held);
            self.charge(work::bytes(copied) + padding / 2 + elements * work::ELEMENT);
        }
        if self.shared.options.timing_only && is_in_ub && dma.pipe() == Pipe::Mte2 {
            self.unknown(dma.ub_footprint().span()).fill(!is_held);
        }
    }

    /// Counts the bytes of a copy to or from GM, and records it.
    pub(super) fn transfer(&mut self, kind: RecordKind, copy: GmCopy) {
        if kind.pipe() == Pipe::Mte2 {
            self.shared.count_read(copy.bytes());
        }
        self.charge(
            work::COPY + u64::from(copy.rows.count) * u64::from(copy.matrices) * work::BURST,
        );
        self.cover(copy.rows.address);
        let place = self.shared.demand.add_transfer(self.site, copy);
        self.push(Record::transfer(kind, self.site, place));
    }
}
