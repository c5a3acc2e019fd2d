//! Move notation: choices to and from text such as `coup iran`, `event-first cia-created` or `pass`.

use brink_input::fold_name;

use crate::choice::Choice;
use crate::rules::Rules;

impl Rules {
    /// `choice` in move notation.
    pub fn notation(&self, choice: Choice) -> String {
        let card = |verb: &str, card| format!("{verb} {}", self.card(card).id);
        let country = |verb: &str, country| format!("{verb} {}", self.map.country(country).id);
        match choice {
            Choice::Pass => "pass".to_owned(),
            Choice::Roll(face) => format!("roll {face}"),
            Choice::Draw(drawn) => card("draw", drawn),
            Choice::Headline(played) => card("headline", played),
            Choice::Event(played) => card("event", played),
            Choice::Ops(played) => card("ops", played),
            Choice::EventFirst(played) => card("event-first", played),
            Choice::Space(played) => card("space", played),
            Choice::Card(picked) => card("card", picked),
            Choice::Place(target) => country("place", target),
            Choice::Remove(target) => country("remove", target),
            Choice::Coup(target) => country("coup", target),
            Choice::Realign(target) => country("realign", target),
            Choice::Target(target) => country("target", target),
            Choice::Option(option) => format!("option {}", self.option_name(option)),
            Choice::LiftCrisis(from) => format!("option lift-crisis-{}", self.map.country(from).id),
        }
    }

    /// Parses `text` as a side's choice, legal or not; `roll` and `draw` are not read. Cards and countries may go by
    /// any of their names.
    pub fn read_move(&self, text: &str) -> Option<Choice> {
        let (verb, object) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        let object = object.trim();
        let (card, country) = (|| self.deck.named(object), || self.map.named(object));
        match fold_name(verb).as_str() {
            "pass" if object.is_empty() => Some(Choice::Pass),
            "headline" => card().map(Choice::Headline),
            "event" => card().map(Choice::Event),
            "ops" => card().map(Choice::Ops),
            "eventfirst" => card().map(Choice::EventFirst),
            "space" => card().map(Choice::Space),
            "card" => card().map(Choice::Card),
            "place" => country().map(Choice::Place),
            "remove" => country().map(Choice::Remove),
            "coup" => country().map(Choice::Coup),
            "realign" => country().map(Choice::Realign),
            "target" => country().map(Choice::Target),
            "option" => match fold_name(object).strip_prefix("liftcrisis") {
                Some(country) => self.map.named(country).map(Choice::LiftCrisis),
                None => self.option_named(object).map(Choice::Option),
            },
            _ => None,
        }
    }
}
