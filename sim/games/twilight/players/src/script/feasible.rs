//! Detecting a script's rule that can never fire. A doubtful rule is accepted, and the tallies show whether it fired.

use brink_kernel::Game;
use brink_twilight::{CardSet, Choice, CountrySet, Rules, Side};

use super::rule::Rule;
use super::situation::Condition;

impl Rule {
    /// A clause that says why this rule can never fire under `rules`, or `None` if it might fire.
    pub(super) fn why_impossible(&self, rules: &Rules) -> Option<String> {
        let (first, last) = (rules.start().turn(), rules.turns());
        let turns: Vec<_> = (first..=last).filter(|&turn| self.fits_turn(rules, turn)).collect();
        let Some(&latest) = turns.last() else {
            return Some(format!("it fits none of the game's turns, which are {first} to {last}"));
        };
        self.impossible_round(rules, &turns)
            .or_else(|| self.impossible_score(rules))
            .or_else(|| self.impossible_control(rules))
            .or_else(|| self.impossible_cards(rules, latest))
            .or_else(|| self.impossible_move(rules))
    }

    /// Whether its conditions let `side` play it.
    pub(super) fn is_for(&self, side: Side) -> bool {
        !self.conditions.iter().any(|of| matches!(of, Condition::Side(only) if *only != side))
    }

    fn fits_turn(&self, rules: &Rules, turn: i32) -> bool {
        self.conditions.iter().all(|condition| match condition {
            Condition::Turn(turns) => turns.contains(&turn),
            Condition::Period(periods) => periods.contains(&rules.period(turn)),
            _ => true,
        })
    }

    fn impossible_round(&self, rules: &Rules, turns: &[i32]) -> Option<String> {
        let earliest = self.conditions.iter().find_map(|condition| match condition {
            Condition::Round(rounds) => Some(*rounds.start()),
            _ => None,
        })?;
        let latest = turns.iter().map(|&turn| rules.latest_round(turn)).max()?;
        if earliest > 0 && matches!(self.moves[0], Choice::Headline(_)) {
            return Some("a headline is chosen in round 0".to_owned());
        }
        (earliest > latest).then(|| format!("no side has more than {latest} action rounds"))
    }

    fn impossible_score(&self, rules: &Rules) -> Option<String> {
        let most = (rules.victory_vp() - 1).max(rules.start().vp().abs());
        let is_beyond = |condition: &Condition| matches!(condition, Condition::Vp(scores) if *scores.start() > most || *scores.end() < -most);
        let cause = || format!("the game ends at a lead of {} VP", rules.victory_vp());
        self.conditions.iter().any(is_beyond).then(cause)
    }

    fn impossible_control(&self, rules: &Rules) -> Option<String> {
        let claimed = |by: Option<Side>| {
            self.conditions.iter().fold(CountrySet::EMPTY, |all, condition| match condition {
                Condition::Control(side, countries) if *side == by => all | *countries,
                _ => all,
            })
        };
        let [us, ussr, nobody] = [Some(Side::Us), Some(Side::Ussr), None].map(claimed);
        let country = ((us & ussr) | ((us | ussr) & nobody)).first()?;
        Some(format!("`control` lists {} in two ways", rules.map().country(country).name))
    }

    /// `turn` is the last that the rule fits.
    fn impossible_cards(&self, rules: &Rules, turn: i32) -> Option<String> {
        let (mut held, mut lacked) = (CardSet::EMPTY, CardSet::EMPTY);
        for condition in &self.conditions {
            match condition {
                Condition::Holding(cards) => held |= *cards,
                Condition::Lacking(cards) => lacked |= *cards,
                _ => {}
            }
        }
        if let Some(card) = (held & lacked).first() {
            return Some(format!("it is both `holding` and `lacking` {}", rules.card(card).name));
        }
        let within_reach = rules.cards_within_reach(turn);
        let played: CardSet = self.moves.iter().filter_map(|choice| choice.card()).collect();
        let unpaid = self.with.filter(|cards| !cards.meets(within_reach)).unwrap_or_default();
        let card = ((held | played | unpaid) - within_reach).first()?;
        Some(format!("{} cannot be in a hand by turn {turn}", rules.card(card).name))
    }

    fn impossible_move(&self, rules: &Rules) -> Option<String> {
        let barred = |side: Side| {
            self.moves.iter().find_map(|&choice| {
                let cause = rules.never_offers(side, choice)?;
                Some(format!("the {side} cannot play `{}`, since {cause}", rules.notation(choice)))
            })
        };
        let sides = Side::BOTH.into_iter().filter(|&side| self.is_for(side));
        sides.map(barred).collect::<Option<Vec<_>>>()?.pop()
    }
}
