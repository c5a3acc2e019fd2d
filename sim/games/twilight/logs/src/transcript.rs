//! A game in words, with both hands shown. Influence is written US/USSR.

use brink_kernel::{Narrator, Observer};
use brink_twilight::{
    Card, CardPurpose, CardSet, Choice, Country, Decision, Draw, GameEvent, ModifiedRoll, Pile,
    Rules, Side, State, VpSource,
};

use crate::words;

/// The observer that writes a game's transcript, a line at a time.
#[derive(Debug, Default)]
pub struct Transcriber {
    lines: Vec<String>,
    /// The turn whose hands have been shown.
    turn: i32,
    /// The change of influence on the last line, so that another point in the same country can be merged into it.
    last_change: Option<(Side, Country, i32)>,
    /// The game event on the last line, so that a card with several lasting effects is said to begin or end only once.
    last_lasting: Option<GameEvent>,
    /// The pending line "… takes effect" for a triggered card. It is written only if the trigger then does something.
    trigger: Option<String>,
    /// The first hands have been dealt, and no card has been played.
    setting_up: bool,
    /// Cards have been dealt since the hands were last shown.
    is_dealing: bool,
}

impl Narrator<Rules> for Transcriber {
    fn into_lines(self) -> Vec<String> {
        self.lines
    }
}

impl Observer<Rules> for Transcriber {
    fn chose(&mut self, rules: &Rules, state: &State, seat: Option<usize>, choice: Choice) {
        if self.lines.is_empty() && !rules.deck().house_rules().is_empty() {
            self.say(
                0,
                format!("House rules: {}", words::cards(rules, rules.deck().house_rules())),
            );
        }
        let plays_a_card = matches!(state.decision(), Decision::Headline(_) | Decision::Round(_));
        if plays_a_card {
            (self.trigger, self.setting_up) = (None, false);
        }
        self.setting_up |=
            self.turn == 0 && matches!(state.decision(), Decision::Draw(_, Draw::Deal));
        let is_drafting = matches!(state.decision(), Decision::Card(_, CardPurpose::Draft));
        let is_dealt = plays_a_card || (self.setting_up || self.is_dealing) && seat.is_some();
        self.is_dealing |= matches!(state.decision(), Decision::Draw(_, Draw::Deal));
        if is_dealt && !is_drafting && self.turn != state.turn() {
            self.show_hands(rules, state);
        }
        match (state.decision(), choice) {
            (decision, Choice::LiftCrisis(_)) => {
                self.say(
                    2,
                    format!(
                        "The {} lifts the crisis",
                        decision.chooser().unwrap_or(state.phasing())
                    ),
                );
            }
            (Decision::Headline(side), _) => {
                self.say(1, format!("The {side} {}", play(rules, choice)))
            }
            (Decision::Round(side), _) if state.is_in_extra_round() => {
                self.say(1, format!("Extra round: the {side} {}", play(rules, choice)));
            }
            (Decision::Round(side), _) => {
                self.say(1, format!("Round {}: the {side} {}", state.round(), play(rules, choice)));
            }
            (Decision::Borrowed(side, card), Choice::Option(_)) => {
                self.say(2, format!("The {side} returns {}", rules.card(card).name));
            }
            (Decision::Borrowed(side, _), _) => {
                self.say(2, format!("The {side} {}", play(rules, choice)))
            }
            (Decision::Ops(side), Choice::Place(_)) if state.ops().spent() == 0 => {
                self.say(
                    2,
                    format!("The {side} places influence with {}", ops(state.ops().value())),
                );
            }
            (Decision::Ops(_), Choice::Place(_)) if state.ops().spent() == state.ops().value() => {
                self.say(3, "With the regional bonus:".to_owned());
            }
            (Decision::Pick(side), _) if self.setting_up && state.picks().made() == 0 => {
                self.say(1, format!("Set-up: the {side} has {} to place", state.picks().left()));
            }
            (Decision::Statecraft(side), Choice::Option(card)) => {
                self.say(2, format!("The {side} commits `{}`", rules.option_name(card)))
            }
            (Decision::Ops(side), Choice::Coup(target)) if state.in_crisis(rules, side) => {
                self.say(
                    2,
                    format!("The {side} attempts a coup in {}", rules.map().country(target).name),
                );
            }
            // Choosing to keep a die roll gets no line, since the roll's result is printed anyway.
            (Decision::Option(_, address), _)
                if state.open_roll().is_some() && rules.idle_answer(address) == Some(choice) => {}
            (Decision::Card(side, CardPurpose::Draft), Choice::Card(card)) => {
                let others = words::cards(rules, state.packet(side) - CardSet::only(card));
                self.say(
                    1,
                    format!(
                        "Draft: the {side} keeps {}, and passes {others}",
                        rules.card(card).name
                    ),
                );
            }
            (Decision::Option(side, _), Choice::Option(option)) => {
                self.say(2, format!("The {side} chooses `{}`", rules.option_name(option)));
            }
            (Decision::Card(side, purpose), Choice::Card(card)) => {
                self.card_picked(rules, side, purpose, card)
            }
            (Decision::Draw(side, draw), Choice::Draw(card)) => {
                let name = &rules.card(card).name;
                match draw {
                    Draw::Deal if self.turn == state.turn() => {
                        self.say(2, format!("The {side} draws {name}"))
                    }
                    Draw::Crisis => self.say(1, format!("Crisis: {name}")),
                    Draw::Lift => self.say(2, format!("The {side} looks at {name}")),
                    Draw::Borrow | Draw::DiscardOrFire => {
                        self.say(2, format!("{name} is drawn at random"))
                    }
                    _ => {}
                }
            }
            (decision, Choice::Pass) => {
                self.say(
                    2,
                    format!("The {} passes", decision.chooser().unwrap_or(state.phasing())),
                );
            }
            _ => {}
        }
    }

    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        match game_event {
            GameEvent::TurnBegins => {
                self.say(0, String::new());
                self.say(0, format!("Turn {}. Score: {}", state.turn(), words::score(state.vp())));
            }
            GameEvent::TurnEnds => {
                self.trigger = None;
                self.say(1, "The turn ends".to_owned());
            }
            GameEvent::Triggered(card) => {
                self.trigger = Some(format!("{} takes effect", rules.card(card).name))
            }
            GameEvent::TriggerEnds => self.trigger = None,
            // The house rules are listed at the top of the transcript, so their start gets no line.
            GameEvent::Event(_, rule) | GameEvent::Begins(rule) | GameEvent::Ends(rule)
                if self.turn == 0 && rules.deck().house_rules().contains(rule) => {}
            GameEvent::Over(winner, ending) => self.say(0, words::result(winner, ending)),
            GameEvent::Influence(side, country, change) => {
                self.influence(rules, state, side, country, change)
            }
            GameEvent::Begins(_) | GameEvent::Ends(_) if self.last_lasting == Some(game_event) => {}
            _ => {
                let depth = if matches!(game_event, GameEvent::Event(..) | GameEvent::NoEvent(_)) {
                    2
                } else {
                    3
                };
                if let Some(line) = detail(rules, state, game_event) {
                    self.say(depth, line);
                }
                self.last_lasting = Some(game_event);
            }
        }
    }
}

