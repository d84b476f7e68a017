//! Requests for one line are served in turn, so cores that copy the same place at once slow each
//! other down. Copies count as being of the same place if they start in the same line.

/// Only the copies in flight matter, of which there are about a hundred.
const PLACE_BITS: u32 = 9;

#[derive(Clone, Copy, Default)]
struct Queue {
    line: u64,
    served_at: u64,
}

pub struct HotLines(Vec<Queue>);

impl Default for HotLines {
    fn default() -> Self {
        Self(vec![Queue::default(); 1 << PLACE_BITS])
    }
}

impl HotLines {
    /// A copy that starts at `line` needs its lines to itself for `cycles`.
    pub fn join(&mut self, line: u64, start: u64, cycles: u64) {
        let served_at = self.served_at(line).max(start) + cycles;
        self.0[index(line)] = Queue { line, served_at };
    }

    /// When all that have joined so far are served. Their requests are mixed, so none ends sooner.
    pub fn served_at(&self, line: u64) -> u64 {
        let queue = self.0[index(line)];
        if queue.line == line {
            queue.served_at
        } else {
            0
        }
    }
}

/// Fibonacci hashing.
fn index(line: u64) -> usize {
    (line.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - PLACE_BITS)) as usize
}
