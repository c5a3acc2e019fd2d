//! The rules written out, for the key under which their games are stored.
//!
//! This is taken from the compiled rules, so another spelling or a restated default leaves it as it was. Every
//! struct is taken apart in full, so that a new field cannot be left out. A change to the text orphans stored games.

use serde_json::{Value, json};

use crate::rules::{Costs, Dice, EarlyLine, Moves, Prestige, Readings, Rules, Upkeep, Victory, Vp};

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
            track,
            map,
            deck,
            limits,
            two_players,
            shifting,
            extended,
            historical,
            no_draws,
            turns,
            rounds,
            hand,
            cubes,
            rerolls,
            swaps,
            idle_pp,
            reserves,
            reality_turn,
            despair_turn,
            dice,
            start_prestige,
            start_mr,
            costs,
            prestige,
            moves,
            upkeep,
            vp,
            victory,
            readings,
        } = self;
        let pack = json!({
            "track": track.encoding(),
            "map": map.encoding(),
            "cards": deck.encoding(),
            "limits": limits.encoding(),
        });
        let modes = json!({
            "players": if *two_players { 2 } else { 3 },
            "shifting": shifting,
            "extended": extended,
            "historical": historical,
            "no_draws": no_draws,
        });
        let numbers = json!({
            "turns": turns,
            "rounds": rounds,
            "hand": hand,
            "cubes": cubes,
            "rerolls": rerolls,
            "swaps": swaps,
            "idle_pp": idle_pp,
            "reserves": reserves.0,
            "eras": { "reality": reality_turn, "despair": despair_turn },
            "start": { "prestige": start_prestige.0, "mr": start_mr.0 },
            "dice": table!(dice, Dice { faces: "faces", low: "low", high: "high" }),
            "costs": table!(costs, Costs {
                r#move: "move", leave_anarchy: "leave_anarchy", leave_ideology: "leave_ideology",
                claim: "claim", train: "train", deploy: "deploy", weak_uprising: "weak_uprising",
                strong_uprising: "strong_uprising", stalemate: "stalemate", fight: "fight"
            }),
            "prestige": table!(prestige, Prestige {
                minor: "minor", power: "power", broken_treaty: "broken_treaty"
            }),
            "moves": table!(moves, Moves {
                coup: "coup", failed_coup: "failed_coup", weak_uprising: "weak_uprising",
                strong_uprising: "strong_uprising", rebel_victory: "rebel_victory",
                stalemate: "stalemate"
            }),
            "upkeep": table!(upkeep, Upkeep { from_turn: "from_turn", nations: "nations" }),
            "vp": table!(vp, Vp {
                forces: "forces", anarchy: "anarchy", influence: "influence", most: "most"
            }),
            "victory": table!(victory, Victory {
                early_vp: "early_vp", early_turns: "early_turns", vp: "vp",
                communism_turns: "communism_turns"
            }),
        });
        let mut all = json!({ "pack": pack, "modes": modes, "numbers": numbers, "readings": readings.encoding() });
        all.sort_all_objects();
        all.to_string()
    }
}

impl Readings {
    fn encoding(&self) -> Value {
        let Readings {
            powers_share_resources,
            force_vp_are_banked,
            idle_uprisings_drift,
            rerolls_are_shared,
            early_line,
            anarchy_gives_power_vp,
            total_war_has_coups,
            total_war_has_stand_by,
            interventions_end,
            communism_may_build,
            unstable_coup,
        } = self;
        let early_line = match early_line {
            EarlyLine::Own => "own-deck",
            EarlyLine::Any => "any-deck",
            EarlyLine::Every => "every-deck",
        };
        json!({
            "powers_share_resources": powers_share_resources,
            "force_vp_are_banked": force_vp_are_banked,
            "idle_uprisings_drift": idle_uprisings_drift,
            "rerolls_are_shared": rerolls_are_shared,
            "early_line_on_turn_3": early_line,
            "anarchy_gives_power_vp": anarchy_gives_power_vp,
            "total_war_has_coups": total_war_has_coups,
            "total_war_has_stand_by": total_war_has_stand_by,
            "interventions_end": interventions_end,
            "communism_may_build": communism_may_build,
            "unstable_coup": unstable_coup,
        })
    }
}
