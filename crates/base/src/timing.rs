//! Where the cycles went, in totals.

use serde::{Deserialize, Serialize};

use crate::slow::Slowdown;
use crate::{CoreId, CoreKind, Location, Message, Pipe, Text, messages};

/// Below this share of the time the launch explains little, however idle the pipes are.
const TELLING_LAUNCH_SHARE: f64 = 0.2;

messages! {
    /// What holds a kernel back. `busy` and `launch` are percentages of its duration.
    pub enum Bound {
        Launch { launch: f64 } = "bound.launch";
        Waiting { pipe: String, busy: f64 } = "bound.waiting";
        Scalar { pipe: String, busy: f64 } = "bound.scalar";
        CopyIn { pipe: String, busy: f64 } = "bound.copy-in";
        Compute { pipe: String, busy: f64 } = "bound.compute";
        CopyOut { pipe: String, busy: f64 } = "bound.copy-out";
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// Task duration, summed over the launches. The timeline runs from 0 to here.
    pub cycles: u64,
    pub mhz: u32,
    pub instructions: u64,
    pub launches: Vec<LaunchReport>,
    /// The cores that were used, vector cores first. Spans and timeline queries index this list.
    pub cores: Vec<CoreLoad>,
    /// The source lines that ran. Spans and timeline queries index this list.
    pub lines: Vec<LineCost>,
    /// The names of instructions. Spans index this list.
    pub instruction_names: Vec<String>,
    /// Reading each input and writing each output once, at the device's sustained bandwidth.
    pub memory_roof: Roof,
    /// The vector or cube work that was executed, whichever takes longer, with full masks and
    /// fractals and no overhead, over all the cores.
    pub compute_roof: Roof,
    /// Bytes in the inputs and outputs.
    pub needed_bytes: u64,
    /// Bytes that the kernel did move to and from global memory.
    pub moved_bytes: u64,
    /// Why it is slow, with the most cycles at stake first.
    #[serde(default)]
    pub slow: Vec<Slowdown>,
}

impl Timing {
    pub fn microseconds(&self, cycles: f64) -> f64 {
        cycles / f64::from(self.mhz)
    }

    pub fn time_us(&self) -> f64 {
        self.microseconds(self.cycles as f64)
    }

    /// Busy cycles of a pipe, as a mean over the used cores of one kind, if there are any.
    pub fn mean_busy(&self, kind: CoreKind, pipe: Pipe) -> Option<f64> {
        let cores = self.cores.iter().filter(|core| core.kind == kind);
        let count = cores.clone().count();
        let busy: u64 = cores.map(|core| core.busy[pipe.index()]).sum();
        (count > 0).then(|| busy as f64 / count as f64)
    }

    /// The mean busy time of each pipe as a share of the whole duration.
    pub fn busy_shares(&self) -> Vec<(CoreKind, Pipe, f64)> {
        let share =
            |kind, pipe| Some((kind, pipe, self.mean_busy(kind, pipe)? / self.cycles as f64));
        [CoreKind::Vector, CoreKind::Cube]
            .into_iter()
            .flat_map(|kind| {
                kind.pipes()
                    .iter()
                    .filter_map(move |&pipe| share(kind, pipe))
            })
            .collect()
    }

    /// With its kind of core, if both kinds ran and both have it.
    pub fn pipe_name(&self, kind: CoreKind, pipe: Pipe) -> String {
        let is_elsewhere = |core: &CoreLoad| core.kind != kind && core.kind.pipes().contains(&pipe);
        match self.cores.iter().any(is_elsewhere) {
            true => format!("{} {}", kind.name(), pipe.name()),
            false => pipe.name().to_owned(),
        }
    }

    /// One sentence on what holds the kernel back.
    pub fn bound(&self) -> Message {
        self.what_bounds().into()
    }

    /// It follows the first cause of slowness, where that names a roof or a pipe.
    pub fn what_bounds(&self) -> Bound {
        let percent = |share: f64| (share * 100.0).round();
        let named = self.slow.first().map_or(&[][..], |it| &it.bounding_pipes);
        let shares = self.busy_shares().into_iter();
        let shares = shares.filter(|(_, pipe, _)| named.is_empty() || named.contains(pipe));
        let busiest = shares.max_by(|a, b| a.2.total_cmp(&b.2));
        let (kind, pipe, share) = busiest.unwrap_or((CoreKind::Vector, Pipe::Scalar, 0.0));
        let overhead: u64 = self.launches.iter().map(|launch| launch.overhead).sum();
        let launch_share = overhead as f64 / self.cycles as f64;
        let (busiest, pipe) = (pipe, self.pipe_name(kind, pipe));
        let (busy, launch) = (percent(share), percent(launch_share));
        match busiest {
            _ if named.is_empty() && launch_share > share.max(TELLING_LAUNCH_SHARE) => {
                Bound::Launch { launch }
            }
            _ if named.is_empty() && share < 0.5 => Bound::Waiting { pipe, busy },
            Pipe::Scalar => Bound::Scalar { pipe, busy },
            Pipe::Mte2 | Pipe::Mte1 => Bound::CopyIn { pipe, busy },
            Pipe::Vector | Pipe::Cube => Bound::Compute { pipe, busy },
            Pipe::Mte3 | Pipe::Fixpipe => Bound::CopyOut { pipe, busy },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaunchReport {
    pub start: u64,
    pub cycles: u64,
    /// The cycles at its start that pass before any core runs.
    pub overhead: u64,
    pub blocks: u32,
    pub tiling: Vec<TilingStep>,
}

/// How the host divided one stage of the work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TilingStep {
    pub strategy: Text,
    pub figures: Vec<(Text, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoreLoad {
    pub kind: CoreKind,
    /// Its number among the cores of its kind.
    pub number: u32,
    /// Busy cycles by [`Pipe::index`].
    pub busy: [u64; Pipe::COUNT],
    /// How many of its instructions a view of memory can stop at.
    #[serde(default)]
    pub steps: u64,
}

impl CoreLoad {
    pub fn id(&self) -> CoreId {
        CoreId {
            kind: self.kind,
            number: self.number,
        }
    }
}

/// What one source line cost, summed over all cores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineCost {
    pub location: Location,
    pub instructions: u64,
    /// Busy cycles by [`Pipe::index`].
    pub busy: [u64; Pipe::COUNT],
    /// Cycles for which a pipe stood waiting at this line.
    pub waited: u64,
}

/// A duration that the run cannot beat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roof {
    pub cycles: f64,
    /// The roof's cycles over the run's: 1 is on the roof.
    pub share: f64,
}
