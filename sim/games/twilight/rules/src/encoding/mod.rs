//! A canonical text form of the rules, which identifies them to stored games and fitted weights.
//!
//! The text uses its own fixed words, so it depends on no Rust name and no layout of the compiled steps. Two spellings
//! of one rule give the same text, and printed names are left out. If the text changes, stored games no longer match
//! their rules, so tests pin it. A new key should add nothing to the text while it has its default.

mod effects;
mod terms;
#[cfg(test)]
mod tests;

use brink_kernel::Member;

use self::terms::{Detail, Writer, flag, list, spaced};
use crate::card::{Card, CardInfo, CardSet, Period};
use crate::decision::Die;
use crate::map::{Country, Region};
use crate::rules::{Ability, DrawRule, Rules, SpaceBox};
use crate::side::Side;

impl Rules {
    /// Everything that affects play under these rules, one fact to a line.
    ///
    /// For a start from a position file, the text covers only what a new game could also have: the board, the tracks,
    /// the piles, the hands still to be dealt and the lasting effects.
    pub fn encoding(&self) -> String {
        let writer = Writer::new(self, None, Detail::Exact);
        let mut lines = self.numbers();
        lines.extend(self.switches.on().map(str::to_owned));
        lines.extend(Die::ALL.map(|die| self.die_encoding(die)));
        lines.extend(self.handicap_in_vp.then(|| "handicap-in-vp".to_owned()));
        lines.extend((0..self.counters.len()).map(|counter| writer.counter(counter)));
        lines.extend(self.space_track().iter().map(space_box));
        lines.extend(self.map.regions.iter().map(|region| list("region", [scores(region)])));
        lines.extend(self.map.areas.iter().map(|(id, area)| list(id, writer.ids(*area))));
        lines.extend((2..=5).map(|level| list("closed", writer.ids(self.map.closed_at(level)))));
        lines.extend(self.map.spaces().iter().map(|country| self.country_encoding(country)));
        let card = |card: Card| list("card", [&self.card(card).id, &self.card_encoding(card)]);
        lines.extend(self.deck.all().iter().map(card));
        for side in Side::BOTH {
            let statecraft = self.statecraft[side].iter().map(|card| {
                let (voids, returns) = (flag("voids", card.voids), flag("returns", card.returns));
                list(self.option_name(card.option), [&card.modifier.to_string(), voids, returns])
            });
            lines.push(list("statecraft", statecraft));
            lines.push(list("setup", [side.id(), &writer.script(self.setup_scripts[side])]));
        }
        lines.push(list("handicap", [writer.script(self.handicap_script)]));
        lines.extend(self.start_encoding(&writer));
        lines.join("\n")
    }

    /// The encoding of `card`, which leaves out its id, its name and its number.
    pub fn card_encoding(&self, card: Card) -> String {
        let (info, deck) = (self.card(card), &self.deck);
        let writer = Writer::new(self, Some(card), Detail::Exact);
        let dealt_to = Side::BOTH.into_iter().find(|&side| deck.dealt_to[side].contains(card));
        let bonus = info.bonus_ops.map(|bonus| writer.area_modifier("bonus-ops", bonus));
        let barred = info.barred_if.as_ref().map(|bar| list("barred-if", [writer.condition(bar)]));
        spaced([
            info.period.id(),
            &info.ops.to_string(),
            flag("in-deck", deck.of_period(info.period).contains(card)),
            flag("starred", info.starred),
            flag("no-headline", deck.not_for_headlines.contains(card)),
            flag("stays-on-table", info.stays_on_table),
            &dealt_to.map(|side| list("deal-to", [side.id()])).unwrap_or_default(),
            &bonus.unwrap_or_default(),
            &barred.unwrap_or_default(),
            &self.event_encoding(card, Detail::Exact),
        ])
    }

    /// The faces of `die`, and then those of the USSR's if they differ.
    pub fn die_encoding(&self, die: Die) -> String {
        let [us, ussr] = Side::BOTH.map(|side| self.faces(side, die));
        let ussr = (us != ussr).then(|| list("ussr", ussr));
        list(&format!("{}-die", die.id()), [spaced(us), ussr.unwrap_or_default()])
    }

    /// The encoding of the event of `card`: its side, its prerequisite and its effects.
    pub fn card_event(&self, card: Card) -> String {
        self.event_encoding(card, Detail::Exact)
    }

    /// As [`card_event`](Self::card_event), with each number reduced to its sign and the options unnamed. A card
    /// keeps its form when its amounts are changed, and a copy has the form of its original.
    ///
    /// ```
    /// let rules = brink_twilight::Rules::official();
    /// let purge = rules.deck().named("red-scare-purge").unwrap();
    /// assert_eq!(rules.card_form(purge), "neutral (event (lasting foe turn-end (ops -)))");
    /// ```
    pub fn card_form(&self, card: Card) -> String {
        self.event_encoding(card, Detail::SignsOnly)
    }

