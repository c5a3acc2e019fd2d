//! What the players need to know of a pack's components. It says what each does, and so means the same in every pack.

use std::sync::OnceLock;

use brink_agents::network::Feature;

use crate::pack::{AreaEffect, Effect, Regime, Script};
use crate::{BySide, Pole, Rules, Side};

/// The kinds of thing that a card does, as [`Summary::traits`] lists them.
pub(super) const TRAITS: usize = 11;

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub(super) boxes: Vec<BoxOutline>,
    pub(super) cards: Vec<CardOutline>,
    /// The features of each nation with its marker in each box, which are listed when a player first needs them.
    pub(super) markers: OnceLock<Vec<[Feature; 2]>>,
}

/// Where a box of the Political Regimes Track lies.
#[derive(Clone, Debug)]
pub(super) struct BoxOutline {
    /// For each side and each pole, the boxes that are a step closer to it.
    pub(super) steps: BySide<[Vec<Regime>; 4]>,
    /// The steps to each Ideology's Control Area, and then to Anarchy.
    pub(super) distances: [i32; 4],
    /// A bit for each side that it is friendly to.
    pub(super) friends: i32,
    /// The side whose Control Area is the nearest, or 3 if there is a tie.
    pub(super) nearest: i32,
}

#[derive(Clone, Debug)]
pub(super) struct CardOutline {
    /// Each kind of thing that it does, and how much.
    pub(super) traits: Vec<(i32, i32)>,
    /// What each side stands to gain from its Stand-by, and from a win by each faction of its war, in half VP.
    pub(super) stand_by: BySide<i32>,
    pub(super) wins: [BySide<i32>; 2],
}

impl Outline {
    pub(crate) fn of(rules: &Rules) -> Outline {
        let of_box = |at| {
            let mover = |pole: Pole| if let Pole::Of(side) = pole { side } else { Side::Nazism };
            let distances =
                Pole::ALL.map(|pole| i32::from(rules.track.distance(mover(pole), pole, at)));
            let friends = Side::ALL
                .map(|side| i32::from(rules.track.friendly[side].contains(at)) << side as usize);
            let nearest =
                BySide::from_fn(|side| u8::MAX - distances[side as usize] as u8).sole_leader();
            let steps = BySide::from_fn(|side| {
                Pole::ALL.map(|pole| rules.track.steps(side, pole, at).collect())
            });
            BoxOutline {
                steps,
                distances,
                friends: friends.iter().sum(),
                nearest: nearest.map_or(3, |side| side as i32),
            }
        };
        let cards = rules.deck.cards().iter().map(|card| {
            let summary = |scripts: &[Script]| {
                let mut summary = Summary::default();
                scripts.iter().for_each(|&script| summary.add(rules, script));
                summary
            };
            let wins = card.war.as_ref().map_or(Default::default(), |war| {
                war.wins.map(|script| summary(&[script]).stakes())
            });
            let traits =
                summary(&[card.effects, card.stand_by]).traits(card.side, wins[0][card.side]);
            let traits = (0..).zip(traits).filter(|&(_, size)| size != 0).collect();
            CardOutline { traits, stand_by: summary(&[card.stand_by]).stakes(), wins }
        });
        let boxes = rules.track.all().map(of_box).collect();
        Outline { boxes, cards: cards.collect(), markers: OnceLock::new() }
    }
}

/// Roughly what some effects come to.
#[derive(Default)]
struct Summary {
    /// The boxes that markers move toward each pole, and how many of those moves are picked from a wide field.
    boxes: [i32; 4],
    picked: i32,
    prestige: BySide<i32>,
    mr: BySide<i32>,
    vp: BySide<i32>,
    /// PPs, and modifiers in each side's favour.
    help: BySide<i32>,
    upgrades: i32,
    support: i32,
}

impl Summary {
    fn add(&mut self, rules: &Rules, script: Script) {
        for effect in rules.deck.effects(script) {
            match *effect {
                Effect::Among { areas, pick, area_effect } => {
                    let count =
                        pick.map_or(areas.len(), |pick| areas.len().min(pick.into())) as i32;
                    let (pole, boxes) = if let AreaEffect::Shift(pole, boxes) = area_effect {
                        (pole, boxes.into())
                    } else {
                        (Pole::Anarchy, 1)
                    };
                    self.boxes[pole.index()] += count * boxes;
                    self.picked += i32::from(areas.len() as i32 >= 3 * count) * count * boxes;
                }
                Effect::Prestige(side, amount) => self.prestige[side] += amount,
                Effect::Mr(side, amount) => self.mr[side] += amount,
                Effect::Vp(side, vp) | Effect::Conquer { by: side, vp, .. } => self.vp[side] += vp,
                Effect::Pp(side, amount) => self.help[side] += amount,
                Effect::Modifier(one) => {
                    let info = rules.deck.modifier(one);
                    self.help[info.side] += info.attempts + 2 * info.pp + info.fights + info.coups;
                    self.add(rules, info.each_round);
                }
                Effect::Support(count) => self.support += i32::from(count),
                Effect::Upgrade(_) => self.upgrades += 1,
                Effect::If(_, script, _)
                | Effect::As(_, script)
                | Effect::Offer { refused: script, .. } => self.add(rules, script),
                Effect::Choose(ref options) => self.add(rules, options[0]),
                _ => {}
            }
        }
    }

    fn stakes(&self) -> BySide<i32> {
        BySide::from_fn(|side| {
            2 * (self.vp[side] + self.boxes[side as usize]) + self.prestige[side] + self.mr[side]
        })
    }

    /// How much of each kind of thing it does for `side`, which stands to gain `war` from the card's war.
    fn traits(&self, side: Side, war: i32) -> [i32; TRAITS] {
        let rivals = |of: &dyn Fn(Side) -> i32| side.rivals().map(of).iter().sum::<i32>();
        [
            self.boxes[side as usize],
            self.picked,
            self.boxes[Pole::Anarchy.index()],
            self.prestige[side],
            self.mr[side],
            self.vp[side],
            self.help[side],
            rivals(&|rival| self.stakes()[rival] + self.help[rival]),
            3 * self.upgrades,
            self.support,
            war / 2,
        ]
    }
}
