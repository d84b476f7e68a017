//! Keeps the steps on each side of the one that was asked for, and ends the run after them.

use std::collections::HashMap;

use ascope_case::memory::{
    Buffer, Contents, CoreId, Operand, Patch, Step, StepPosition, Window, WindowQuery,
};
use ascope_sim::Executed;

use super::capture::Capture;
use super::history::History;

/// On each side of the target, a window has so many steps, or as many as change so many bytes.
const SIDE_STEPS: usize = 200;
const SIDE_BYTES: usize = 3 << 20;

pub struct Recorder {
    query: WindowQuery,
    history: History,
    recording: Option<Recording>,
}

struct Recording {
    window: Window,
    has_target: bool,
    /// The changed bytes on the side that is being filled.
    side_bytes: usize,
    /// Each memory after the last step.
    latest: Vec<Contents>,
    buffer_indices: HashMap<Buffer, u32>,
}

impl Recorder {
    pub fn new(query: WindowQuery) -> Self {
        Self {
            query,
            history: History::default(),
            recording: None,
        }
    }

    pub fn core(&self) -> CoreId {
        self.query.core
    }

    pub fn see(&mut self, executed: &Executed) {
        self.history.add(executed);
        let is_last = executed.is_fault || executed.step + 1 >= self.query.steps;
        let ahead = match self.query.place {
            _ if is_last => 0,
            StepPosition::Step(step) => step.saturating_sub(executed.step),
            StepPosition::Record(record) => record.saturating_sub(executed.record()).into(),
        };
        if ahead > SIDE_STEPS as u64 {
            return;
        }
        let history = &self.history;
        let capture = Capture { executed, history };
        let core = self.query.core;
        let recording = (self.recording).get_or_insert_with(|| Recording::new(core, &capture));
        recording.add(&capture);
        if !recording.has_target {
            recording.approach(executed.step, ahead == 0);
        } else if recording.is_full() {
            executed.end_run();
        }
        if is_last {
            executed.end_run();
        }
    }

    pub fn finish(self) -> Option<Window> {
        self.recording.map(|recording| recording.window)
    }
}

impl Recording {
    fn new(core: CoreId, capture: &Capture) -> Self {
        let (memories, first) = (capture.memories(), capture.executed.step);
        Self {
            latest: memories.iter().map(|it| it.before.clone()).collect(),
            window: Window {
                core,
                first,
                target: first,
                steps: Vec::new(),
                memories,
                buffers: Vec::new(),
            },
            has_target: false,
            side_bytes: 0,
            buffer_indices: HashMap::new(),
        }
    }

    fn add(&mut self, capture: &Capture) {
        let executed = capture.executed;
        let buffers = capture.buffers().into_iter();
        let buffers: Vec<_> = buffers.map(|buffer| self.index_of(buffer)).collect();
        let operands = capture.operands();
        let step = Step {
            instruction: (!executed.is_fault).then(|| executed.name.to_string()),
            location: executed.location.clone(),
            block: executed.block,
            patches: self.changes(capture, &operands),
            operands,
            buffers,
        };
        self.side_bytes += changed_bytes(&step);
        self.window.steps.push(step);
    }

    fn index_of(&mut self, buffer: Buffer) -> u32 {
        let all = &mut self.window.buffers;
        *(self.buffer_indices.entry(buffer)).or_insert_with_key(|buffer| {
            all.push(buffer.clone());
            all.len() as u32 - 1
        })
    }

    fn changes(&mut self, capture: &Capture, operands: &[Operand]) -> Vec<Patch> {
        let written = operands.iter().filter(|operand| operand.is_written);
        let patch = |operand: &Operand| capture.patch(operand.memory, operand.span.clone());
        let looked_at: Vec<_> = written.map(patch).collect();

        let afresh = (0..self.latest.len()).filter(|&it| self.was_reset(capture, it, &looked_at));
        let afresh: Vec<_> = afresh.map(|memory| capture.whole(memory)).collect();
        let mut patches = Vec::new();
        for patch in afresh.into_iter().chain(looked_at) {
            let latest = &mut self.latest[patch.memory];
            if !latest.has(&patch) {
                latest.apply(&patch);
                patches.push(patch);
            }
        }
        patches
    }

    /// A new block starts with nothing written, which shows in any byte that is not looked at anyway.
    fn was_reset(&self, capture: &Capture, memory: usize, looked_at: &[Patch]) -> bool {
        let tags = &self.latest[memory].tags;
        let mut from = 0;
        while let Some(distance) =
            (tags[from..].iter()).position(|&it| it != Contents::NEVER_WRITTEN)
        {
            let offset = from + distance;
            let covers = |patch: &&Patch| patch.memory == memory && patch.place().contains(&offset);
            match looked_at.iter().find(covers) {
                Some(patch) => from = patch.place().end,
                None => return !capture.is_written(memory, offset),
            }
        }
        false
    }

    /// Takes the last step for the target so far, and drops those that are too far before it.
    fn approach(&mut self, step: u64, is_target: bool) {
        let window = &mut self.window;
        window.target = step;
        while window.steps.len() > SIDE_STEPS + 1
            || (self.side_bytes > SIDE_BYTES && window.steps.len() > 2)
        {
            let dropped = window.steps.remove(0);
            for patch in &dropped.patches {
                window.memories[patch.memory].before.apply(patch);
            }
            self.side_bytes -= changed_bytes(&dropped);
            window.first += 1;
        }
        if is_target {
            (self.has_target, self.side_bytes) = (true, 0);
        }
    }

    fn is_full(&self) -> bool {
        let after = self.window.numbers().end - self.window.target;
        after > SIDE_STEPS as u64 || self.side_bytes > SIDE_BYTES
    }
}

fn changed_bytes(step: &Step) -> usize {
    step.patches.iter().map(|patch| patch.place().len()).sum()
}
