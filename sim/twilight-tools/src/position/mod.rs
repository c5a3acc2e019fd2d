//! Position files: set up a position, play its moves with its dice, and see where that leads.

mod expect;
mod print;

use brink_input::{Diagnostic, Node};
use brink_kernel::{Chance, Game, Narrator, Observer};
use brink_twilight::{Choice, Decision, Rules, State};

use crate::transcript::Story;

/// The keys of a position file that are not part of the position itself.
const SCRIPT_KEYS: [&str; 7] = ["title", "rules", "moves", "dice", "draws", "seed", "expect"];

/// A position file, played to the end of its moves.
#[derive(Debug)]
pub struct Played {
    rules: Rules,
    state: State,
    story: Vec<String>,
    unused_dice: usize,
    failures: Vec<Diagnostic>,
}

impl Played {
    /// Plays `file` under `rules`, a table such as a study's `[rules]`, with the file's own laid over it.
    pub fn new(file: &Node, rules: &Node) -> Result<Played, Diagnostic> {
        Played::observed(file, rules, &mut ())
    }

    /// As [`new`](Self::new), with `observer` listening.
    pub fn observed(
        file: &Node,
        rules: &Node,
        observer: &mut impl Observer<Rules>,
    ) -> Result<Played, Diagnostic> {
        file.check_keys(&[Rules::POSITION_KEYS, &SCRIPT_KEYS].concat())?;
        let changes = file.get("rules").map_or_else(|| rules.clone(), |own| rules.merged(own));
        let position = SCRIPT_KEYS.iter().fold(file.clone(), |rest, key| rest.without(key));
        let rules = Rules::with_changes(&changes)?.starting_from(&position)?;

        let mut script = Script::read(file)?;
        let (mut state, mut listeners) = (rules.start(), (Story::default(), observer));
        if let Some(title) = file.get("title") {
            title.text()?;
        }
        while let Some(choice) = script.next(&rules, &state)? {
            listeners.chose(
                &rules,
                &state,
                state.decision().chooser().map(|side| side as usize),
                choice,
            );
            state.apply(&rules, choice, &mut listeners);
        }
        let failures =
            file.get("expect").map(|expect| expect::check(expect, &rules, &state)).transpose()?;
        let (story, unused_dice) = (listeners.0.into_lines(), script.dice.len());
        Ok(Played { rules, state, story, unused_dice, failures: failures.unwrap_or_default() })
    }

    /// Each way in which the result differs from the file's `[expect]`.
    pub fn failures(&self) -> &[Diagnostic] {
        &self.failures
    }
}

/// The answers that a file gives, each list used in order.
struct Script<'a> {
    moves: std::slice::Iter<'a, Node>,
    dice: std::slice::Iter<'a, Node>,
    draws: std::slice::Iter<'a, Node>,
    /// Deals the cards that `draws` does not name.
    luck: Chance,
    last_move: &'a Node,
}

impl<'a> Script<'a> {
    fn read(file: &'a Node) -> Result<Script<'a>, Diagnostic> {
        let list = |key: &str| file.get(key).map_or(&[][..], Node::one_or_many).iter();
        list("dice").try_for_each(|die| die.integer_in(0..=100).map(drop))?;
        let seed = file.get("seed").map_or(Ok(1), |seed| seed.count_in(0..=u64::MAX))?;
        Ok(Script {
            moves: list("moves"),
            dice: list("dice"),
            draws: list("draws"),
            luck: Chance::new(seed, 0),
            last_move: file,
        })
    }

    /// The answer to the pending decision, or `None` where the moves are used up.
    fn next(&mut self, rules: &Rules, state: &State) -> Result<Option<Choice>, Diagnostic> {
        let legal = state.choices(rules);
        let refusal = |node: &Node, cause: String| {
            let choices: Vec<String> = legal.iter().map(|choice| rules.notation(choice)).collect();
            node.error(cause).with_help(format!("the legal choices are: {}", choices.join(", ")))
        };
        let (node, choice) = match state.decision() {
            Decision::Roll(side, _) => {
                let Some(die) = self.dice.next() else {
                    let cause = format!(
                        "this move leads to a roll by the {side}, and the dice have run out"
                    );
                    return Err(self
                        .last_move
                        .error(cause)
                        .with_help("add the number rolled to `dice`"));
                };
                (die, Choice::Roll(die.integer_in(0..=100)? as u8))
            }
            Decision::Draw(..) => match self.draws.next() {
                Some(card) => (card, Choice::Draw(rules.deck().read(card)?)),
                None => return Ok(Some(rules.chance(state, &mut self.luck))),
            },
            decision => {
                let Some(node) = self.moves.next() else { return Ok(None) };
                let text = node.text()?;
                if decision.chooser().is_none() {
                    return Err(node.error(format!("`{text}` is not legal: the game is over")));
                }
                self.last_move = node;
                (
                    node,
                    rules
                        .read_move(text)
                        .ok_or_else(|| refusal(node, format!("`{text}` is not a move")))?,
                )
            }
        };
        if legal.contains(choice) {
            return Ok(Some(choice));
        }
        let whose = state
            .decision()
            .chooser()
            .map_or_else(|| "possible".to_owned(), |side| format!("legal for the {side}"));
        Err(refusal(node, format!("`{}` is not {whose} here", rules.notation(choice))))
    }
}
