//! Reads the arguments of a native, from left to right. Tensors and parameter structs come by
//! address, so their layouts here are those of the headers.

use ascope_api::{Extent, GlobalTensor, Lanes, LocalTensor, Mask};
use ascope_case::{Code, DType, Message, Pipe, grouped};
use ascope_lang::{Memory, Trap};
use ascope_sim::numeric::{decode, read_bits};

use super::buffers::is_local;
use super::kernel::{Kernel, run_error};
use super::mistake;

/// More elements than any memory holds. Only strides of zero could keep such a call in bounds.
const MOST_COUNTED: u32 = 1 << 22;

/// Above the program's own memory, and far enough below GM for a pointer before its first tensor.
const BEFORE_GM: u64 = 1 << 43;

/// The fields of the struct at `address`, given their sizes. Each is aligned to its size.
pub fn fields<const N: usize>(
    memory: &Memory,
    address: u64,
    sizes: [u8; N],
) -> Result<[u64; N], Trap> {
    let mut values = [0; N];
    let mut offset = 0u64;
    for (value, size) in values.iter_mut().zip(sizes.map(u64::from)) {
        offset = offset.next_multiple_of(size);
        *value = read_bits(memory.read(address.wrapping_add(offset), size)?);
        offset += size;
    }
    Ok(values)
}

/// What the value of an enum stands for.
pub fn choose<T: Copy>(name: &str, value: u64, choices: &[T]) -> Result<T, Trap> {
    let choice = usize::try_from(value)
        .ok()
        .and_then(|index| choices.get(index));
    choice.copied().ok_or_else(|| {
        let message = Message::new("argument.range").with("name", name);
        mistake(
            message
                .with("value", value)
                .with("limit", choices.len() - 1),
        )
    })
}

impl Kernel<'_> {
    pub fn bits(&mut self) -> u64 {
        self.arguments_read += 1;
        let arguments = self.machine.arguments();
        arguments.get(self.arguments_read - 1).copied().unwrap_or(0)
    }

    pub fn number(&mut self) -> u32 {
        self.bits() as u32
    }

    pub fn flag(&mut self) -> bool {
        self.bits() != 0
    }

    pub fn choice<T: Copy>(&mut self, name: &str, choices: &[T]) -> Result<T, Trap> {
        choose(name, self.bits(), choices)
    }

    pub fn dtype(&mut self) -> Result<DType, Trap> {
        self.choice("type", &DType::SIMULATED)
    }

    pub fn pipe(&mut self) -> Result<Pipe, Trap> {
        self.choice("pipe", &Pipe::ALL)
    }

    pub fn text(&mut self) -> Result<String, Trap> {
        let address = self.bits();
        self.machine.memory.string(address)
    }

    /// A parameter struct whose fields have these sizes.
    pub fn params<const N: usize>(&mut self, sizes: [u8; N]) -> Result<[u32; N], Trap> {
        let address = self.bits();
        Ok(fields(&self.machine.memory, address, sizes)?.map(|field| field as u32))
    }

    /// The same, or None for a null pointer.
    pub fn optional_params<const N: usize>(
        &mut self,
        sizes: [u8; N],
    ) -> Result<Option<[u32; N]>, Trap> {
        if self.machine.arguments().get(self.arguments_read) == Some(&0) {
            self.arguments_read += 1;
            return Ok(None);
        }
        self.params(sizes).map(Some)
    }

    /// The bits of a scalar, which comes by address.
    pub fn scalar(&mut self, dtype: DType) -> Result<u64, Trap> {
        let address = self.bits();
        Ok(read_bits(
            self.machine.memory.read(address, dtype.size().into())?,
        ))
    }

    pub fn value(&mut self, dtype: DType) -> Result<f64, Trap> {
        Ok(decode(dtype, self.scalar(dtype)?))
    }

    /// Its address, its type, and the byte that follows.
    fn tensor(&mut self) -> Result<(u64, DType, u64), Trap> {
        let address = self.bits();
        let [data, dtype, next] = fields(&self.machine.memory, address, [8, 1, 1])?;
        Ok((data, choose("type", dtype, &DType::SIMULATED)?, next))
    }

    pub fn local(&mut self) -> Result<LocalTensor, Trap> {
        let (address, dtype, _) = self.tensor()?;
        Ok(LocalTensor::placed(self.pointer(address)?, dtype))
    }

    pub fn global(&mut self) -> Result<GlobalTensor, Trap> {
        let (address, dtype, bypasses_l2) = self.tensor()?;
        if ascope_lang::is_static(address) {
            return Err(super::unsupported("SetGlobalBuffer (a __gm__ array)"));
        }
        if address < BEFORE_GM || is_local(address) {
            return Err(run_error(Message::new("device.not-global")));
        }
        let tensor = GlobalTensor::new(address, dtype);
        self.core.note_element_type(tensor);
        Ok(match bypasses_l2 {
            0 => tensor,
            _ => tensor.bypassing_l2(),
        })
    }

    /// The tensor may be of any type and at any address, as long as it is not used.
    pub fn declare_global(&mut self) -> Result<(), Trap> {
        if let Ok((address, dtype, _)) = self.tensor() {
            self.core
                .note_declared_type(GlobalTensor::new(address, dtype));
        }
        Ok(())
    }

    /// Three arguments: a mask, or null for the count form; isSetMask; the count or the repeats.
    pub fn extent(&mut self) -> Result<Extent, Trap> {
        let (mask, sets_mask, repeats) = (self.bits(), self.flag(), self.number());
        if mask == 0 {
            let held = Extent::Held { repeats: 1 };
            return Ok(if sets_mask {
                Extent::Count(repeats)
            } else {
                held
            });
        }
        let [low, high, is_bits] = fields(&self.machine.memory, mask, [8, 8, 1])?;
        let mask = Mask(u128::from(high) << 64 | u128::from(low));
        Ok(match (sets_mask, is_bits) {
            (false, _) => Extent::Held { repeats },
            (true, 0) => Extent::First {
                lanes: low,
                repeats,
            },
            (true, _) => Extent::Bits { mask, repeats },
        })
    }

    /// The same three, applied to the mask register.
    pub fn lanes(&mut self) -> Result<Lanes, Trap> {
        let extent = self.extent()?;
        match (extent, self.core.lanes(extent)) {
            (Extent::Count(_), lanes) => Ok(lanes),
            (_, Lanes::Count(count)) if count > MOST_COUNTED => Err(Trap::error(
                Code::OutOfBounds,
                Message::new("device.counter").with("count", grouped(count.into())),
            )),
            (_, lanes) => Ok(lanes),
        }
    }
}
