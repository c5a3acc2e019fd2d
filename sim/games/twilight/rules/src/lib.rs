//! The rules of Twilight Struggle, as a state machine of small decisions.
//!
//! [`Rules`] is compiled once from data: the map, the cards and the tracks. A [`State`] says what
//! [`Decision`] is pending and which [`Choices`] answer it, and takes one [`Choice`] at a time. Chance
//! answers some of the decisions. Policies see a game only through a [`View`].
//!
//! Cards are data, in `data/cards.toml`. `vocabulary/mod.rs` says how to add a new kind of effect.
//!
//! ```
//! use brink_kernel::Game;
//! use brink_twilight::{Decision, Rules, Side};
//!
//! let rules = Rules::official();
//! let mut state = rules.start();
//! // Whichever cards are dealt, the USSR is the first to set up.
//! while state.decision().chooser().is_none() {
//!     let card = state.choices(&rules).iter().next().unwrap();
//!     state.apply(&rules, card, &mut ());
//! }
//! assert_eq!(state.decision(), Decision::Pick(Side::Ussr));
//! assert_eq!(state.hand(Side::Us).len(), 8);
//! ```

mod active_effects;
mod board;
mod card;
mod choice;
mod counters;
mod decision;
mod dice;
mod effect_summary;
mod encoding;
mod game;
mod game_event;
mod in_force;
mod json;
mod lead;
mod legal;
mod limits;
mod map;
mod notation;
mod ops;
mod overflow;
mod picks;
mod piles;
mod play;
mod play_order;
mod position;
mod rules;
mod scoring;
mod setup;
mod small_counts;
mod spaces;
mod stack;
mod state;
mod trial;
mod turn_zero;
mod validate;
mod view;
mod vocabulary;

pub use board::Board;
use brink_superpowers as side;
pub use brink_superpowers::{BySide, Side};
pub use card::{Card, CardInfo, CardSet, Deck, MAX_CARDS, Period};
pub use choice::{Choice, Choices, OptionId, Verb};
pub use counters::{Counter, Counts, MAX_COUNTERS};
pub use decision::{CardPurpose, Coup, Decision, Die, Draw, Ending, Roll};
pub use dice::Faces;
pub use effect_summary::{EffectSummary, Span};
pub use game::description;
pub use game_event::{GameEvent, ModifiedRoll, VpSource};
pub use map::{Country, CountryInfo, CountrySet, MAX_COUNTRIES, Map, REGIONS, Region};
pub use ops::Ops;
pub use picks::Picks;
pub use play::OpenRoll;
pub use rules::{Ability, Rules, SpaceBox};
pub use scoring::{RegionCount, Standing};
pub use state::{China, PEACE, State};
pub use turn_zero::Statecraft;
pub use view::View;
pub use vocabulary::{
    Action, Actions, Address, AreaModifier, Change, Countries, Effect, InForce, InForceSet,
    Lasting, Pile, Timer, Until,
};
