//! The `standard` player. At each decision it imagines one state that fits its view, tries its choices on
//! copies of that, and lets the [network](crate::network) say which leaves it likeliest to win.

mod amounts;
mod endgame;
mod habit;
mod judge;
mod menu;
mod notes;
mod peril;
mod picks;
mod play;
mod plays;
mod redraw;
mod trial;

use std::sync::Arc;

use brink_kernel::{Habit, Policy, Stream};
use brink_twilight::{
    Card, CardPurpose, CardSet, Choice, Choices, Decision, MAX_COUNTRIES, Rules, Side, State, View,
};

use self::judge::Judge;
pub(crate) use self::judge::Mind;
use self::menu::Use;
use self::notes::Notes;
pub(crate) use self::play::Play;
use self::plays::Plays;
use crate::network::{Facts, LOGIT, Network, Outlook, Weights};

/// How far a player strays from what it thinks best.
#[derive(Clone, Copy)]
pub(crate) struct Temper {
    /// Up to this much is added at random to the worth of each play.
    pub(crate) noise: i32,
    /// Each game, each country's worth is shifted by up to this much, so that list order breaks no ties.
    pub(crate) taste: i32,
    /// The chance, in 1024, of trying some event that does not look best.
    pub(crate) whim: usize,
    /// Now and then it plays one of these cards, with its event or without, whatever it thinks of that.
    pub(crate) explores: CardSet,
    /// A card that it plays in a fixed way.
    pub(crate) habit: Option<(Card, Habit)>,
}

impl Temper {
    /// Enough to vary among nearly best moves.
    pub(crate) const STEADY: Temper = Temper {
        noise: LOGIT / 128,
        taste: LOGIT / 512,
        whim: 0,
        explores: CardSet::EMPTY,
        habit: None,
    };
}

#[derive(Clone)]
pub(crate) struct Standard {
    mind: Arc<Mind>,
    temper: Temper,
    outlook: Outlook,
    taste: Option<[i16; MAX_COUNTRIES]>,
    memory: Memory,
    notes: Notes,
    /// The last card played, for whoever wants to know how it turned out.
    pub(crate) played: Option<Play>,
}

/// What the choice of a card leaves for the next few decisions.
#[derive(Clone, Copy, Default)]
struct Memory {
    /// What is still to be done with the ops of this card.
    plan: Option<(Option<Card>, Use)>,
    partner: Option<Card>,
}

impl Standard {
    pub(crate) fn new(mind: Arc<Mind>, rules: &Rules, temper: Temper) -> Standard {
        let outlook = Outlook::new(&mind.network, rules);
        Standard {
            mind,
            temper,
            outlook,
            taste: None,
            memory: Memory::default(),
            notes: Notes::NONE,
            played: None,
        }
    }

    pub(crate) fn steady(rules: &Rules, weights: &Weights) -> Standard {
        Standard::new(Mind::new(Network::new(rules, weights), rules).into(), rules, Temper::STEADY)
    }

    /// This player, with a new taste in countries of up to `most`.
    pub(crate) fn with_taste(&self, most: i32, stream: &mut Stream) -> Standard {
        Standard { taste: Some(taste(most, stream)), ..self.clone() }
    }

    /// From now on, plays `card` by this habit.
    pub(crate) fn take_up(&mut self, card: Card, habit: Habit) {
        self.temper.habit = Some((card, habit));
    }

    /// Takes the seat of `side` in `state`, remembering nothing.
    pub(crate) fn begin_afresh(&mut self, rules: &Rules, state: &State, side: Side) {
        (self.memory, self.notes, self.played, self.taste) =
            (Memory::default(), Notes::NONE, None, Some([0; _]));
        self.appraise(rules, state, side);
    }

