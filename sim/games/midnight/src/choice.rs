//! The questions that a side is asked, and the answers to them.

use arrayvec::ArrayVec;
use brink_input::words;
use brink_kernel::Member;
use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};

use crate::pack::{
    Bonus, Card, Context, Country, Grade, Item, MAX_COUNTRIES, MAX_LINKS, Mission, Tech, TechRow,
    Weapon,
};

/// A question for one side. Outside programs see the variant's name in kebab case, such as `spy-again`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Question {
    Borrow,
    /// A spy mission or a free action, on a card of the side's colour. This many missions are left.
    Spies(u8),
    /// A mission for an exhausted spy.
    SpyAgain,
    /// Which money action to take. The flag says whether buying a Western trade item is allowed.
    Act(bool),
    /// Where the next of the action's pieces goes.
    Spend,
    /// Where to take a spy from, when none is in the pool.
    Recall,
    /// Whether a successful influence roll changes the government.
    Convert(Country),
    /// Which free action to take where investment has just been placed: removing unrest, or a trade roll.
    FollowUp,
    Reroll,
    /// Whether the USSR occupies this country before its coup is resolved. Holds the coup's die.
    Occupy(Country, u8),
    /// Whether the next of the rebels' hits puts unrest in the army's homeland or in France. Holds the hits left.
    Casualty(Country, u8),
    Withdraw(Country),
    Attack(AggressionRight),
    /// Whether the defender uses its navy against this aggression. Holds the higher and the lower modified die.
    Navy(Attack, i8, i8),
    /// Whether an aggression's political success places influence (yes), or unrest and investment (no).
    Pressure(Country),
    /// Which technology gets the next research cube, with this many cubes left.
    Research(Field, Origin, u8),
    /// Which of the foe's weapons the one just built cancels. Passing keeps the new weapon instead.
    Cancel(Weapon),
    /// Whether a retired unit comes out of the strategic weapons box, and not the pool.
    Retire(Weapon),
    /// Where to place the influence earned by capturing the foe's nuclear weapons in this country.
    Capture(Country),
    /// Which trade item to take off offer.
    Confiscate,
    /// Which country gets a tech theft marker, of those that the theft table lists for this face of the die.
    Leak(u8),
    /// Whether to remove a reform cube before it brings a reform.
    Repress,
    /// Which of a new president's bonuses to use at once.
    Inaugural,
    /// A country for the effect at this index, with this many picks left.
    Pick(Context, u16, u8),
    Option(Context, u16),
}

/// The technologies on which a research cube may be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Field {
    Any,
    Row(TechRow),
    Tech(Tech),
}

/// Where research cubes come from. A theft's or a purchase's cubes all go to one row, and a slow row takes only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Own,
    Stolen,
    Bought,
}

/// Permission to make one aggression, of at most this grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AggressionRight {
    pub(crate) grade: Grade,
    pub(crate) terms: Terms,
}

/// How an aggression is paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terms {
    /// A money action has paid for the aggression, so it must be made.
    Paid,
    Free,
    /// The side owes one money if it attacks.
    OnCredit,
    /// A follow-up attack after a Blitzkrieg result, starting from the country just taken.
    Blitzkrieg(Country),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attack {
    pub(crate) target: Country,
    pub(crate) grade: Grade,
    pub(crate) modifier: i8,
}

/// What a money action places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pieces {
    pub(crate) rolls: u8,
    pub(crate) investments: u8,
    pub(crate) spies: u8,
    /// Occupations to lift.
    pub(crate) lifts: u8,
    pub(crate) is_small_only: bool,
    /// In a homeland crisis: how many of the pieces must still be placed in the homeland.
    pub(crate) homeward: u8,
}

impl Pieces {
    pub(crate) fn count(self) -> u8 {
        self.rolls + self.investments + self.spies + self.lifts
    }
}

words! {
    /// The money actions that place pieces.
    PlacementAction "money action" {
        TwoRolls "two-rolls", RollAndInvestment "roll-and-investment", TwoInvestments "two-investments",
        ThreeInvestments "three-investments", SpyAndRoll "spy-and-roll",
        SpyAndInvestment "spy-and-investment", TwoSpies "two-spies", LiftAndInvestment "lift-and-investment"
    }
    /// What pays for a re-roll.
    RerollSource "source of a re-roll" { Intelligence "intelligence", Spy "spy", President "president" }
    /// What a side does in a country.
    CountryAction "action" {
        Influence "influence", Invest "invest", Deploy "deploy", Spy "spy", Lift "lift", Calm "calm",
        Trade "trade"
    }
}

