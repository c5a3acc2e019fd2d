//! Writes a game down as the digital edition would, hiding what that hides.
//!
//! The engine agrees with itself, of course. What these logs test is the replayer's reading and its search
//! for a deal, on plays far stranger than people make.

use brink_kernel::{Observer, Outcome, Winner};
use brink_twilight::{
    Card, CardPurpose, Choice, Country, Decision, Draw, Effect, GameEvent, ModifiedRoll, Rules,
    Side, State, VpSource,
};

/// In the order of the game's endings.
const VERDICTS: [&str; 7] = [
    "Victory Points",
    "Final Scoring",
    "WarGames",
    "DEFCON",
    "Cuban Missile Crisis",
    "Europe Control",
    "Held Scoring Card",
];

pub(crate) struct Scribe {
    /// The old dialect keeps empty fields, and here also leaves out the Cleanup entries.
    old: bool,
    lines: Vec<String>,
    /// A header that waits for its first detail.
    header: Option<String>,
    headline_title: Option<usize>,
    last_change: Option<(Side, Country, i32)>,
}

impl Scribe {
    pub(crate) fn new(old: bool) -> Scribe {
        let first =
            format!("SETUP: {}Zoë O'Neil: the 2nd will play as USSR.", if old { ": " } else { "" });
        let rest = [
            "US +1 in Iran will play as USA.",
            "Handicap influence: US +2",
            "Scenario: Standard",
            "Optional Cards Added",
        ];
        let lines = [first].into_iter().chain(rest.map(str::to_owned)).collect();
        Scribe { old, lines, header: None, headline_title: None, last_change: None }
    }

    /// The log so far, with no result.
    pub(crate) fn stop(mut self) -> String {
        self.open(None);
        self.lines.join("\n") + "\n"
    }

    pub(crate) fn finish(self, outcome: Outcome) -> String {
        let winner = if let Winner::Side(side) = outcome.winner {
            ["US", "USSR"][usize::from(side)]
        } else {
            "Unknown"
        };
        format!("{}{winner} wins by {}\n", self.stop(), VERDICTS[usize::from(outcome.ending)])
    }

    fn open(&mut self, header: Option<String>) {
        if let Some(bare) = std::mem::replace(&mut self.header, header) {
            self.lines.push(if self.old {
                bare
            } else {
                bare.trim_end_matches([':', ' ']).to_owned()
            });
        }
        self.last_change = None;
    }

    fn write(&mut self, line: String) {
        self.lines.push(self.header.take().unwrap_or_default() + &line);
        self.last_change = None;
    }

    fn open_headlines(&mut self, turn: i32) {
        self.open(Some(format!("Turn {turn}, Headline Phase: TITLE: ")));
        self.headline_title = Some(self.lines.len());
    }

    fn headline(&mut self, rules: &Rules, state: &State, side: Side, card: Card) {
        if self.headline_title.is_none() {
            self.open_headlines(1);
        }
        self.write(format!("{side} Headlines {}", name(rules, card)));
        let title = &mut self.lines[self.headline_title.unwrap()];
        *title = title.replace(
            "TITLE",
            &(name(rules, card)
                + if state.headline(side.foe()).is_some() { "" } else { " & TITLE" }),
        );
    }

    fn spend(&mut self, rules: &Rules, state: &State, choice: Choice) {
        let (title, ops, target) = match choice {
            Choice::Place(_) => ("Place Influence", state.ops().printed(), None),
            Choice::Coup(target) => ("Coup", state.ops().value(), Some(target)),
            Choice::Realign(target) => ("Realignment", state.ops().printed(), Some(target)),
            _ => return,
        };
        if state.ops().spent() == 0 {
            self.write(format!("{title} ({ops} Ops):"));
        }
        if let Some(target) = target {
            self.write(format!("Target: {}", rules.map().country(target).name));
        }
    }
}

fn name(rules: &Rules, card: Card) -> String {
    rules.card(card).name.clone() + if rules.card(card).starred { "*" } else { "" }
}

fn bracket(modifier: i32) -> String {
    if modifier == 0 { String::new() } else { format!(" ({modifier:+}) ") }
}

