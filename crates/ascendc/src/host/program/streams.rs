//! Happens-before between the host and its streams, by vector clocks.
//!
//! Every task runs here as soon as it is queued. On the device it runs later, and neither a plain
//! copy nor aclrtFree waits for it, so a use of its memory that nothing orders after it is a race.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use ascope_base::Location;
use ascope_sim::GmUse;
use rangemap::RangeMap;

/// Of all the clocks together.
const MOST_ENTRIES: usize = 1 << 22;

/// A stream's handle, where null is the default stream. None is the host itself.
pub type Queue = Option<u64>;

/// For each stream, the number of its latest task that is known to have ended.
#[derive(Clone, Default)]
struct Clock(BTreeMap<u64, u64>);

impl Clock {
    fn includes(&self, task: &Task) -> bool {
        (self.0.get(&task.stream)).is_some_and(|&number| task.number <= number)
    }

    fn join(&mut self, other: &Self) {
        for (&stream, &number) in &other.0 {
            let known = self.0.entry(stream).or_default();
            *known = number.max(*known);
        }
    }
}

/// A launch, or an asynchronous copy or fill.
#[derive(Clone, PartialEq, Eq)]
pub struct Task {
    stream: u64,
    /// Counted over all streams.
    number: u64,
    pub location: Rc<Option<Location>>,
}

/// One that has work which the host has not waited for.
#[derive(Default)]
struct Stream {
    clock: Clock,
    /// By [`GmUse`]: its latest task that used each byte so.
    uses: [RangeMap<u64, Task>; 3],
}

#[derive(Default)]
pub struct Streams {
    host: Clock,
    busy: BTreeMap<u64, Stream>,
    events: BTreeMap<u64, Clock>,
    tasks: u64,
}

impl Streams {
    pub fn is_full(&self) -> bool {
        self.busy.len() * (self.busy.len() + self.events.len()) > MOST_ENTRIES
    }

    /// About as many as a call may go through.
    pub fn entries(&self) -> usize {
        self.busy.len() * GmUse::ALL.len() + self.host.0.len()
    }

    /// An earlier task that the next work on `queue` does not come after, and that clashes with it.
    pub fn clash(&self, queue: Queue, uses: &[(GmUse, Range<u64>)]) -> Option<&Task> {
        let own = queue.and_then(|stream| self.busy.get(&stream));
        let is_unordered = |task: &&Task| {
            !self.host.includes(task) && !own.is_some_and(|own| own.clock.includes(task))
        };
        let others = self.busy.iter().filter(|(id, _)| Some(**id) != queue);
        let mut maps = others.flat_map(|(_, it)| GmUse::ALL.into_iter().zip(&it.uses));
        maps.find_map(|(earlier, map)| {
            let clashing = uses.iter().filter(|(it, _)| it.clashes_with(earlier));
            let tasks = clashing.flat_map(|(_, bytes)| map.overlapping(bytes));
            tasks.map(|(_, task)| task).find(is_unordered)
        })
    }

    pub fn enqueue(
        &mut self,
        stream: u64,
        uses: &[(GmUse, Range<u64>)],
        location: Option<Location>,
    ) -> Task {
        self.tasks += 1;
        let task = Task {
            stream,
            number: self.tasks,
            location: Rc::new(location),
        };
        let own = self.busy.entry(stream).or_default();
        own.clock.0.insert(stream, task.number);
        for (kind, bytes) in uses.iter().filter(|(_, bytes)| !bytes.is_empty()) {
            own.uses[*kind as usize].insert(bytes.clone(), task.clone());
        }
        task
    }

    /// Whether the host has waited for it.
    pub fn has_ended(&self, task: &Task) -> bool {
        !self.busy.contains_key(&task.stream) || self.host.includes(task)
    }

    pub fn synchronize(&mut self, stream: u64) {
        if let Some(ended) = self.busy.remove(&stream) {
            self.host.join(&ended.clock);
            self.host.0.retain(|other, _| self.busy.contains_key(other));
        }
    }

    pub fn synchronize_device(&mut self) {
        (self.host, self.busy, self.events) = Default::default();
    }

    pub fn record_event(&mut self, event: u64, stream: u64) {
        match self.busy.get(&stream) {
            Some(own) => self.events.insert(event, own.clock.clone()),
            None => self.events.remove(&event),
        };
    }

    /// The stream's later tasks wait for the event, or the host does.
    pub fn wait_for_event(&mut self, queue: Queue, event: u64) {
        if let Some(recorded) = self.events.get(&event) {
            match queue {
                Some(stream) => self.busy.entry(stream).or_default().clock.join(recorded),
                None => self.host.join(recorded),
            }
        }
    }
}
