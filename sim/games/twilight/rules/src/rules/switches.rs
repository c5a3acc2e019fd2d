//! The rules that are simply on or off. Their defaults are in `data/rules.toml`.

use brink_input::{Diagnostic, Fields};

macro_rules! switches {
    ($($name:ident,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Switches {
            $(pub(crate) $name: bool,)*
        }

        impl Switches {
            pub(super) const KEYS: &[&str] = &[$(stringify!($name),)*];

            pub(super) fn read(fields: Fields) -> Result<Switches, Diagnostic> {
                Ok(Switches { $($name: fields.need(stringify!($name))?.boolean()?,)* })
            }

            /// The keys of those that are on.
            pub(crate) fn on(self) -> impl Iterator<Item = &'static str> {
                [$((stringify!($name), self.$name),)*].into_iter().filter_map(|(key, on)| on.then_some(key))
            }
        }
    };
}

switches! {
    optional_cards,
    chinese_civil_war,
    realignment_ignores_defcon,
    realignment_spares_phasing_side,
    mix_placement_and_realignment,
    space_roll_is_optional,
    reach_includes_own_countries,
    china_may_go_to_space,
    ussr_declares_scoring_first,
    scoring_check_before_milops,
    protect_scoring_cards,
    failed_events_are_resolved,
    remove_starred_cards,
    realignment_needs_foe_influence,
    headlines_are_played,
    bans_beat_exemptions,
    held_discard_before_check,
    reshuffle_at_once,
    crisis_coup_is_rolled,
    exchanged_card_may_go_to_space,
    lost_battleground_keeps_doorstep,
    round_trigger_comes_first,
    china_may_strand_scoring_cards,
    failed_events_may_be_played,
    triggers_come_late,
}