impl PlacementAction {
    pub(crate) fn pieces(self) -> Pieces {
        let [rolls, investments, spies, lifts] = match self {
            PlacementAction::TwoRolls => [2, 0, 0, 0],
            PlacementAction::RollAndInvestment => [1, 1, 0, 0],
            PlacementAction::TwoInvestments => [0, 2, 0, 0],
            PlacementAction::ThreeInvestments => [0, 3, 0, 0],
            PlacementAction::SpyAndRoll => [1, 0, 1, 0],
            PlacementAction::SpyAndInvestment => [0, 1, 1, 0],
            PlacementAction::TwoSpies => [0, 0, 2, 0],
            PlacementAction::LiftAndInvestment => [0, 1, 0, 1],
        };
        let is_small_only = self == PlacementAction::ThreeInvestments;
        Pieces { rolls, investments, spies, lifts, is_small_only, homeward: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Place(PlacementAction),
    Research,
    /// Pays toward making a technology active.
    Fund(Tech),
    Build(Weapon),
    SendArmy(Country),
    /// An aggression allowed by this presidential bonus, or by the conventional track if `None`.
    Aggression(Option<Bonus>),
    Occupy(Country),
    Buy(Item),
}

impl Action {
    /// The action's index among the rulebook's eleven money actions, from 0. Western trade comes after them, as 11.
    pub(crate) fn number(self) -> u8 {
        match self {
            Action::Place(placement) => [0, 1, 2, 3, 4, 4, 5, 10][placement as usize],
            Action::Research | Action::Fund(_) => 6,
            Action::Build(_) | Action::SendArmy(_) => 7,
            Action::Aggression(_) => 8,
            Action::Occupy(_) => 9,
            Action::Buy(_) => 11,
        }
    }
}

/// One answer to a decision, by a side or by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(private_interfaces, reason = "other crates only pass it on")]
pub enum Answer {
    /// Declines, or ends a series of choices.
    Pass,
    Yes,
    /// A face of the die, or an option.
    Number(u8),
    Card(Card),
    Country(Country),
    Tech(Tech),
    Weapon(Weapon),
    Item(Item),
    Bonus(Bonus),
    Repress,
    Act(Action),
    Do(CountryAction, Country),
    /// A mission by a spy in the first country, against the second country.
    Mission(Country, Mission, Country),
    Reroll(u8, RerollSource),
}

impl Answer {
    /// Encodes the answer as a number for game fingerprints. The encoding stays the same across releases.
    pub(crate) fn code(self) -> u64 {
        let bytes = match self {
            Answer::Pass => [0; 4],
            Answer::Yes => [1, 0, 0, 0],
            Answer::Number(number) => [2, number.into(), 0, 0],
            Answer::Card(card) => [3, card.index(), 0, 0],
            Answer::Country(country) => [4, country.index(), 0, 0],
            Answer::Tech(tech) => [5, tech.index(), 0, 0],
            Answer::Weapon(weapon) => [6, weapon as usize, 0, 0],
            Answer::Item(item) => [7, item as usize, 0, 0],
            Answer::Bonus(bonus) => [8, bonus.index(), 0, 0],
            Answer::Repress => [9, 0, 0, 0],
            Answer::Act(Action::Place(placement)) => [10, placement as usize, 0, 0],
            Answer::Act(Action::Research) => [11, 0, 0, 0],
            Answer::Act(Action::Fund(tech)) => [12, tech.index(), 0, 0],
            Answer::Act(Action::Build(weapon)) => [13, weapon as usize, 0, 0],
            Answer::Act(Action::SendArmy(country)) => [14, country.index(), 0, 0],
            Answer::Act(Action::Aggression(None)) => [15, 0, 0, 0],
            Answer::Act(Action::Aggression(Some(bonus))) => [15, 1 + bonus.index(), 0, 0],
            Answer::Act(Action::Occupy(country)) => [16, country.index(), 0, 0],
            Answer::Act(Action::Buy(item)) => [17, item as usize, 0, 0],
            Answer::Do(country_action, country) => {
                [18, country_action as usize, country.index(), 0]
            }
            Answer::Mission(from, mission, at) => [19, from.index(), mission as usize, at.index()],
            Answer::Reroll(die, means) => [20, die.into(), means as usize, 0],
        };
        bytes.into_iter().fold(0, |code, byte| code << 8 | byte as u64)
    }
}

/// Four missions for each of twelve spies in each country that it reaches, and the few free actions.
const MAX_CHOICES: usize = 12 * (MAX_LINKS + 1) * 4 + 32;
const _: () = assert!(MAX_CHOICES >= 4 * MAX_COUNTRIES);

/// The legal answers to one decision.
pub(crate) type Choices = ArrayVec<Answer, MAX_CHOICES>;
