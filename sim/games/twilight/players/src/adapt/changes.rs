//! Finding what one set of rules has that another lacks, as far as it matters to the players.

use brink_kernel::{CardName, name_key};
use brink_twilight::{Card, CardSet, Die, Effect, Rules, Side};

use crate::network::{CardKeys, counters_of};

/// An event that names more countries than this hardly depends on any one of them.
const NARROW: usize = 8;

/// A set of rules, summed up for comparison with others.
pub struct Profile {
    /// A hash of all the rules.
    whole: u64,
    /// Each turn that is played, with its action rounds.
    length: Vec<(i32, i32)>,
    cards: Vec<CardProfile>,
    /// Facts of the map, the dice and the space track, each with the network's factors that depend on it.
    board: Vec<(String, Vec<String>)>,
}

struct CardProfile {
    card: Card,
    name: CardName,
    key: String,
    /// Whether it is dealt, or is a house rule.
    is_dealt: bool,
    /// Whether it can come up in a game: as a card, as a crisis, or as an effect that is in force from the start.
    is_met: bool,
    /// A hash of all that is printed on the card.
    face: u64,
    /// A hash of the dice and the countries that its event depends on.
    setting: u64,
    /// A hash of the parts of the card whose worth must be learned, since a trial of its event does not show them.
    unseen: u64,
}

impl Profile {
    /// The profile of `rules`.
    pub fn of(rules: &Rules) -> Profile {
        let (keys, start) = (CardKeys::new(rules), brink_kernel::Game::start(rules));
        let in_force: CardSet = start.lasting(rules).map(|(lasting, ..)| lasting.card).collect();
        let dealt = rules.deck().played_with() | rules.deck().house_rules();
        // A house rule that only changes the start leaves nothing to learn.
        let lasts = rules.lasting_effects().map(|(_, lasting)| lasting.card);
        let lasting_rules =
            rules.deck().house_rules() & lasts.chain(rules.deck().dice_decks()).collect();
        let met = rules.deck().played_with() | lasting_rules | in_force | start.crises_left(rules);
        let profile = |card: Card| {
            let key = keys.of(card).to_owned();
            CardProfile {
                card,
                name: rules.card_name(card),
                is_dealt: dealt.contains(card),
                is_met: met.contains(card),
                face: name_key(&rules.card_encoding(card)),
                setting: name_key(&setting(rules, card)),
                unseen: name_key(&format!("{key} {}", unseen(rules, card))),
                key,
            }
        };
        Profile {
            whole: name_key(&rules.encoding()),
            length: (start.turn()..=rules.turns()).map(|turn| (turn, rules.rounds(turn))).collect(),
            cards: rules.deck().all().iter().map(profile).collect(),
            board: board(rules),
        }
    }

    pub(super) fn is_same_as(&self, other: &Profile) -> bool {
        self.whole == other.whole
    }

    pub(super) fn is_as_long_as(&self, other: &Profile) -> bool {
        self.length == other.length
    }

    /// The cards that are new, gone or changed since `other`, going by their ids.
    pub fn changed_cards(&self, other: &Profile) -> Vec<CardName> {
        let (own, others) = (self.dealt(), other.dealt());
        let changed = own.iter().filter(|card| {
            !others.iter().any(|of| (&of.name.id, of.face) == (&card.name.id, card.face))
        });
        let gone = others.iter().filter(|card| own.iter().all(|of| of.name.id != card.name.id));
        changed.chain(gone).map(|card| card.name.clone()).collect()
    }

    fn dealt(&self) -> Vec<&CardProfile> {
        self.cards.iter().filter(|card| card.is_dealt).collect()
    }

    /// The cards that are not exactly the same as one in any of `known`, whatever their ids.
    pub(super) fn cards_unlike(&self, known: &[&Profile]) -> CardSet {
        self.cards_without(known, |card| (card.face, card.setting, card.unseen))
    }

    /// The cards that weights fitted to `known` cannot evaluate.
    pub(super) fn cards_unknown_to(&self, known: &[&Profile]) -> CardSet {
        self.cards_without(known, |card| card.unseen)
    }

    fn cards_without<T: PartialEq>(
        &self,
        known: &[&Profile],
        part: fn(&CardProfile) -> T,
    ) -> CardSet {
        let others = || known.iter().flat_map(|profile| &profile.cards);
        let is_new = |card: &&CardProfile| card.is_met && others().all(|of| part(of) != part(card));
        self.cards.iter().filter(is_new).map(|card| card.card).collect()
    }

