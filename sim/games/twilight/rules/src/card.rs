//! Cards, and the deck that a set of rules plays with.

use brink_kernel::{Member, Set, members};
use serde::Deserialize;

use crate::map::CountrySet;
use crate::side::{BySide, Side};
use crate::vocabulary::{Address, AreaModifier, Condition, InForceSet};

/// The most cards that a deck may have.
pub const MAX_CARDS: usize = 128;

/// The highest ops value that a card may print.
pub(crate) const MAX_PRINTED_OPS: usize = 9;

members! {
    /// A card's slot in its [`Deck`].
    pub Card;
}

/// A set of cards.
pub type CardSet = Set<Card>;

/// One of the game's three periods, each with its own cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Period {
    /// The Early War.
    #[default]
    #[serde(alias = "early-war")]
    Early,
    /// The Mid War.
    #[serde(alias = "mid-war")]
    Mid,
    /// The Late War.
    #[serde(alias = "late-war")]
    Late,
}

impl Period {
    /// All three, in order.
    pub const ALL: [Period; 3] = [Period::Early, Period::Mid, Period::Late];

    /// Its name in files.
    pub fn id(self) -> &'static str {
        match self {
            Period::Early => "early",
            Period::Mid => "mid",
            Period::Late => "late",
        }
    }
}

/// What is printed on a card, and what follows from its event.
///
/// A [house rule](Deck::house_rules) is a card too, which is in no pile and whose event comes before the first deal.
#[derive(Clone, Debug, Default)]
pub struct CardInfo {
    /// Its name in files.
    pub id: String,
    /// Its name as printed.
    pub name: String,
    /// Its printed number, if it has one.
    pub number: Option<u16>,
    /// When it joins the deck.
    pub period: Period,
    /// Whose event it is; `None` for a neutral card.
    pub side: Option<Side>,
    /// Its printed ops; 0 for a scoring card.
    pub ops: i32,
    /// Whether it leaves the game once its event has happened.
    pub starred: bool,
    /// The countries that its event scores.
    pub scores: CountrySet,
    /// The countries that its event names, whether for influence, a war, ops, VP or scoring.
    pub area: CountrySet,
    /// A letter for each effect of its event: `i`nfluence, `v`P, `d`EFCON, `w`ar, `o`ps, `l`asting, or `x` for
    /// any other. It stays the same when only numbers or places change.
    pub outline: String,
    /// Whether its event can lower DEFCON: directly, through a granted coup or through a card that it fetches.
    /// Setting DEFCON to 3 or more does not count, and nor does UN Intervention's partner or an extra round.
    pub touches_defcon: bool,
    /// Whether its event can end the game at will, as Wargames can.
    pub ends_game: bool,
    /// The cards that its conditions name with `after`, as NATO names the Marshall Plan.
    pub follows: CardSet,
    /// The prerequisite of its event.
    pub(crate) needs: Option<Condition>,
    /// While this holds, its event is prevented.
    pub(crate) barred_if: Option<Condition>,
    /// What happens whenever it is played for its event or its ops.
    pub(crate) when_played: Option<Address>,
    /// Where its event starts; `None` for a blank one.
    pub(crate) event: Option<Address>,
    pub(crate) bonus_ops: Option<AreaModifier>,
    pub(crate) stays_on_table: bool,
    /// Its lasting effects, each listed once for each side that could carry out the event.
    pub(crate) lasting: InForceSet,
    /// The cards whose events its event prevents, as North Sea Oil prevents OPEC.
    pub bars: CardSet,
    /// The cards whose lasting effects its event ends.
    pub(crate) cancels: CardSet,
}

impl CardInfo {
    /// Whether it has an event that does anything.
    #[inline]
    pub fn has_event(&self) -> bool {
        self.event.is_some()
    }

    /// Whether its event only changes influence and starts lasting effects, and so cannot by itself end the game.
    #[inline]
    pub fn is_quiet(&self) -> bool {
        self.outline.bytes().all(|letter| matches!(letter, b'i' | b'l'))
    }

    /// Whether its event can give VP, outright or by a war.
    #[inline]
    pub fn has_vp_or_war(&self) -> bool {
        self.outline.contains(['v', 'w'])
    }

    /// Whether its event can start a lasting effect.
    #[inline]
    pub fn starts_lasting_effect(&self) -> bool {
        self.outline.contains('l')
    }

