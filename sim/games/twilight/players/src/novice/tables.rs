//! What the player works out once for a set of rules.

use brink_kernel::Member;
use brink_twilight::{
    Action, BySide, Card, CardSet, CountrySet, Die, Effect, InForceSet, Lasting, MAX_CARDS,
    MAX_COUNTRIES, REGIONS, Rules, Side,
};

use super::curves::Curve;
use super::weights::Weights;
use crate::dice::DiceDifference;

/// Any higher stability is judged as this one.
const MAX_STABILITY: usize = 9;

/// A scoring card, and the countries that it scores.
pub(super) struct Scorer {
    pub(super) card: Card,
    pub(super) area: CountrySet,
    /// The region, unless the card scores countries one by one.
    pub(super) region: Option<usize>,
}

pub(super) struct Tables {
    pub(super) weights: Weights,
    /// By stability. The first is never used.
    curves: Box<[Curve; MAX_STABILITY + 1]>,
    pub(super) region_of: [u8; MAX_COUNTRIES],
    pub(super) scorers: Vec<Scorer>,
    pub(super) corrections: [i32; MAX_CARDS],
    pub(super) realignment_gaps: DiceDifference,
    /// The cards whose event loses the game at DEFCON 2 for a side that fires it, even on the opening board.
    pub(super) suicidal: BySide<CardSet>,
    /// The cards whose event is worth less with each round that passes.
    pub(super) fading: CardSet,
    /// The only lasting effects whose worth hangs on the board.
    pub(super) placement_bans: InForceSet,
}

impl Tables {
    pub(super) fn new(rules: &Rules, weights: Weights) -> Tables {
        let map = rules.map();
        let mut region_of = [REGIONS as u8; MAX_COUNTRIES];
        for country in map.world() {
            region_of[country.index()] = map.country(country).region as u8;
        }
        let scorer = |card: Card| {
            let area = rules.card(card).scores;
            Scorer {
                card,
                area,
                region: map.regions().iter().position(|region| region.countries == area),
            }
        };
        let mut corrections = [0; MAX_CARDS];
        for card in rules.deck().all() {
            corrections[card.index()] =
                weights.corrections.get(&rules.card(card).id).copied().unwrap_or(0);
        }
        let bans_placement = |(_, lasting): &(_, &Lasting)| matches!(lasting.effect, Effect::Ban(actions, _) if actions.contains(Action::Place));
        Tables {
            curves: Box::new(std::array::from_fn(|stability| {
                Curve::new(&weights, stability.max(1) as i32, rules.faces(Side::Us, Die::Coup))
            })),
            weights,
            region_of,
            scorers: rules.deck().scoring().iter().map(scorer).collect(),
            corrections,
            realignment_gaps: DiceDifference::of(
                rules.faces(Side::Us, Die::Realignment),
                rules.faces(Side::Us, Die::Realignment),
            ),
            suicidal: BySide::default(),
            fading: rules.cards_lasting_a_turn(),
            placement_bans: rules
                .lasting_effects()
                .filter(bans_placement)
                .map(|(one, _)| one)
                .collect(),
        }
    }

    #[inline(always)]
    pub(super) fn curve(&self, stability: i32) -> &Curve {
        &self.curves[(stability as usize).min(MAX_STABILITY)]
    }
}
