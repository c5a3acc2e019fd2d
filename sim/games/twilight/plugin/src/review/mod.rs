//! Reviewing the log of a real game.
//!
//! The log hides cards, so it is played with many deals that fit it. A play is judged from its player's view in each of
//! those, with the foe's hand drawn afresh. The graph of the chances is an onlooker's, who sees both hands.

mod history;

use std::sync::Arc;

use brink_agents::analysis::RolloutCounts;
use brink_input::{Diagnostic, Node};
use brink_kernel::{Game, Winner, of_deal};
use brink_position::file_of;
use brink_study::analysis::{Play, RoundName};
use brink_study::review::{Board, Judgement, Review, ReviewedPlay, Round};
use brink_twilight::{CardSet, Choice, Decision, Draw, Ending, Rules, Side, State, View};
use brink_twilight_logs::{Positions, RealGame, Replayer, Unreadable};
use brink_twilight_players::{Analysts, Model, shipped_fits};
use rayon::prelude::*;
use serde_json::{Value, json};

use self::history::{History, Phase};
use crate::analysis::is_known;
use crate::rounds;

/// The deals that a game is played with.
const DEALS: usize = 24;

/// The rollouts for judging each play, and for each point of the graph.
const BUDGET: RolloutCounts = RolloutCounts { sifting: 15, rating: 1200 };
const GRAPH_ROLLOUTS: usize = 120;

/// A real game, ready to be reviewed.
pub struct Reviewer {
    game: RealGame,
}

impl Reviewer {
    /// Reads the log in `text`, as far as it agrees with the rules.
    pub fn new(replayer: &Replayer, text: &str) -> Result<Reviewer, Unreadable> {
        let game = replayer.read(text)?;
        if game.rounds_begun() > 0 {
            return Ok(Reviewer { game });
        }
        Err(match game.replay.disagreement {
            Some(found) => Unreadable { line: found.line, reason: found.reason },
            None => Unreadable {
                line: text.lines().count(),
                reason: "the log stops before the first headline".to_owned(),
            },
        })
    }

    /// The number of headlines and action rounds.
    pub fn rounds(&self) -> u64 {
        self.game.rounds_begun() as u64
    }

    /// Reviews the game on rayon's threads, calling `done` with the number of [`rounds`](Self::rounds) just finished.
    pub fn review(&self, done: &(dyn Fn(u64) + Sync)) -> Review {
        let (RealGame { rules, players, replay, .. }, models) = (&self.game, self.models());
        let histories = self.game.histories(DEALS).into_par_iter().enumerate();
        let histories: Vec<_> = histories
            .map(|(number, choices)| History::of(rules, of_deal(&models, number as u64), &choices))
            .collect();
        let judge = RoundReviewer {
            game: &self.game,
            analysts: Analysts::new(rules, &models),
            histories: &histories,
        };
        let review_phase = |phase: Phase| {
            let rounds = judge.rounds(&phase);
            done(if phase.turn > 0 { rounds.len() as u64 } else { 0 });
            rounds
        };
        let result = replay
            .result
            .or_else(|| forced_result(&histories).filter(|_| replay.disagreement.is_none()));
        let winner = result.map(|(winner, _)| winner).or(self.game.named_winner.map(Some));
        Review {
            players: Side::BOTH.map(|side| players[side].clone()),
            rules: self.rules_in_words(),
            winner: winner
                .map(|winner| winner.map_or(Winner::Draw, |side| Winner::Side(side as u8))),
            ending: result.map(|(_, ending)| ending as usize),
            disagreement: replay.disagreement.clone().map(|found| (found.line, found.reason)),
            start: judge.analysts.value(&[rules.start()], 0, 4 * GRAPH_ROLLOUTS).estimate,
            rounds: histories[0]
                .phases()
                .into_par_iter()
                .with_max_len(1)
                .flat_map_iter(review_phase)
                .collect(),
            fits: models.len(),
        }
    }

    /// The position file at the start of `round`. A hand has only the cards that it is known to have held.
    pub fn position_at(&self, round: &RoundName) -> Result<Node, Diagnostic> {
        let (rules, choices) = (&self.game.rules, &self.game.histories(1)[0]);
        let (state, made) = rounds::find(rules, choices, round)?;
        let dealt = History::cards_dealt(rules, &choices[..made]);
        let ids = |cards: CardSet| {
            Value::from_iter(cards.iter().map(|card| rules.card(card).id.as_str()))
        };
        let mut keys = state.to_json(rules);
        for side in Side::BOTH {
            keys["hands"][side.id()] = ids(known_cards(&self.game, &state, side, dealt));
            keys["deal"][side.id()] = state.hand(side).len().into();
        }
        if let Some(text) = rounds::earlier_headline(rules, &state, choices.get(made), round) {
            keys["moves"] = json!([text]);
        }
        let keys = Node::from_json(&keys).without("table").without("draw");
        let optional = Some(self.options()).filter(|_| !self.game.optional_cards);
        Ok(file_of::<Positions>(&keys, &optional.unwrap_or_else(Node::empty_table)))
    }

    fn options(&self) -> Node {
        Node::from_json(&json!({ "optional_cards": self.game.optional_cards }))
    }

    /// The models are built for the published cards. The digital edition changes two events a little, and under its rules
    /// the weights for those two would not be found.
    fn models(&self) -> Vec<Arc<Model>> {
        Model::of_each(
            &Rules::with_changes(&self.options()).expect("the option is valid"),
            shipped_fits(),
        )
    }

