//! Exact odds for each roll of the game. They use nothing from the content pack, so they hold for the published game.

use brink_kernel::OddsTable;

use crate::pack::Mission;
use crate::{Outcome, Rules, Throw};

/// The tables for influence, trade, spies, coups, civil wars and aggression.
pub(crate) fn odds(rules: &Rules) -> Vec<OddsTable> {
    let tables = [influence, spies, coups, drift, civil_wars, aggression].map(|table| table(rules));
    tables.into_iter().chain([mad()]).collect()
}

/// The probability that a throw of `dice` dice passes `test`.
fn chance(dice: u8, modifier: i32, test: impl Fn(&Throw) -> bool) -> f64 {
    let all = 6_u32.pow(dice.into());
    let throw = |nth: u32| Throw {
        modifier,
        count: dice,
        faces: std::array::from_fn(|die| 1 + (nth / 6_u32.pow(die as u32) % 6) as u8),
        ..Throw::default()
    };
    (0..all).filter(|&nth| test(&throw(nth))).count() as f64 / f64::from(all)
}

fn influence(rules: &Rules) -> OddsTable {
    let mut table = OddsTable::new(
        "influence",
        "Influence and trade rolls: the chance of success",
        &["Modifier"],
        &["Influence", "Influence with a re-roll", "Removing a trade marker"],
    );
    for modifier in 0..=4 {
        let once =
            chance(1, modifier, |throw| rules.influence_succeeds(throw.faces[0].into(), modifier));
        let trade = chance(2, modifier, |throw| throw.high() >= rules.investment.trade_target);
        table.add([format!("{modifier:+}")], [once, 1.0 - (1.0 - once).powi(2), trade]);
    }
    table.highlighting("an influence roll with no modifier succeeds", &["+0"], &[0]).highlighting(
        "with +1 and a re-roll, it succeeds",
        &["+1"],
        &[1],
    )
}

fn spies(rules: &Rules) -> OddsTable {
    let mut table = OddsTable::new(
        "spies",
        "Spies: one die from next door, and two in the country. Removing a trade item always takes two",
        &["Mission", "Modifier"],
        &["From next door", "In the country: one or more", "In the country: two"],
    );
    for &mission in Mission::ALL.iter().filter(|&&mission| mission != Mission::Reform) {
        let most = match mission {
            Mission::Counter => 2,
            Mission::Steal | Mission::Unrest => 1,
            _ => 0,
        };
        for modifier in 0..=most {
            let reach = |dice, least| {
                chance(dice, modifier, |throw| throw.successes(rules, mission) >= least)
            };
            let afar = if mission == Mission::Confiscate { 2 } else { 1 };
            let case = [mission.id().replace('-', " "), format!("{modifier:+}")];
            table.add(case, [reach(afar, 1), reach(2, 1), reach(2, 2)]);
        }
    }
    table
}

fn coups(rules: &Rules) -> OddsTable {
    let mut table = OddsTable::new(
        "coups",
        &format!(
            "Coups against a side's cubes. Armed conflict has no effect where there is an occupation or a worth of {}",
            rules.coup.stable_worth
        ),
        &["Highest die allowed"],
        &["Armed conflict", "Strongman", "Success", "Success with two cubes"],
    );
    let bounds = [1, rules.coup.strongman, rules.coup.success, rules.coup.triumph, 7];
    for cap in [6, 4] {
        let band = |nth: usize| {
            chance(2, 0, |throw| (bounds[nth]..bounds[nth + 1]).contains(&throw.high().min(cap)))
        };
        table.add([cap.to_string()], [0, 1, 2, 3].map(band));
    }
    table.highlighting("a coup against a side's cubes succeeds", &["6"], &[2, 3])
}

fn drift(rules: &Rules) -> OddsTable {
    let mut table = OddsTable::new(
        "neutral-coups",
        "Coups where there are no cubes",
        &["Dice"],
        &["A US cube", "Neither", "A Soviet cube"],
    );
    // A die that gives both sides a cube gives neither, since the two cancel.
    let cubes = |die| [die <= rules.coup.us_drift, die >= rules.coup.ussr_drift];
    let [us, ussr] = [[true, false], [false, true]]
        .map(|only| chance(1, 0, |throw| cubes(throw.high()) == only));
    table.add(["1".to_owned()], [us, 1.0 - us - ussr, ussr]);
    table
}

fn civil_wars(rules: &Rules) -> OddsTable {
    let mut table = OddsTable::new(
        "civil-wars",
        "Civil wars: one round. The modifiers include the army's +1, and the rebels' +1 for three markers",
        &["Markers", "Army", "Government", "Rebels"],
        &["Government wins", "Rebels win", "It goes on"],
    );
    let war = &rules.civil_war;
    for (markers, army) in (1..=war.markers).flat_map(|markers| [(markers, 0), (markers, 1)]) {
        let least = i32::from(markers == war.markers);
        // Against an army the rebels cannot win, whatever they add.
        let most = if army == 0 { war.most_modifier } else { least };
        let cases = |own| (least..=most).map(move |rebels| (own, rebels));
        for (own, rebels) in (army..=war.most_modifier).flat_map(cases) {
            let exactly = |dice, add, hits| chance(dice, add, |throw| throw.hits(war.hit) == hits);
            let mut shares = [0.0; 3];
            for hits in (0..=2 + army).flat_map(|hits| [[hits, 0], [hits, 1], [hits, 2]]) {
                let holds = Rules::war_result(markers as u8, army > 0, hits);
                let share = exactly(2 + army as u8, own, hits[0]) * exactly(2, rebels, hits[1]);
                shares[holds.map_or(2, |holds| usize::from(!holds))] += share;
            }
            let has_army = ["no", "yes"][army as usize].to_owned();
            let rebels_add = if army == 0 { format!("{rebels:+}") } else { "any".to_owned() };
            table.add([markers.to_string(), has_army, format!("{own:+}"), rebels_add], shares);
        }
    }
    table
}

fn aggression(rules: &Rules) -> OddsTable {
    let mut table = OddsTable::new(
        "aggression",
        "Aggression, once past any MAD roll",
        &["Modifier", "Defender's navy"],
        &["Failure", "Political success", "Success", "Blitzkrieg"],
    );
    let most = rules.aggression.most_modifier;
    for (navy, used) in (0..).zip(["not used", "used"]) {
        for modifier in -most..=most {
            let share = |outcome| {
                chance(2, modifier - navy, |throw| rules.outcome_of(throw.high()) == outcome)
            };
            let outcomes =
                [Outcome::Failure, Outcome::Political, Outcome::Success, Outcome::Blitzkrieg];
            table.add([format!("{modifier:+}"), used.to_owned()], outcomes.map(share));
        }
    }
    table.highlighting(
        "past any MAD roll, an aggression with no modifier fails",
        &["+0", "not used"],
        &[0],
    )
}

fn mad() -> OddsTable {
    let mut table = OddsTable::new(
        "mad",
        "MAD rolls: the chance that the aggression is called off",
        &["Needed"],
        &["One die", "With nuclear weapons there"],
    );
    for least in 2..=6 {
        let stopped = |dice| chance(dice, 0, |throw| throw.high() >= least);
        table.add([format!("{least}+")], [stopped(1), stopped(2)]);
    }
    table
}
