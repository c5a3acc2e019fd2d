//! Position files: set up a position, play its moves with its dice, and see where that leads.

mod expect;
mod print;
mod script;
mod start;

use brink_input::{Diagnostic, Node};
use brink_kernel::{Game, Narrator, Observer};
use brink_twilight::{Decision, Rules, Side, State};

use self::script::Script;
pub use self::start::study_rules;
use crate::transcript::Transcriber;

/// The keys of a position file that are not part of the position itself.
const SCRIPT_KEYS: [&str; 7] = ["title", "rules", "moves", "dice", "draws", "seed", "expect"];

/// A position file, played to the end of its moves.
#[derive(Debug)]
pub struct Played {
    rules: Rules,
    state: State,
    story: Vec<String>,
    /// How many of the dice, and of the draws, were not needed.
    unused: [usize; 2],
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
        check_keys(file)?;
        let changes = file.get("rules").map_or_else(|| rules.clone(), |own| rules.merged(own));

        let rules = Rules::with_changes(&changes)?.starting_from(&without_script(file))?;

        let mut script = Script::read(file, &rules)?;
        let (mut state, mut story) = (rules.start(), Transcriber::default());
        let mut listeners = (&mut story, observer);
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
        let (story, unused) = (story.into_lines(), script.unused());
        Ok(Played { rules, state, story, unused, failures: failures.unwrap_or_default() })
    }

    /// `rules`, a table such as a study's `[rules]`, with every game starting where `file` and its moves lead.
    /// They are laid over the file's own. Each game deals at random any hand that the file does not give.
    fn as_start(file: &Node, rules: &Node) -> Result<Rules, Diagnostic> {
        check_keys(file)?;
        let changes = file.get("rules").map_or_else(|| rules.clone(), |own| own.merged(rules));
        if file.get("moves").is_none_or(|moves| moves.one_or_many().is_empty()) {
            let dealt = Node::parse(
                "position",
                if file.get("hands").is_none() { "deal = true" } else { "" },
            )?;
            let position = dealt.merged(&without_script(file));
            let rules = Rules::with_changes(&changes)?.starting_from(&position)?;
            return Ok(rules.dealing_to(&missing_hands(&position)?));
        }
        let Played { rules, state, .. } =
            Played::new(&file.without("rules").without("expect"), &changes)?;
        if let Decision::Over(..) = state.decision() {
            let moves = file.need("moves")?;
            return Err(moves.error("these moves end the game, so none can start from here"));
        }
        // Moves that lead into the next turn have filled both hands.
        let same_turn = state.turn() == rules.start().turn();
        let missing = if same_turn { missing_hands(file)? } else { Vec::new() };
        Ok(rules.starting_at(state).dealing_to(&missing))
    }

    /// Each way in which the result differs from the file's `[expect]`.
    pub fn failures(&self) -> &[Diagnostic] {
        &self.failures
    }
}

fn check_keys(file: &Node) -> Result<(), Diagnostic> {
    if file.entries()?.is_empty() {
        return Err(file.error("this position is empty").with_help("give at least its `turn`"));
    }
    file.check_keys(&[Rules::POSITION_KEYS, &SCRIPT_KEYS].concat())?;
    file.get("expect").map_or(Ok(()), |expect| expect.check_keys(&expect::KEYS))?;
    let own_start = file.get_dotted("rules.start").map_or(Ok(&[][..]), Node::entries)?;
    start::refuse_ignored_keys(own_start.iter(), file, "")
}

fn without_script(file: &Node) -> Node {
    SCRIPT_KEYS.iter().fold(file.clone(), |rest, key| rest.without(key))
}

/// The sides of whose hands `position` says nothing: it neither lists them nor settles whether they are dealt.
fn missing_hands(position: &Node) -> Result<Vec<Side>, Diagnostic> {
    if position.get("deal").is_some()
        || position.get("new_game").map_or(Ok(false), Node::boolean)?
    {
        return Ok(Vec::new());
    }
    let given = position.get("hands").map_or(Ok(Vec::new()), |hands| hands.distinct(Side::read))?;
    Ok(Side::BOTH.into_iter().filter(|&side| given.iter().all(|hand| hand.0 != side)).collect())
}
