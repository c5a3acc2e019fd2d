//! Playing a script: it narrows each decision, and the base player chooses among what is left.

use std::sync::Arc;

use brink_kernel::{Choices as _, Policy, ScriptPart, Stream};
use brink_twilight::{Choice, Choices, Decision, Rules, Side, State, View};

use super::lookahead::{play_may_lose, scoring_due};
use super::rule::Start;
use super::{ALWAYS, MAX_RULES, Script};
use crate::{Model, Player};

/// A [`Player`] bound by a [`Script`], or by none.
#[derive(Clone)]
pub struct Scripted {
    base: Player,
    script: Option<Arc<Script>>,
    progress: Progress,
}

/// What the script has done in one game.
#[derive(Clone)]
struct Progress {
    round: Round,
    /// How often each [`ScriptPart`] has fired.
    times_fired: [u32; ScriptPart::COUNT],
}

/// What the rules have done in one side's action round, or in one headline phase.
#[derive(Clone)]
struct Round {
    /// The turn, the round, and whose it is.
    moment: (i32, i32, Option<Side>),
    used: [bool; MAX_RULES],
    /// A rule, and how many of its moves have been made.
    under_way: Option<(usize, usize)>,
}

impl Scripted {
    /// Seats `script` for games under `rules`: those that it was read against, with any handicap. Its base
    /// plays by the `shipped` model unless it has weights of its own.
    pub fn new(script: &Arc<Script>, rules: &Rules, shipped: &Arc<Model>) -> Scripted {
        Scripted {
            script: Some(Arc::clone(script)),
            ..Scripted::from(script.base.seat(rules, shipped))
        }
    }
}

impl From<Player> for Scripted {
    fn from(base: Player) -> Scripted {
        let progress = Progress { round: Round::at((0, 0, None)), times_fired: [0; _] };
        Scripted { base, script: None, progress }
    }
}

impl Policy<Rules> for Scripted {
    /// The base player is asked even where one choice is left, so that it drops any plan that this spoils.
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        let narrow = |script| self.progress.narrow(script, view, legal, stream);
        let Some(left) = self.script.as_deref().and_then(narrow) else {
            return self.base.choose(view, legal, stream);
        };
        let choice = self.base.choose(view, &left, stream);
        if left.contains(choice) { choice } else { left.nth(0) }
    }

    fn times_fired(&self) -> &[u32] {
        &self.progress.times_fired
    }
}

impl Round {
    fn at(moment: (i32, i32, Option<Side>)) -> Round {
        Round { moment, used: [false; MAX_RULES], under_way: None }
    }
}

impl Progress {
    /// The choices in `legal` that `script` allows, or `None` if it does not apply here. The set is never empty.
    fn narrow(
        &mut self,
        script: &Script,
        view: View<'_>,
        legal: &Choices,
        stream: &mut Stream,
    ) -> Option<Choices> {
        // The player's random stream is not used here, so the game matches the base player's until the script acts.
        let (rules, me, now) = (view.rules(), view.side(), &view.determinize(&mut Stream::new(0)));
        let picks = now.picks();
        if now.decision() == Decision::Pick(me)
            && (picks.is_setup(rules) || picks.is_handicap(rules))
        {
            let part = if picks.is_setup(rules) { ScriptPart::Setup } else { ScriptPart::Handicap };
            return self.fire(part, legal, script.placements.next(rules, me, picks)?);
        }
        let moment = (now.turn(), now.round(), (now.round() > 0).then_some(now.phasing()));
        if moment != self.round.moment {
            self.round = Round::at(moment);
        }
        self.go_on(script, legal)
            .or_else(|| self.start_a_rule(script, rules, now, me, legal))
            .or_else(|| {
                self.fire(
                    ScriptPart::Error,
                    legal,
                    error(script.errors, rules, now, legal, stream)?,
                )
            })
    }

    /// Leaves only `choice`, if that is legal, and counts it for `part`.
    fn fire(&mut self, part: ScriptPart, legal: &Choices, choice: Choice) -> Option<Choices> {
        only(legal, choice).inspect(|_| self.times_fired[part.index()] += 1)
    }

    /// The next move of the rule under way. It waits while other decisions come between.
    fn go_on(&mut self, script: &Script, legal: &Choices) -> Option<Choices> {
        let (rule, made) = self.round.under_way?;
        let choice = *script.rules[rule].moves.get(made)?;
        // A rule has fired once its first move is made.
        let next = match made {
            0 => self.fire(ScriptPart::Rule(rule as u8), legal, choice),
            _ => only(legal, choice),
        };
        next.inspect(|_| self.round.under_way = Some((rule, made + 1)))
    }

    fn start_a_rule(
        &mut self,
        script: &Script,
        rules: &Rules,
        now: &State,
        me: Side,
        legal: &Choices,
    ) -> Option<Choices> {
        let mut unused =
            script.rules.iter().enumerate().filter(|&(index, _)| !self.round.used[index]);
        let (index, start) =
            unused.find_map(|(index, rule)| Some((index, rule.start(rules, now, me, legal)?)))?;
        (self.round.used[index], self.round.under_way) = (true, Some((index, 0)));
        match start {
            Start::Move => self.go_on(script, legal),
            Start::Card(plays) => Some(plays),
        }
    }
}

fn only(legal: &Choices, choice: Choice) -> Option<Choices> {
    legal.contains(choice).then(|| legal.narrowed(|other| other == choice))
}

/// With a chance of `errors` in [`ALWAYS`] at each headline or round, a random card play that cannot lose at once.
fn error(
    errors: u64,
    rules: &Rules,
    now: &State,
    legal: &Choices,
    stream: &mut Stream,
) -> Option<Choice> {
    let (Decision::Headline(me) | Decision::Round(me)) = now.decision() else { return None };
    if errors == 0 || stream.word() % ALWAYS >= errors {
        return None;
    }
    let due = scoring_due(rules, now, me);
    let mut plays = legal.narrowed(|play| {
        play.card().is_some_and(|card| {
            // The base player would spend the ops blind to the event that follows, perhaps on a coup.
            let info = rules.card(card);
            let is_trap =
                play == Choice::Ops(card) && info.side == Some(me.foe()) && info.touches_defcon;
            !is_trap && (due.is_empty() || due.contains(card))
        })
    });
    while plays.count() > 0 {
        let play = plays.nth(stream.below(plays.count()));
        if !play_may_lose(rules, now, me, play) {
            return Some(play);
        }
        plays = plays.narrowed(|other| other != play);
    }
    None
}
