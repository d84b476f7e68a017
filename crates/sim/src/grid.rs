//! Which cores a launch runs on.

use ascope_base::CoreKind;

use crate::Chip;

/// The cores that run each block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cores {
    /// `__vector__`.
    #[default]
    Vector,
    /// `__cube__`.
    Cube,
    /// `__mix__(1, 1)`: a cube core and one of its vector cores.
    MixedSingle,
    /// `__mix__(1, 2)`: a cube core and both of its vector cores.
    MixedPair,
}

impl Cores {
    /// None unless it has both kinds.
    pub fn vectors_per_cube(self) -> Option<u32> {
        match self {
            Self::Vector | Self::Cube => None,
            Self::MixedSingle => Some(1),
            Self::MixedPair => Some(2),
        }
    }

    fn per_block(self, kind: CoreKind) -> u32 {
        match (self, kind) {
            (Self::Vector, CoreKind::Cube) | (Self::Cube, CoreKind::Vector) => 0,
            (Self::MixedPair, CoreKind::Vector) => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    pub cores: Cores,
    pub blocks: u32,
}

impl Grid {
    /// How many programs run on cores of this kind.
    pub fn count(self, kind: CoreKind) -> u32 {
        self.blocks.saturating_mul(self.cores.per_block(kind))
    }

    /// The block that the program with this index, among those of its kind, belongs to.
    pub fn ai_core(self, kind: CoreKind, index: u32) -> u32 {
        index / self.cores.per_block(kind).max(1)
    }

    /// The blocks that run at once. It is none if the device's cube cores are not simulated.
    pub(crate) fn wave(self, chip: &Chip) -> Self {
        let most = match self.cores {
            Cores::Vector => chip.vector_cores,
            _ => chip.cube_cores,
        };
        Self {
            blocks: self.blocks.min(most),
            ..self
        }
    }

    /// The cycles that pass before any of its cores runs.
    pub fn launch_cycles(self, chip: &Chip) -> u32 {
        // Cube cores count as the same share of the vector cores.
        let further_cubes = self.count(CoreKind::Cube).saturating_sub(1);
        let most_further = chip.cube_cores.saturating_sub(1).max(1);
        let for_cubes = 1 + further_cubes * (chip.vector_cores - 1) / most_further;
        chip.launch_cycles(self.count(CoreKind::Vector).max(for_cubes))
    }
}
