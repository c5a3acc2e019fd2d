//! The ways in which the next lines of a log could answer the engine's pending decision.
//!
//! A log hides declined options, some dice and the order of placement, so there may be several. They are
//! given with the likeliest first, and are not checked for legality here.

use brink_twilight::{
    Action, Card, CardPurpose, Choice, Choices, Decision, Draw, Roll, Rules, Side, State,
};

use super::log_matcher::LogMatcher;
use super::parse::Line;
use super::statement::Statement;

/// One way to read the next lines.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reading {
    /// This choice is made, and this many statements say so and nothing more.
    Choice(Choice, usize),
    /// The next statement says how the pending ops are spent.
    OpsHeader(Action),
}

/// A log from its first unsettled statement on, facing the engine's state.
pub(super) struct Reader<'a> {
    pub(super) rules: &'a Rules,
    pub(super) state: &'a State,
    pub(super) matcher: &'a LogMatcher,
    pub(super) ahead: &'a [Line],
    /// How the log has said that the pending ops are spent.
    pub(super) action: Option<Action>,
}

impl Reader<'_> {
    pub(super) fn readings(&self) -> Vec<Reading> {
        let legal = self.state.choices(self.rules);
        let mut readings = match self.state.decision() {
            Decision::Headline(side) => self.headline(side),
            Decision::Round(side) => self.round(side, &legal),
            Decision::Borrowed(side, card) => self.borrowed(side, card, &legal),
            Decision::Ops(side) => self.ops(side),
            Decision::Pick(_) => {
                let whose = self.state.picks().change(self.rules).1;
                let mut picks =
                    self.changes(whose, &[Choice::Place, Choice::Remove, Choice::Target]);
                // A pick that changes nothing leaves no line.
                picks.extend(
                    legal
                        .iter()
                        .filter(|choice| matches!(choice, Choice::Target(_) | Choice::Pass))
                        .map(silent),
                );
                picks
            }
            Decision::War(..) => self.upcoming(|next| {
                if let Statement::WarIn(target) = next {
                    Some(Choice::Target(target))
                } else {
                    None
                }
            }),
            Decision::Option(side, _) => match self.at(0) {
                Some(Statement::Chooses(chooser, option)) if chooser == side => option.map_or_else(
                    || legal.iter().map(|choice| Reading::Choice(choice, 1)).collect(),
                    |option| vec![Reading::Choice(option, 1)],
                ),
                _ => legal
                    .iter()
                    .filter(|choice| !matches!(choice, Choice::LiftCrisis(_)))
                    .map(silent)
                    .collect(),
            },
            Decision::Card(side, purpose) => self.card(side, purpose, &legal),
            Decision::Roll(side, roll) => self.roll(side, roll, &legal),
            Decision::Draw(side, Draw::Lift) => self.lift(side, &legal),
            Decision::Draw(side, _) => self.named_by(side.foe(), Choice::Draw),
            _ => Vec::new(),
        };
        if let Some(side) = self.state.decision().chooser()
            && let Some(Statement::Influence { side: whose, country, change: ..0, .. }) = self.at(0)
            && whose == side
            && self.state.in_crisis(self.rules, side)
        {
            readings.insert(0, silent(Choice::LiftCrisis(country)));
        }
        readings
    }

    fn at(&self, offset: usize) -> Option<Statement> {
        self.ahead.get(offset).map(|line| line.statement)
    }

    /// The statements left in this entry, without those that only report a marker.
    fn entry(&self) -> impl Iterator<Item = Statement> {
        let statements = self.ahead.iter().map(|line| line.statement);
        statements
            .take_while(|statement| !statement.is_header())
            .filter(|statement| !statement.is_aside())
    }

    /// The choice that the next such statement implies. The engine's own report of it settles the line.
    fn upcoming(&self, implies: impl Fn(Statement) -> Option<Choice>) -> Vec<Reading> {
        self.entry().next().and_then(implies).map(silent).into_iter().collect()
    }

    fn named_by(&self, holder: Side, choice: fn(Card) -> Choice) -> Vec<Reading> {
        self.upcoming(|next| match next {
            Statement::Discards(side, card) | Statement::Reveals(side, card) if side == holder => {
                Some(choice(card))
            }
            _ => None,
        })
    }

    /// A choice for each line of the next run of influence changes that the engine has yet to make in full.
    fn changes(
        &self,
        whose: Side,
        verbs: &[fn(brink_twilight::Country) -> Choice],
    ) -> Vec<Reading> {
        let run = self.entry().map_while(|statement| match statement {
            Statement::Influence { side, country, change, .. } => Some((side, country, change)),
            _ => None,
        });
        let short = run.filter(|&(side, country, change)| {
            side == whose && self.matcher.unprinted(side, country, change).abs() < change.abs()
        });
        let fits =
            |choice: &Choice, change: i32| matches!(choice, Choice::Remove(_)) == (change < 0);
        let picks = short.flat_map(|(_, country, change)| {
            verbs.iter().map(move |verb| verb(country)).filter(move |choice| fits(choice, change))
        });
        picks.map(silent).collect()
    }

    fn headline(&self, side: Side) -> Vec<Reading> {
        match self.at(0) {
            Some(Statement::Headlines(chooser, card)) if chooser == side => {
                vec![Reading::Choice(Choice::Headline(card), 1)]
            }
            _ => Vec::new(),
        }
    }

    fn round(&self, side: Side, legal: &Choices) -> Vec<Reading> {
        let now = (self.state.turn(), self.state.round(), side);
        match self.at(0) {
            Some(Statement::Round { turn, round, side, card }) if (turn, round, side) == now => {
                match card {
                    Some(card) => self.plays(side, card, 1, legal),
                    None => vec![Reading::Choice(Choice::Pass, 1)],
                }
            }
            // A side with nothing to play, or with an extra round to decline, may get no entry.
            _ if self.state.hand(side).is_empty()
                || self.state.round() > self.rules.rounds(self.state.turn()) =>
            {
                vec![silent(Choice::Pass)]
            }
            _ => Vec::new(),
        }
    }

    /// The ways to play `card`, which the next `named_in` statements name.
    fn plays(&self, side: Side, card: Card, named_in: usize, legal: &Choices) -> Vec<Reading> {
        let rest = Reader { ahead: &self.ahead[named_in..], ..*self };
        let ways = match rest.entry().next() {
            Some(Statement::SpaceRace(_)) => vec![Choice::Space(card)],
            Some(Statement::Event(_)) if self.rules.card(card).side == Some(side.foe()) => {
                vec![Choice::EventFirst(card)]
            }
            Some(Statement::Event(_)) => vec![Choice::Event(card)],
            Some(Statement::Ops(..)) => vec![Choice::Ops(card)],
            // It goes to a trap, or else its event does nothing and a held card is discarded next.
            Some(Statement::Discards(..)) => vec![Choice::Card(card), Choice::Event(card)],
            _ => {
                let ways: Vec<Choice> =
                    legal.iter().filter(|choice| choice.card() == Some(card)).collect();
                if ways.is_empty() { vec![Choice::Ops(card)] } else { ways }
            }
        };
        ways.into_iter().map(|way| Reading::Choice(way, named_in)).collect()
    }

    fn borrowed(&self, side: Side, card: Card, legal: &Choices) -> Vec<Reading> {
        if self.at(0) == Some(Statement::Returns(side, card)) {
            return legal
                .iter()
                .filter(|choice| matches!(choice, Choice::Option(_)))
                .map(|choice| Reading::Choice(choice, 1))
                .collect();
        }
        let named_in =
            usize::from(matches!(self.at(0), Some(Statement::Plays(player, _)) if player == side));
        match self.entry().nth(named_in) {
            Some(Statement::Event(event))
                if event != card && self.rules.deck().suppressors().contains(event) =>
            {
                vec![Reading::Choice(Choice::Event(event), named_in)]
            }
            _ if self.at(0) == Some(Statement::Plays(side, card)) => {
                self.plays(side, card, 1, legal)
            }
            // The log stops before the event that takes the card as its partner.
            None => match self.at(0) {
                Some(Statement::Plays(_, event)) => vec![Reading::Choice(Choice::Event(event), 1)],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn ops(&self, side: Side) -> Vec<Reading> {
        let ops = self.state.ops();
        let mut readings = match (self.action, self.at(0)) {
            (None, Some(Statement::Ops(action, stated)))
                if [ops.value(), ops.printed()].contains(&stated) =>
            {
                vec![Reading::OpsHeader(action)]
            }
            (None, Some(Statement::SpaceRace(_))) => {
                ops.card().map(Choice::Space).map(silent).into_iter().collect()
            }
            (Some(Action::Place), _) => self.changes(side, &[Choice::Place]),
            (Some(Action::Coup), Some(Statement::Target(target))) => {
                vec![Reading::Choice(Choice::Coup(target), 1)]
            }
            (Some(Action::Realign), Some(Statement::Target(target))) => {
                vec![Reading::Choice(Choice::Realign(target), 1)]
            }
            _ => Vec::new(),
        };
        readings.extend(ops.is_optional().then_some(silent(Choice::Pass)));
        readings
    }

    fn card(&self, side: Side, purpose: CardPurpose, legal: &Choices) -> Vec<Reading> {
        let mut readings = match (purpose, self.at(0)) {
            (CardPurpose::Partner, Some(Statement::Plays(who, card)))
            | (
                CardPurpose::Surrender(_) | CardPurpose::Reclaim,
                Some(Statement::Reveals(who, card)),
            ) if who == side => {
                vec![Reading::Choice(Choice::Card(card), 1)]
            }
            (CardPurpose::Demand(_), Some(Statement::NothingToDiscard(who))) if who == side => {
                vec![Reading::Choice(Choice::Pass, 1)]
            }
            // A borrowed partner has been named already.
            (CardPurpose::Partner, _) => {
                legal.iter().filter(|_| legal.iter().count() == 1).map(silent).collect()
            }
            (CardPurpose::Replay, _) => {
                let mut picks = self.upcoming(|next| {
                    if let Statement::Event(card) = next { Some(Choice::Card(card)) } else { None }
                });
                let without_event = |choice: &Choice| {
                    choice.card().is_some_and(|card| !self.state.can_occur(self.rules, card, side))
                };
                picks.extend(legal.iter().filter(without_event).map(silent));
                picks
            }
            (CardPurpose::FoeDiscard, _) => self.named_by(side.foe(), Choice::Card),
            (CardPurpose::Surrender(_) | CardPurpose::Reclaim, _) => Vec::new(),
            _ => self.named_by(side, Choice::Card),
        };
        readings.extend(legal.contains(Choice::Pass).then_some(silent(Choice::Pass)));
        readings
    }

    fn roll(&self, side: Side, roll: Roll, legal: &Choices) -> Vec<Reading> {
        if matches!(roll, Roll::Contest(..)) {
            return legal.iter().map(silent).collect();
        }
        let die = self.ahead.get(own_roll(self.ahead, side)).and_then(|line| line.statement.die());
        die.map(|die| silent(Choice::Roll(u8::try_from(die).unwrap_or(u8::MAX))))
            .into_iter()
            .collect()
    }

    /// The cards that are about to be discarded were among those lifted. The others go back unnamed.
    fn lift(&self, side: Side, legal: &Choices) -> Vec<Reading> {
        let cards =
            self.entry().filter(|statement| !matches!(statement, Statement::Influence { .. }));
        let discards = cards.map_while(|statement| match statement {
            Statement::Discards(who, card) if who == side => Some(Choice::Draw(card)),
            _ => None,
        });
        let named: Vec<Choice> =
            self.entry().filter_map(Statement::card).map(Choice::Draw).collect();
        let others = legal.iter().filter(|draw| !named.contains(draw)).chain(legal.iter());
        discards.filter(|&draw| legal.contains(draw)).chain(others).take(1).map(silent).collect()
    }
}

/// Where in `ahead` the roll of `side` should be, after any lines that the engine can only settle with it.
pub(super) fn own_roll(ahead: &[Line], side: Side) -> usize {
    let leads_up = |line: &&Line| match line.statement {
        Statement::Realignment { side: roller, .. } => roller == Side::Ussr && side == Side::Us,
        other => other.is_aside() || matches!(other, Statement::WarIn(_)),
    };
    ahead.iter().take_while(leads_up).count().min(ahead.len().saturating_sub(1))
}

fn silent(choice: Choice) -> Reading {
    Reading::Choice(choice, 0)
}
