//! Positions with a plainly right answer. `puzzles/boards.toml` explains their keys.
//!
//! `BRINK_PLAYER=novice cargo test --test puzzles` tries a player other than `standard`. The analyst gets a twentieth of the
//! rollouts of `brink analyse`, unless `BRINK_THOROUGH` is set.

use std::path::Path;
use std::sync::Arc;

use brink_agents::analysis::RolloutCounts;
use brink_input::{Diagnostic, Node};
use brink_kernel::{Chance, Game, Policy, Stream};
use brink_twilight::{CardSet, Choice, Choices, Decision, Rules, Side, Standing, State, View};
use brink_twilight_players::{Analysts, Model, Player, shipped_fits};

const SEEDS: u64 = 10;
const KEYS: [&str; 6] = ["why", "board", "moves", "one_of", "never", "goal"];

/// The rules, starting from `puzzle` laid over its boards.
fn set_up(puzzle: &Node, boards: &Node) -> Result<Rules, Diagnostic> {
    let mut position = Node::empty_table();
    for name in puzzle.need("board")?.one_or_many() {
        position = position.merged(boards.need(name.text()?)?);
    }
    position = KEYS.iter().fold(position.merged(puzzle), |rest, key| rest.without(key));
    let hands = puzzle.need("hands")?.entries()?.iter().flat_map(|(_, hand)| hand.one_or_many());
    let held: Vec<&Node> = hands.collect();
    for pile in ["discards", "removed"] {
        let rest = position.need(pile)?.list()?.iter().filter(|card| !held.contains(card));
        let rest = Node::parse(pile, &format!("{pile} = {:?}", rest.collect::<Vec<_>>()))?;
        position = position.merged(&rest);
    }
    Rules::official().starting_from(&position)
}

fn moves(rules: &Rules, puzzle: &Node, key: &str) -> Vec<Choice> {
    let read = |text: &Node| {
        let choice = text.as_str().and_then(|text| rules.read_move(text));
        choice.unwrap_or_else(|| panic!("{}", text.error("this is not a move")))
    };
    puzzle.get(key).map_or(&[][..], Node::one_or_many).iter().map(read).collect()
}

/// Plays to the end of the round, and gives the solver, its moves and where they led.
fn play(
    rules: &Rules,
    puzzle: &Node,
    player: &impl Policy<Rules>,
    seed: u64,
) -> (Side, Vec<Choice>, State) {
    let (mut state, mut luck) = (rules.start(), Chance::new(seed, 0));
    let (mut players, mut stream) = ([player.clone(), player.clone()], Stream::new(seed));
    let (mut given, mut solver, mut made) =
        (moves(rules, puzzle, "moves").into_iter(), None, vec![]);
    let round = (state.turn(), state.round(), state.phasing());
    loop {
        let (now, legal) = ((state.turn(), state.round(), state.phasing()), state.choices(rules));
        let choice = match (state.decision(), state.decision().chooser()) {
            (Decision::Over(..), _) => break,
            // The last turn is played out, for its final scoring.
            (Decision::Round(_) | Decision::Headline(_), _)
                if (now.0, now.1) != (round.0, round.1)
                    || now != round && (now.0, now.1) != (rules.turns(), rules.rounds(now.0)) =>
            {
                break;
            }
            (_, None) => rules.chance(&state, &mut luck),
            (_, Some(side)) => given.next().unwrap_or_else(|| {
                let view = View::new(rules, &state, side);
                let choice = players[side as usize].choose(view, &legal, &mut stream);
                if solver.is_none() {
                    let dealt: CardSet = state.hand(side) - rules.start().hand(side);
                    let is_borrowed = matches!(state.decision(), Decision::Borrowed(..));
                    assert!(dealt.is_empty() || is_borrowed, "{}", puzzle.error("a short hand"));
                }
                made.extend((*solver.get_or_insert(side) == side).then_some(choice));
                choice
            }),
        };
        assert!(legal.contains(choice), "{}", puzzle.error(rules.notation(choice) + " is illegal"));
        state.apply(rules, choice, &mut ());
    }
    (solver.expect("the solver has a move"), made, state)
}

