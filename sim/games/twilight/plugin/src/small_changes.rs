//! The small changes of rules that `brink balance` tries, where a study names none.

use brink_input::Node;
use brink_kernel::Game;
use brink_study::SmallChange;
use brink_twilight::{Rules, Side};

use crate::card_probes::card_change;
use crate::wording;

/// The most that the starting score is moved, each way.
const MOST_VP: i32 = 6;

/// The size of each kind of change, where a point of influence or a VP is 1. A change of the set-up is soon made, while
/// a change of a card or of the map has to be remembered all game.
const OPS: u32 = 3;
const CARD_OUT: u32 = 4;
const STABILITY: u32 = 4;

/// The changes to `rules`, which were compiled from `written`. Some may turn out not to be valid.
pub(super) fn all(rules: &Rules, written: &Node) -> Vec<SmallChange> {
    let (mut all, start) = (Vec::new(), rules.start());
    let mut add = |name: String, title: String, size: u32, changes: Option<Node>| {
        all.extend(changes.map(|changes| SmallChange { name, title, changes, size }));
    };
    let line = |text: String| Node::parse("a small change", &text).ok();
    for step in (-MOST_VP..=MOST_VP).filter(|&step| step != 0) {
        let vp = start.vp() + step;
        let name = format!("start-vp-{}", vp.to_string().replace('-', "minus-"));
        add(name, wording::lead(vp.into()), step.unsigned_abs(), line(format!("start.vp = {vp}")));
    }
    for country in rules.map().world() {
        let (info, board) = (rules.map().country(country), start.board());
        let (id, is_battleground) = (&info.id, board.battlegrounds().contains(country));
        for side in Side::BOTH {
            let now = board.influence(side, country);
            for amount in
                [now + 1, now - 1].into_iter().filter(|&to| to >= 0 && (is_battleground || now > 0))
            {
                let title = wording::influence(&amount.to_string(), side, &info.name);
                let title =
                    format!("{title}, {} from {now}", if amount > now { "up" } else { "down" });
                let change = line(format!("start.influence.{id}.{} = {amount}", side.id()));
                add(format!("{id}-{}-{amount}", side.id()), title, 1, change);
            }
        }
        let now = board.stability(country);
        for to in [now + 1, now - 1].into_iter().filter(|&to| to > 0 && is_battleground) {
            let change = line(format!("countries.{id}.stability = {to}"));
            let title = wording::stability(&info.name, &to.to_string());
            add(format!("{id}-stability-{to}"), title, STABILITY, change);
        }
    }
    for card in rules.deck().played_with() - rules.deck().scoring() {
        let (info, change) =
            (rules.card(card), |text: &str| card_change(rules, written, card, text).ok());
        let now = info.ops;
        for ops in [now + 1, now - 1].into_iter().filter(|ops| (1..=rules.max_ops()).contains(ops))
        {
            let title = wording::ops(&info.name, &ops.to_string());
            add(format!("{}-ops-{ops}", info.id), title, OPS, change(&format!("ops = {ops}")));
        }
        if rules.deck().china() != Some(card) {
            let title = wording::left_out(&info.name);
            add(format!("no-{}", info.id), title, CARD_OUT, change("in_deck = false"));
        }
    }
    all
}
