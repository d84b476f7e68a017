//! Where each pipe of each core lies on the chart, in CSS pixels from its top.
//!
//! One core is shown large, or a cube core and a vector core that work together. Below, each pipe
//! in use has a band with a thin lane for every core, so that an idle or a late core stands out.

use ascope_case::{CoreKind, CoreLoad, Pipe};

use crate::cycles::cores::{KINDS, of_kind, with_partner};

const DETAIL_LANE: f64 = 22.0;
const GAP: f64 = 3.0;
/// Room for a heading.
pub const HEADING: f64 = 22.0;
/// The height that a band aims for.
const BAND: usize = 48;
/// Room for a band's label.
const LOWEST_BAND: usize = 14;
const THICKEST_LANE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    /// An index into the run's cores.
    pub core: usize,
    pub pipe: Pipe,
    pub top: f64,
    pub height: f64,
    /// It belongs to a core that is shown large.
    pub detailed: bool,
}

/// The lanes that share a label.
#[derive(Debug, PartialEq)]
pub struct Row {
    pub pipe: Pipe,
    pub top: f64,
    pub height: f64,
}

#[derive(Debug, Default, PartialEq)]
pub struct Layout {
    /// From top to bottom.
    pub lanes: Vec<Lane>,
    pub rows: Vec<Row>,
    pub headings: Vec<Heading>,
    /// The cores that are shown large.
    pub shown: Vec<usize>,
    pub height: f64,
}

#[derive(Debug, PartialEq)]
pub struct Heading {
    pub top: f64,
    pub section: Section,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Core(usize),
    Bands(CoreKind),
}

impl Layout {
    pub fn new(cores: &[CoreLoad], chosen: usize) -> Self {
        let shown = with_partner(cores, chosen);
        let mut layout = Self {
            height: GAP,
            ..Self::default()
        };
        for &core in &shown {
            if shown.len() > 1 {
                layout.add_heading(Section::Core(core));
            }
            for &pipe in cores[core].kind.pipes() {
                layout.add_row(pipe, &[core], DETAIL_LANE, true);
            }
        }
        for kind in KINDS {
            layout.add_bands(cores, kind, &shown);
        }
        Self { shown, ..layout }
    }

    fn add_bands(&mut self, cores: &[CoreLoad], kind: CoreKind, shown: &[usize]) {
        let members = of_kind(cores, kind);
        if members.iter().all(|core| shown.contains(core)) {
            return;
        }
        self.add_heading(Section::Bands(kind));
        // Two kinds share the room. Whole pixels keep the lanes sharp.
        let lane = (BAND / shown.len() / members.len()).clamp(1, THICKEST_LANE);
        let lane = lane.max(LOWEST_BAND.div_ceil(members.len()));
        let is_used = |pipe: &&Pipe| {
            members
                .iter()
                .any(|&core| cores[core].busy[pipe.index()] > 0)
        };
        for &pipe in kind.pipes().iter().filter(is_used) {
            self.add_row(pipe, &members, lane as f64, false);
        }
    }

    fn add_heading(&mut self, section: Section) {
        let top = self.height;
        self.headings.push(Heading { top, section });
        self.height += HEADING;
    }

    fn add_row(&mut self, pipe: Pipe, cores: &[usize], lane_height: f64, detailed: bool) {
        let top = self.height;
        let lanes = cores.iter().enumerate().map(|(place, &core)| Lane {
            core,
            pipe,
            top: top + place as f64 * lane_height,
            height: lane_height,
            detailed,
        });
        self.lanes.extend(lanes);
        let height = cores.len() as f64 * lane_height;
        self.rows.push(Row { pipe, top, height });
        self.height += height + GAP;
    }

    pub fn lane_at(&self, y: f64) -> Option<Lane> {
        let holds = |lane: &Lane| (lane.top..lane.top + lane.height).contains(&y);
        self.lanes.iter().copied().find(holds)
    }

    pub fn detailed_lanes(&self) -> &[Lane] {
        &self.lanes[..self.lanes.partition_point(|lane| lane.detailed)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cores(kind: CoreKind, count: u32) -> Vec<CoreLoad> {
        let core = |number| CoreLoad {
            kind,
            number,
            steps: 0,
            busy: [1; Pipe::COUNT],
        };
        (0..count).map(core).collect()
    }

    #[test]
    fn every_lane_of_every_core_can_be_pointed_at() {
        let layout = Layout::new(&cores(CoreKind::Vector, 48), 7);
        assert_eq!(layout.lanes.len(), 4 + 48 * 4);
        assert!(layout.detailed_lanes().iter().all(|lane| lane.core == 7));
        for lane in &layout.lanes {
            assert_eq!(layout.lane_at(lane.top + lane.height / 2.0), Some(*lane));
        }
    }

    #[test]
    fn a_single_core_has_no_bands() {
        let layout = Layout::new(&cores(CoreKind::Vector, 1), 0);
        assert_eq!((layout.lanes.len(), layout.headings.len()), (4, 0));
    }

    #[test]
    fn a_cube_core_is_shown_with_a_vector_core_of_its_own() {
        let mut both = [cores(CoreKind::Vector, 4), cores(CoreKind::Cube, 2)].concat();
        both[3].busy[0] = 2;
        assert_eq!(Layout::new(&both, 1).shown, [4, 1]);
        let layout = Layout::new(&both, 5);
        assert_eq!(layout.shown, [5, 3]);
        assert_eq!(layout.detailed_lanes().len(), 5 + 4);
    }
}
