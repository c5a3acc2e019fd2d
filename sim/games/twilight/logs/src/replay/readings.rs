//! The ways in which the next lines of a log could answer the engine's pending decision.
//!
//! A log hides declined options, some dice and the order of placement, so there may be several. They are
//! given with the likeliest first, and are not checked for legality here.

use brink_twilight::{
    Action, Card, CardPurpose, Choice, Choices, Country, Decision, Draw, Roll, Rules, Side, State,
};

use super::log_matcher::LogMatcher;
use super::statement::{Statement, rest_of_entry};

/// A kind of choice that names a country, such as `Choice::Place`.
type Verb = fn(Country) -> Choice;

/// One way to read the next lines.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reading {
    /// A choice, and the number of statements that it uses up because they only announce it.
    Choice(Choice, usize),
    /// The next statement says how the pending ops are spent.
    OpsHeader(Action),
}

/// Readings for choices that the log does not announce. Lines on their effects are matched later, by the
/// [`LogMatcher`].
pub(super) fn implied(choices: impl IntoIterator<Item = Choice>) -> Vec<Reading> {
    choices.into_iter().map(|choice| Reading::Choice(choice, 0)).collect()
}

/// Readings for choices that the next statement announces. Each uses that statement up.
fn stated(choices: impl IntoIterator<Item = Choice>) -> Vec<Reading> {
    choices.into_iter().map(|choice| Reading::Choice(choice, 1)).collect()
}

/// Finds the readings of a log's unmatched statements, `ahead`, for the decision pending in `state`.
pub(super) struct Reader<'a> {
    pub(super) rules: &'a Rules,
    pub(super) state: &'a State,
    pub(super) legal: &'a Choices,
    pub(super) matcher: &'a LogMatcher,
    pub(super) ahead: &'a [Statement],
    /// How the log has said that the pending ops are spent.
    pub(super) action: Option<Action>,
}

