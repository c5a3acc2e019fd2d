//! The integers that the `novice` player judges by. `data/novice.toml` says what each one means.

use std::collections::BTreeMap;

use brink_input::Node;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weights {
    pub(crate) urgency: Urgency,
    pub(crate) country: CountryWeights,
    pub(crate) shape: Shape,
    pub(crate) tracks: Tracks,
    pub(crate) ops: OpsWeights,
    pub(crate) turn_zero: TurnZeroWeights,
    pub(crate) hand: HandWeights,
    pub(crate) lasting: LastingWeights,
    pub(crate) corrections: BTreeMap<String, i32>,
}

impl Weights {
    pub(crate) fn shipped() -> Weights {
        let tree = Node::parse("novice.toml", include_str!("../../data/novice.toml"));
        tree.and_then(|tree| tree.decode()).expect("the shipped weights are valid")
    }
}

macro_rules! tables {
    ($($name:ident { $($field:ident),* $(; $($array:ident: $shape:ty),*)? })*) => {$(
        #[derive(Clone, Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            $(pub(crate) $field: i32,)*
            $($(pub(crate) $array: $shape,)*)?
        }
    )*};
}

tables! {
    Urgency { always, in_hand, unseen, discarded, waiting, per_turn }
    CountryWeights { battleground, other, beside_superpower, civil_war, counted, decisive, access, standing, victory, repairable, jitter }
    Shape { ; progress: [i32; 5], control: [i32; 5], cushion: [[i32; 3]; 5] }
    Tracks {
        vp, vp_calm, vp_alarm, milops_early, milops_late, space_box, china_face_up, china_face_down;
        defcon_denial: [i32; 3]
    }
    OpsWeights { later, realign_again, relocation }
    TurnZeroWeights { reserve, bluff }
    HandWeights {
        card, op, own_event, foe_event, event_later, fading_later, held, scoring_patience, scoring_kept, fatal_held,
        headline_risk, cancelled_headline, removal
    }
    LastingWeights {
        ops, bonus_ops, coups_spare_defcon, crisis, placement_ban, coup_roll, realignment_roll, ban, battleground,
        lose_battleground, trap, extra_round, open_hand, owed,
        scoring_only, ordered, goes_first, ignores_defcon, void, exempt, trigger
    }
}
