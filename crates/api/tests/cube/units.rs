//! unitFlag orders an Mmad and a Fixpipe, and lets them overlap.

use ascope_api::UnitFlag::{self, Flip, Keep, Off};
use ascope_api::{Cores, FixpipeParams, Flag, LocalTensor, MmadParams};
use ascope_base::{Activity, Code, Pipe, Span, Wait};

use crate::rig::{Launch, Rig, caught};

const SIZE: [u32; 3] = [128, 128, 128];

/// One Mmad for each flag, all adding to one tile.
fn multiply(rig: &Rig, [c, a, b]: [LocalTensor; 3], flags: &[UnitFlag]) {
    let [m, n, k] = SIZE;
    for (turn, &unit_flag) in flags.iter().enumerate() {
        let cmatrix_init_val = turn == 0;
        let params = MmadParams {
            cmatrix_init_val,
            unit_flag,
            ..MmadParams::new(m, n, k)
        };
        rig.core.mmad(c, a, b, params);
    }
}

/// `columns` columns, to the given part of the output.
fn store(rig: &Rig, c: LocalTensor, part: u64, columns: u32, unit_flag: UnitFlag) {
    let params = FixpipeParams {
        unit_flag,
        ..FixpipeParams::row_major(SIZE[0], columns, columns)
    };
    rig.core.fixpipe(rig.y.at(part << 14), c, params);
}

#[test]
fn it_orders_the_two_pipes_both_ways() {
    caught(Cores::Cube, Code::Race, async |rig, wrong| {
        let (buffers, flag) = (rig.mmad_buffers(SIZE), if wrong { Off } else { Flip });
        multiply(rig, buffers, &[flag]);
        store(rig, buffers[0], 0, 128, flag);
    });
    let overwritten = caught(Cores::Cube, Code::Race, async |rig, wrong| {
        let buffers = rig.mmad_buffers(SIZE);
        multiply(rig, buffers, &[Keep, Flip]);
        store(rig, buffers[0], 0, 128, Flip);
        multiply(rig, buffers, &[if wrong { Off } else { Keep }]);
    });
    assert_eq!(overwritten.message.fact("event"), Some("FIX_M"));
}

#[test]
fn a_fixpipe_waits_for_ever_unless_an_mmad_flips_its_units() {
    let stuck = caught(Cores::Cube, Code::Deadlock, async |rig, wrong| {
        let buffers = rig.mmad_buffers(SIZE);
        multiply(rig, buffers, &[Keep, if wrong { Keep } else { Flip }]);
        store(rig, buffers[0], 0, 128, Flip);
    });
    assert_eq!(stuck.message.key(), "unit.never-filled");
}

#[test]
fn an_mmad_waits_for_ever_unless_all_its_units_came_back() {
    let stuck = caught(Cores::Cube, Code::Deadlock, async |rig, wrong| {
        let buffers = rig.mmad_buffers(SIZE);
        multiply(rig, buffers, &[Flip]);
        store(rig, buffers[0], 0, 64, Flip);
        store(
            rig,
            buffers[0].at(128 * 64),
            1,
            64,
            if wrong { Keep } else { Flip },
        );
        multiply(rig, buffers, &[Flip]);
    });
    assert_eq!(stuck.message.key(), "unit.never-emptied");
}

#[test]
fn a_wait_that_a_later_instruction_ends_is_not_simulated() {
    caught(Cores::Cube, Code::Unsupported, async |rig, wrong| {
        let buffers = rig.mmad_buffers(SIZE);
        multiply(rig, buffers, &[if wrong { Flip } else { Keep }, Flip]);
        store(rig, buffers[0], 0, 128, Flip);
    });
}

/// Two tiles through one buffer of L0C, ordered by unit flags or else by ordinary ones.
fn two_tiles(unit_flag: UnitFlag) -> Vec<Span> {
    let (outcome, _) = Launch::on(Cores::Cube).run(async |rig| {
        let buffers = rig.mmad_buffers(SIZE);
        let order = |from, to| {
            if unit_flag == Off {
                rig.core.set_flag(Flag { from, to, id: 0 });
                rig.core.wait_flag(Flag { from, to, id: 0 });
            }
        };
        for part in 0..2 {
            multiply(rig, buffers, &[unit_flag]);
            order(Pipe::Cube, Pipe::Fixpipe);
            store(rig, buffers[0], part, 128, unit_flag);
            order(Pipe::Fixpipe, Pipe::Cube);
        }
    });
    assert_eq!(outcome.diagnostics, []);
    let mut spans = Vec::new();
    outcome.trace.unwrap().visit_spans(|span| spans.push(span));
    spans
}

/// Each Mmad, and then its Fixpipe.
fn work(spans: &[Span]) -> Vec<&Span> {
    let is_work = |span: &&Span| span.pipe() != Pipe::Scalar && span.busy > 0;
    spans.iter().filter(is_work).collect()
}

#[test]
fn it_lets_each_pipe_trail_the_other_but_never_overtake_it() {
    let (plain, trailing) = (two_tiles(Off), two_tiles(Flip));
    assert!(
        work(&plain)
            .windows(2)
            .all(|pair| pair[0].end <= pair[1].start)
    );

    let [first_mmad, first_fixpipe, second_mmad, second_fixpipe] = work(&trailing)[..] else {
        panic!("two tiles take four instructions");
    };
    for (leader, follower) in [(first_mmad, first_fixpipe), (first_fixpipe, second_mmad)] {
        assert!(leader.start < follower.start && follower.start < leader.end);
    }
    assert!(first_mmad.end < first_fixpipe.end && second_mmad.end < second_fixpipe.end);
    assert!(second_fixpipe.end < work(&plain)[3].end - 1000);
    let reason = Activity::Wait(Wait::UnitFlag(Pipe::Cube));
    assert!(
        trailing
            .iter()
            .any(|span| span.pipe() == Pipe::Fixpipe && span.activity() == reason)
    );
}