impl Reader<'_> {
    pub(super) fn readings(&self) -> Vec<Reading> {
        let (decision, legal) = (self.state.decision(), self.legal.iter());
        let mut readings = match (decision, self.first()) {
            (Decision::Headline(side), Some(Statement::Headlines(who, card))) if who == side => {
                stated([Choice::Headline(card)])
            }
            (Decision::Round(side), _) => self.round(side),
            (Decision::Borrowed(side, card), _) => self.borrowed(side, card),
            (Decision::Ops(side), _) => self.ops(side),
            (Decision::Pick(_), _) => {
                let whose = self.state.picks().change(self.rules).1;
                let mut picks =
                    self.changes(whose, &[Choice::Place, Choice::Target], &[Choice::Remove]);
                // A pick that changes nothing leaves no line.
                picks.extend(legal.filter(|pick| matches!(pick, Choice::Target(_) | Choice::Pass)));
                implied(picks)
            }
            (Decision::War(..), _) if let Some(Statement::WarIn(target)) = self.entry().next() => {
                implied([Choice::Target(target)])
            }
            (Decision::Option(side, _), Some(Statement::Chooses(who, option))) if who == side => {
                if option.is_some() {
                    stated(option)
                } else {
                    stated(legal)
                }
            }
            (Decision::Option(..), _) => {
                implied(legal.filter(|choice| !matches!(choice, Choice::LiftCrisis(_))))
            }
            (Decision::Card(side, purpose), _) => self.card(side, purpose),
            (Decision::Roll(_, Roll::Contest(..)), _) => implied(legal),
            (Decision::Roll(side, _), _) => {
                let die = self.ahead.get(own_roll(self.ahead, side)).and_then(|roll| roll.die());
                implied(die.map(|die| Choice::Roll(u8::try_from(die).unwrap_or(u8::MAX))))
            }
            (Decision::Draw(side, Draw::Lift), _) => implied(self.lift(side)),
            (Decision::Draw(side, _), _) => implied(self.shown_by(side.foe()).map(Choice::Draw)),
            _ => Vec::new(),
        };
        if let Some(Statement::Influence { side, country, change: ..0, .. }) = self.first()
            && decision.chooser() == Some(side)
            && self.state.in_crisis(self.rules, side)
        {
            readings.insert(0, Reading::Choice(Choice::LiftCrisis(country), 0));
        }
        readings
    }

    fn first(&self) -> Option<Statement> {
        self.ahead.first().copied()
    }

    fn entry(&self) -> impl Iterator<Item = Statement> {
        rest_of_entry(self.ahead)
    }

    /// The card that `holder` discards or reveals next.
    fn shown_by(&self, holder: Side) -> Option<Card> {
        match self.entry().next()? {
            Statement::Discards(side, card) | Statement::Reveals(side, card) if side == holder => {
                Some(card)
            }
            _ => None,
        }
    }

    /// The choices that would produce the log's next run of influence lines, skipping changes that the engine has made
    /// in full. `adding` are the kinds of choice that could raise the influence of `whose`, and `removing` those that
    /// lower it.
    fn changes(&self, whose: Side, adding: &[Verb], removing: &[Verb]) -> Vec<Choice> {
        let mut choices = Vec::new();
        for statement in self.entry() {
            let Statement::Influence { side, country, change, .. } = statement else { break };
            if side == whose && self.matcher.unprinted(side, country, change).abs() < change.abs() {
                let verbs = if change < 0 { removing } else { adding };
                choices.extend(verbs.iter().map(|verb| verb(country)));
            }
        }
        choices
    }

    fn round(&self, side: Side) -> Vec<Reading> {
        let now = (self.state.turn(), self.state.round(), side);
        let is_extra = self.state.round() > self.rules.rounds(self.state.turn());
        match self.first() {
            Some(Statement::Round { turn, round, side, card }) if (turn, round, side) == now => {
                card.map_or_else(|| stated([Choice::Pass]), |card| self.plays(side, card))
            }
            // A side with nothing to play, or with an extra round to decline, may get no entry.
            _ if self.state.hand(side).is_empty() || is_extra => implied([Choice::Pass]),
            _ => Vec::new(),
        }
    }

    /// The ways to play `card`, which the next statement names.
    fn plays(&self, side: Side, card: Card) -> Vec<Reading> {
        let ways = Vec::from_iter(self.legal.iter().filter(|way| way.card() == Some(card)));
        let is_foes = self.rules.card(card).side == Some(side.foe());
        match rest_of_entry(&self.ahead[1..]).next() {
            Some(Statement::SpaceRace(_)) => stated([Choice::Space(card)]),
            Some(Statement::Event(_)) if is_foes => stated([Choice::EventFirst(card)]),
            Some(Statement::Event(_)) => stated([Choice::Event(card)]),
            Some(Statement::Ops(..)) => stated([Choice::Ops(card)]),
            // The card is discarded to a trap, or else its event does nothing and a held card is discarded next.
            Some(Statement::Discards(..)) => stated([Choice::Card(card), Choice::Event(card)]),
            _ if ways.is_empty() => stated([Choice::Ops(card)]),
            _ => stated(ways),
        }
    }

    /// What `side` does with the `card` that it has taken from the other's hand.
    fn borrowed(&self, side: Side, card: Card) -> Vec<Reading> {
        let first = self.first();
        if first == Some(Statement::Returns(side, card)) {
            return stated(self.legal.iter().filter(|choice| matches!(choice, Choice::Option(_))));
        }
        let named_in = usize::from(matches!(first, Some(Statement::Plays(who, _)) if who == side));
        let takes_partner =
            |event| event != card && self.rules.deck().suppressors().contains(event);
        match (first, self.entry().nth(named_in)) {
            (_, Some(Statement::Event(event))) if takes_partner(event) => {
                vec![Reading::Choice(Choice::Event(event), named_in)]
            }
            _ if first == Some(Statement::Plays(side, card)) => self.plays(side, card),
            // The log stops at the play of UN Intervention, before the event that would use the borrowed card.
            (Some(Statement::Plays(_, event)), None) => stated([Choice::Event(event)]),
            _ => Vec::new(),
        }
    }

    fn ops(&self, side: Side) -> Vec<Reading> {
        let ops = self.state.ops();
        let fits = |count| count == ops.value() || count == ops.printed();
        let readings = match (self.action, self.first()) {
            (None, Some(Statement::Ops(how, count))) if fits(count) => {
                vec![Reading::OpsHeader(how)]
            }
            (None, Some(Statement::SpaceRace(_))) => implied(ops.card().map(Choice::Space)),
            (Some(Action::Place), _) => implied(self.changes(side, &[Choice::Place], &[])),
            (Some(Action::Coup), Some(Statement::Target(at))) => stated([Choice::Coup(at)]),
            (Some(Action::Realign), Some(Statement::Target(at))) => stated([Choice::Realign(at)]),
            _ => Vec::new(),
        };
        [readings, implied(ops.is_optional().then_some(Choice::Pass))].concat()
    }

    fn card(&self, side: Side, purpose: CardPurpose) -> Vec<Reading> {
        use CardPurpose::{Demand, FoeDiscard, Partner, Reclaim, Replay, Surrender};
        let legal = self.legal;
        let readings = match (purpose, self.first()) {
            (Partner, Some(Statement::Plays(who, card)))
            | (Surrender(_) | Reclaim, Some(Statement::Reveals(who, card)))
                if who == side =>
            {
                stated([Choice::Card(card)])
            }
            (Demand(_), Some(Statement::NothingToDiscard(who))) if who == side => {
                stated([Choice::Pass])
            }
            // If UN Intervention is played with the card taken by Grain Sales, the log has named that card already.
            (Partner, _) if legal.iter().count() == 1 => implied(legal.iter()),
            (Partner | Surrender(_) | Reclaim, _) => Vec::new(),
            (Replay, _) => {
                let named = match self.entry().next() {
                    Some(Statement::Event(card)) => Some(Choice::Card(card)),
                    _ => None,
                };
                let has_no_event = |card| !self.state.can_occur(self.rules, card, side);
                let unnamed = legal.iter().filter(|pick| pick.card().is_some_and(has_no_event));
                implied(named.into_iter().chain(unnamed))
            }
            (FoeDiscard, _) => implied(self.shown_by(side.foe()).map(Choice::Card)),
            _ => implied(self.shown_by(side).map(Choice::Card)),
        };
        [readings, implied(legal.contains(Choice::Pass).then_some(Choice::Pass))].concat()
    }

    /// The next card that `side` takes from the draw pile to look at (Our Man in Tehran). The cards that the log goes
    /// on to discard must be among these. The log never names the others, so any card will do.
    fn lift(&self, side: Side) -> Option<Choice> {
        let cards = self.entry().filter(|next| !matches!(next, Statement::Influence { .. }));
        let discards = cards.map_while(|statement| match statement {
            Statement::Discards(who, card) if who == side => Some(Choice::Draw(card)),
            _ => None,
        });
        let named = Vec::from_iter(self.entry().filter_map(Statement::card).map(Choice::Draw));
        let unnamed = self.legal.iter().filter(|draw| !named.contains(draw));
        discards.chain(unnamed).chain(self.legal.iter()).find(|&draw| self.legal.contains(draw))
    }
}

/// Where in `ahead` the roll of `side` should be, after any lines that the engine can only settle with it.
pub(super) fn own_roll(ahead: &[Statement], side: Side) -> usize {
    let leads_up = |line: &&Statement| match **line {
        Statement::Realignment { side: roller, .. } => roller == Side::Ussr && side == Side::Us,
        other => other.is_aside() || matches!(other, Statement::WarIn(_)),
    };
    ahead.iter().take_while(leads_up).count().min(ahead.len().saturating_sub(1))
}
