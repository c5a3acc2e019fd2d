//! A play in words, like "Play Nuclear Test Ban for ops: coup Iran".

use brink_twilight::{CardPurpose, Change, Choice, Country, Decision, Rules, State};

/// One step of a play. Influence that goes to several countries in a row is one step.
enum PartOfPlay {
    Words(String),
    Influence { verb: &'static str, countries: Vec<(Country, i32)>, is_counted: bool },
}

/// `choices`, which one side makes in turn from `start`.
pub(super) fn in_words(rules: &Rules, start: &State, choices: &[Choice]) -> String {
    let (mut state, mut steps) =
        (*start, Vec::from_iter(occasion(rules, start).map(PartOfPlay::Words)));
    for &choice in choices {
        // The picks of an event are told apart from the ops that follow them.
        let is_fresh = match state.decision() {
            Decision::Ops(_) => state.ops().spent() == 0,
            _ => state.picks().made() == 0 && !state.is_setting_up(),
        };
        match (step(rules, &state, choice), steps.last_mut()) {
            (
                PartOfPlay::Influence { verb, countries: more, .. },
                Some(PartOfPlay::Influence { verb: last, countries, .. }),
            ) if verb == *last && !is_fresh => {
                match countries.iter_mut().find(|(country, _)| *country == more[0].0) {
                    Some((_, count)) => *count += 1,
                    None => countries.extend(more),
                }
            }
            (step, _) => steps.push(step),
        }
        state.try_choice(rules, choice);
    }
    let mut told = steps.iter().map(|step| step.told(rules));
    let (first, rest) = (told.next().unwrap_or_default(), Vec::from_iter(told).join("; then "));
    let first = brink_input::capitalised(&first);
    if rest.is_empty() { first } else { format!("{first}: {rest}") }
}

/// What a play that does not begin a round is an answer to.
fn occasion(rules: &Rules, state: &State) -> Option<String> {
    let name = |card| &rules.card(card).name;
    match state.decision() {
        Decision::Headline(_) | Decision::Round(_) => None,
        _ if state.is_setting_up() => Some("set up".to_owned()),
        Decision::Ops(_) if let Some(card) = state.ops().card() => {
            Some(format!("with the ops of {}", name(card)))
        }
        decision => Some(format!(
            "for {}",
            name(rules.card_offering(decision).or(state.event_under_way(rules))?)
        )),
    }
}

fn step(rules: &Rules, state: &State, choice: Choice) -> PartOfPlay {
    let (card, country) = (|card| &rules.card(card).name, |at| &rules.map().country(at).name);
    let influence = |verb, at| {
        let is_counted = matches!(state.decision(), Decision::Ops(_))
            || matches!(state.picks().change(rules).0, Change::Add(1) | Change::Remove(1));
        PartOfPlay::Influence { verb, countries: vec![(at, 1)], is_counted }
    };
    PartOfPlay::Words(match (state.decision(), choice) {
        (_, Choice::Place(at)) => return influence("place", at),
        (_, Choice::Remove(at)) => return influence("remove", at),
        (_, Choice::Headline(of)) => format!("headline {}", card(of)),
        (_, Choice::Event(of)) if rules.deck().scoring().contains(of) => {
            format!("play {}", card(of))
        }
        (_, Choice::Event(of)) => format!("play {} for its event", card(of)),
        (_, Choice::Ops(of)) => format!("play {} for ops", card(of)),
        (_, Choice::EventFirst(of)) => format!("play {} for ops, event first", card(of)),
        (_, Choice::Space(of)) => format!("send {} to the space race", card(of)),
        (Decision::Card(_, purpose), Choice::Card(of)) => {
            format!("{} {}", verb_of(purpose), card(of))
        }
        (_, Choice::Card(of)) => format!("discard {}", card(of)),
        (_, Choice::Coup(at)) => format!("coup {}", country(at)),
        (_, Choice::Realign(at)) => format!("realign {}", country(at)),
        (_, Choice::Target(at)) => format!("target {}", country(at)),
        (_, Choice::LiftCrisis(at)) => format!("lift the crisis from {}", country(at)),
        (_, Choice::Option(option)) => format!("choose “{}”", rules.option_name(option)),
        (Decision::Round(_), Choice::Pass) => "pass".to_owned(),
        (Decision::Card(_, CardPurpose::Redraw(1..) | CardPurpose::Sift), Choice::Pass) => {
            "keep the rest".to_owned()
        }
        (Decision::Ops(_) | Decision::Pick(_), Choice::Pass) => "stop".to_owned(),
        (_, Choice::Pass) => "decline".to_owned(),
        (_, Choice::Roll(_) | Choice::Draw(_)) => rules.notation(choice),
    })
}

fn verb_of(purpose: CardPurpose) -> &'static str {
    use CardPurpose::*;
    match purpose {
        Partner => "use the ops of",
        Demand(_) | Redraw(_) | Sift | Held => "discard",
        Surrender(_) => "hand over",
        FoeDiscard => "make the foe discard",
        Reclaim | Draft => "take",
        Replay => "play the event of",
        Order | Move => "pick",
    }
}

impl PartOfPlay {
    fn told(&self, rules: &Rules) -> String {
        let (verb, countries, is_counted) = match self {
            PartOfPlay::Words(words) => return words.clone(),
            PartOfPlay::Influence { verb, countries, is_counted } => (verb, countries, is_counted),
        };
        let preposition = if *verb == "place" { "in" } else { "from" };
        let each = countries.iter().map(|&(at, count)| match &rules.map().country(at).name {
            name if *is_counted => format!("{count} {preposition} {name}"),
            name => name.clone(),
        });
        let each = Vec::from_iter(each).join(", ");
        if *is_counted {
            format!("{verb} {each}")
        } else {
            format!("{verb} influence {preposition} {each}")
        }
    }
}
