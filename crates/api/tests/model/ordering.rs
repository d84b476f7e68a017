//! Flags, barriers and queues order the pipes, and nothing else does.

use ascope_api::{Flag, Position};
use ascope_base::DType::F16;
use ascope_base::Pipe::{self, Mte2, Mte3, Vector};
use ascope_base::{Code, Severity};
use proptest::prelude::*;

use crate::bench::{A2, Bench, caught, launch, only, seeded};

fn flag(from: Pipe, to: Pipe) -> Flag {
    Flag { from, to, id: 0 }
}

fn order(bench: &Bench, from: Pipe, to: Pipe) {
    bench.core.set_flag(flag(from, to));
    bench.core.wait_flag(flag(from, to));
}

#[test]
fn a_race_names_both_lines_and_the_event_however_late_the_reader_is() {
    let first = line!() + 3;
    let found = caught(Code::Race, |bench, wrong| {
        let tensor = bench.buffer(F16, 128);
        bench.core.data_copy(tensor, bench.x, 128);
        bench.core.scalar_work(1_000_000);
        if !wrong {
            order(bench, Mte2, Vector);
        }
        bench.core.abs(tensor, tensor, 128);
    });
    assert_eq!(found.message.fact("event"), Some("MTE2_V"));
    assert_eq!(found.related.unwrap().line, first);
    assert_eq!(found.location.unwrap().line, first + 5);
}

#[test]
fn a_flag_vouches_only_for_what_came_before_it() {
    caught(Code::Race, |bench, wrong| {
        let [early, late] = [(); 2].map(|()| bench.buffer(F16, 128));
        bench.core.data_copy(early, bench.x, 128);
        bench.core.set_flag(flag(Mte2, Vector));
        bench.core.data_copy(late, bench.x, 128);
        bench.core.wait_flag(flag(Mte2, Vector));
        let read = if wrong { late } else { early };
        bench.core.abs(read, read, 128);
    });
}

#[test]
fn a_barrier_on_one_pipe_does_not_order_another() {
    caught(Code::Race, |bench, wrong| {
        let tensor = bench.buffer(F16, 128);
        bench.core.duplicate(tensor, 1, 128);
        match wrong {
            true => bench.core.pipe_barrier(Vector),
            false => bench.core.pipe_barrier_all(),
        }
        bench.core.data_copy(bench.y, tensor, 128);
    });
}

#[test]
fn a_queue_orders_only_its_own_two_pipes() {
    caught(Code::Race, |bench, wrong| {
        let position = if wrong {
            Position::VecIn
        } else {
            Position::VecInToOut
        };
        let queue = bench.pipe.init_queue(position, 1, 256);
        let tensor = queue.alloc_tensor(F16);
        bench.core.data_copy(tensor, bench.x, 128);
        queue.enque(tensor);
        bench.core.data_copy(bench.y, queue.deque(F16), 128);
        queue.free_tensor(tensor);
    });
}

#[test]
fn a_wait_that_nothing_ends_is_a_deadlock() {
    caught(Code::Deadlock, |bench, wrong| {
        if !wrong {
            bench.core.set_flag(flag(Mte3, Vector));
        }
        bench.core.wait_flag(flag(Mte3, Vector));
    });
    caught(Code::Deadlock, |bench, wrong| {
        let queue = bench
            .pipe
            .init_queue(Position::VecIn, 2 - u32::from(wrong), 32);
        for tensor in [queue.alloc_tensor(F16), queue.alloc_tensor(F16)] {
            queue.free_tensor(tensor);
        }
    });
}

#[test]
fn a_flag_is_one_bit() {
    caught(Code::FlagMisuse, |bench, wrong| {
        if wrong {
            bench.core.set_flag(flag(Mte2, Vector));
        }
        order(bench, Mte2, Vector);
    });
    let left_set = launch(A2, 1, |bench| bench.core.set_flag(flag(Mte2, Vector)));
    only(left_set, Code::FlagMisuse, Severity::Warning);
}

#[test]
fn a_tensor_is_dequeued_once_and_freed_once() {
    for frees_twice in [false, true] {
        caught(Code::QueueMisuse, |bench, wrong| {
            let queue = bench.pipe.init_queue(Position::VecIn, 1, 32);
            queue.enque(queue.alloc_tensor(F16));
            let tensor = queue.deque(F16);
            queue.free_tensor(tensor);
            if wrong && frees_twice {
                queue.free_tensor(tensor);
            } else if wrong {
                queue.deque(F16);
            }
        });
    }
}

#[test]
fn a_queue_holds_no_more_than_its_depth() {
    let found = caught(Code::QueueMisuse, |bench, wrong| {
        let queue = bench.pipe.init_queue(Position::VecIn, 2, 32);
        let queue = queue.with_depth(if wrong { 1 } else { 2 });
        for _ in 0..2 {
            queue.enque(queue.alloc_tensor(F16));
        }
        for _ in 0..2 {
            queue.free_tensor(queue.deque(F16));
        }
    });
    assert_eq!(found.message.fact("depth"), Some("1"));
}

#[derive(Clone, Copy, Debug)]
enum Action {
    /// MTE2 writes the buffer, the vector pipe updates it, and MTE3 reads it.
    Use(Pipe, usize),
    Order(Pipe, Pipe),
}

fn action() -> impl Strategy<Value = Action> {
    let pipe = || prop::sample::select(&[Mte2, Vector, Mte3][..]);
    let distinct = (pipe(), pipe()).prop_filter("two pipes", |(from, to)| from != to);
    prop_oneof![
        1 => (pipe(), 0..2usize).prop_map(|(pipe, buffer)| Action::Use(pipe, buffer)),
        2 => distinct.prop_map(|(from, to)| Action::Order(from, to)),
    ]
}

/// Follows the flags forward from each use, with no clocks.
fn has_race(actions: &[Action]) -> bool {
    actions.iter().enumerate().any(|(index, &first)| {
        let Action::Use(pipe, buffer) = first else {
            return false;
        };
        let mut informed = vec![pipe];
        actions[index..].iter().any(|&later| match later {
            Action::Use(other, used) => used == buffer && !informed.contains(&other),
            Action::Order(from, to) => {
                informed.extend(informed.contains(&from).then_some(to));
                false
            }
        })
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn races_are_exactly_the_unordered_uses(actions in prop::collection::vec(action(), 2..24)) {
        let outcome = launch(A2, 1, |bench| {
            let buffers = [(); 2].map(|()| bench.buffer(F16, 16));
            for (turn, &action) in (0..).zip(&actions) {
                match action {
                    Action::Use(Mte2, used) => bench.core.data_copy(buffers[used], bench.x, 16),
                    Action::Use(Mte3, used) => bench.core.data_copy(bench.y.at(16 * turn), buffers[used], 16),
                    Action::Use(_, used) => bench.core.abs(buffers[used], buffers[used], 16),
                    Action::Order(from, to) => order(bench, from, to),
                }
            }
        });
        let is_reported = outcome.diagnostics.iter().any(|found| found.severity == Severity::Error);
        prop_assert_eq!(is_reported, has_race(&actions));
    }
}