    /// The prefix of the weights' names, for each card that differs from the `published` ones.
    pub(super) fn changed_keys(&self, published: &Profile) -> Vec<String> {
        let changed = self.cards_unlike(&[published]);
        let cards = self.cards.iter().filter(|card| changed.contains(card.card));
        cards.map(|card| format!("{}/", card.key)).collect()
    }

    /// The network's factors that depend on a fact which `other` lacks.
    pub(super) fn board_factors(&self, other: &Profile) -> Vec<String> {
        let new = self.board.iter().filter(|(fact, _)| other.board.iter().all(|of| of.0 != *fact));
        let mut factors: Vec<_> = new.flat_map(|(_, factors)| factors.iter().cloned()).collect();
        factors.sort();
        factors.dedup();
        factors
    }
}

fn faces(rules: &Rules, die: Die) -> String {
    let sorted = |side: Side| {
        let mut faces = rules.faces(side, die).to_vec();
        faces.sort_unstable();
        faces.iter().map(|face| format!("{face} ")).collect::<String>()
    };
    Side::BOTH.map(sorted).join("/ ")
}

/// The dice that the event of `card` rolls, and the few countries that it names.
fn setting(rules: &Rules, card: Card) -> String {
    let (area, form) = (rules.card(card).area, rules.card_form(card));
    let dice = [("(war ", Die::War), ("(contest ", Die::Contest)];
    let dice = dice.into_iter().filter(|(verb, _)| form.contains(verb));
    let countries = area.iter().filter(|_| area.len() <= NARROW);
    let countries = countries.map(|country| rules.country_encoding(country));
    dice.map(|(_, die)| faces(rules, die)).chain(countries).collect()
}

/// Encodes the parts of `card` whose worth a trial cannot show: lasting effects, counters, effects on hidden cards, and
/// whether the card is removed after its event. A trial does show any change of VP or influence.
fn unseen(rules: &Rules, card: Card) -> String {
    let mut text = rules.card(card).starred.to_string();
    let has_counts = counters_of(rules, CardSet::only(card)).next().is_some()
        || rules.deck().dice_decks() == Some(card);
    if has_counts || !rules.hidden_effects(card, Side::Us).is_empty() {
        text += &rules.card_event(card);
    }
    for (_, lasting) in rules.lasting_effects().filter(|(_, lasting)| lasting.card == card) {
        text += &rules.card_event(card);
        text += &match lasting.effect {
            Effect::Trap(..) => faces(rules, Die::Trap),
            Effect::Ops(1..) => rules.max_ops().to_string(),
            _ => String::new(),
        };
    }
    text
}

fn board(rules: &Rules) -> Vec<(String, Vec<String>)> {
    let (map, mut facts) = (rules.map(), Vec::new());
    for country in map.world() {
        let (id, region) =
            (&map.country(country).id, &map.regions()[map.country(country).region].id);
        let own = ["held/1", "held/-1", "us", "ussr"].map(|factor| format!("{id}/{factor}"));
        facts.push((
            rules.country_encoding(country),
            [&own[..], &[format!("{region}/vp")]].concat(),
        ));
    }
    for region in map.regions() {
        let (id, control) = (&region.id, region.control.unwrap_or(-1));
        let standings =
            |side: Side| [1, 2, 3].map(|level| format!("{id}/{}/standing/{level}", side.id()));
        let factors = Side::BOTH.into_iter().flat_map(standings).chain([format!("{id}/vp")]);
        facts.push((
            format!("{id} {} {} {control}", region.presence, region.domination),
            factors.collect(),
        ));
    }
    // The dice decide how safe a battleground is, by its stability and by the influence beyond control.
    let safety = |stability: i32| {
        [-6, -5, -4, 4, 5, 6].map(|margin| format!("battleground/{stability}/{margin}"))
    };
    let safety =
        (1..=3).flat_map(safety).chain(["country/held/1", "country/held/-1"].map(String::from));
    facts.push((
        format!("{}/ {}", faces(rules, Die::Coup), faces(rules, Die::Realignment)),
        safety.collect(),
    ));
    let boxes = rules
        .space_track()
        .iter()
        .map(|to| format!("{} {} {} {},", to.ops, to.roll, to.vp[0], to.vp[1]));
    let places = |side: Side| {
        (1..=rules.space_track().len().min(9)).map(move |at| format!("space/{}/{at}", side.id()))
    };
    facts.push((
        faces(rules, Die::Space) + &boxes.collect::<String>(),
        Side::BOTH.into_iter().flat_map(places).collect(),
    ));
    facts
}
