//! The vendor's advice on reduce instructions, as a decision tree.

use ascope_api::BLOCK;
use ascope_case::DType;
use ascope_case::advice::{AdviceQuery, ReduceOp, TreeNode};

use super::strategy::Strategy;
use crate::words;

/// The most halves that one ReduceRepeat and one ReduceDataBlock can take.
const TWO_CALLS: u32 = 2048;

enum Node {
    /// With the nodes for yes and for no.
    Question(&'static str, fn(&AdviceQuery) -> bool, usize, usize),
    Answer(&'static str, &'static str, Strategy),
}

const TREE: [Node; 11] = [
    Node::Question("speed", |_| true, 2, 1),
    Node::Answer(
        "convenient",
        "ReduceSum / ReduceMax / ReduceMin",
        Strategy::OneCall,
    ),
    Node::Question(
        "index",
        |query| query.indices && query.op != ReduceOp::Sum,
        3,
        4,
    ),
    Node::Answer("indexed", "ReduceRepeat", Strategy::RepeatChain),
    Node::Question("float", |query| query.dtype == DType::F32, 5, 6),
    Node::Answer("floats", "ReduceDataBlock", Strategy::Mixed),
    Node::Question(
        "one-block",
        |query| query.length * query.dtype.size() <= BLOCK,
        7,
        8,
    ),
    Node::Answer("short", "ReduceDataBlock", Strategy::BlockChain),
    Node::Question("long", |query| query.length > TWO_CALLS, 9, 10),
    Node::Answer(
        "folded",
        "ReducePairElem / Add / Max / Min",
        Strategy::BinaryFold,
    ),
    Node::Answer("halves", "ReduceRepeat → ReduceDataBlock", Strategy::Mixed),
];

pub fn nodes() -> Vec<TreeNode> {
    let text = |name| words(&format!("reduce.tree.{name}"));
    let shown = |node: &Node| match *node {
        Node::Question(name, _, yes, no) => TreeNode::Question {
            text: text(name),
            yes,
            no,
        },
        Node::Answer(name, calls, strategy) => TreeNode::Answer {
            calls: calls.to_owned(),
            reason: text(name),
            strategy: strategy.name().to_owned(),
        },
    };
    TREE.iter().map(shown).collect()
}

pub fn path(query: &AdviceQuery) -> Vec<usize> {
    let next = |&node: &usize| match TREE[node] {
        Node::Question(_, holds, yes, no) => Some(if holds(query) { yes } else { no }),
        Node::Answer(..) => None,
    };
    std::iter::successors(Some(0), next).collect()
}
