//! The keys under which cards' weights are stored. They follow from what a card does, and never from its id.

use brink_kernel::{Member, name_key};
use brink_twilight::{Card, Rules};

/// Each card's key, like `card:3f9a01c47be2`: a hash of its [form](Rules::card_form).
///
/// Cards share a form if they differ only in amounts. Exact copies share a key. If one deck has several versions of a
/// form, all but the first get a suffix, like `+2`, so that each can have weights of its own.
pub(crate) struct CardKeys(Vec<String>);

impl CardKeys {
    pub(crate) fn new(rules: &Rules) -> CardKeys {
        let (all, played) = (rules.deck().all(), rules.deck().played_with());
        let forms: Vec<u64> = all.iter().map(|card| name_key(&rules.card_form(card))).collect();
        let key = |card: Card| {
            let form = forms[card.index()];
            let alike = all.filter(|other| forms[other.index()] == form);
            let mut versions: Vec<String> = Vec::new();
            for other in (alike & played).iter().chain(alike - played).filter(|_| alike.len() > 1) {
                let event = rules.card_event(other);
                versions.extend((!versions.contains(&event)).then_some(event));
            }
            match versions.iter().position(|event| *event == rules.card_event(card)) {
                None | Some(0) => format!("card:{:012x}", form >> 16),
                Some(earlier) => format!("card:{:012x}+{}", form >> 16, earlier + 1),
            }
        };
        CardKeys(all.iter().map(key).collect())
    }

    pub(crate) fn of(&self, card: Card) -> &str {
        &self.0[card.index()]
    }
}

#[cfg(test)]
mod tests {
    use brink_input::Node;

    use super::*;

    #[test]
    fn a_copy_has_its_originals_key_and_another_version_beside_it_has_its_own() {
        let card = |id: &str, ops: i32| {
            format!(
                "new_cards.{id} = {{ period = 'mid', side = 'neutral', ops = 2, \
                 event = [{{ lasting = {{ side = 'foe', until = 'turn-end', ops = {ops} }} }}] }}\n"
            )
        };
        let changes = Node::parse("rules", &(card("twin", -1) + &card("harsher", -2))).unwrap();
        let rules = Rules::with_changes(&changes).unwrap();
        let keys = CardKeys::new(&rules);
        let key = |id| keys.of(rules.deck().named(id).unwrap());
        // Stored weights are known by this.
        assert_eq!(key("red-scare-purge"), "card:a95277444095");
        assert_eq!(key("twin"), key("red-scare-purge"));
        assert_eq!(key("harsher"), format!("{}+2", key("twin")));
    }
}
