//! The type-erased interface to a game. The runner sees only an [`ArmRunner`], and calls it once for many games.

use std::marker::PhantomData;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crate::chance::{Chance, Luck};
use crate::failure::Failure;
use crate::game::{Game, Observer, Policy};
use crate::play::play_checked;
use crate::row::Row;
use crate::tally::{Counter, Tallies};

/// One arm of a study, ready to play: rules, a handicap, and a player in each seat.
pub trait ArmRunner: Send + Sync {
    /// Plays these deals, and gives their results in the same order.
    fn play(&self, seed: u64, deals: Range<u64>) -> Vec<Result<Row, Failure>>;

    /// As [`play`](Self::play), with the tallies of the games that did not fail, if the game keeps any.
    fn play_and_tally(&self, seed: u64, deals: Range<u64>) -> (Vec<Result<Row, Failure>>, Tallies) {
        (self.play(seed, deals), Tallies::default())
    }

    /// Reseeds one part of the luck, such as the dice, in every later game. The other parts stay as they were.
    fn reseed(&mut self, part: Luck);

    /// Plays one deal, and writes its transcript.
    fn transcript(&self, seed: u64, deal: u64) -> Transcript;
}

/// One game, told in words.
#[derive(Clone, Debug)]
pub struct Transcript {
    /// The text, a line at a time, as far as the game went.
    pub lines: Vec<String>,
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

/// The [`ArmRunner`] of game `G` with policies `P`. `N` writes its transcripts, and `C` keeps the tallies that the
/// game's description declares.
pub struct Match<G, P, N, C> {
    game: G,
    policies: Vec<P>,
    /// The ids of the things that `C` counts one by one, such as cards.
    items: Arc<[String]>,
    reseeded: Option<Luck>,
    observers: PhantomData<fn() -> (N, C)>,
}

impl<G: Game, P: Policy<G>, N: Narrator<G>, C: Counter<G>> Match<G, P, N, C> {
    /// Seats `policies` at `game`, in order.
    pub fn new(game: G, policies: Vec<P>) -> Self {
        let items = C::items(&game).into();
        Match { game, policies, items, reseeded: None, observers: PhantomData }
    }

    /// Plays one deal. A panic fails that game only, so that the rest of the run goes on.
    fn play_one<O: Observer<G>>(
        &self,
        seed: u64,
        deal: u64,
        observer: &mut O,
    ) -> Result<Row, Failure> {
        let luck = Chance::new(seed, deal).reseeded(self.reseeded);
        let game = || play_checked(&self.game, &self.policies, luck, observer, |_| Ok(()));
        catch_unwind(AssertUnwindSafe(game)).unwrap_or_else(|panic| Err(Failure::of_panic(&*panic)))
    }
}

impl<G: Game, P: Policy<G>, N: Narrator<G>, C: Counter<G>> ArmRunner for Match<G, P, N, C> {
    fn play(&self, seed: u64, deals: Range<u64>) -> Vec<Result<Row, Failure>> {
        deals.map(|deal| self.play_one(seed, deal, &mut ())).collect()
    }

    fn play_and_tally(&self, seed: u64, deals: Range<u64>) -> (Vec<Result<Row, Failure>>, Tallies) {
        let mut tallies = Tallies::new(Arc::clone(&self.items));
        let play = |deal| {
            let mut counter = C::default();
            let row = self.play_one(seed, deal, &mut counter)?;
            tallies.add(1, counter.into_counts());
            Ok(row)
        };
        (deals.map(play).collect(), tallies)
    }

    fn reseed(&mut self, part: Luck) {
        self.reseeded = Some(part);
    }

    fn transcript(&self, seed: u64, deal: u64) -> Transcript {
        let mut narrator = N::default();
        let result = self.play_one(seed, deal, &mut narrator);
        Transcript { lines: narrator.into_lines(), result }
    }
}