impl Observer<Rules> for Scribe {
    fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, choice: Choice) {
        let card = choice.card().map(|card| name(rules, card)).unwrap_or_default();
        match (state.decision(), choice) {
            (_, Choice::LiftCrisis(_)) => self.last_change = None,
            (Decision::Headline(side), Choice::Headline(card)) => {
                self.headline(rules, state, side, card)
            }
            (Decision::Round(side), _) => self.open(Some(format!(
                "Turn {}, {side} AR{}: {card}: ",
                state.turn(),
                state.round()
            ))),
            (Decision::Borrowed(side, lent), Choice::Option(_)) => {
                self.write(format!("{side} returns {} to {}", name(rules, lent), side.foe()))
            }
            (Decision::Borrowed(side, lent), _) => {
                (0..2).for_each(|_| self.write(format!("{side} plays {}", name(rules, lent))))
            }
            (Decision::Ops(_), _) => self.spend(rules, state, choice),
            (Decision::Card(side, CardPurpose::Partner), _) => {
                self.write(format!("{side} plays {card}"))
            }
            (
                Decision::Card(side, CardPurpose::Reclaim | CardPurpose::Surrender(_)),
                Choice::Card(_),
            ) => self.write(format!("{side} reveals {card}")),
            (Decision::Option(side, _), Choice::Option(option)) => {
                match rules.option_name(option) {
                    "participate" => {
                        self.write(format!("{side} chooses to participate in the Olympics"))
                    }
                    "boycott" => self.write(format!("{side} chooses to boycott the Olympics")),
                    name => {
                        let region = rules.map().regions().iter().find(|region| region.id == name);
                        region.into_iter().for_each(|region| {
                            self.write(format!("{side} chooses {}", region.name))
                        });
                    }
                }
            }
            (Decision::Draw(side, Draw::Borrow), Choice::Draw(drawn)) => {
                ["", " from hand"].into_iter().for_each(|end| {
                    self.write(format!("{} reveals {}{end}", side.foe(), name(rules, drawn)))
                });
            }
            (Decision::Draw(side, Draw::DiscardOrFire), Choice::Draw(drawn))
                if rules.card(drawn).side == Some(side) =>
            {
                self.write(format!("{} discards {}", side.foe(), name(rules, drawn)));
            }
            _ => {}
        }
        if let (Choice::Space(card), Some(side)) = (choice, state.decision().chooser()) {
            self.write(format!(
                "Space Race ({} Ops):",
                state.ops_value(rules, side, rules.card(card).ops)
            ));
        }
    }

    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        let line = match game_event {
            GameEvent::TurnBegins => return self.open_headlines(state.turn()),
            GameEvent::TurnEnds if !self.old => {
                return self.open(Some("Turn 9, Cleanup: ".to_owned()));
            }
            GameEvent::Vp(_, VpSource::MilOps) if self.old => return,
            GameEvent::Influence(side, country, mut change) => {
                let [us, ussr] = Side::BOTH.map(|side| state.board().influence(side, country));
                let mut header = String::new();
                if let Some((_, _, earlier)) = self
                    .last_change
                    .filter(|last| (last.0, last.1) == (side, country) && last.2 * change > 0)
                {
                    let last = self.lines.pop().unwrap();
                    header =
                        last.rsplit_once(": ").map_or(header, |(header, _)| format!("{header}: "));
                    change += earlier;
                }
                self.write(format!(
                    "{header}{side} {change:+} in {} [{us}][{ussr}]",
                    rules.map().country(country).name
                ));
                return self.last_change = Some((side, country, change));
            }
            GameEvent::Shown(side, among) if (state.hand(side) & among).is_empty() => {
                format!("{side} has no cards to reveal")
            }
            GameEvent::Shown(side, among) => {
                return (state.hand(side) & among)
                    .iter()
                    .for_each(|card| self.write(format!("{side} reveals {}", name(rules, card))));
            }
            GameEvent::Realignment(_, throws) => {
                for side in [Side::Ussr, Side::Us] {
                    let scandal = state.lasting(rules).filter(|(lasting, ..)| {
                        matches!(lasting.effect, Effect::RealignmentRoll(_)) && side == Side::Us
                    });
                    let ModifiedRoll { die, modifier } = throws[side];
                    self.write(match modifier + scandal.count() as i32 {
                        0 => format!("{side} rolls {die}"),
                        printed => format!("{side} rolls {die} ({printed:+}) = {}", die + printed),
                    });
                }
                return;
            }
            GameEvent::War(_, target, throw, needed) => {
                self.write(format!("War in {}", rules.map().country(target).name));
                let (word, sign) =
                    if throw.total() >= needed { ("VICTORY", ">=") } else { ("DEFEAT", "<") };
                format!("{word}: {}{} {sign} {needed}", throw.die, bracket(throw.modifier))
            }
            _ => match simple_line(rules, state, game_event) {
                Some(line) => line,
                None => return,
            },
        };
        self.write(line);
    }
}

fn simple_line(rules: &Rules, state: &State, game_event: GameEvent) -> Option<String> {
    Some(match game_event {
        GameEvent::Reshuffle => "*RESHUFFLE*".to_owned(),
        GameEvent::Event(_, card) => format!("Event: {}", name(rules, card)),
        GameEvent::Discarded(side, card) => format!("{side} discards {}", name(rules, card)),
        GameEvent::Vp(change, _) => {
            let score = Side::favoured_by(state.vp())
                .map_or("even".to_owned(), |side| format!("{side} {}", state.vp().abs()));
            let gain = Side::favoured_by(change).map_or("No VP awarded".to_owned(), |side| {
                format!("{side} gains {} VP", change.abs())
            });
            format!("{gain}. Score is {score}.")
        }
        GameEvent::Defcon(change) => format!(
            "DEFCON {} to {}",
            if change > 0 { "improves" } else { "degrades" },
            state.defcon()
        ),
        GameEvent::MilOps(side) => format!("{side} Military Ops to {}", state.milops(side)),
        GameEvent::Space(side) => {
            format!("{side} advances to {} in the Space Race.", state.space(side))
        }
        GameEvent::Coup(_, coup, throw) => {
            let stability = state.board().stability(coup.target);
            let margin = throw.total() + i32::from(coup.ops) - 2 * stability;
            let word = if margin > 0 { "SUCCESS" } else { "FAILURE" };
            format!(
                "{word}: {} [ + {}{} - 2x{stability} = {margin} ]",
                throw.die,
                coup.ops,
                bracket(throw.modifier)
            )
        }
        GameEvent::SpaceRoll(_, die, most) => format!(
            "Die roll: {die} -- {}! (Needed {most} or less)",
            if die <= most { "Success" } else { "Failed" }
        ),
        GameEvent::TrapRoll(_, die, most) if die <= most => {
            format!("Trap Roll: {die} <= {most} -- Trap Escaped")
        }
        GameEvent::TrapRoll(_, die, most) => {
            format!("Trap Roll: {die} > {most} -- Trap Remains in Effect")
        }
        _ => return None,
    })
}