    fn rules_in_words(&self) -> String {
        let cards = if self.game.optional_cards { "with" } else { "without" };
        let handicap = self.game.handicap.filter(|&(_, amount)| amount > 0);
        let handicap =
            handicap.map_or("no handicap".to_owned(), |(side, amount)| format!("{side} +{amount}"));
        format!("the Deluxe rules {cards} the optional cards, and {handicap}")
    }
}

/// How the game ended, if the last play in the log ends it whatever the hidden cards.
fn forced_result(histories: &[History]) -> Option<(Option<Side>, Ending)> {
    let mut results =
        histories.iter().map(|history| match history.steps.last()?.after.decision() {
            Decision::Over(winner, ending) => Some((winner, ending)),
            _ => None,
        });
    let first = results.next()?;
    first.filter(|_| results.all(|other| other == first))
}

/// The cards of its hand in `state` that `side` holds in every deal that fits the log. `dealt` cards have been dealt.
fn known_cards(game: &RealGame, state: &State, side: Side, dealt: usize) -> CardSet {
    let open = View::new(&game.rules, state, side.foe()).seen();
    open | game.surely_dealt(side, dealt, state.hand(side) - open)
}

struct RoundReviewer<'a> {
    game: &'a RealGame,
    analysts: Analysts<'a>,
    histories: &'a [History],
}

impl RoundReviewer<'_> {
    /// A round for each side that `phase` belongs to.
    fn rounds(&self, phase: &Phase) -> Vec<Round> {
        let (steps, mut plays, mut at) = (&self.histories[0].steps, Vec::new(), phase.steps.start);
        while at < phase.steps.end {
            let ahead = Vec::from_iter(steps[at..phase.steps.end].iter().map(|step| step.choice));
            let length = self.analysts.length_of_play(&steps[at].before, &ahead);
            let played = &ahead[..length.unwrap_or(ahead.len())];
            plays.push(self.play(at, played, length.is_some()));
            at += played.len();
        }
        let last = phase.steps.end - 1;
        let ends = Vec::from_iter(self.histories.iter().map(|history| history.steps[last].after));
        let chance = self.analysts.value(&ends, last as u64, GRAPH_ROLLOUTS).estimate;
        let [dice, cards] = [0, 1].map(|source| {
            let each = self.histories.iter().map(|history| history.luck(&phase.steps)[source]);
            each.map(f64::from).sum::<f64>() / self.histories.len() as f64
        });
        let round = |&side: &Side| {
            let is_shared = phase.sides.len() > 1;
            let plays = plays
                .iter()
                .filter(|play| !is_shared || play.side == side as usize)
                .cloned()
                .collect();
            let (dice, cards) =
                if phase.sides.last() == Some(&side) { (dice, cards) } else { (0.0, 0.0) };
            let board = board(&self.game.rules, &ends[0]);
            Round {
                turn: phase.turn,
                round: phase.round,
                side: side as usize,
                plays,
                chance,
                dice,
                cards,
                board,
            }
        };
        phase.sides.iter().map(round).collect()
    }

    /// The play whose first step is number `at`. It is judged only if the log has the whole of it.
    fn play(&self, at: usize, played: &[Choice], is_whole: bool) -> ReviewedPlay {
        let (rules, step) = (&self.game.rules, &self.histories[0].steps[at]);
        let states = Vec::from_iter(self.histories.iter().map(|history| history.steps[at].before));
        let known = known_cards(self.game, &step.before, step.side, step.dealt);
        let filter = |state: &State, choice| is_known(state, choice, known);
        let in_words = |choices: &[Choice]| Play::of::<Positions>(rules, &step.before, choices);
        let compared = is_whole
            .then(|| self.analysts.compare(&states, at as u64, played, &filter, BUDGET))
            .flatten();
        let judgement =
            compared.map(|of| Judgement { best: in_words(&of.best), loss: of.loss, rank: of.rank });
        ReviewedPlay { side: step.side as usize, played: in_words(played), judgement }
    }
}

fn board(rules: &Rules, state: &State) -> Board {
    let (board, map) = (state.board(), brink_twilight::description().timeline.map.iter());
    let places = map.flat_map(|map| &map.regions).flat_map(|region| &region.places).map(|place| {
        let Some(country) = rules.map().named(&place.id) else { return ([0, 0], None) };
        let controller =
            Side::BOTH.into_iter().position(|side| board.control(side).contains(country));
        (Side::BOTH.map(|side| board.influence(side, country)), controller)
    });
    let lead = Side::favoured_by(state.vp())
        .map_or("VP even".to_owned(), |side| format!("{side} leads by {} VP", state.vp().abs()));
    let pair =
        |value: &dyn Fn(Side) -> i32| format!("US {}, USSR {}", value(Side::Us), value(Side::Ussr));
    let china =
        state.china().map_or(String::new(), |china| format!(" · China Card: {}", china.holder));
    let (space, milops) =
        (pair(&|side| state.space(side) as i32), pair(&|side| state.milops(side)));
    let markers = format!(
        "{lead} · DEFCON {} · Space: {space} · Military operations: {milops}{china}",
        state.defcon()
    );
    Board { markers, places: places.collect() }
}

/// Whether `state` awaits a card that is dealt into a hand.
fn is_dealing(state: &State) -> bool {
    matches!(state.decision(), Decision::Draw(_, Draw::Deal))
}
