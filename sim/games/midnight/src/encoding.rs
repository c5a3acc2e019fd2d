//! The rules written out, for the key under which their games are stored.
//!
//! This is taken from the compiled rules, so another spelling or a restated default leaves it as it was. Every
//! struct is taken apart in full, so that a new field cannot be left out. A change to the text orphans stored games.

use brink_superpowers::Side;
use serde_json::json;

use crate::rules::{
    Aggression, CivilWar, Coup, Influence, Investment, Readings, Research, Rules, Spies, Trade,
    Unrest, Victory,
};

/// A table of the study file, from a struct whose fields are all plain values.
macro_rules! table {
    ($value:expr, $name:ident { $($field:ident: $key:literal),* }) => {{
        let $name { $($field),* } = $value;
        json!({ $($key: $field),* })
    }};
}

impl Rules {
    /// Everything on which play depends, as JSON with sorted keys. Names that are only shown are left out.
    pub fn encoding(&self) -> String {
        let Rules {
            map,
            chart,
            deck,
            outlook,
            mats,
            scripts,
            scenario,
            progress,
            victory,
            influence,
            investment,
            unrest,
            spies,
            coup,
            civil_war,
            aggression,
            research,
            trade,
            readings,
        } = self;
        let pack = json!({
            "map": map.encoding(),
            "chart": chart.encoding(scripts),
            "deck": deck.encoding(scripts),
            "outlook": outlook.encoding(),
            "mats": mats.encoding(scripts),
            "scenario": scenario.encoding(self),
        });
        let mut all = json!({
            "pack": pack,
            "progress": Side::BOTH.map(|side| progress[side]),
            "victory": table!(victory, Victory {
                lead: "lead", from_turn: "from_turn", major_lead: "major_lead"
            }),
            "influence": table!(influence, Influence {
                target: "target", fails: "fails", full: "full", most: "most"
            }),
            "investment": table!(investment, Investment {
                small_worth: "small_worth", trade_target: "trade_target"
            }),
            "unrest": table!(unrest, Unrest {
                authoritarian: "authoritarian", other: "other", crisis: "crisis"
            }),
            "spies": table!(spies, Spies {
                us: "us", ussr: "ussr", per_card: "per_card", suppress: "suppress", steal: "steal",
                secure: "secure", confiscate: "confiscate", unrest: "unrest", counter: "counter"
            }),
            "coup": table!(coup, Coup {
                triumph: "triumph", success: "success", strongman: "strongman",
                stable_worth: "stable_worth", us_drift: "us_drift", ussr_drift: "ussr_drift"
            }),
            "civil_war": table!(civil_war, CivilWar {
                hit: "hit", most_modifier: "most_modifier", markers: "markers",
                progress: "progress", army_progress: "army_progress",
                army_research: "army_research", army_unrest: "army_unrest"
            }),
            "aggression": table!(aggression, Aggression {
                blitzkrieg: "blitzkrieg", success: "success", political: "political",
                most_modifier: "most_modifier", deterrent_worth: "deterrent_worth",
                minor_unrest: "minor_unrest", major_unrest: "major_unrest",
                minor_embargo: "minor_embargo", major_embargo: "major_embargo",
                navy_unrest: "navy_unrest"
            }),
            "research": table!(research, Research {
                stolen: "stolen", theft_box: "theft_box", theft_markers: "theft_markers",
                interceptor: "interceptor", plan_progress: "plan_progress"
            }),
            "trade": table!(trade, Trade {
                first_item: "first_item", under_stalin: "under_stalin", cubes: "cubes"
            }),
            "readings": table!(readings, Readings {
                each_spy_fights: "each_spy_fights", one_army: "one_army",
                crisis_pieces_go_abroad: "crisis_pieces_go_abroad",
                aggression_clears_cubes: "aggression_clears_cubes",
                track_markers_are_held: "track_markers_are_held",
                borrows_before_any_draw: "borrows_before_any_draw"
            }),
        });
        all.sort_all_objects();
        all.to_string()
    }
}
