//! TPosition: where a buffer lies, and which pipes pass it on.

use ascope_base::Pipe;
use ascope_sim::isa::Memory;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    VecIn,
    VecOut,
    /// A TQueBind from VECIN to VECOUT.
    VecInToOut,
    VecCalc,
    /// In L1: the left operand, the right one and the bias.
    A1,
    B1,
    C1,
    /// In L0A, L0B and the bias table.
    A2,
    B2,
    C2,
    /// In L0C.
    Co1,
}

impl Position {
    pub fn memory(self) -> Memory {
        match self {
            Self::VecIn | Self::VecOut | Self::VecInToOut | Self::VecCalc => Memory::Ub,
            Self::A1 | Self::B1 | Self::C1 => Memory::L1,
            Self::A2 => Memory::L0a,
            Self::B2 => Memory::L0b,
            Self::C2 => Memory::BiasTable,
            Self::Co1 => Memory::L0c,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::VecIn => "VECIN",
            Self::VecOut => "VECOUT",
            Self::VecInToOut => "VECIN → VECOUT",
            Self::VecCalc => "VECCALC",
            Self::A1 => "A1",
            Self::B1 => "B1",
            Self::C1 => "C1",
            Self::A2 => "A2",
            Self::B2 => "B2",
            Self::C2 => "C2",
            Self::Co1 => "CO1",
        }
    }

    /// The pipe that fills a buffer, and the pipe that empties it.
    pub(crate) fn pipes(self) -> (Pipe, Pipe) {
        match self {
            Self::VecIn => (Pipe::Mte2, Pipe::Vector),
            Self::VecOut => (Pipe::Vector, Pipe::Mte3),
            // The vendor's headers choose the events by memories, and both go from UB to UB.
            Self::VecInToOut | Self::VecCalc => (Pipe::Mte2, Pipe::Mte3),
            Self::A1 | Self::B1 | Self::C1 => (Pipe::Mte2, Pipe::Mte1),
            Self::A2 | Self::B2 | Self::C2 => (Pipe::Mte1, Pipe::Cube),
            Self::Co1 => (Pipe::Cube, Pipe::Fixpipe),
        }
    }
}
