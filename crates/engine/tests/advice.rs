//! The vendor's advice on reduce instructions comes out of the simulated cycles, claim by claim.

use ascope_case::DType::{self, F16, F32};
use ascope_case::advice::ReduceOp::{self, Max, Sum};
use ascope_case::advice::{Advice, AdviceQuery, MAX_LENGTH, TreeNode, Trial};
use ascope_case::{Status, link};
use ascope_engine::advice::{advise, check_strategies};
use ascope_engine::{Files, catalog};

fn query(dtype: DType, op: ReduceOp, length: u32) -> AdviceQuery {
    AdviceQuery {
        device: "a2".to_owned(),
        dtype,
        op,
        indices: false,
        length,
    }
}

fn trial<'a>(advice: &'a Advice, strategy: &str, length: u32) -> &'a Trial {
    let curve = advice
        .strategies
        .iter()
        .find(|curve| curve.name == strategy);
    &curve.unwrap().trials[advice.lengths.binary_search(&length).unwrap()]
}

#[track_caller]
fn assert_beats(advice: &Advice, length: u32, winner: &str, loser: &str) {
    let [first, second] = [winner, loser].map(|strategy| trial(advice, strategy, length));
    assert!(
        first.vector_cycles < second.vector_cycles,
        "{length}: {first:?} {second:?}"
    );
}

#[test]
fn for_2048_halves_reduce_repeat_then_reduce_data_block_beats_two_reduce_repeat() {
    for op in [Sum, Max] {
        let advice = advise(&query(F16, op, 2048)).unwrap();
        assert_eq!(
            trial(&advice, "mixed", 2048).calls,
            ["ReduceRepeat", "ReduceDataBlock"]
        );
        assert_eq!(
            trial(&advice, "repeat-chain", 2048).calls,
            ["ReduceRepeat"; 2]
        );
        assert_beats(&advice, 2048, "mixed", "repeat-chain");
    }
}

#[test]
fn for_floats_reduce_data_block_has_the_higher_throughput() {
    for op in [Sum, Max] {
        let advice = advise(&query(F32, op, 1)).unwrap();
        let added_cycles = |strategy| {
            trial(&advice, strategy, 16384).vector_cycles
                - trial(&advice, strategy, 8192).vector_cycles
        };
        assert!(5 * added_cycles("block-chain") < added_cycles("repeat-chain"));
        assert_beats(&advice, 4096, "block-chain", "repeat-chain");
    }
}

#[test]
fn for_floats_reduce_data_block_shrinks_more_than_reduce_pair_elem_at_the_same_rate() {
    assert_beats(
        &advise(&query(F32, Sum, 1)).unwrap(),
        8192,
        "mixed",
        "pair-fold",
    );
}

#[test]
fn for_halves_reduce_data_block_wins_up_to_one_block_and_reduce_repeat_beyond() {
    for op in [Sum, Max] {
        let advice = advise(&query(F16, op, 17)).unwrap();
        assert_beats(&advice, 16, "block-chain", "repeat-chain");
        for &length in advice
            .lengths
            .iter()
            .filter(|&&length| (17..=128).contains(&length))
        {
            assert_beats(&advice, length, "repeat-chain", "block-chain");
        }
        assert_beats(&advice, 16384, "repeat-chain", "block-chain");
    }
}

#[test]
fn folding_first_wins_on_long_half_input_and_not_on_short() {
    for (op, folding) in [
        (Sum, "pair-fold"),
        (Sum, "binary-fold"),
        (Max, "binary-fold"),
    ] {
        let advice = advise(&query(F16, op, 1)).unwrap();
        for plain in ["one-call", "repeat-chain", "block-chain", "mixed"] {
            assert_beats(&advice, 8192, folding, plain);
        }
        assert_beats(&advice, 512, "mixed", folding);
    }
}

#[test]
fn the_one_call_api_is_slower_than_the_instructions_on_long_input() {
    for (dtype, op, indices) in [
        (F16, Sum, false),
        (F32, Sum, false),
        (F16, Max, false),
        (F32, Max, true),
    ] {
        let advice = advise(&AdviceQuery {
            indices,
            ..query(dtype, op, 10000)
        })
        .unwrap();
        let time = |strategy| trial(&advice, strategy, 10000).cycles;
        assert!(time("tuned") < time("one-call"), "{dtype} {op:?}");
    }
}

/// The vendor measures 8.44, 13 and 13.94 us for a hundred of each.
#[test]
fn the_sums_of_256_floats_rank_as_published() {
    let advice = advise(&query(F32, Sum, 256)).unwrap();
    assert_eq!(
        trial(&advice, "mixed", 256).calls,
        ["ReduceDataBlock", "ReduceRepeat"]
    );
    assert_beats(&advice, 256, "mixed", "repeat-chain");
    assert_beats(&advice, 256, "repeat-chain", "block-chain");
}

