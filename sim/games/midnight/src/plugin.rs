//! The plug-in that gives studies the rules, players and tallies of 2 Minutes to Midnight.

use std::marker::PhantomData;
use std::sync::LazyLock;

use brink_agents::analysis::RolloutCounts;
use brink_input::{Diagnostic, Node, Result};
use brink_kernel::{CardName, Member, OddsTable};
use brink_packed::words::small_change;
use brink_packed::{Components, GameData, Packed, PackedRules, Redraw, Shipped};
use brink_study::{GamePlugin, SmallChange};
use brink_superpowers::Side;

use crate::pack::{self, Card, Entry, Tech};
use crate::rules::DESCRIPTION;
use crate::{Decision, Inputs, Rules, Scorekeeper, State};

/// The game, as a study names and plays it.
pub const PLUGIN: &dyn GamePlugin = &Packed::<Rules>(PhantomData);

pub(crate) static DATA: GameData = GameData {
    numbers: include_str!("../data/rules.toml"),
    keys: include_str!("../data/keys.toml"),
    stand_in: crate::STAND_IN,
    fits: &[
        include_str!("../data/standard-0.toml"),
        include_str!("../data/standard-1.toml"),
        include_str!("../data/standard-2.toml"),
        include_str!("../data/standard-3.toml"),
        include_str!("../data/standard-4.toml"),
    ],
    novice: include_str!("../data/novice.toml"),
    fit_games: 60_000,
    novice_games: 8_000,
    spread_between_fits: 0.03,
    only_counted: &["progressive"],
    modes: &[("", 9), ("scenario = 'introductory'", 1)],
    variants: &["packs = 3\nscenario = 'introductory'"],
    short_variants: &["packs = 1\nscenarios.campaign.last_turn = 1"],
    cards: Components {
        key: "cards",
        kind: "card",
        columns: &[("name", ""), ("enters", ""), ("colour", "-"), ("fate", "remove")],
    },
    countries: Components {
        key: "countries",
        kind: "country",
        columns: &[("name", ""), ("region", "-"), ("government", ""), ("factories", "-")],
    },
    sheets: &[
        (
            "countries",
            "name region government factories oil coup_at objective waterway deters land sea",
        ),
        ("techs", "name row cost after only setback money first_only grants"),
        ("cards", "name colour enters copies fate coup_cap"),
    ],
    simulations: 24,
    analysis: RolloutCounts { sifting: 100, rating: 24_000 },
};

impl PackedRules for Rules {
    type Features = Inputs;
    type Counter = Scorekeeper;

    fn shipped() -> &'static Shipped {
        static SHIPPED: LazyLock<Shipped> = LazyLock::new(|| Shipped::new(&DESCRIPTION.id, &DATA));
        &SHIPPED
    }

    fn read(tree: &Node) -> Result<Rules> {
        Rules::read(tree)
    }

    fn broken_facts(&self, tree: &Node) -> Vec<Diagnostic> {
        pack::facts::broken(self, tree)
    }

    fn redraw(draw: &mut Redraw) {
        pack::redraw::redraw(draw);
    }

    fn cards(&self) -> Vec<CardName> {
        let name = |card: Card| {
            let info = self.deck.card(card);
            let (id, owner) =
                (self.deck.ids.id(card).to_owned(), info.colour.map(|side| side.id().to_owned()));
            CardName { id, name: info.name.clone(), owner, is_rule: false }
        };
        self.deck.ids.all().map(name).collect()
    }

    fn card_in_words(&self, card: usize) -> Vec<String> {
        self.card_in_english(Card::from_index(card))
    }

    fn blanking(&self, card: usize) -> Option<String> {
        let info = self.deck.card(Card::from_index(card));
        (info.entry != Entry::Added && !info.effects.is_empty()).then(|| "effects = []".to_owned())
    }

    /// A money card more or less in one turn, the price of a marker or of a technology, and a card left out.
    fn small_changes(&self) -> Vec<SmallChange> {
        let (mut all, turns) = (Vec::new(), self.scenario.start.turn..=self.scenario.last_turn);
        for (side, step) in Side::BOTH.into_iter().flat_map(|side| [(side, 1), (side, -1)]) {
            for turn in turns.clone() {
                let cards = i32::from(self.deck.budgets[usize::from(turn) - 1][side]) + step;
                all.push(small_change(
                    &format!("money.turn_{turn}.{}", side.id()),
                    cards,
                    format!("{cards} {side} money cards on turn {turn}"),
                    1,
                ));
            }
            let price = self.progress[side] + step;
            all.push(small_change(
                &format!("progress.{}", side.id()),
                price,
                format!("{price} progress for a {side} marker"),
                3,
            ));
        }
        for (tech, step) in self.chart.ids.all::<Tech>().flat_map(|tech| [(tech, 1), (tech, -1)]) {
            let (info, id) = (self.chart.tech(tech), self.chart.ids.id(tech));
            let cost = i32::from(info.cost) + step;
            all.push(small_change(
                &format!("techs.{id}.cost"),
                cost,
                format!("{} at a cost of {cost}", info.name),
                3,
            ));
        }
        for (card, info) in
            self.deck.cards().filter(|of| of.1.entry != Entry::Added && of.0 != self.deck.civil_war)
        {
            all.push(small_change(
                &format!("cards.{}.copies", self.deck.ids.id(card)),
                0,
                format!("{} left out", info.name),
                4,
            ));
        }
        all.into_iter().flatten().collect()
    }

    fn situation(&self, state: &State) -> (usize, Vec<String>) {
        let Decision::Ask(side, question) = state.decision else { return (0, Vec::new()) };
        let card = state
            .card
            .map_or(String::new(), |playing| format!(", on {}", self.deck.card(playing.card).name));
        let kind = <&str>::from(question).replace('-', " ");
        (
            side as usize,
            vec![format!("Turn {}{card}: the {side} is to decide ({kind}).", state.board.turn)],
        )
    }

    fn odds(&self) -> Vec<OddsTable> {
        crate::odds::odds(self)
    }

    /// A handicap is progress at the start.
    fn largest_handicap(&self, _side: usize) -> u32 {
        48
    }

    fn with_handicap(mut self, side: usize, progress: u32) -> Rules {
        let mut start = self.scenario.start;
        start.advance(&self, Side::BOTH[side], progress.min(self.largest_handicap(side)) as i32);
        self.scenario.start = start;
        self
    }
}
