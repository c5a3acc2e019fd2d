//! Playing a game for the network to learn from, and keeping what each side saw of it.

use brink_kernel::{Chance, Game, Observer, Pending, Policy, Stream, Winner, mix};
use brink_twilight::{Decision, GameEvent, Rules, Side, State};

use crate::network::{Facts, LOGIT, Layout, Linear, Row, Sight, Sink, event_input};
use crate::player::{Kind, Player};
use crate::standard::Standard;

/// A game that has not ended by now teaches nothing.
const MAX_DECISIONS: usize = 50_000;

/// One game as one side saw it: the states between action rounds, each as its changes from the last.
#[derive(Default)]
pub(super) struct Record {
    pub(super) swaps: Vec<(u8, Row, Row)>,
    /// Where each state's swaps end.
    pub(super) states: Vec<u32>,
    /// What the linear layer adds to each state, in logits.
    pub(super) linear: Vec<f32>,
    /// For each event played: its correction, and its worth to the US by its trial and as it turned out.
    pub(super) forecasts: Vec<(Row, i32, i32)>,
    /// The US's score.
    pub(super) result: f32,
}

impl Sink for Record {
    #[inline]
    fn swap(&mut self, block: usize, old: Row, new: Row) {
        self.swaps.push((block as u8, old, new));
    }
}

struct Recorder<'a> {
    layout: &'a Layout,
    linear: &'a Linear,
    players: [Player; 2],
    seats: [(Sight, Record); 2],
}

impl Recorder<'_> {
    fn look(&mut self, rules: &Rules, state: &State) {
        for ((side, (sight, record)), player) in
            Side::BOTH.into_iter().zip(&mut self.seats).zip(&mut self.players)
        {
            sight.see_board(rules, self.layout, state.board(), record);
            let facts = Facts::between_rounds(rules, state, side);
            sight.see_facts(self.layout, &facts, record);
            record.linear.push(self.linear.value(&facts) as f32 / LOGIT as f32);
            record.states.push(record.swaps.len() as u32);
            if let Kind::Standard(player) = &mut player.0
                && let Some((row, promised)) = forecast(player, side, self.linear)
            {
                record.forecasts.push((
                    row,
                    promised,
                    side.sign() * player.appraise(rules, state, side),
                ));
            }
        }
    }
}

/// The correction for the card that `player` has just played, and what its trial promised the US.
fn forecast(player: &mut Standard, side: Side, linear: &Linear) -> Option<(Row, i32)> {
    let play = player.played.take()?;
    let (card, is_headline) = play.event()?;
    let missed = linear.weights[event_input(card, side, is_headline)];
    Some((play.correction()?, side.sign() * play.promise() + missed))
}

impl Observer<Rules> for Recorder<'_> {
    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        if game_event == GameEvent::TurnEnds {
            self.look(rules, state);
        }
    }
}

/// Plays one deal, and gives each side's record of it.
pub(super) fn play(
    rules: &Rules,
    (layout, linear): (&Layout, &Linear),
    players: [Player; 2],
    seed: u64,
    deal: u64,
) -> Option<[Record; 2]> {
    let seats = [(); 2].map(|()| {
        let mut record = Record::default();
        (Sight::new(rules, layout, &mut record), record)
    });
    let mut recorder = Recorder { layout, linear, players, seats };
    let (mut state, mut luck) = (rules.start(), Chance::new(seed, deal));
    let stream = &mut Stream::new(mix(!seed) ^ deal);
    for _ in 0..MAX_DECISIONS {
        let choice = match rules.pending(&state) {
            Pending::Seat(seat, legal) => {
                if matches!(state.decision(), Decision::Round(_)) {
                    recorder.look(rules, &state);
                }
                recorder.players[seat].choose(rules.view(&state, seat), &legal, stream)
            }
            Pending::Chance => rules.chance(&state, &mut luck),
            Pending::Over(outcome) => return Some(recorder.finish(outcome.winner)),
        };
        state.apply(rules, choice, &mut recorder);
    }
    None
}

impl Recorder<'_> {
    fn finish(self, winner: Winner) -> [Record; 2] {
        let lead = match winner {
            Winner::Side(side) => Side::BOTH[usize::from(side)].sign(),
            Winner::Draw => 0,
        };
        let mut records =
            self.seats.map(|(_, record)| Record { result: (lead + 1) as f32 / 2.0, ..record });
        for ((record, player), side) in records.iter_mut().zip(self.players).zip(Side::BOTH) {
            if let Kind::Standard(mut player) = player.0
                && let Some((row, promised)) = forecast(&mut player, side, self.linear)
            {
                record.forecasts.push((row, promised, lead * crate::network::WIN));
            }
        }
        records
    }
}
