//! The vendor's advice as a tree of questions, with the path of the query lit up.
//!
//! One answer to a question branches off to the side, and the other goes on below it.

use ascope_case::Lang;
use ascope_case::advice::TreeNode;
use yew::prelude::*;

use super::ranking::Ranking;
use crate::widgets::panel;
use crate::words::say;

pub fn tree(of: &Ranking, lang: Lang) -> Html {
    let advice = &of.advice;
    let reason = match advice.path.last().map(|&leaf| &advice.tree[leaf]) {
        Some(TreeNode::Answer { calls, reason, .. }) => html! {
            <p class="reason"><strong>{ calls }</strong>{ reason.get(lang) }</p>
        },
        _ => Html::default(),
    };
    let body = html! { <div class="panel-body">{ node(of, 0, lang) }{ reason }</div> };
    let aside = html! { <p class="hint">{ say!(lang, "tree.about") }</p> };
    panel("tree", say!(lang, "tree.title"), aside, body)
}

fn node(of: &Ranking, index: usize, lang: Lang) -> Html {
    let tree = &of.advice.tree;
    let is_taken = |index| of.advice.path.contains(&index);
    let is_leaf = |index: usize| matches!(tree[index], TreeNode::Answer { .. });
    let step = is_taken(index).then_some("step");
    let (text, yes, no) = match &tree[index] {
        TreeNode::Question { text, yes, no } => (text, *yes, *no),
        TreeNode::Answer {
            calls,
            reason,
            strategy,
        } => {
            return html! {
                <div class="node leaf" aria-current={step} title={reason.get(lang).to_owned()}>
                    <strong>{ calls }</strong>
                    { of.name_tag(strategy) }
                </div>
            };
        }
    };
    let mut branches = [(yes, say!(lang, "tree.yes")), (no, say!(lang, "tree.no"))];
    branches.sort_by_key(|&(child, _)| !is_leaf(child));
    let nested = (!is_leaf(branches[0].0)).then_some("nested");
    let branch = |class: &'static str, (child, answer): &(usize, String)| {
        html! {
            <>
                <span class={classes!("edge", class, is_taken(*child).then_some("taken"))}>{ answer }</span>
                { node(of, *child, lang) }
            </>
        }
    };
    html! {
        <div class={classes!("fork", nested)} role="group" aria-label={text.get(lang).to_owned()}>
            <p class="node" aria-current={step}>{ text.get(lang) }</p>
            { branch("aside", &branches[0]) }
            { branch("onward", &branches[1]) }
        </div>
    }
}
