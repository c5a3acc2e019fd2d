//! The tallies of a game: how it stood after each turn, how each card was used, where the VP came from, who
//! controlled what, its [usage](crate::usage) of events and actions, and what the players' scripts did.
//!
//! The turns and the cards' uses are counted in the same way as in the figures from human logs, so that they can be
//! compared. `game.toml` in the rules' data names the tallies and their measures, in the order of the enums here.

use brink_kernel::{Counter, Member, Observer, ScriptPart, Slot};
use brink_twilight::{
    BySide, Card, Choice, Decision, GameEvent, REGIONS, Rules, Side, State, VpSource,
};

use crate::usage::{ACTION_IDS, Usage};

/// The index of each tally in `game.toml`. Tallies 4 and 5 are kept by `usage`.
const TURNS: u8 = 0;
const CARDS: u8 = 1;
const VP: u8 = 2;
const CONTROL: u8 = 3;
const SCRIPTS: u8 = 6;

/// Room for all the counts of a game of ten turns, so that the list seldom grows.
const ROOM: usize = 1024;

/// The measures of the `TURNS` tally, which records how a game stood after each turn.
#[derive(Clone, Copy)]
enum Standing {
    Games,
    Vp,
    VpSquared,
    Defcon,
    Defcon2,
    Space,
    Battlegrounds,
    ShortOfMilOps,
}

#[derive(Clone, Copy)]
enum Use {
    Headline,
    Influence,
    Coup,
    Realign,
    Event,
    Scoring,
    Space,
}

#[derive(Clone, Copy)]
enum VpGroup {
    Scoring,
    Event,
    Space,
    MilOps,
    FinalScoring,
}

#[derive(Clone, Copy)]
enum Control {
    Games,
    Controlled,
}

/// The observer that keeps the tallies of Twilight Struggle.
#[derive(Clone, Debug)]
pub struct Scorekeeper {
    counts: Vec<(Slot, i64)>,
    /// The card of this action round, if it was played for ops and no op has been spent yet.
    unspent: Option<(Side, Card)>,
    /// Whether each side was short of military operations as the turn ended, saved before the track is reset.
    was_short: BySide<bool>,
    /// The net VP of each region that has just been scored, kept until the VP marker moves.
    scored: [Option<i32>; REGIONS],
    last_event: Option<Card>,
    usage: Usage,
}

impl Default for Scorekeeper {
    fn default() -> Scorekeeper {
        let counts = Vec::with_capacity(ROOM);
        Scorekeeper {
            counts,
            unspent: None,
            was_short: BySide::default(),
            scored: [None; _],
            last_event: None,
            usage: Usage::default(),
        }
    }
}

/// The number of a tally's item. Items are numbered in this order: actions, cards, regions, countries and the parts of
/// a script. `index` counts from the first card.
fn item(index: usize) -> u16 {
    (ACTION_IDS.len() + index) as u16
}

impl Scorekeeper {
    fn count_use(&mut self, rules: &Rules, state: &State, side: Side, card: Card, how: Use) {
        let slot = Slot::new(CARDS, rules.period(state.turn()) as u8, how as u8);
        self.counts.push((slot.of_side(side as u8).of_item(item(card.index())), 1));
    }

    /// Counts the use of the card that starts an action round. A card played through another card's event is not
    /// counted, and nor is a discard to a trap.
    fn begin_round(&mut self, rules: &Rules, state: &State, side: Side, choice: Choice) {
        self.unspent = None;
        let (card, how) = match choice {
            Choice::Event(card) if rules.deck().scoring().contains(card) => (card, Use::Scoring),
            Choice::Event(card) => (card, Use::Event),
            Choice::Space(card) => (card, Use::Space),
            Choice::Ops(card) | Choice::EventFirst(card) => {
                return self.unspent = Some((side, card));
            }
            _ => return,
        };
        self.count_use(rules, state, side, card, how);
    }

    /// Counts a card played for ops by how its first op is spent. Ops that the card's event grants are ignored.
    fn spend(&mut self, rules: &Rules, state: &State, side: Side, choice: Choice) {
        let how = match choice {
            Choice::Place(_) => Use::Influence,
            Choice::Coup(_) => Use::Coup,
            Choice::Realign(_) => Use::Realign,
            _ => return,
        };
        let is_spent =
            |&mut (player, card): &mut _| player == side && state.ops().card() == Some(card);
        if let Some((_, card)) = self.unspent.take_if(is_spent) {
            self.count_use(rules, state, side, card, how);
        }
    }

