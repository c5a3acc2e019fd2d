//! What a side can be asked, and what it can answer.

use arrayvec::ArrayVec;
use brink_kernel::Member;
use strum::{IntoStaticStr, VariantNames};

use crate::pack::{Area, Card, Deposit, MAX_AREAS, MAX_LINKS, Regime, Region};
use crate::{Faction, Front, Pole, Side};

/// A question for one side. A `u16` in it is the index of an effect in the deck's list.
/// Outside programs see the variant's name in kebab case, such as `next-coup`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Question {
    /// Which card to discard, of those kept from last turn in hand or in Reserve.
    Discard,
    /// Whether to add the Reality cards now.
    Era,
    Mulligan,
    Reserve,
    /// The Political Action to play.
    Action,
    /// The Event to play, in this slot.
    Event(u8),
    /// Which Replacement card to play instead of the Political Action just revealed.
    Replace,
    /// Which side to change places with in the Order of Play. Holds the number of swaps still allowed.
    Swap(u8),
    /// Whether to spend Prestige on the attempt.
    Exploit,
    /// Whether to roll again, after this modified result.
    Reroll(Roll, i8),
    /// Whether to put this card in Reserve, and not discard it.
    Keep(Card),
    /// A target for this effect, with this many left to pick.
    Pick(u16, u8),
    /// The next box for this nation's Regime Marker on its way toward the pole, with this many steps left.
    Step(Area, Pole, u8),
    /// Which faction gets a card's next MR, with this many left. All must go to the same faction.
    Support(u8, Option<(Front, Faction)>),
    /// Whether to pay Prestige to accept this `offer` effect.
    Offer(u16),
    /// Which option of this `choose` effect to carry out.
    Option(u16),
    /// A Region in which to attempt a coup.
    Declare,
    /// Whether to buy a PP.
    Buy,
    /// Which Action to spend PPs on next.
    Act,
    /// Whether to send a Coup Cell to the coup just started here.
    React(Area),
    NextCoup,
    /// How many of the side's Coup Cells in this nation back the coup. The rest oppose it.
    Backing(Area),
    /// A Region for a trained Coup Cell.
    Deploy,
    NextFight,
    /// The faction of this War from which the side loses an MR to attrition.
    Attrition(Card),
    /// Which Mandatory Event to play, of those still in hand in the Cleanup Phase.
    Overdue,
}

/// What a die is rolled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Roll {
    Attempt,
    Coup(Area),
    Fight(Front),
}

/// One answer to a decision, by a side or by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(private_interfaces, reason = "other crates only pass it on")]
pub enum Answer {
    /// Declines, or ends a series of choices.
    Pass,
    Yes,
    /// A face of the die, a count, or an option.
    Number(u8),
    Card(Card),
    Side(Side),
    Area(Area),
    Box(Regime),
    Region(Region),
    Move(Area, Regime),
    Claim(Deposit),
    Train,
    Coup(Region, Area),
    Join(Area),
    Commit(Front, Faction),
    Fight(Front),
}

impl Answer {
    /// Encodes the answer as a number for game fingerprints. The encoding stays the same across releases.
    pub(crate) fn code(self) -> u64 {
        let front = |front: Front| match front {
            Front::Uprising(nation) => nation.index(),
            Front::War(card) => 128 + card.index(),
        };
        let (verb, first, second) = match self {
            Answer::Pass => (0, 0, 0),
            Answer::Yes => (1, 0, 0),
            Answer::Number(number) => (2, number.into(), 0),
            Answer::Card(card) => (3, card.index(), 0),
            Answer::Side(side) => (4, side as usize, 0),
            Answer::Area(area) => (5, area.index(), 0),
            Answer::Box(regime) => (6, regime.index(), 0),
            Answer::Region(region) => (7, region.index(), 0),
            Answer::Move(nation, to) => (8, nation.index(), to.index()),
            Answer::Claim(deposit) => (9, deposit.index(), 0),
            Answer::Train => (10, 0, 0),
            Answer::Coup(region, nation) => (11, region.index(), nation.index()),
            Answer::Join(nation) => (12, nation.index(), 0),
            Answer::Commit(of, faction) => (13, front(of), faction as usize),
            Answer::Fight(of) => (14, front(of), 0),
        };
        (verb << 16 | first << 8 | second) as u64
    }
}

/// Every move, claim and coup that the limits on a pack allow, with room for the few other Actions.
const MAX_CHOICES: usize = MAX_AREAS * (MAX_LINKS + 3 + 3) + 96;

/// The legal answers to one decision.
pub(crate) type Choices = ArrayVec<Answer, MAX_CHOICES>;
