//! Steps of the copy pipes.

use ascope_base::{Code, DType, Message, Pipe, grouped};

use super::Step;
use super::sharing::Stored;
use crate::check::bounds::Touch;
use crate::check::types::lacking_type;
use crate::findings::Finding;
use crate::isa::{Direction, Dma, Fold, Memory, Name};
use crate::timing::{GmCopy, Kind, Record, cost};
use crate::{Access, BLOCK, GARBAGE, Hazard, OTHER_GARBAGE, REPEAT, exec};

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
        if let Err(fault) = self.run_copy(dma) {
            self.fail(fault);
        }
        if dma.bursts.count > 1 {
            (self.shared.findings).amend_since(known, Code::OutOfBounds, || strides(dma));
        }
    }

    /// Makes later stores combine with what GM holds, or with `None` overwrite it again.
    pub fn set_atomic(&mut self, mode: Option<(Fold, DType)>) {
        use DType::{Bf16, F16, F32, I8, I16, I32};
        self.scalar_work(cost::ISSUE_FLAG);
        self.core.program.atomic = mode;
        self.core.program.atomic_set_at = mode.map(|_| self.site);
        let has_all = self.chip().arch.has_all_atomics;
        match mode {
            None | Some((Fold::Sum, I16 | F16 | I32 | F32)) => {}
            Some((_, I8 | I16 | F16 | Bf16 | I32 | F32)) if has_all => {}
            Some((fold, dtype)) => {
                let call = match fold {
                    Fold::Sum => "SetAtomicAdd",
                    Fold::Max => "SetAtomicMax",
                    Fold::Min => "SetAtomicMin",
                };
                self.fail(match has_all || fold == Fold::Sum {
                    true => lacking_type(&call, dtype, self.chip()),
                    false => self.lacking(call),
                });
            }
        }
    }

    fn run_copy(&mut self, dma: &Dma) -> Result<(), Finding> {
        let (local, in_gm) = match dma.direction {
            Direction::Load(_) => (Access::Write, Access::Read),
            Direction::Store => (Access::Read, Access::Write),
        };
        let touch = Touch {
            pointer: dma.ub,
            alignment: BLOCK,
            access: local,
            footprint: dma.ub_footprint(),
        };
        let kind = self.route(dma)?;
        self.check_reach(dma, in_gm)?;
        match dma.ub.memory() {
            Memory::Ub => {
                self.touch_ub(dma.name, dma.pipe(), &[touch], |_| Some(dma.dtype.size()))?
            }
            _ => self.touch_cube(dma.name, dma.pipe(), &[(Memory::L1, touch)])?,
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
            dma.dtype,
        );
        Ok(())
    }

    fn check_reach(&mut self, dma: &Dma, access: Access) -> Result<(), Finding> {
        let span = dma.gm_footprint().span();
        let overrun = (self.shared.gm.overrun(&span)).filter(|_| access == Access::Read);
        match (self.check_gm_bounds(&span), overrun) {
            (Err(mut fault), Some(..=ROUNDED_UP)) => {
                fault.message.legacy_rekey("gm.rounded-up");
                self.add(fault);
            }
            (Err(fault), Some(..=MOST_OVERRUN)) => self.add(fault),
            (checked, _) => checked?,
        }
        Ok(())
    }

    fn route(&self, dma: &Dma) -> Result<Kind, Finding> {
        let chip = self.chip();
        match (dma.ub.memory(), dma.direction) {
            (Memory::Ub, Direction::Load(_)) => Ok(Kind::Load(dma.name)),
            (Memory::Ub, Direction::Store) => Ok(Kind::Store(dma.name)),
            (Memory::L1, _) if chip.arch.cube.is_none() => Err(self.lacking("DataCopy GM ↔ L1")),
            (Memory::L1, Direction::Load(_)) if dma.name == Name::DataCopy => {
                self.cube_core(dma.name).map(|_| Kind::LoadL1)
            }
            (memory, _) => {
                let message = Message::new("local.path-not-simulated").with("call", dma.name);
                let message = message.with("ends", format!("GM ↔ {memory}"));
                Err(Finding::error(Code::Unsupported, message))
            }
        }
    }

    pub(super) fn move_bytes(&mut self, dma: &Dma, atomic: Option<(Fold, DType)>) {
        let overrun = self.shared.gm.overrun(&dma.gm_footprint().span());
        let garbage = match overrun.is_some() && self.is_probed_here(Hazard::Unwritten) {
            true => OTHER_GARBAGE,
            false => GARBAGE,
        };
        let gm = self.shared.gm.held(dma.gm);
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
            (Direction::Store, Some((gm, local))) => exec::dma::store(dma, atomic, gm, local),
            (_, None) => {}
        }
        if self.shared.options.timing_only && is_in_ub && dma.pipe() == Pipe::Mte2 {
            self.unknown(dma.ub_footprint().span()).fill(!is_held);
        }
    }

    /// Counts the bytes of a copy to or from GM, and records it.
    pub(super) fn transfer(&mut self, kind: Kind, copy: GmCopy) {
        if kind.pipe() == Pipe::Mte2 {
            self.shared.count_read(copy.bytes());
        }
        let place = self.shared.demand.add_transfer(self.site, copy);
        self.push(Record::transfer(kind, self.site, place));
    }
}

/// The fields of a strided copy have three units between them, which are easily mixed up.
fn strides(dma: &Dma) -> Message {
    let units = match dma.name {
        Name::DataCopyPad => "copy.pad-units",
        _ => "copy.block-units",
    };
    Message::new("copy.strides")
        .with("count", grouped(dma.bursts.count.into()))
        .with("length", grouped(dma.bursts.length.into()))
        .with("gm", grouped(dma.gm_step()))
        .with("local", grouped(dma.ub_step()))
        .with("memory", dma.ub.memory())
        .then(Message::new(units))
}
