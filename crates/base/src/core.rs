//! The kinds of core, and their pipes.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A core's execution units. Each runs its own instructions in order, apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pipe {
    Scalar,
    Mte2,
    Mte1,
    Cube,
    Vector,
    Fixpipe,
    Mte3,
}

impl Pipe {
    pub const COUNT: usize = 7;
    /// In the order that data flows through them, which is also that of [`Pipe::index`].
    pub const ALL: [Self; Self::COUNT] = [
        Self::Scalar,
        Self::Mte2,
        Self::Mte1,
        Self::Cube,
        Self::Vector,
        Self::Fixpipe,
        Self::Mte3,
    ];

    pub const fn index(self) -> usize {
        self as usize
    }

    /// The vendor's name, which is the same in every language.
    pub const fn name(self) -> &'static str {
        [
            "Scalar", "MTE2", "MTE1", "Cube", "Vector", "Fixpipe", "MTE3",
        ][self.index()]
    }

    /// Its part in the name of an event, such as `MTE2_V`.
    pub const fn event_name(self) -> &'static str {
        ["S", "MTE2", "MTE1", "M", "V", "FIX", "MTE3"][self.index()]
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum CoreKind {
    #[default]
    Vector,
    Cube,
}

impl CoreKind {
    /// As the vendor abbreviates it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Vector => "AIV",
            Self::Cube => "AIC",
        }
    }

    pub const fn pipes(self) -> &'static [Pipe] {
        match self {
            Self::Vector => &[Pipe::Scalar, Pipe::Mte2, Pipe::Vector, Pipe::Mte3],
            Self::Cube => &[
                Pipe::Scalar,
                Pipe::Mte2,
                Pipe::Mte1,
                Pipe::Cube,
                Pipe::Fixpipe,
            ],
        }
    }
}

impl fmt::Display for Pipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CoreId {
    pub kind: CoreKind,
    pub number: u32,
}

impl fmt::Display for CoreId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.number)
    }
}
