//! An outside program's stored games are used again only while it still plays them.

use std::fs;
use std::process::Command;

use crate::policies::write;
use crate::process::{brink, errors, json};
use crate::sandbox::{Sandbox, fails, fingerprints, succeeds};

const ARM: &str = "baseline/bot-v-random/none";

/// It notes each game in `played`, and leaves every move to a module that no command names.
const BOT: &str = "
import json, sys
from strategy import pick
for line in sys.stdin:
    question = json.loads(line)
    if question['new_game']:
        first_seed = question['seed']
        with open('played', 'a') as played: played.write('.')
    print(pick(question['moves'], first_seed, question['view']), flush=True)
";

pub(crate) const FIRST: &str = "moves[0]";
const LAST: &str = "moves[-1]";
const BY_CHANCE: &str = "random.choice(moves)";

/// A study of one-turn games, in which the program is the US. `keys` start under its policy.
pub(crate) fn with_bot(games: u64, choice: &str, keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    write(&sandbox, "bot.py", BOT);
    write_study(&sandbox, games, keys);
    choose(&sandbox, choice);
    sandbox
}

pub(crate) fn write_study(sandbox: &Sandbox, games: u64, keys: &str) {
    let study = format!(
        "games = {games}\nadapt = false\nrules.turns = 1\nplayers = {{ us = 'bot', ussr = 'random' }}\n\
         [policies.bot]\ncommand = ['python3', '-B', 'bot.py', '--key', 'KEY456']\n{keys}"
    );
    write(sandbox, "study.toml", &study);
}

/// Makes the program answer with a Python expression of `moves`, `view` and the `seed` that opened the game.
pub(crate) fn choose(sandbox: &Sandbox, choice: &str) {
    let plugin =
        format!("import random, sys, time\ndef pick(moves, seed, view): return {choice}\n");
    write(sandbox, "strategy.py", &plugin);
}

pub(crate) fn run(sandbox: &Sandbox, options: &[&str]) -> Command {
    let mut command = brink(sandbox, &["run", "study.toml", "--out", "out", "--allow-commands"]);
    command.args(["--quiet", "--threads", "1"]).args(options);
    command
}

/// What a run that writes no report says.
pub(crate) fn play(sandbox: &Sandbox, options: &[&str], status: i32) -> String {
    errors(run(sandbox, options).arg("--no-report"), status)
}

/// The games that the program has begun since this was last asked.
pub(crate) fn games_begun(sandbox: &Sandbox) -> usize {
    let count = fs::read(sandbox.out().with_file_name("played")).map_or(0, |marks| marks.len());
    write(sandbox, "played", "");
    count
}

pub(crate) fn played_afresh(games: u64, choice: &str) -> Sandbox {
    let sandbox = with_bot(games, choice, "");
    play(&sandbox, &[], 0);
    sandbox
}

#[test]
fn an_edited_module_sets_the_games_aside_and_undoing_it_brings_them_back() {
    let sandbox = played_afresh(4, FIRST);
    let first = sandbox.contents();
    assert_eq!(play(&sandbox, &[], 0), "");

    choose(&sandbox, LAST);
    let verify = || brink(&sandbox, &["verify", "out", "--allow-commands"]);
    assert!(errors(&mut verify(), 1).contains("`bot` now plays deal 0"));
    let said = play(&sandbox, &["--games", "6"], 0);
    assert!(said.contains(&format!("`bot` now plays deal 0 of {ARM} differently")), "{said}");
    assert!(sandbox.contents() == played_afresh(6, LAST).contents());
    assert_eq!(sandbox.parquet("aside/games").height(), 4);
    errors(&mut verify(), 0);

    choose(&sandbox, FIRST);
    assert!(play(&sandbox, &[], 0).contains("Found 4 games that the study asks for again"));
    assert!(sandbox.contents() == first);
}

#[test]
fn an_edited_script_outside_the_studys_folder_sets_the_games_aside() {
    let sandbox = with_bot(4, FIRST, "");
    let study = fs::read_to_string(sandbox.out().with_file_name("study.toml")).unwrap();
    write(&sandbox, "club/study.toml", &study.replace("'bot.py'", "'../bot.py'"));
    let play = || {
        let run = ["run", "club/study.toml", "--out", "out", "--allow-commands", "--no-report"];
        errors(&mut brink(&sandbox, &run), 0);
        fingerprints(&sandbox.rows())
    };
    let first = play();
    write(&sandbox, "bot.py", &BOT.replace("question['moves']", "question['moves'][::-1]"));
    let last = fingerprints(&played_afresh(4, LAST).rows());
    assert_ne!(first, last);
    assert_eq!(play(), last);
}

#[test]
fn the_sample_finds_a_few_changed_games_in_a_later_shard() {
    // One game in twenty goes otherwise, and only in the shard that another machine played.
    let (here, there) = (with_bot(400, FIRST, ""), with_bot(400, "moves[-(seed % 20 == 0)]", ""));
    play(&here, &["--shard", "1/2"], 0);
    play(&there, &["--shard", "2/2"], 0);
    here.copy_in(&there.out());
    // The shards' own samples may be too small to show so rare a change.
    fs::remove_dir_all(here.out().join("samples")).unwrap();
    let said = errors(&mut brink(&here, &["verify", "out", "--allow-commands"]), 1);
    let deal = said.split("now plays deal ").nth(1).and_then(|rest| rest.split(' ').next());
    // The 400 deals are too few for a block each, so the second shard has the second half.
    assert!(deal.unwrap().parse::<u64>().unwrap() >= 200, "{said}");
}

