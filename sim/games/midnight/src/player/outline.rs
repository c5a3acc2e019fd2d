//! What the players need to know of a pack's components. It says what each does, and so means the same in every pack.

use brink_kernel::{Member, mix};
use brink_superpowers::Side;

use crate::Rules;
use crate::pack::{Card, Country, Effect, Script, Tech, TechSet, Track};

/// The number of kinds of reward that a technology can give: 0 to 4 are the abilities, and the rest follow here.
pub(super) const REWARDS: i32 = 13;
const MARKER: i32 = 5;
const PROGRESS: i32 = 6;
const CONVENTIONAL: i32 = 7;
const NAVAL: i32 = 8;
const INTELLIGENCE: i32 = 9;
const WEAPONS: i32 = 10;
const LAPSING: i32 = 11;
const OTHER: i32 = 12;

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    /// The cards that give a money action, each with its side.
    pub(super) money: Vec<(Card, Side)>,
    /// For each country, the printed worth of its neighbours in play, and its own.
    pub(super) neighbourhood: Vec<i32>,
    pub(super) printed: Vec<i32>,
    pub(super) goals: Vec<Goal>,
    /// A hash that tells most packs apart.
    pub(super) identity: u64,
}

/// One reward of a technology.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub(super) tech: Tech,
    pub(super) reward: i32,
    /// The technology, and all that must come before it.
    pub(super) path: TechSet,
}

impl Outline {
    pub(crate) fn of(rules: &Rules) -> Outline {
        let (map, chart) = (&rules.map, &rules.chart);
        let printed = Vec::from_iter(
            map.ids.all().map(|at| i32::from(map.country(at).factories.iter().sum::<u8>())),
        );
        let around =
            |country: Country| rules.links(country).iter().map(|next| printed[next.index()]).sum();
        let money = rules.deck.cards().filter(|(_, info)| gives_money(rules, info.effects));
        let goals = chart.ids.all().flat_map(|tech: Tech| {
            let widen =
                |path: TechSet| path.iter().fold(path, |all, one| all | chart.tech(one).after);
            let path = chart.ids.all().fold(TechSet::only(tech), |path, _: Tech| widen(path));
            rewards(rules, tech).into_iter().map(move |reward| Goal { tech, reward, path })
        });
        Outline {
            money: money.map(|(card, info)| (card, info.colour.unwrap_or(Side::Ussr))).collect(),
            neighbourhood: map.ids.all().map(around).collect(),
            goals: goals.collect(),
            identity: printed.iter().fold(0, |hash, &worth| mix(hash ^ worth as u64)),
            printed,
        }
    }
}

fn gives_money(rules: &Rules, script: Script) -> bool {
    rules.scripts.of(script).iter().any(|effect| match *effect {
        Effect::If(_, then, otherwise) => gives_money(rules, then) || gives_money(rules, otherwise),
        _ => matches!(effect, Effect::Money { .. }),
    })
}

fn rewards(rules: &Rules, tech: Tech) -> Vec<i32> {
    let info = rules.chart.tech(tech);
    let kind = |effect: &Effect| match *effect {
        _ if rules.chart.lapsing.contains(tech) => LAPSING,
        Effect::Shift(Track::Markers, ..) => MARKER,
        Effect::Shift(Track::Progress, ..) => PROGRESS,
        Effect::Shift(Track::Conventional, ..) => CONVENTIONAL,
        Effect::Shift(Track::Naval, ..) => NAVAL,
        Effect::Shift(Track::Intelligence, ..) => INTELLIGENCE,
        Effect::Unlock(..) => WEAPONS,
        _ => OTHER,
    };
    // Two points of progress count as two rewards.
    let times = |effect: &Effect| match *effect {
        Effect::Shift(Track::Progress, _, by, _) => by.clamp(1, 4) as usize,
        _ => 1,
    };
    let effects =
        rules.scripts.of(info.effects).iter().flat_map(|effect| vec![kind(effect); times(effect)]);
    effects.chain(info.ability.map(|ability| ability as i32)).collect()
}
