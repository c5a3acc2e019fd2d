//! A card in English, to be proofread against the printed one.

use brink_input::listed;
use brink_packed::words::{condition, counted, under};
use brink_superpowers::Side;

use super::{
    Card, Condition, CountryRef, Effect, Entry, GovernmentRef, Keep, Piece, RollTable, Script,
    Test, Track, Who,
};
use crate::{Field, Rules};

/// Puts the effects that `side` carries out into words.
#[derive(Clone, Copy)]
struct Wording<'a> {
    rules: &'a Rules,
    /// `None` where each side does in turn.
    side: Option<Side>,
}

impl Rules {
    pub(crate) fn card_in_english(&self, card: Card) -> Vec<String> {
        let info = self.deck.card(card);
        let colour = info
            .colour
            .map_or("No side's colour".to_owned(), |side| format!("The {side}'s colour"));
        let entry = match info.entry {
            Entry::Turn(turn) => format!("Enters on turn {turn}"),
            Entry::StalinDead => "Enters once Stalin is dead".to_owned(),
            Entry::Reforms => "Enters with the first reform".to_owned(),
            Entry::Added => "Enters only when it is added".to_owned(),
        };
        let fate = if info.cycles { "Cycles" } else { "Removed once played" };
        let mut lines =
            vec![format!("{colour}. {entry}. {}. {fate}.", counted(info.copies, "copy", "copies"))];
        lines.extend(
            (info.coup_cap < 6)
                .then(|| format!("A coup's die counts as at most {}.", info.coup_cap)),
        );
        let words = Wording { rules: self, side: Some(info.colour.unwrap_or(Side::Ussr)) };
        [lines, under("When drawn", words.script(info.effects))].concat()
    }
}

fn spaced(id: &str) -> String {
    id.replace('-', " ")
}