    fn count_vp(&mut self, rules: &Rules, state: &State, mut net: i32, source: VpSource) {
        let (source, card) = match source {
            VpSource::Scoring => (VpGroup::Scoring, self.last_event),
            VpSource::FinalScoring => (VpGroup::FinalScoring, rules.deck().china()),
            VpSource::Space => (VpGroup::Space, None),
            VpSource::MilOps => (VpGroup::MilOps, None),
            _ => (VpGroup::Event, None),
        };
        let slot = Slot::new(VP, rules.period(state.turn()) as u8, source as u8);
        let mut count = |index: Option<usize>, vp: i32| {
            let slot = index.map_or(slot, |index| slot.of_item(item(index)));
            let gain = |side: Side| (slot.of_side(side as u8), vp.abs().into());
            self.counts.extend(Side::favoured_by(vp).map(gain));
        };
        for (region, vp) in std::mem::take(&mut self.scored).into_iter().enumerate() {
            count(Some(rules.deck().all().len() + region), vp.unwrap_or(0));
            net -= vp.unwrap_or(0);
        }
        count(card.map(Card::index), net);
    }

    /// Counts who controls each country now, under the period that `turn` belongs to.
    fn count_control(&mut self, rules: &Rules, state: &State, turn: i32) {
        let slot = |control: Control| Slot::new(CONTROL, rules.period(turn) as u8, control as u8);
        let first = rules.deck().all().len() + REGIONS;
        self.counts.push((slot(Control::Games), 1));
        for side in Side::BOTH {
            let slot = slot(Control::Controlled).of_side(side as u8);
            let countries = state.board().control(side).iter();
            self.counts
                .extend(countries.map(|country| (slot.of_item(item(first + country.index())), 1)));
        }
    }

    /// Counts the turn that has just ended: after the VP for military operations, and before DEFCON improves.
    fn count_last_turn(&mut self, state: &State) {
        let slot = |standing: Standing| Slot::new(TURNS, (state.turn() - 1) as u8, standing as u8);
        let (vp, defcon, board) = (i64::from(state.vp()), i64::from(state.defcon()), state.board());
        self.counts.extend([
            (slot(Standing::Games), 1),
            (slot(Standing::Vp), vp),
            (slot(Standing::VpSquared), vp * vp),
            (slot(Standing::Defcon), defcon),
            (slot(Standing::Defcon2), i64::from(defcon == 2)),
        ]);
        for side in Side::BOTH {
            let slot = |standing| slot(standing).of_side(side as u8);
            let battlegrounds = board.control(side) & board.battlegrounds();
            self.counts.extend([
                (slot(Standing::Space), state.space(side) as i64),
                (slot(Standing::Battlegrounds), battlegrounds.len() as i64),
                (slot(Standing::ShortOfMilOps), i64::from(self.was_short[side])),
            ]);
        }
    }
}

impl Observer<Rules> for Scorekeeper {
    #[inline]
    fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, choice: Choice) {
        self.usage.chose(rules, state.decision(), choice);
        match (state.decision(), choice) {
            (Decision::Headline(side), Choice::Headline(card)) => {
                self.unspent = None;
                self.count_use(rules, state, side, card, Use::Headline);
            }
            (Decision::Round(side), _) => self.begin_round(rules, state, side, choice),
            (Decision::Ops(side), _) => self.spend(rules, state, side, choice),
            _ => {}
        }
    }

    #[inline]
    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        self.usage.saw(rules, game_event);
        match game_event {
            GameEvent::TurnEnds => {
                self.was_short = BySide::from_fn(|side| state.milops(side) < state.defcon());
            }
            GameEvent::TurnBegins => {
                self.count_last_turn(state);
                if rules.period(state.turn() - 1) != rules.period(state.turn()) {
                    self.count_control(rules, state, state.turn() - 1);
                }
            }
            GameEvent::Over(..) => self.count_control(rules, state, state.turn()),
            GameEvent::Event(_, card) => self.last_event = Some(card),
            GameEvent::Scored(region, points) => {
                self.scored[region] = Some(points[Side::Us] - points[Side::Ussr])
            }
            GameEvent::Vp(net, source) => self.count_vp(rules, state, net, source),
            _ => {}
        }
    }

    fn script_fired(&mut self, rules: &Rules, seat: usize, times: &[u32]) {
        let first = rules.deck().all().len() + REGIONS + rules.map().countries().len();
        self.counts.extend(ScriptPart::counts(times, SCRIPTS, seat, item(first)));
    }
}

impl Counter<Rules> for Scorekeeper {
    fn items(rules: &Rules) -> Vec<String> {
        let (map, cards) =
            (rules.map(), rules.deck().all().iter().map(|card| &rules.card(card).id));
        let countries = map.countries().iter().map(|country| &country.id);
        let named = cards.chain(map.regions().iter().map(|region| &region.id)).chain(countries);
        let named = named.cloned().chain(ScriptPart::all().map(ScriptPart::id));
        ACTION_IDS.map(String::from).into_iter().chain(named).collect()
    }

    fn into_counts(mut self) -> Vec<(Slot, i64)> {
        self.usage.count(&mut self.counts);
        self.counts
    }
}