fn is_solved(rules: &Rules, puzzle: &Node, side: Side, made: &[Choice], end: &State) -> bool {
    let winner = if let Decision::Over(winner, _) = end.decision() { winner } else { None };
    let europe = rules.map().regions().iter().find(|region| region.id == "europe").unwrap();
    let reached = match puzzle.get("goal").map(|goal| goal.one_of("goal", ["win", "deny-europe"])) {
        None => true,
        Some(Ok(0)) => winner == Some(side),
        Some(Ok(_)) => end.board().count(europe).standing(side.foe()) != Standing::Control,
        Some(Err(mistake)) => panic!("{mistake}"),
    };
    let any_made = |key| moves(rules, puzzle, key).iter().any(|choice| made.contains(choice));
    let accepted = puzzle.get("one_of").is_none() || any_made("one_of");
    reached && accepted && !any_made("never") && winner != Some(side.foe())
}

/// Makes whatever play the analysts rank first.
#[derive(Clone)]
struct FirstRanked(Vec<Arc<Model>>, Vec<Choice>);

impl Policy<Rules> for FirstRanked {
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        if self.1.first().is_none_or(|&next| !legal.contains(next)) {
            let share = if std::env::var_os("BRINK_THOROUGH").is_some() { 1 } else { 20 };
            let budget = RolloutCounts {
                sifting: RolloutCounts::THOROUGH.sifting / share,
                rating: RolloutCounts::THOROUGH.rating / share,
            };
            let mut ranking = || {
                Analysts::new(view.rules(), &self.0).ranking(
                    &[view.determinize(stream)],
                    1,
                    &|_, _| true,
                    budget,
                )
            };
            self.1 = legal.forced().map_or_else(|| ranking().remove(0).choices, |only| vec![only]);
        }
        self.1.remove(0)
    }
}

#[test]
fn the_player_solves_every_puzzle() {
    let name = std::env::var("BRINK_PLAYER").unwrap_or_else(|_| "standard".to_owned());
    assert_solves_all(SEEDS, |rules| {
        Player::named(&name, rules).expect("BRINK_PLAYER names a player")
    });
}

#[test]
fn the_analyst_ranks_a_right_move_first_in_every_puzzle() {
    let models = Model::of_each(&Rules::official(), shipped_fits());
    assert_solves_all(1, |_| FirstRanked(models.clone(), Vec::new()));
}

fn assert_solves_all<P: Policy<Rules>>(seeds: u64, player: impl Fn(&Rules) -> P) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/puzzles");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| !path.ends_with("boards.toml"));
    paths.sort();
    let boards = Node::read(folder.join("boards.toml")).unwrap();
    let (mut puzzles, mut failures) = (0, Vec::new());
    for file in paths.iter().map(|path| Node::read(path).unwrap()) {
        for (id, puzzle) in file.entries().unwrap() {
            let (rules, why) = (set_up(puzzle, &boards).unwrap(), puzzle.need("why").unwrap());
            let player = player(&rules);
            let lines = (0..seeds).map(|seed| play(&rules, puzzle, &player, seed));
            let wrong: Vec<_> = lines
                .filter(|(side, made, end)| !is_solved(&rules, puzzle, *side, made, end))
                .collect();
            if let Some((_, made, _)) = wrong.first() {
                let made: Vec<_> = made.iter().map(|&choice| rules.notation(choice)).collect();
                failures
                    .push(format!("{id:?}, {} times in {seeds}: {made:?}\n  {why:?}", wrong.len()));
            }
            puzzles += 1;
        }
    }
    assert!(puzzles >= 40, "only {puzzles} puzzles were found");
    assert!(
        failures.is_empty(),
        "{} of {puzzles} failed:\n{}",
        failures.len(),
        failures.join("\n")
    );
}