#[test]
fn shards_that_were_played_apart_are_joined_only_if_their_program_was_the_same() {
    let joined = |choice| {
        let (here, there) = (with_bot(4, FIRST, ""), with_bot(4, choice, ""));
        play(&here, &["--shard", "1/2"], 0);
        play(&there, &["--shard", "2/2"], 0);
        here.copy_in(&there.out());
        here
    };
    succeeds(joined(FIRST).verify());

    let (mixed, cause) = (joined(LAST), "played differently in different shards");
    fails(mixed.report(), 1, cause);
    assert!(fails(mixed.verify(), 1, "is not whole").contains(cause));
    play(&mixed, &[], 0);
    succeeds(mixed.verify());
    assert!(mixed.contents() == played_afresh(4, FIRST).contents());
}

#[test]
fn a_shard_does_not_add_to_the_games_of_a_program_that_has_changed() {
    let sandbox = with_bot(3, FIRST, "");
    play(&sandbox, &["--shard", "1/2"], 0);
    choose(&sandbox, LAST);
    assert!(play(&sandbox, &["--shard", "2/2"], 0).contains("Setting stored games aside"));
    play(&sandbox, &["--shard", "1/2"], 0);
    assert!(sandbox.contents() == played_afresh(3, LAST).contents());
}

#[test]
fn a_program_with_luck_of_its_own_keeps_its_games_only_under_a_version() {
    let sandbox = played_afresh(2, BY_CHANCE);
    let before = sandbox.contents();
    assert!(play(&sandbox, &["--shard", "2/2"], 2).contains("give its policy a `version`"));
    assert!(sandbox.contents() == before);
    assert!(play(&sandbox, &[], 0).contains("differently each time"));
    assert!(sandbox.contents() != before);

    let mut begun = Vec::new();
    for (games, version) in [(2, "'a'"), (3, "'a'"), (3, "2"), (3, "'a'")] {
        write_study(&sandbox, games, &format!("version = {version}"));
        games_begun(&sandbox);
        play(&sandbox, &[], 0);
        begun.push(games_begun(&sandbox));
    }
    assert_eq!(begun, [2, 1, 3, 0]);
}

#[test]
fn a_program_that_is_broken_for_now_costs_no_game() {
    let sandbox = played_afresh(2, FIRST);
    let before = (sandbox.contents(), sandbox.read("run.json"));
    fs::remove_file(sandbox.out().with_file_name("strategy.py")).unwrap();
    let said = play(&sandbox, &["--games", "3"], 1);
    assert!(said.contains("cannot be checked") && said.contains("'strategy'"), "{said}");
    assert!((sandbox.contents(), sandbox.read("run.json")) == before);
}

#[test]
fn a_stored_study_finds_its_program_from_any_folder_or_is_refused() {
    let sandbox = played_afresh(2, FIRST);
    let inside = |arguments: &[&str]| {
        let mut command = brink(&sandbox, arguments);
        command.arg("--allow-commands").current_dir(sandbox.out());
        command
    };
    let again = || inside(&["run", "run.json", "--games", "3", "--quiet", "--no-report"]);
    assert_eq!(errors(&mut again(), 0), "");
    let three = played_afresh(3, FIRST).contents();
    assert!(sandbox.contents() == three);
    assert_eq!(
        json(&mut inside(&["show", ".", "--arm", ARM, "--deal", "2", "--json"]), 0)["agrees"],
        true
    );

    // An earlier release did not record the folder. The study's own file then shows which it was.
    let forget_folder = || {
        let mut record = sandbox.json("run.json");
        record["study"].as_object_mut().unwrap().remove("folder").unwrap();
        sandbox.write("run.json", &record.to_string());
    };
    forget_folder();
    assert_eq!(errors(&mut again(), 0), "");

    fs::remove_file(sandbox.out().with_file_name("bot.py")).unwrap();
    assert!(errors(&mut again(), 2).contains("cannot be found there"));
    forget_folder();
    fs::remove_file(sandbox.out().with_file_name("study.toml")).unwrap();
    assert!(errors(&mut again(), 2).contains("cannot be found there"));
    assert!(sandbox.contents() == three && !sandbox.out().join("aside").exists());
}

#[test]
fn a_copy_of_a_project_starts_its_own_program() {
    let (original, copy) = (played_afresh(2, FIRST), with_bot(2, LAST, ""));
    copy.copy_in(&original.out());
    games_begun(&original);
    let verify = ["verify", "out", "--allow-commands"];
    assert!(errors(&mut brink(&copy, &verify), 1).contains("`bot` now plays deal 0"));
    errors(&mut brink(&copy, &["run", "out/run.json", "--allow-commands", "--no-report"]), 0);
    assert!(copy.contents() == played_afresh(2, LAST).contents());
    assert_eq!(games_begun(&original), 0);
}
