//! What `published.toml` holds.

use std::collections::BTreeMap;

use ascope_case::Text;
use serde::{Deserialize, Serialize};

/// Of GetSystemCycle.
const COUNTER_MHZ: f64 = 50.0;

pub type Fields = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub title: Text,
    pub source: String,
    pub standing: Comparability,
    /// A file in `workloads`, unless the fields name a built-in operator.
    pub kernel: Option<String>,
    pub fields: Fields,
    pub rows: Vec<Row>,
}

/// How closely a workload can follow what was measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Comparability {
    /// Instruction for instruction.
    Exact,
    /// With ascope's Matmul object in place of the vendor's.
    Library,
    /// Well enough to say which is quicker.
    Order,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub id: String,
    pub title: Text,
    pub fields: Fields,
    pub total: Total,
    /// By names such as `aiv.mte2`.
    #[serde(default)]
    pub pipes: BTreeMap<String, f64>,
    /// Whether a constant of the model was taken from it.
    #[serde(default)]
    pub is_fitted: bool,
    /// Whether it takes too long for the tests.
    #[serde(default)]
    pub is_slow: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged)]
pub enum Total {
    Time {
        us: f64,
    },
    /// The kernel prints what it counted.
    Counted {
        ticks: f64,
        mhz: f64,
    },
    Rate {
        gb_per_s: f64,
        bytes: f64,
    },
}

impl Total {
    /// In microseconds at the clock `device_mhz`, so that cycles are what is compared.
    pub fn microseconds(self, device_mhz: u32) -> f64 {
        match self {
            Self::Time { us } => us,
            Self::Counted { ticks, mhz } => ticks / COUNTER_MHZ * mhz / f64::from(device_mhz),
            Self::Rate { gb_per_s, bytes } => bytes / gb_per_s / 1e3,
        }
    }

    /// None unless it is counted.
    pub fn printed_microseconds(self, console: &str) -> Option<f64> {
        let ticks = || {
            console
                .trim()
                .parse::<f64>()
                .expect("the kernel prints its ticks")
        };
        matches!(self, Self::Counted { .. }).then(|| ticks() / COUNTER_MHZ)
    }
}

pub fn groups() -> Vec<Group> {
    #[derive(Deserialize)]
    struct File {
        groups: Vec<Group>,
    }
    let file: File = toml::from_str(include_str!("../published.toml")).expect("it is well formed");
    file.groups
}