#[test]
fn only_reduce_repeat_gives_an_index() {
    let advice = advise(&AdviceQuery {
        indices: true,
        ..query(F16, Max, 300)
    })
    .unwrap();
    let trials = advice.strategies.iter().flat_map(|curve| &curve.trials);
    assert!(
        trials
            .flat_map(|trial| &trial.calls)
            .all(|call| call == "ReduceRepeat")
    );
    assert_eq!(advice.strategies.len(), 3);
}

/// ReduceSum is left out. On a2 it is one instruction, which wins on a single row of two repeats.
#[test]
fn tuned_is_close_to_the_best_chain_at_every_length() {
    for device in ["a2", "200i"] {
        for (dtype, op) in [(F32, Sum), (F32, Max), (F16, Max)] {
            let advice = advise(&AdviceQuery {
                device: device.to_owned(),
                ..query(dtype, op, 1)
            })
            .unwrap();
            for (index, &length) in advice.lengths.iter().enumerate() {
                let chains = advice
                    .strategies
                    .iter()
                    .filter(|curve| curve.name != "one-call");
                let best = chains.map(|curve| curve.trials[index].cycles).min();
                let tuned = trial(&advice, "tuned", length).cycles;
                assert!(
                    tuned * 10 <= best.unwrap() * 11,
                    "{device} {dtype} {op:?} {length}"
                );
            }
        }
    }
}

#[test]
fn errors_follow_the_type_that_is_summed_in() {
    let sums = advise(&query(F16, Sum, 1)).unwrap();
    let error = |strategy| trial(&sums, strategy, 16384).max_ulp;
    assert!(error("tuned") < 0.51 && error("mixed") < 2.0 && error("one-call") > 2.0);
    let maxima = advise(&query(F16, Max, 1)).unwrap();
    assert!(
        maxima
            .strategies
            .iter()
            .flat_map(|curve| &curve.trials)
            .all(|trial| trial.max_ulp == 0.0)
    );
}

#[test]
fn the_tree_leads_to_a_strategy_that_is_on_offer() {
    let leaves = [
        (F16, 16, false, "block-chain"),
        (F16, 17, false, "mixed"),
        (F16, 2049, false, "binary-fold"),
        (F32, 16384, false, "mixed"),
        (F32, 5, true, "repeat-chain"),
    ];
    for (dtype, length, indices, expected) in leaves {
        let advice = advise(&AdviceQuery {
            indices,
            ..query(dtype, Max, length)
        })
        .unwrap();
        let leaf = &advice.tree[advice.path[advice.path.len() - 1]];
        let TreeNode::Answer {
            strategy, reason, ..
        } = leaf
        else {
            panic!("{leaf:?}")
        };
        assert!(strategy == expected && !reason.zh.is_ascii());
        assert!(advice.strategies.iter().any(|curve| curve.name == expected));
    }
}

#[test]
fn a_query_out_of_range_is_refused() {
    for bad in [
        query(F16, Sum, 0),
        query(F16, Sum, MAX_LENGTH + 1),
        query(DType::I8, Sum, 8),
    ] {
        assert!(advise(&bad).is_err());
    }
}

#[test]
fn a_strategy_that_misses_the_tolerance_on_the_case_is_told_from_a_sound_one() {
    let catalog = catalog();
    let example = catalog.operator("reduce").unwrap().example_draft();
    let case = catalog.resolve(&example).unwrap();
    let own = AdviceQuery::of(&case);
    let statuses = check_strategies(&own, &case, &Files::new());
    let [quickest, tuned] = ["one-call", "tuned"].map(|name| statuses[name].status);
    assert_eq!([quickest, tuned], [Status::Wrong, Status::Pass]);

    let of_floats = AdviceQuery {
        dtype: F32,
        length: 100,
        ..own
    };
    let checks = check_strategies(&of_floats, &case, &Files::new());
    assert!(checks.contains_key("one-call") && checks.values().all(|it| it.status == Status::Pass));
}

#[test]
fn the_case_of_a_strategy_asks_the_question_that_was_put() {
    let catalog = catalog();
    let fields = "v=1&operator=reduce&shape=2,3&axes=0&dtype=f16&cores=4&in.x=1,2,3,4,5,6";
    let case = catalog.resolve(&link::open(fields).unwrap().draft).unwrap();
    let other = AdviceQuery {
        device: "200i".into(),
        indices: true,
        ..query(F32, Max, 333)
    };
    for asked in [AdviceQuery::of(&case), other] {
        let made = catalog
            .resolve(&asked.draft(&case, "one-call", &catalog))
            .unwrap();
        assert_eq!(made.variant(), Some("one-call"));
        assert_eq!(made.tolerance.rtol, asked.dtype.default_tolerance());
        assert_eq!(AdviceQuery::of(&made), asked);
        ascope_engine::check(&made, &Files::new()).unwrap();
    }
}