impl Transcriber {
    fn show_hands(&mut self, rules: &Rules, state: &State) {
        // A trigger's heading belongs after the hands.
        let trigger = self.trigger.take();
        self.is_dealing = false;
        if std::mem::replace(&mut self.turn, state.turn()) == 0 {
            self.say(0, format!("Turn {}. Score: {}", state.turn(), words::score(state.vp())));
        }
        for side in [Side::Ussr, Side::Us] {
            self.say(0, format!("{side} hand: {}", words::cards(rules, state.hand(side))));
        }
        self.trigger = trigger;
    }

    fn say(&mut self, depth: usize, line: String) {
        self.lines.extend(self.trigger.take().map(|trigger| format!("    {trigger}")));
        self.lines.push("  ".repeat(depth) + &line);
        (self.last_change, self.last_lasting) = (None, None);
    }

    fn influence(
        &mut self,
        rules: &Rules,
        state: &State,
        side: Side,
        country: Country,
        mut change: i32,
    ) {
        if let Some((_, _, earlier)) = self
            .last_change
            .filter(|last| (last.0, last.1) == (side, country) && last.2 * change > 0)
        {
            self.lines.pop();
            change += earlier;
        }
        let name = &rules.map().country(country).name;
        self.say(3, format!("{side} {change:+} in {name} ({})", words::influence(state, country)));
        self.last_change = Some((side, country, change));
    }

    fn card_picked(&mut self, rules: &Rules, side: Side, purpose: CardPurpose, card: Card) {
        let name = &rules.card(card).name;
        match purpose {
            CardPurpose::Partner => {
                self.say(2, format!("The {side} uses {name} without its event"))
            }
            CardPurpose::Surrender(_) => self.say(2, format!("The {side} hands over {name}")),
            CardPurpose::Reclaim | CardPurpose::Replay => {
                self.say(2, format!("The {side} takes {name} from the discards"))
            }
            CardPurpose::Order => self.say(3, format!("Next in order: {name}")),
            // A card picked to be discarded gets its line from `GameEvent::Discarded`.
            _ => {}
        }
    }
}

fn pile(pile: Pile) -> String {
    match pile {
        Pile::Hand(side) => format!("the {side} hand"),
        Pile::Draw => "the draw pile".to_owned(),
        Pile::Discards => "the discards".to_owned(),
        Pile::Removed => "the removed cards".to_owned(),
    }
}

fn ops(count: i32) -> String {
    format!("{count} op{}", if count == 1 { "" } else { "s" })
}

