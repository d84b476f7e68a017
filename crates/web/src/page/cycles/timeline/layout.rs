//! Where each pipe of each core lies on the chart, in CSS pixels from its top.
//!
//! One core is shown large. Below it each pipe has a band with a thin lane for every core, so that
//! an idle or a late core stands out from the rest.

use ascope_case::{CoreKind, CoreLoad, Pipe};

const DETAIL_LANE: f64 = 22.0;
const GAP: f64 = 3.0;
/// Room for the heading above the bands.
pub const HEADING: f64 = 22.0;
/// The height that a band aims for.
const BAND: usize = 48;
const THICKEST_LANE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    /// An index into the run's cores.
    pub core: usize,
    pub pipe: Pipe,
    pub top: f64,
    pub height: f64,
    /// It belongs to the core that is shown large.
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
    /// The top of the heading above the bands. A single core has no bands.
    pub bands_top: Option<f64>,
    pub height: f64,
}

impl Layout {
    pub fn new(cores: &[CoreLoad], shown: usize) -> Self {
        let mut layout = Self {
            height: GAP,
            ..Self::default()
        };
        for &pipe in cores.get(shown).map_or(&[][..], |core| core.kind.pipes()) {
            layout.add_row(pipe, &[shown], DETAIL_LANE, true);
        }
        if cores.len() > 1 {
            layout.bands_top = Some(layout.height);
            layout.height += HEADING;
            layout.add_bands(cores, CoreKind::Vector);
            layout.add_bands(cores, CoreKind::Cube);
        }
        layout
    }

    fn add_bands(&mut self, cores: &[CoreLoad], kind: CoreKind) {
        let members: Vec<_> = (0..cores.len())
            .filter(|&core| cores[core].kind == kind)
            .collect();
        // Whole pixels keep the lanes sharp.
        if let Some(share) = BAND.checked_div(members.len()) {
            for &pipe in kind.pipes() {
                self.add_row(pipe, &members, share.clamp(1, THICKEST_LANE) as f64, false);
            }
        }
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

    fn cores(count: u32) -> Vec<CoreLoad> {
        let core = |number| CoreLoad {
            kind: CoreKind::Vector,
            number,
            busy: [0; Pipe::COUNT],
        };
        (0..count).map(core).collect()
    }

    #[test]
    fn every_lane_of_every_core_can_be_pointed_at() {
        let layout = Layout::new(&cores(48), 7);
        assert_eq!(layout.lanes.len(), 4 + 48 * 4);
        assert!(layout.detailed_lanes().iter().all(|lane| lane.core == 7));
        for lane in &layout.lanes {
            assert_eq!(layout.lane_at(lane.top + lane.height / 2.0), Some(*lane));
        }
    }

    #[test]
    fn a_single_core_has_no_bands() {
        let layout = Layout::new(&cores(1), 0);
        assert_eq!((layout.lanes.len(), layout.bands_top), (4, None));
    }
}
