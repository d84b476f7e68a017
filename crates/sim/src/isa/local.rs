//! A core's own memories. They share one range of addresses, so a pointer tells which it is in.

use ascope_base::Pipe;

const MEMORY_SHIFT: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Memory {
    Ub,
    L1,
    L0a,
    L0b,
    L0c,
    #[strum(to_string = "BiasTable")]
    BiasTable,
}

impl Memory {
    pub const COUNT: usize = 6;
    pub const ALL: [Self; Self::COUNT] = [
        Self::Ub,
        Self::L1,
        Self::L0a,
        Self::L0b,
        Self::L0c,
        Self::BiasTable,
    ];

    pub const fn index(self) -> usize {
        self as usize
    }

    pub fn at(address: u32) -> Self {
        Self::ALL[((address >> MEMORY_SHIFT) as usize).min(Self::COUNT - 1)]
    }

    /// The address of its first byte.
    pub const fn base(self) -> u32 {
        (self as u32) << MEMORY_SHIFT
    }

    /// What its buffers start at a multiple of.
    pub const fn alignment(self) -> u32 {
        match self {
            Self::Ub | Self::L1 => 32,
            Self::L0a | Self::L0b => 512,
            Self::L0c | Self::BiasTable => 64,
        }
    }

    /// The pipes that access it on their own.
    pub const fn pipes(self) -> &'static [Pipe] {
        match self {
            Self::Ub => &[Pipe::Mte2, Pipe::Vector, Pipe::Mte3],
            Self::L1 => &[Pipe::Mte2, Pipe::Mte1],
            Self::L0a | Self::L0b | Self::BiasTable => &[Pipe::Mte1, Pipe::Cube],
            Self::L0c => &[Pipe::Cube, Pipe::Fixpipe],
        }
    }
}

/// An address in one of a core's memories, with the buffer that it was derived from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalPointer {
    pub address: u32,
    pub buffer_start: u32,
    pub buffer_end: u32,
}

/// A pointer that its instruction needs to be in UB, where addresses start at 0.
pub type UbPointer = LocalPointer;

impl LocalPointer {
    pub fn memory(self) -> Memory {
        Memory::at(self.buffer_start)
    }

    /// The distance from the start of its memory.
    pub fn offset(self) -> u32 {
        self.address - self.memory().base()
    }
}
