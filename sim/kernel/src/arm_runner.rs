//! The type-erased interface to a game. The runner sees only an [`ArmRunner`], and calls it once for many games.

use std::marker::PhantomData;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crate::chance::{Chance, Luck};
use crate::failure::Failure;
use crate::game::{Game, Observer, Policy};
use crate::luck::{Judge, Judged};
use crate::play::{MAX_SEATS, play_checked};
use crate::row::Row;
use crate::tally::{Counter, Tallies};

/// One arm of a study, ready to play: rules, a handicap, and a player in each seat.
pub trait ArmRunner: Send + Sync {
    /// Plays these deals, and gives their results in the same order. The tallies are of the games that did not fail.
    fn play_with(
        &self,
        seed: u64,
        deals: Range<u64>,
        extras: Extras,
    ) -> (Vec<Result<Row, Failure>>, Tallies);

    /// As [`play_with`](Self::play_with), for the results alone.
    fn play(&self, seed: u64, deals: Range<u64>) -> Vec<Result<Row, Failure>> {
        self.play_with(seed, deals, Extras::default()).0
    }

    /// Reseeds one part of the luck, such as the dice, in every later game. The other parts stay as they were.
    fn reseed(&mut self, part: Luck);

    /// Plays one deal, and writes its transcript.
    fn transcript(&self, seed: u64, deal: u64) -> Transcript;
}

/// What is measured of a game besides its result, where the game can measure it. Neither changes how it is played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// The tallies that the game's description declares.
    pub tallies: bool,
    /// The [luck](Row::luck) of each side.
    pub luck: bool,
}

/// One game, told in words.
#[derive(Clone, Debug)]
pub struct Transcript {
    /// The text, a line at a time, as far as the game went.
    pub lines: Vec<String>,
    /// Every answer of the seats and of chance, as [text](Game::move_to_text).
    pub moves: Vec<String>,
    /// Its result.
    pub result: Result<Row, Failure>,
}

/// An observer that puts a game into words.
pub trait Narrator<G: Game>: Observer<G> + Default {
    /// The transcript so far.
    fn into_lines(self) -> Vec<String>;
}

/// A plain list of lines serves as the narrator for a game that needs no other state to write its transcript.
impl<G: Game> Narrator<G> for Vec<String>
where
    Vec<String>: Observer<G>,
{
    fn into_lines(self) -> Vec<String> {
        self
    }
}

/// The one of `fits` that plays `deal`. They take turns, so every arm gives a deal to the same fit.
pub fn of_deal<T>(fits: &[T], deal: u64) -> &T {
    &fits[(deal % fits.len() as u64) as usize]
}

/// The players and the judge of one fit.
pub struct Lineup<P, J> {
    /// The policy in each seat.
    pub players: Vec<P>,
    /// The judge of its luck.
    pub judge: J,
}

/// The [`ArmRunner`] of game `G` with policies `P`. `J` judges its luck, `N` writes its transcripts, and `C` keeps the
/// tallies that the game's description declares.
pub struct Match<G, P, J, N, C> {
    game: G,
    lineups: Vec<Lineup<P, J>>,
    /// The ids of the things that `C` counts one by one, such as cards.
    items: Arc<[String]>,
    reseeded: Option<Luck>,
    observers: PhantomData<fn() -> (N, C)>,
}

impl<G: Game, P: Policy<G>, J: Judge<G>, N: Narrator<G>, C: Counter<G>> Match<G, P, J, N, C> {
    /// A runner in which deal N of `game` goes to lineup N mod `lineups.len()`. There must be at least one lineup.
    pub fn new(game: G, lineups: Vec<Lineup<P, J>>) -> Self {
        let items = C::items(&game).into();
        Match { game, lineups, items, reseeded: None, observers: PhantomData }
    }

    /// The results of `deals`, in their order. One fit plays all of its own before the next, so that its weights stay in
    /// the CPU's cache.
    fn fit_by_fit<T>(&self, deals: Range<u64>, mut play: impl FnMut(u64) -> T) -> Vec<T> {
        let mut deals = Vec::from_iter(deals);
        deals.sort_by_key(|deal| deal % self.lineups.len() as u64);
        let mut results = Vec::from_iter(deals.into_iter().map(|deal| (deal, play(deal))));
        results.sort_by_key(|&(deal, _)| deal);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Plays one deal. A panic fails that game only, so that the rest of the run goes on.
    fn play_one<O: Observer<G>>(
        &self,
        seed: u64,
        deal: u64,
        judges_luck: bool,
        observer: &mut O,
    ) -> Result<Row, Failure> {
        let luck = Chance::new(seed, deal).reseeded(self.reseeded);
        let Lineup { players, judge } = of_deal(&self.lineups, deal);
        let game = || {
            let mut observer = Judged(observer, judges_luck.then(|| judge.clone()));
            observer.1.iter_mut().for_each(|judge| judge.begin(luck.policy_stream(MAX_SEATS)));
            let row = play_checked(&self.game, players, luck, &mut observer, |_| Ok(()))?;
            Ok(Row { luck: observer.1.and_then(|judge| judge.terms()), ..row })
        };
        catch_unwind(AssertUnwindSafe(game)).unwrap_or_else(|panic| Err(Failure::of_panic(&*panic)))
    }
}

impl<G: Game, P: Policy<G>, J: Judge<G>, N: Narrator<G>, C: Counter<G>> ArmRunner
    for Match<G, P, J, N, C>
{
    fn play_with(
        &self,
        seed: u64,
        deals: Range<u64>,
        extras: Extras,
    ) -> (Vec<Result<Row, Failure>>, Tallies) {
        if !extras.tallies {
            let play = |deal| self.play_one(seed, deal, extras.luck, &mut ());
            return (self.fit_by_fit(deals, play), Tallies::default());
        }
        let mut tallies = Tallies::new(Arc::clone(&self.items));
        let play = |deal| {
            let mut counter = C::default();
            let row = self.play_one(seed, deal, extras.luck, &mut counter)?;
            tallies.add(1, counter.into_counts());
            Ok(row)
        };
        (self.fit_by_fit(deals, play), tallies)
    }

    fn reseed(&mut self, part: Luck) {
        self.reseeded = Some(part);
    }

    fn transcript(&self, seed: u64, deal: u64) -> Transcript {
        let mut recording = Recording { narrator: N::default(), moves: Vec::new() };
        let result = self.play_one(seed, deal, false, &mut recording);
        Transcript { lines: recording.narrator.into_lines(), moves: recording.moves, result }
    }
}

/// A narrator, and the text of each move that it hears.
struct Recording<N> {
    narrator: N,
    moves: Vec<String>,
}

impl<G: Game, N: Observer<G>> Observer<G> for Recording<N> {
    fn chose(&mut self, game: &G, state: &G::State, seat: Option<usize>, choice: G::Choice) {
        self.moves.push(game.move_to_text(state, choice));
        self.narrator.chose(game, state, seat, choice);
    }

    fn saw(&mut self, game: &G, state: &G::State, game_event: G::GameEvent) {
        self.narrator.saw(game, state, game_event);
    }

    fn script_fired(&mut self, game: &G, seat: usize, times: &[u32]) {
        self.narrator.script_fired(game, seat, times);
    }
}