    fn event_encoding(&self, card: Card, detail: Detail) -> String {
        let CardInfo { side, needs, when_played, event, .. } = self.card(card);
        let (deck, writer) = (&self.deck, Writer::new(self, Some(card), detail));
        let script = |key: &str, address| list(key, [writer.script(address)]);
        spaced([
            side.map_or("neutral", Side::id),
            flag("scoring", deck.scoring.contains(card)),
            flag("china", deck.china == Some(card)),
            flag("first-crisis", deck.crises[0].contains(card)),
            flag("last-crisis", deck.crises[1].contains(card)),
            flag("us-house-rule", deck.house_rules[Side::Us].contains(card)),
            flag("ussr-house-rule", deck.house_rules[Side::Ussr].contains(card)),
            flag("draft", deck.draft == Some(card)),
            flag(
                &writer.numbered("dice-decks", [self.dice.copies as i32]),
                deck.dice_decks == Some(card),
            ),
            &needs.as_ref().map(|of| list("needs", [writer.condition(of)])).unwrap_or_default(),
            &when_played.map(|address| script("when-played", address)).unwrap_or_default(),
            &event.map(|address| script("event", address)).unwrap_or_default(),
        ])
    }

    /// The encoding of `country`: its id, region, stability, battleground status and links, but not its influence.
    pub fn country_encoding(&self, country: Country) -> String {
        let (info, board) = (self.map.country(country), &self.unstarted.board);
        let superpowers =
            Side::BOTH.map(|side| flag(side.id(), board.beside_superpower(side).contains(country)));
        let neighbours = info.neighbours.iter().map(|other| self.map.country(other).id.as_str());
        list(
            "country",
            [
                &info.id,
                &self.map.regions[info.region].id,
                &board.stability(country).to_string(),
                flag("battleground", board.battlegrounds().contains(country)),
                &list("links", superpowers.into_iter().chain(neighbours)),
            ],
        )
    }

    fn numbers(&self) -> Vec<String> {
        let draw = match self.draw_rule {
            DrawRule::Nobody => "nobody",
            DrawRule::Us => "us",
            DrawRule::Ussr => "ussr",
            DrawRule::ChinaCard => "china-card",
        };
        let period = |period: Period| list(period.id(), self.period_numbers(period));
        vec![
            list("turns", [self.turns]),
            list("victory-vp", [self.victory_vp]),
            list("us-needs-vp", self.us_needs_vp),
            list("draw-goes-to", [draw]),
            list("first-side", [self.first_side.id()]),
            list("max-milops", [self.max_milops]),
            list("max-ops", [self.max_ops]),
            list("china-vp", [self.china_vp]),
            list("periods", Period::ALL.map(period)),
            list("lose-statecraft", self.lose_statecraft.then_some("one")),
            list("handicaps", Side::BOTH.map(|side| self.handicap[side])),
        ]
    }

    fn start_encoding(&self, writer: &Writer) -> Vec<String> {
        let state = &self.start;
        let china = state.china().map(|china| {
            spaced([china.holder.id(), if china.face_up { "face-up" } else { "face-down" }])
        });
        let cards = |(key, cards): (&str, CardSet)| writer.cards(key, cards);
        let mut lines = vec![
            list("start", [state.turn(), state.round(), state.defcon(), state.vp()]),
            list("china", china),
        ];
        for side in Side::BOTH {
            let influence = state.board.presence(side).iter().map(|country| {
                list(&self.map.country(country).id, [state.board.influence(side, country)])
            });
            lines.push(list(side.id(), influence));
            lines.push(list("tracks", [state.milops(side), state.space(side) as i32]));
            lines.push(cards(("hand", state.hand(side))));
        }
        let counts = state.counters.iter().take(self.counters.len());
        lines.extend(counts.map(|counts| list("counts", Side::BOTH.map(|side| counts[side]))));
        let drawn = Side::BOTH.map(|side| state.dice_drawn[side]);
        lines.extend((drawn != [0, 0]).then(|| list("dice-drawn", drawn)));
        // A hand that is still to be dealt must encode differently from an empty hand.
        let undealt = Side::BOTH.into_iter().filter(|&side| state.awaits_hand(side));
        lines.extend(undealt.map(|side| list("to-be-dealt", [side.id()])));
        let piles = [
            ("draw-pile", state.draw_pile()),
            ("discards", state.discards()),
            ("removed", state.removed()),
            ("table", state.table()),
            ("occurred", state.occurred),
            ("barred", state.barred),
        ];
        lines.extend(piles.map(cards));
        lines.extend(state.in_force().iter().map(|one| {
            let (lasting, times) = (self.lasting.get(one), state.in_force.get(one).to_string());
            let card = &self.card(lasting.card).id;
            list("in-force", [card, one.actor().id(), &times, &writer.lasting(one.index() / 2)])
        }));
        lines
    }
}

/// A region's id, and its VP for presence, domination and control.
fn scores(region: &Region) -> String {
    let control = region.control.map_or("win".to_owned(), |vp| vp.to_string());
    format!("{} {} {} {control}", region.id, region.presence, region.domination)
}

fn space_box(space_box: &SpaceBox) -> String {
    let ability = match space_box.ability {
        None => "none",
        Some(Ability::SecondAttempt) => "second-attempt",
        Some(Ability::SeeHeadline) => "see-headline",
        Some(Ability::DiscardHeldCard) => "discard-held-card",
        Some(Ability::EighthRound) => "eighth-round",
    };
    let SpaceBox { ops, roll, vp: [first, second], .. } = space_box;
    format!("(space-box {ops} {roll} {first} {second} {ability})")
}
