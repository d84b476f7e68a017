//! Whether the chip has an instruction for these types, and whether ascope simulates it.

use std::fmt::Display;

use ascope_base::DType::{self, Bf16, F16, F32, I8, I16, I32, I64, U8};
use ascope_base::{Finding, findings, messages};

use crate::isa::{
    Compound, Map, Name, Operand, ReduceOrder, Rounding, Source, Support, Vector, WithScalar,
};
use crate::{Chip, Storage};

findings! {
    /// The vendor's compiler would refuse each of these.
    pub enum NotOnDevice {
        Call { call: String, device: &'static str } = "call.not-on-device", Error(NotOnDevice);
        Type { call: String, dtype: DType, device: &'static str } = "type.not-on-device",
            Error(NotOnDevice);
        /// `dtype` names both, as `f16 → i8`.
        TypePair { call: String, dtype: String, device: &'static str } = "type.not-on-device",
            Error(NotOnDevice);
        Cast { from: DType, to: DType, mode: Rounding } = "type.cast", Error(NotOnDevice);
        MixedTypes { call: String, dst: DType, src: DType } = "type.mixed", Error(BadArgument);
        NeedsVectorCore { call: String } = "core.needs-vector", Error(NotOnDevice);
        NeedsCubeCore { call: Name } = "core.needs-cube", Error(NotOnDevice);
    }
}

findings! {
    /// The device has each of these, and ascope does not.
    pub enum NotSimulated {
        Call { call: String, device: &'static str } = "call.not-simulated", Error(Unsupported);
        Type { call: String, dtype: DType } = "type.not-simulated", Error(Unsupported);
        /// `ends` names both, as `UB → L1`.
        CopyPath { call: String, ends: String } = "local.path-not-simulated", Error(Unsupported);
        Cube { call: String, device: &'static str } = "core.cube-not-simulated", Error(Unsupported);
    }
}

messages! {
    enum TypeAdvice {
        CastFirst { dtype: DType } = "type.cast-first";
    }
}

impl Chip {
    /// `call` is how the kernel asked for the row `name`.
    pub fn require(&self, name: Name, call: impl Display) -> Result<(), Finding> {
        match self.arch.info(name).support() {
            Support::Simulated => Ok(()),
            Support::NotOnDevice => Err(self.lacking_call(call)),
            Support::NotSimulated => {
                let (call, device) = (call.to_string(), self.title);
                Err(Finding::from(match name {
                    Name::LoadData | Name::Mmad | Name::Fixpipe | Name::Matmul => {
                        NotSimulated::Cube { call, device }
                    }
                    _ => NotSimulated::Call { call, device },
                }))
            }
        }
    }

    /// For a DataCopy. `call` names it where the device has no such path.
    pub fn require_path(
        &self,
        from: Storage,
        to: Storage,
        call: impl Display,
    ) -> Result<(), Finding> {
        match self.arch.copy_support(from, to) {
            Support::Simulated => Ok(()),
            Support::NotSimulated => {
                Err(NotSimulated::for_path("DataCopy", format!("{from} → {to}")))
            }
            Support::NotOnDevice => Err(self.lacking_call(call)),
        }
    }

    pub fn lacking_call(&self, call: impl Display) -> Finding {
        let (call, device) = (call.to_string(), self.title);
        NotOnDevice::Call { call, device }.into()
    }

    pub fn lacking_type(&self, call: impl Display, dtype: DType) -> Finding {
        let (call, device) = (call.to_string(), self.title);
        NotOnDevice::Type {
            call,
            dtype,
            device,
        }
        .into()
    }

    pub fn lacking_pair(&self, call: impl Display, from: DType, to: DType) -> Finding {
        let (call, dtype, device) = (call.to_string(), format!("{from} → {to}"), self.title);
        NotOnDevice::TypePair {
            call,
            dtype,
            device,
        }
        .into()
    }

    /// For a type that it lacks, it advises one to cast to.
    pub(crate) fn require_type(&self, name: Name, dtype: DType) -> Result<(), Finding> {
        match self.arch.info(name).support_for(dtype) {
            Support::Simulated => Ok(()),
            Support::NotSimulated => Err(NotSimulated::for_type(name, dtype)),
            Support::NotOnDevice => {
                self.require(name, name)?;
                let wider = match dtype {
                    I8 | U8 => Some(F16),
                    Bf16 | I16 | I32 | I64 => Some(F32),
                    _ => None,
                };
                let advice = wider.map(|dtype| TypeAdvice::CastFirst { dtype });
                Err(self.lacking_type(name, dtype).then_some(advice))
            }
        }
    }
}

impl NotSimulated {
    pub fn for_type(call: impl Display, dtype: DType) -> Finding {
        let call = call.to_string();
        Self::Type { call, dtype }.into()
    }

    pub fn for_path(call: impl Display, ends: impl Display) -> Finding {
        let (call, ends) = (call.to_string(), ends.to_string());
        Self::CopyPath { call, ends }.into()
    }
}

pub fn check_vector(instruction: Vector, chip: &Chip) -> Result<(), Finding> {
    let dtype = instruction.dtype();
    match instruction {
        Vector::Map(map @ Map { source, .. }) => match source {
            Source::Cast(mode, src) => return check_cast(chip, src.dtype, dtype, *mode),
            Source::Compound(Compound::AddToDst, src, _) if (src.dtype, dtype) == (F16, F32) => {}
            Source::WithScalar(op @ WithScalar::ShiftRightRounded, ..) => {
                check_same_type(map.sources(), instruction)?;
                chip.require(op.name(), "ShiftRight (roundEn)")?;
            }
            _ => check_same_type(map.sources(), instruction)?,
        },
        Vector::Reduce(reduce) => {
            if matches!(
                reduce.order,
                ReduceOrder::IndexValue | ReduceOrder::OnlyIndex
            ) {
                chip.require(Name::ReduceIndexFirst, reduce.order.name())?;
            }
        }
        Vector::Compare(compare) => check_same_type(compare.sources(), instruction)?,
        _ => {}
    }
    chip.require_type(instruction.name(), dtype)
}

fn check_same_type<'a>(
    mut sources: impl Iterator<Item = &'a Operand>,
    instruction: Vector,
) -> Result<(), Finding> {
    let dst = instruction.dtype();
    let Some(&Operand { dtype: src, .. }) = sources.find(|src| src.dtype != dst) else {
        return Ok(());
    };
    let call = instruction.name().to_string();
    Err(NotOnDevice::MixedTypes { call, dst, src }.into())
}

fn check_cast(chip: &Chip, from: DType, to: DType, mode: Rounding) -> Result<(), Finding> {
    let mut rules = chip.arch.casts.iter();
    match rules.any(|rule| rule.0 == from && rule.1.contains(&to) && rule.2.contains(&mode)) {
        true => Ok(()),
        false => Err(NotOnDevice::Cast { from, to, mode }.into()),
    }
}
