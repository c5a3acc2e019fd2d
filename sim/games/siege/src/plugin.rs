//! The plug-in that gives studies the rules, players and tallies of Democracy under Siege.

use std::marker::PhantomData;
use std::sync::LazyLock;

use brink_agents::analysis::RolloutCounts;
use brink_input::{Diagnostic, Node, Result, listed};
use brink_kernel::{CardName, Member, OddsTable};
use brink_packed::words::small_change;
use brink_packed::{Components, GameData, Packed, PackedRules, Redraw, Shipped};
use brink_study::{GamePlugin, SmallChange};

use crate::pack::{self, Card};
use crate::rules::DESCRIPTION;
use crate::{Decision, Inputs, Rules, Scorekeeper, Side, State};

/// The game, as a study names and plays it.
pub const PLUGIN: &dyn GamePlugin = &Packed::<Rules>(PhantomData);

static DATA: GameData = GameData {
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
    fit_games: 40_000,
    novice_games: 2_000,
    spread_between_fits: 0.08,
    only_counted: &["upgrade"],
    modes: &[
        ("", 7),
        ("extended = true", 2),
        ("shifting = true\nhistorical = true", 1),
        ("shifting = true\nextended = true\nhistorical = true", 1),
        ("players = 2", 2),
        ("players = 2\nshifting = true\nextended = true", 1),
        ("players = 2\nhistorical = true\nno_draws = true", 1),
    ],
    variants: &[
        "packs = 3\nplayers = 2",
        "packs = 3\nshifting = true\nextended = true\nhistorical = true",
        "packs = 3\nplayers = 2\nshifting = true\nextended = true",
    ],
    short_variants: &["packs = 1\nturns = 1"],
    cards: Components {
        key: "cards",
        kind: "card",
        columns: &[("name", ""), ("kind", ""), ("era", ""), ("pp", "-"), ("difficulty", "-")],
    },
    countries: Components {
        key: "areas",
        kind: "area",
        columns: &[("name", ""), ("kind", ""), ("vp", "-"), ("start", "-"), ("regions", "-")],
    },
    sheets: &[
        (
            "areas",
            "name kind vp start enters regions of resources.raw resources.factories resources.oil",
        ),
        ("cards", "name kind era entry_turn pp difficulty icons mandatory replacement plays"),
    ],
    simulations: 24,
    analysis: RolloutCounts { sifting: 24, rating: 2_000 },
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
        let cards = self.deck.cards().iter();
        cards
            .map(|of| CardName {
                id: of.id.clone(),
                name: of.name.clone(),
                owner: Some(of.side.id().to_owned()),
                is_rule: false,
            })
            .collect()
    }

    fn card_in_words(&self, card: usize) -> Vec<String> {
        self.card_in_english(Card::from_index(card))
    }

    /// A War Card still starts its war, which is then fought for nothing.
    fn blanking(&self, card: usize) -> Option<String> {
        let (card, info) = (Card::from_index(card), &self.deck.cards()[card]);
        let keys = [
            (true, "effects"),
            (!info.stand_by.is_empty(), "stand_by"),
            (info.war.is_some(), "war.a_wins"),
            (info.war.is_some(), "war.b_wins"),
        ];
        let has_effect = !info.effects.is_empty() || keys[1..].iter().any(|of| of.0);
        (has_effect && self.deck.all().contains(card))
            .then(|| keys.iter().filter(|of| of.0).map(|of| format!("{} = []\n", of.1)).collect())
    }

    /// A side's starting Prestige, MRs or Reserve slots, a nation's VP, and a card's PPs.
    fn small_changes(&self) -> Vec<SmallChange> {
        let mut all = Vec::new();
        for step in [1, -1] {
            for side in Side::ALL {
                let (id, name) = (side.id(), side.name());
                let [prestige, mr, slots] = [self.start_prestige, self.start_mr, self.reserves]
                    .map(|of| i32::from(of[side]) + step);
                all.push(small_change(
                    &format!("start.prestige.{id}"),
                    prestige,
                    format!("{name} starting on {prestige} Prestige"),
                    1,
                ));
                all.push(small_change(
                    &format!("start.mr.{id}"),
                    mr,
                    format!("{name} starting with {mr} MRs"),
                    1,
                ));
                all.push(small_change(
                    &format!("reserves.{id}"),
                    slots,
                    format!("{slots} Reserve slots for {name}"),
                    2,
                ));
            }
            for area in self.map.areas.iter().filter(|area| area.start.is_some()) {
                all.push(small_change(
                    &format!("areas.{}.vp", area.id),
                    area.vp + step,
                    format!("{} worth {} VP", area.name, area.vp + step),
                    3,
                ));
            }
            for card in (self.deck.all() - self.deck.events).iter().map(|card| self.deck.card(card))
            {
                all.push(small_change(
                    &format!("cards.{}.pp", card.id),
                    card.pp + step,
                    format!("{} at {} PP", card.name, card.pp + step),
                    3,
                ));
            }
        }
        all.into_iter().flatten().collect()
    }

    fn situation(&self, state: &State) -> (usize, Vec<String>) {
        let Decision::Ask(side, question) = state.decision else { return (0, Vec::new()) };
        let (board, kind) = (&state.board, <&str>::from(question).replace('-', " "));
        let player = board.player_of(self, side);
        let on_behalf =
            if player == side { String::new() } else { format!(" for {}", side.name()) };
        let mut sentences = vec![format!(
            "Turn {}, round {}: {} is to decide{on_behalf} ({kind}).",
            board.turn,
            board.round,
            player.name()
        )];
        let hand = (state.hands & self.deck.of[side])
            .iter()
            .map(|card| self.deck.card(card))
            .map(|card| format!("{} ({})", card.id, card.name));
        sentences.extend(
            Some(listed(hand, "and"))
                .filter(|hand| !hand.is_empty())
                .map(|hand| format!("It holds {hand}{on_behalf}.")),
        );
        (player as usize, sentences)
    }

    fn odds(&self) -> Vec<OddsTable> {
        crate::odds::odds(self)
    }

    /// A handicap is Prestige at the start, up to the top of the track.
    fn largest_handicap(&self, side: usize) -> u32 {
        self.limits.prestige as u32 - u32::from(self.start_prestige.0[side])
    }

    fn with_handicap(mut self, side: usize, prestige: u32) -> Rules {
        self.start_prestige.0[side] += prestige.min(self.largest_handicap(side)) as u8;
        self
    }
}