impl Wording<'_> {
    fn who(self, who: Who) -> String {
        match (who, self.side) {
            (Who::Side(side), _) => format!("the {side}"),
            (_, Some(side)) => format!("the {}", who.side(side)),
            (Who::Actor, None) => "that side".to_owned(),
            (Who::Foe, None) => "its foe".to_owned(),
        }
    }

    fn site(self, site: CountryRef) -> String {
        site.0.map_or("that country".to_owned(), |country| {
            self.rules.map.country(country).name.clone()
        })
    }

    fn government(self, government: GovernmentRef) -> String {
        match (government.0, self.side) {
            (Some(who @ (Who::Actor | Who::Foe)), None) => {
                format!("governed as {} is", self.who(who))
            }
            (_, side) => {
                government.government(super::Context::of(side.unwrap_or_default())).id().to_owned()
            }
        }
    }

    fn pieces(self, count: &str, piece: Piece, who: Who) -> String {
        let owner = if piece.is_owned() { format!(" of {}", self.who(who)) } else { String::new() };
        format!("{count} {}{owner}", spaced(piece.id()))
    }

    fn track(self, track: Track, who: Who) -> String {
        let owner =
            if track.is_owned() { format!("{}'s", self.who(who)) } else { "the".to_owned() };
        format!(
            "{owner} {}",
            if track == Track::Debt { "debt box".to_owned() } else { spaced(track.id()) }
        )
    }

    fn script(self, script: Script) -> Vec<String> {
        self.rules.scripts.of(script).iter().flat_map(|effect| self.effect(effect)).collect()
    }

    fn effect(self, effect: &Effect) -> Vec<String> {
        let (Rules { deck, chart, .. }, actor) = (self.rules, self.who(Who::Actor));
        let sentence = match *effect {
            Effect::Adjust(site, piece, who, count @ 1..) => format!(
                "add {} to {}",
                self.pieces(&count.to_string(), piece, who),
                self.site(site)
            ),
            Effect::Adjust(site, piece, who, count) => {
                let count = if count < -20 { "all".to_owned() } else { (-count).to_string() };
                format!("remove {} from {}", self.pieces(&count, piece, who), self.site(site))
            }
            Effect::Govern(site, government) => {
                format!("{} becomes {}", self.site(site), self.government(government))
            }
            Effect::Shift(Track::Debt, _, by, _) => {
                format!(
                    "the US moves {} {} debt",
                    counted(by.abs(), "box", "boxes"),
                    if by < 0 { "deeper into" } else { "out of" }
                )
            }
            Effect::Shift(track, who, by, _) => format!("{by:+} to {}", self.track(track, who)),
            Effect::Research(field, cubes) => {
                let place = match field {
                    Field::Any => "any technology".to_owned(),
                    Field::Row(row) => format!("the row {}", chart.row(row).name),
                    Field::Tech(tech) => chart.tech(tech).name.clone(),
                };
                format!(
                    "{actor} puts {} on {place}",
                    counted(cubes, "research cube", "research cubes")
                )
            }
            Effect::Unlock(weapon, count) => {
                format!("{actor} may build {count} more × {}", spaced(weapon.id()))
            }
            Effect::Retire(weapon, count) => {
                format!("{} loses {count} × {}", self.who(Who::Foe), spaced(weapon.id()))
            }
            Effect::AddCard { card, count, is_now } => {
                format!(
                    "shuffle {count} × {} into {} turn's deck",
                    deck.card(card).name,
                    if is_now { "this" } else { "next" }
                )
            }
            Effect::RemoveCard(card) => format!("remove {} from the game", deck.card(card).name),
            Effect::Coup(site) => format!("there is a coup in {}", self.site(site)),
            Effect::Money { may_trade } => format!(
                "{actor} takes a money action{}",
                if may_trade { ", which may buy a trade item" } else { "" }
            ),
            Effect::Mission(site, mission) => format!(
                "{actor} rolls two dice for the mission “{}” in {}",
                spaced(mission.id()),
                self.site(site)
            ),
            Effect::SpyAgain => format!("an exhausted spy of {actor} may act"),
            Effect::Aggression { grade, is_free } => {
                format!(
                    "{actor} may make a {} aggression, {}",
                    grade.id(),
                    if is_free { "free" } else { "and owes a money for it" }
                )
            }
            Effect::NewLeader(bonus) => format!("roll for a new Soviet leader, at {bonus:+}"),
            Effect::Flag(flag, is_set) => format!(
                "{} the flag “{}”",
                if is_set { "set" } else { "clear" },
                self.rules.flags.id(flag)
            ),
            Effect::Cycle(cycles) => {
                format!("this card {}", if cycles { "cycles" } else { "is removed" })
            }
            Effect::Pick { count, may_stop, may_repeat, within, ref among, then } => {
                let kind = if within.meets(self.rules.map.homelands) {
                    "countries or homelands"
                } else {
                    "countries"
                };
                let which = match count {
                    None => format!("in each of the {kind}"),
                    Some(count) => format!(
                        "{actor} picks {}{count} of the {kind}",
                        if may_stop { "up to " } else { "" }
                    ),
                };
                let test = if among.is_always() {
                    String::new()
                } else {
                    format!(" where {}", self.condition(among))
                };
                return under(
                    format!("{which}{test}{}", if may_repeat { ", with repeats" } else { "" }),
                    self.script(then),
                );
            }
            Effect::Roll(ref table) => return self.roll(table),
            Effect::Choose(ref options) => {
                let options = options
                    .iter()
                    .zip(1..)
                    .flat_map(|(&option, nth)| under(format!("option {nth}"), self.script(option)));
                return under(format!("{actor} chooses"), options.collect());
            }
            Effect::If(ref test, then, otherwise) => {
                let otherwise =
                    (!otherwise.is_empty()).then(|| under("otherwise", self.script(otherwise)));
                return [
                    under(format!("if {}", self.condition(test)), self.script(then)),
                    otherwise.unwrap_or_default(),
                ]
                .concat();
            }
            Effect::As(who, then) => {
                let side = if let Who::Side(side) = who {
                    Some(side)
                } else {
                    self.side.map(|side| who.side(side))
                };
                let lines = Wording { side, ..self }.script(then);
                return if side.is_some() {
                    lines
                } else {
                    under(format!("with {} as “that side”", self.who(who)), lines)
                };
            }
            Effect::EachSide(first, then) => {
                return under(
                    format!("for each side, the {first} first"),
                    Wording { side: None, ..self }.script(then),
                );
            }
        };
        vec![sentence + "."]
    }

    fn roll(self, table: &RollTable) -> Vec<String> {
        let dice = match table.two_dice {
            None => "a die",
            Some(Keep::Sum) => "two dice, and adds them",
            Some(Keep::Higher) => "two dice, and keeps the higher",
            Some(Keep::Lower) => "two dice, and keeps the lower",
        };
        let modifiers = table
            .modifiers
            .iter()
            .map(|(test, add)| format!(", at {add:+} if {}", self.condition(test)));
        let (mut lines, mut from) = (Vec::new(), None);
        for &(to, script) in &table.bands {
            let range = match (from, to) {
                (None, i32::MAX) => "on any result".to_owned(),
                (None, _) => format!("on {to} or less"),
                (Some(from), i32::MAX) => format!("on {from} or more"),
                (Some(from), _) if from == to => format!("on {to}"),
                (Some(from), _) => format!("on {from} to {to}"),
            };
            lines.extend(under(range, self.script(script)));
            from = Some(to.saturating_add(1));
        }
        under(
            format!("{} rolls {dice}{}", self.who(Who::Actor), String::from_iter(modifiers)),
            lines,
        )
    }

    fn condition(self, whole: &Condition) -> String {
        let Rules { map, chart, mats, flags, .. } = self.rules;
        condition(whole, &|test: &Test| match *test {
            Test::Has(site, piece, who, least) => format!(
                "{} has {}",
                self.site(site),
                self.pieces(&format!("at least {least}"), piece, who)
            ),
            Test::Government(site, government) => {
                format!("{} is {}", self.site(site), self.government(government))
            }
            Test::WorthAtMost(site, most) => format!("{} is worth at most {most}", self.site(site)),
            Test::OilAtLeast(site, least) => {
                format!("{} has at least {least} oil", self.site(site))
            }
            Test::Among(countries) => {
                format!("it is {}", listed(countries.iter().map(|at| &map.country(at).name), "or"))
            }
            Test::Beside(ref part) => format!("it has a neighbour where {}", self.condition(part)),
            Test::Countries(ref part, least) => {
                format!("there are at least {least} countries where {}", self.condition(part))
            }
            Test::Tech(tech, who) => format!("{} has {}", self.who(who), chart.tech(tech).name),
            Test::Track(track, who, least) => {
                format!("{} is at least {least}", self.track(track, who))
            }
            Test::Leader(leader) => format!("the Soviet leader is {}", mats.leader(leader).name),
            Test::Flag(flag) => format!("the flag “{}” is set", flags.id(flag)),
        })
    }
}
