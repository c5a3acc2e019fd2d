//! The compiled rules: the rulebook's numbers and a content pack, with a study's changes merged over them.

use std::sync::LazyLock;

use brink_input::effects::EffectList;
use brink_input::{Node, Result, numbers, read_each, switches};
use brink_kernel::Description;
use brink_superpowers::{BySide, Side};
use serde::Serialize;

use crate::pack::{Chart, Compiler, Deck, Effect, Goals, Ids, Map, Mats, Outlook, Scenario};
use crate::player::Outline;

/// One complete set of rules, with its components, its scenario and its handicap.
#[derive(Clone, Debug, Serialize)]
pub struct Rules {
    pub(crate) map: Map,
    pub(crate) chart: Chart,
    pub(crate) deck: Deck,
    pub(crate) outlook: Outlook,
    pub(crate) mats: Mats,
    pub(crate) scripts: EffectList<Effect>,
    #[serde(skip)]
    pub(crate) flags: Ids,
    pub(crate) scenario: Scenario,
    /// The progress that each side needs to earn one marker.
    pub(crate) progress: BySide<i32>,
    pub(crate) victory: Victory,
    pub(crate) goals: Goals,
    pub(crate) influence: Influence,
    pub(crate) investment: Investment,
    pub(crate) unrest: Unrest,
    pub(crate) spies: Spies,
    pub(crate) coup: Coup,
    pub(crate) civil_war: CivilWar,
    pub(crate) aggression: Aggression,
    pub(crate) research: Research,
    pub(crate) trade: Trade,
    pub(crate) readings: Readings,
    /// What the players need to know of the components, which follows from the rest.
    #[serde(skip)]
    pub(crate) outline: Outline,
}

// A coup leaves one unrest behind, so a threshold of one would start coups for ever.
numbers! {
    Victory { lead: 1..=99, from_turn: 1..=99, major_lead: 1..=99 }
    Influence { target: 1..=12, fails: 0..=6, full: 1..=9, most: 1..=9 }
    Investment { small_worth: 0..=20, trade_target: 1..=12 }
    Unrest { authoritarian: 2..=9, other: 2..=9, crisis: 1..=99 }
    Spies {
        us: 0..=12, ussr: 0..=12, per_card: 0..=12, suppress: 1..=9, steal: 1..=9, secure: 1..=9,
        confiscate: 1..=7, unrest: 1..=9, counter: 1..=9
    }
    Coup { triumph: 1..=7, success: 1..=7, strongman: 1..=7, stable_worth: 0..=20, us_drift: 0..=6, ussr_drift: 1..=7 }
    CivilWar {
        hit: 1..=12, most_modifier: 0..=9, markers: 1..=9, progress: 0..=20, army_progress: 0..=20,
        army_research: 1..=7, army_unrest: 0..=9
    }
    Aggression {
        blitzkrieg: 1..=12, success: 1..=12, political: 1..=12, most_modifier: 0..=9, deterrent_worth: 0..=20,
        minor_unrest: 0..=9, major_unrest: 0..=9, minor_embargo: 0..=9, major_embargo: 0..=9, navy_unrest: 0..=6
    }
    Research { stolen: 1..=9, theft_box: 1..=9, theft_markers: 1..=9, interceptor: 1..=7, plan_progress: 0..=20 }
    Trade { first_item: 1..=9, under_stalin: -6..=6, cubes: 1..=9 }
}

switches! {
    /// The places where the rulebook can be read in two ways.
    Readings {
        each_spy_fights, one_army, crisis_pieces_go_abroad, aggression_clears_cubes,
        track_markers_are_held, borrows_before_any_draw,
    }
}

pub(crate) static DESCRIPTION: LazyLock<Description> = LazyLock::new(|| {
    Node::built_in("game.toml", include_str!("../data/game.toml")).decode().expect("it is valid")
});

impl Rules {
    pub(crate) fn read(tree: &Node) -> Result<Rules> {
        let at = |key: &str| key.split('.').try_fold(tree, Node::need);
        let progress = |side: Side| at("progress")?.need_number(side.id(), 1..=40);
        let map = Map::read(at("countries")?, at("nukes.range")?.number(0..=9)?)?;
        let mut compiler = Compiler::new(tree, &map)?;
        let ((scenarios, chosen), usual) =
            (Scenario::tables(at("scenarios")?, at("scenario")?)?, Victory::read(at("victory")?)?);
        let (goals, victory) =
            read_each(&scenarios, |of| Goals::read(of, &usual, &mut compiler))?.swap_remove(chosen);
        let mut rules = Rules {
            chart: Chart::read(tree, &mut compiler)?,
            deck: Deck::read(tree, &mut compiler)?,
            outlook: Outlook::read(at("outlook")?)?,
            mats: Mats::read(tree, &mut compiler)?,
            flags: compiler.flag_ids(),
            scripts: compiler.finish()?,
            map,
            scenario: Scenario::default(),
            progress: BySide::new(progress(Side::Us)?, progress(Side::Ussr)?),
            victory,
            goals,
            outline: Outline::default(),
            influence: Influence::read(at("influence")?)?,
            investment: Investment::read(at("investment")?)?,
            unrest: Unrest::read(at("unrest")?)?,
            spies: Spies::read(at("spies")?)?,
            coup: Coup::read(at("coup")?)?,
            civil_war: CivilWar::read(at("civil_war")?)?,
            aggression: Aggression::read(at("aggression")?)?,
            research: Research::read(at("research")?)?,
            trade: Trade::read(at("trade")?)?,
            readings: Readings::read(at("readings")?)?,
        };
        rules.scenario =
            read_each(&scenarios, |of| Scenario::read(of, &rules))?.swap_remove(chosen);
        // Only the one that is played need have any turns, since a short scenario may be like one that starts late.
        let (first, last) = (rules.scenario.start.turn, rules.scenario.last_turn);
        let cause = format!("the scenario would end before turn {first}, in which it starts");
        scenarios[chosen].ensure_at("last_turn", first <= last, &cause)?;
        rules.outline = Outline::of(&rules);
        Ok(rules)
    }

    pub(crate) fn spies_of(&self, side: Side) -> u8 {
        BySide::new(self.spies.us, self.spies.ussr)[side] as u8
    }
}