/// How a side spends its headline or action round.
fn play(rules: &Rules, choice: Choice) -> String {
    let face = |card: Card| match rules.card(card) {
        info if info.ops == 0 => info.name.clone(),
        info => format!(
            "{} ({}{})",
            info.name,
            info.ops,
            info.side.map_or_else(String::new, |side| format!(", {side}"))
        ),
    };
    match choice {
        Choice::Headline(card) => format!("headlines {}", face(card)),
        Choice::Event(card) => format!("plays {} for its event", face(card)),
        Choice::Ops(card) => format!("plays {} for ops", face(card)),
        Choice::EventFirst(card) => format!("plays {} for ops, event first", face(card)),
        Choice::Space(card) => format!("sends {} to the space race", face(card)),
        Choice::Card(_) => "is trapped".to_owned(),
        _ => "passes".to_owned(),
    }
}

fn detail(rules: &Rules, state: &State, game_event: GameEvent) -> Option<String> {
    let card = |card: Card| &rules.card(card).name;
    let country = |country: Country| &rules.map().country(country).name;
    let roll = |throw: ModifiedRoll| match throw.modifier {
        0 => throw.die.to_string(),
        modifier => format!("{}{modifier:+}", throw.die),
    };
    Some(match game_event {
        GameEvent::OpsLapsed(side) => format!("The {side} has nowhere to spend its ops"),
        GameEvent::Reshuffle => "The discards are reshuffled".to_owned(),
        GameEvent::Shown(side, cards) => {
            format!("The {side} shows {}", words::cards(rules, state.hand(side) & cards))
        }
        GameEvent::Discarded(side, discarded) => format!("The {side} discards {}", card(discarded)),
        GameEvent::Moved(moved, from, to) => {
            format!("{} goes from {} to {}", card(moved), pile(from), pile(to))
        }
        GameEvent::Counter(side, counter, change) => {
            let (id, count) = (&rules.counters()[counter].id, state.counters()[counter][side]);
            format!("{side} `{id}` {change:+}, to {count}")
        }
        GameEvent::RollChanged(side, old, new) => {
            format!("The {side} had rolled {old}, and now has {new}")
        }
        GameEvent::DiceShuffled(side) => {
            format!("The {side} draws the last card of a dice deck, and shuffles it")
        }
        GameEvent::Event(_, event) => format!("Event: {}", card(event)),
        GameEvent::NoEvent(event) => format!("{} cannot occur", card(event)),
        GameEvent::HeadlineCancelled(event) => format!("{} is cancelled", card(event)),
        GameEvent::Begins(event) => format!("{} is in effect", card(event)),
        GameEvent::Ends(event) => format!("{} ends", card(event)),
        GameEvent::Crisis(throw) => format!("The roll is {}", roll(throw)),
        GameEvent::Vp(change, source) => {
            let gain = Side::favoured_by(change)
                .map_or_else(|| "No".to_owned(), |side| format!("{side} +{}", change.abs()));
            let reason = match source {
                VpSource::MilOps => " for military operations",
                VpSource::FinalScoring => " in final scoring",
                _ => "",
            };
            format!("{gain} VP{reason}. Score: {}", words::score(state.vp()))
        }
        GameEvent::Defcon(_) => format!("DEFCON {}", state.defcon()),
        GameEvent::MilOps(side) => format!("{side} military operations: {}", state.milops(side)),
        GameEvent::Space(side) => {
            format!("The {side} reaches {}", rules.space_track()[state.space(side) - 1].name)
        }
        GameEvent::China(side) => format!("The China Card passes to the {side}"),
        GameEvent::Coup(side, coup, throw) => {
            let (target, defence) =
                (country(coup.target), 2 * state.board().stability(coup.target));
            format!(
                "{side} coup in {target}: roll {} with {} against {defence}",
                roll(throw),
                ops(coup.ops.into())
            )
        }
        GameEvent::Realignment(target, throws) => {
            format!(
                "Realignment in {}: US rolls {}, USSR {}",
                country(target),
                roll(throws[Side::Us]),
                roll(throws[Side::Ussr])
            )
        }
        GameEvent::War(side, target, throw, needed) => {
            format!("{side} war in {}: roll {}, needing {needed}", country(target), roll(throw))
        }
        GameEvent::SpaceRoll(side, die, most) | GameEvent::TrapRoll(side, die, most) => {
            format!("The {side} rolls {die}, needing {most} or less")
        }
        GameEvent::Contest(throws) => {
            format!("US rolls {}, USSR {}", roll(throws[Side::Us]), roll(throws[Side::Ussr]))
        }
        GameEvent::Scored(region, points) => {
            format!(
                "{}: US {}, USSR {}",
                rules.map().regions()[region].name,
                points[Side::Us],
                points[Side::Ussr]
            )
        }
        _ => return None,
    })
}