    /// Gives `take` the best plays at a round or with ops in hand, from the very best, up to `most` of them.
    pub(crate) fn best_plays(
        &mut self,
        view: View<'_>,
        legal: &Choices,
        stream: &mut Stream,
        most: usize,
        take: &mut impl FnMut(Play),
    ) {
        let now = view.determinize(stream);
        let (judge, notes) = self.judge(view, &now, stream);
        let mut plays = Plays::new(stream);
        plays.list(&judge, notes, legal, stream);
        std::iter::from_fn(|| plays.take_best(&judge, stream)).take(most).for_each(take);
    }

    /// Looks at `now`, which `view` has imagined.
    fn judge<'a>(
        &'a mut self,
        view: View<'a>,
        now: &'a State,
        stream: &mut Stream,
    ) -> (Judge<'a>, &'a mut Notes) {
        let taste = self.taste.get_or_insert_with(|| taste(self.temper.taste, stream));
        (Judge::new(&self.mind, view, now, &mut self.outlook, taste, self.temper), &mut self.notes)
    }

    /// What `state`, which is between action rounds, is worth to `side` by what it can see.
    pub(crate) fn appraise(&mut self, rules: &Rules, state: &State, side: Side) -> i32 {
        self.outlook.see(
            &self.mind.network,
            rules,
            Some(state.board()),
            &Facts::between_rounds(rules, state, side),
        );
        self.outlook.value(side)
    }

    /// The choice, where there is only one or it has been planned already.
    #[inline]
    pub(crate) fn recall(&mut self, view: View<'_>, legal: &Choices) -> Option<Choice> {
        let planned = match view.decision() {
            Decision::Ops(_) => self.memory.next_of_plan(view, legal),
            Decision::Card(_, CardPurpose::Partner) => self.memory.partner.take().map(Choice::Card),
            Decision::Round(_) | Decision::Headline(_) => {
                self.memory = Memory::default();
                None
            }
            _ => None,
        };
        planned.or_else(|| legal.forced()).filter(|&choice| legal.contains(choice))
    }

    /// Remembers what `play` means to do next, and gives its first choice.
    pub(crate) fn commit(&mut self, play: &Play, view: View<'_>, legal: &Choices) -> Choice {
        let card = play.ops_card().or_else(|| view.ops().and_then(|ops| ops.card()));
        self.memory = Memory { plan: play.plan.map(|plan| (card, plan)), partner: play.partner };
        // Ops that follow an event are part of the play of its card.
        self.played = self.played.filter(|_| play.choice.is_none()).or(Some(*play));
        play.choice.or_else(|| self.memory.next_of_plan(view, legal)).unwrap_or(Choice::Pass)
    }
}

fn taste(most: i32, stream: &mut Stream) -> [i16; MAX_COUNTRIES] {
    std::array::from_fn(|_| (stream.below(2 * most as usize + 1) as i32 - most) as i16)
}

impl Policy<Rules> for Standard {
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        if let Some(choice) = self.recall(view, legal) {
            return choice;
        }
        let now = view.determinize(stream);
        let (judge, notes) = self.judge(view, &now, stream);
        let choice = match now.decision() {
            Decision::Headline(_) | Decision::Round(_) | Decision::Ops(_) => {
                let play =
                    Plays::new(stream).list(&judge, notes, legal, stream).pick(&judge, stream);
                play.map(|play| self.commit(&play, view, legal))
            }
            _ => Some(judge.answer(legal, stream)),
        };
        // Where nothing is worth doing and something must be done, each choice is tried.
        let choice = choice.filter(|&choice| legal.contains(choice));
        choice.unwrap_or_else(|| self.judge(view, &now, stream).0.try_each(legal, stream))
    }
}

impl Memory {
    /// A placement goes on point by point; after a roll, the ops are planned afresh.
    #[inline]
    fn next_of_plan(&mut self, view: View<'_>, legal: &Choices) -> Option<Choice> {
        let (card, mut plan) =
            self.plan.take_if(|(card, _)| Some(*card) == view.ops().map(|ops| ops.card()))?;
        let choice = plan.next(legal)?;
        if matches!(choice, Choice::Place(_) | Choice::LiftCrisis(_)) {
            self.plan = Some((card, plan));
        }
        Some(choice)
    }
}