    /// The side that carries out the event when `player` plays the card.
    #[inline]
    pub fn actor(&self, player: Side) -> Side {
        self.side.unwrap_or(player)
    }

    /// Whether something happens whenever it is played, for its event or for its ops.
    #[inline]
    pub fn acts_when_played(&self) -> bool {
        self.when_played.is_some()
    }
}

/// Every card that the rules know, and the sets that the rules ask about.
#[derive(Clone, Debug, Default)]
pub struct Deck {
    pub(crate) cards: Vec<CardInfo>,
    /// A hash of each card's id, which decides when it is drawn. They are kept together for speed.
    pub(crate) deal_keys: Vec<u64>,
    pub(crate) china: Option<Card>,
    /// The cards in the deck under these rules, by period. The China Card is not among them.
    pub(crate) periods: [CardSet; 3],
    /// The crises of Turn Zero: the first three, and the last three.
    pub(crate) crises: [CardSet; 2],
    /// The house rules, by the side that carries out their effects.
    pub(crate) house_rules: BySide<CardSet>,
    /// Placeholder cards for the draft and for dice decks, under which the use of those rules is counted.
    pub(crate) draft: Option<Card>,
    pub(crate) dice_decks: Option<Card>,
    /// Whether some effect can take any card out of the game.
    pub(crate) removes_any_card: bool,
    /// The cards that go straight to a side's hand when they enter.
    pub(crate) dealt_to: BySide<CardSet>,
    /// The cards that an effect names to add to the deck, remove from it or postpone.
    pub(crate) movable: CardSet,
    /// The Early War cards that an effect can postpone until the Mid War.
    pub(crate) postponable: CardSet,
    pub(crate) owned: BySide<CardSet>,
    pub(crate) scoring: CardSet,
    pub(crate) wars: CardSet,
    /// The cards with a `needs` or a `barred_if` condition.
    pub(crate) conditional: CardSet,
    pub(crate) not_for_headlines: CardSet,
    pub(crate) headline_cancellers: CardSet,
    pub(crate) suppressors: CardSet,
    /// The cards that bar another event, or that an `after` condition names.
    pub(crate) remembered: CardSet,
    /// Index N: the cards that print N ops or more.
    pub(crate) ops_at_least: [CardSet; MAX_PRINTED_OPS + 1],
}

impl Deck {
    /// The facts of `card`.
    #[inline]
    pub fn card(&self, card: Card) -> &CardInfo {
        &self.cards[card.index()]
    }

    /// Every card that the rules define, even those left out of the deck.
    pub fn all(&self) -> CardSet {
        CardSet::first_n(self.cards.len())
    }

    /// The cards that a side can come to play: those of the periods, those that events add, and the China Card.
    pub fn played_with(&self) -> CardSet {
        self.periods.iter().fold(self.movable, |all, &period| all | period)
            | self.china.into_iter().collect()
    }

    /// The house rules, each of which is kept as a card. They come from a study's `start.effects`, and from keys such
    /// as `rerolls`.
    #[inline]
    pub fn house_rules(&self) -> CardSet {
        self.house_rules[Side::Us] | self.house_rules[Side::Ussr]
    }

    /// The placeholder card for the draft house rule, if the draft is played.
    #[inline]
    pub fn draft(&self) -> Option<Card> {
        self.draft
    }

    /// The placeholder card for the dice decks house rule, if dice decks are used.
    #[inline]
    pub fn dice_decks(&self) -> Option<Card> {
        self.dice_decks
    }

    /// The China Card.
    #[inline]
    pub fn china(&self) -> Option<Card> {
        self.china
    }

    /// The cards that join the draw pile with `period`.
    #[inline]
    pub fn of_period(&self, period: Period) -> CardSet {
        self.periods[period as usize]
    }

    /// The cards whose event belongs to `side`.
    #[inline]
    pub fn owned_by(&self, side: Side) -> CardSet {
        self.owned[side]
    }

    /// The scoring cards.
    #[inline]
    pub fn scoring(&self) -> CardSet {
        self.scoring
    }

    /// Whether the event of `card` has a lasting effect, or bars or enables another event.
    pub fn has_lasting_consequence(&self, card: Card) -> bool {
        self.remembered.contains(card) || !self.card(card).lasting.is_empty()
    }

    /// The cards whose event cancels that of a foe's card, as UN Intervention does.
    #[inline]
    pub fn suppressors(&self) -> CardSet {
        self.suppressors
    }
}
