//! The answers that a position file gives: its moves, its dice and its draws, each used in order.

use std::slice::Iter;

use brink_input::{Diagnostic, Node};
use brink_kernel::{Chance, Game};
use brink_twilight::{Choice, Decision, Draw, Rules, State};

pub(super) struct Script<'a> {
    moves: Iter<'a, Node>,
    dice: Iter<'a, Node>,
    draws: Iter<'a, Node>,
    /// Deals the cards that `draws` does not name.
    luck: Chance,
    last_move: &'a Node,
}

impl<'a> Script<'a> {
    pub(super) fn read(file: &'a Node, rules: &Rules) -> Result<Script<'a>, Diagnostic> {
        let list = |key: &str| file.get(key).map_or(&[][..], Node::one_or_many).iter();
        list("dice").try_for_each(|die| die.integer_in(0..=100).map(drop))?;
        list("draws").try_for_each(|card| rules.deck().read(card).map(drop))?;
        let seed = file.get("seed").map_or(Ok(1), |seed| seed.count_in(0..=u64::MAX))?;
        Ok(Script {
            moves: list("moves"),
            dice: list("dice"),
            draws: list("draws"),
            luck: Chance::new(seed, 0),
            last_move: file,
        })
    }

    /// How many of the dice, and of the draws, are left.
    pub(super) fn unused(&self) -> [usize; 2] {
        [self.dice.len(), self.draws.len()]
    }

    /// The answer to the pending decision, or `None` where the moves are used up.
    pub(super) fn next(
        &mut self,
        rules: &Rules,
        state: &State,
    ) -> Result<Option<Choice>, Diagnostic> {
        if let Some(cause) = rules.overflow(state) {
            return Err(self.last_move.error(cause));
        }
        let legal = state.choices(rules);
        match state.decision() {
            Decision::Roll(side, roll) => {
                let Some(die) = self.dice.next() else {
                    let cause = format!(
                        "this move leads to a roll by the {side}, and the dice have run out"
                    );
                    return Err(self
                        .last_move
                        .error(cause)
                        .with_help("add the number rolled to `dice`"));
                };
                let number = die.integer_in(0..=100)? as u8;
                let faces = rules.faces(roll.die(side));
                let impossible =
                    || die.error(format!("this die cannot show {number}: its faces are {faces:?}"));
                faces.contains(&number).then_some(Some(Choice::Roll(number))).ok_or_else(impossible)
            }
            Decision::Draw(side, draw) => {
                let Some(name) = self.draws.next() else {
                    return Ok(Some(rules.chance(state, &mut self.luck)));
                };
                let card = rules.deck().read(name)?;
                if legal.contains(Choice::Draw(card)) {
                    return Ok(Some(Choice::Draw(card)));
                }
                let source = match draw {
                    Draw::Deal | Draw::Lift | Draw::Burn => "the draw pile".to_owned(),
                    Draw::Crisis => "the set of crises that come next".to_owned(),
                    _ => format!("the hand of the {}", side.foe()),
                };
                Err(name.error(format!(
                    "{} is not in {source}, from which this card is drawn",
                    rules.card(card).name
                )))
            }
            _ => self
                .moves
                .next()
                .map(|node| {
                    self.last_move = node;
                    read_move(rules, state, node)
                })
                .transpose(),
        }
    }
}

fn read_move(rules: &Rules, state: &State, node: &Node) -> Result<Choice, Diagnostic> {
    let (text, legal) = (node.text()?, state.choices(rules));
    let Some(side) = state.decision().chooser() else {
        return Err(node.error(format!("`{text}` is not legal: the game is over")));
    };
    let moves: Vec<String> = legal.iter().map(|choice| rules.notation(choice)).collect();
    let object = text.trim().split_once(char::is_whitespace).unwrap_or_default().1.trim();
    let namesakes: Vec<&str> =
        rules.deck().all_named(object).iter().map(|card| rules.card(card).id.as_str()).collect();
    let cause = match rules.read_move(text) {
        Some(choice) if legal.contains(choice) => return Ok(choice),
        Some(choice) => format!(
            "`{text}` is not legal for the {side} here{}",
            reason(rules, state, choice).unwrap_or_default()
        ),
        None if namesakes.len() > 1 => {
            format!("`{text}` could mean `{}`: write the card's id", namesakes.join("` or `"))
        }
        None => {
            let unknown = node.unknown("move", moves.iter().map(String::as_str));
            let nearest = unknown.help().filter(|help| help.starts_with("did you mean"));
            format!(
                "`{text}` is not a move{}",
                nearest.map_or_else(String::new, |help| format!("; {help}"))
            )
        }
    };
    Err(node.error(cause).with_help(format!("the legal moves are: {}", moves.join(", "))))
}

/// Why a play of a card is refused, where that is one of the usual slips.
fn reason(rules: &Rules, state: &State, choice: Choice) -> Option<String> {
    let (Decision::Round(side) | Decision::Headline(side)) = state.decision() else { return None };
    let card = choice.card()?;
    let info = rules.card(card);
    if !state.hand(side).contains(card) && rules.deck().china() != Some(card) {
        Some(format!(": it does not hold {}", info.name))
    } else if choice == Choice::Event(card) && info.side == Some(side.foe()) {
        Some(format!(
            ": the event belongs to the {}, and comes with `ops` or `event-first`",
            side.foe()
        ))
    } else if choice == Choice::Event(card) && !state.can_occur(rules, card, side) {
        Some(": the event cannot occur now".to_owned())
    } else {
        None
    }
}
