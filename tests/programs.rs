//! Outside programs as players, through the real `brink` binary. The programs are shell scripts.

use std::fs::{self, File};
use std::io::Read;
use std::process::Command;
use std::thread;

use assert_cmd::assert::OutputAssertExt;
use serde_json::{Value, json};

use crate::policies::{run, show, write};
use crate::process::{brink, errors, json};
use crate::sandbox::{Sandbox, fingerprints, texts};

const ARM: &str = "baseline/random-v-bot/none";

/// Keeps each question, and makes the first legal move.
const FIRST_MOVE: &str = r#"
echo started >> starts
while read -r line; do
  printf '%s\n' "$line" >> questions
  moves=${line#*'"moves":["'}
  echo "${moves%%'"'*}"
done
echo ended >> starts
"#;

/// Three games with `script` as the USSR. `keys` are more of the study, starting under the policy.
fn study(sandbox: &Sandbox, script: &str, keys: &str) -> Command {
    write(sandbox, "bot.sh", script);
    let players = "games = 3\nplayers = { us = 'random', ussr = 'bot' }";
    run(sandbox, &format!("{players}\n[policies.bot]\ncommand = ['sh', 'bot.sh']\n{keys}"))
}

fn allowed(mut command: Command) -> Command {
    command.args(["--allow-commands", "--threads", "1"]);
    command
}

fn read(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.out().with_file_name(name)).unwrap_or_default()
}

fn questions(sandbox: &Sandbox) -> Vec<Value> {
    read(sandbox, "questions").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn one_process_plays_game_after_game_and_is_then_let_go() {
    let sandbox = Sandbox::new();
    errors(&mut allowed(study(&sandbox, FIRST_MOVE, "")), 0);
    assert_eq!(read(&sandbox, "starts"), "started\nended\n");
    let asked = questions(&sandbox);
    let starts: Vec<_> = (0..asked.len()).filter(|&at| asked[at]["new_game"] == true).collect();
    assert_eq!(starts.len(), 3);
    assert!(asked.iter().all(|one| one["new_game"] == one.get("rules").is_some()));
    assert_ne!(asked[0]["seed"], asked[starts[1]]["seed"]);

    // The USSR places 6 among the 9 countries of Eastern Europe, with 8 cards in hand.
    let (view, rules) = (&asked[0]["view"], &asked[0]["rules"]);
    assert_eq!(view["decision"], json!({ "kind": "setup", "left": 6 }));
    assert_eq!(asked[0]["moves"].as_array().unwrap().len(), 9);
    assert_eq!(view["hand_sizes"], json!({ "us": 8, "ussr": 8 }));
    assert_eq!(view["influence"]["uk"], json!({ "us": 5, "ussr": 0 }));
    assert_eq!(view["control"]["ussr"], json!(["east-germany", "north-korea"]));
    assert_eq!(rules["countries"]["iran"]["stability"], 2);
    assert_eq!(rules["cards"]["nato"]["ops"], 4);

    // Shown again, a game puts the very same questions, seeds and all.
    write(&sandbox, "questions", "");
    assert_eq!(json(show(&sandbox, ARM, 1).arg("--allow-commands"), 0)["agrees"], true);
    assert_eq!(questions(&sandbox), asked[starts[1]..starts[2]]);
}

#[test]
fn a_program_is_told_nothing_of_hidden_cards() {
    // The US picks its headline second, while the USSR's lies face down.
    let first_question = |foes_hand: &str| {
        let sandbox = Sandbox::new();
        write(&sandbox, "bot.sh", FIRST_MOVE);
        let study = format!(
            "games = 1
            players = {{ us = 'bot', ussr = 'random' }}
            policies.bot.command = ['sh', 'bot.sh']
            rules.start.position = {{ round = 0, hands = {{ us = ['nato'], ussr = [{foes_hand}] }} }}"
        );
        errors(&mut allowed(run(&sandbox, &study)), 0);
        questions(&sandbox).swap_remove(0)
    };
    let question = first_question("'fidel', 'nasser'");
    assert_eq!(question["moves"], json!(["headline nato"]));
    assert_eq!(question["view"]["headlines"], json!({ "us": null, "ussr": null }));
    assert_eq!(question, first_question("'comecon', 'blockade'"));
}

#[test]
fn each_way_of_failing_fails_that_game_and_names_the_cause() {
    for (script, keys, cause) in [
        (
            "read -r line; printf 'bad\\nluck\\n' >&2; exit 3",
            "",
            "ended without answering (exit status: 3); its standard error ends: bad luck",
        ),
        ("read -r line; kill -s KILL $$", "", "ended without answering (signal: 9 (SIGKILL))"),
        ("echo 'place italy'", "", "answered \"place italy\", which is not legal here"),
        ("printf 'hello\\377\\n'", "", "answered \"hello\u{fffd}\", which is not a move"),
        ("echo", "", "answered \"\", which is not a move"),
        ("cat /dev/zero", "", "answered with a line of more than 1024 bytes"),
        ("sleep 600", "timeout = 0.05", "gave no answer within its timeout of 0.05 s"),
        ("exec >&-; sleep 600", "", "closed its output without answering"),
    ] {
        let sandbox = Sandbox::new();
        let message = errors(&mut allowed(study(&sandbox, script, keys)), 1);
        assert!(message.contains("3 of the games failed"), "{message}");
        let (rows, cause) = (sandbox.rows(), format!("the policy `bot` {cause}"));
        assert_eq!(texts(&rows, "ending"), [Some("failed"); 3]);
        assert_eq!(texts(&rows, "failure"), [Some(cause.as_str()); 3]);
    }

    let sandbox = Sandbox::new();
    let missing = "games = 1\nplayers = 'bot'\npolicies.bot.command = ['./missing', 'a b']";
    errors(&mut allowed(run(&sandbox, missing)), 1);
    let rows = sandbox.rows();
    let cause = texts(&rows, "failure")[0].unwrap();
    assert!(cause.starts_with("the policy `bot` could not start `./missing \"a b\"`"), "{cause}");
}

#[test]
fn after_a_failure_the_run_goes_on_with_a_new_process() {
    let sandbox = Sandbox::new();
    // It says far more than a pipe holds, and only the end is kept.
    let once = "[ -e tried ] || { : > tried; yes | head -n 99999 >&2; echo last >&2; exit 1; }";
    errors(&mut allowed(study(&sandbox, &format!("{once}{FIRST_MOVE}"), "")), 1);
    let rows = sandbox.rows();
    let failures = texts(&rows, "failure");
    assert!(failures[0].is_some_and(|cause| cause.ends_with("y y last") && cause.len() < 600));
    assert_eq!(failures[1..], [None, None]);
}

#[test]
fn a_game_that_timed_out_on_a_busy_machine_is_played_again() {
    let sandbox = Sandbox::new();
    let script = format!("[ -e busy ] && sleep 600\n{FIRST_MOVE}");
    let mut command = allowed(study(&sandbox, &script, "timeout = 3\n[rules]\nturns = 1"));
    command.args(["--games", "1"]);
    write(&sandbox, "busy", "");
    errors(&mut command, 1);
    assert!(texts(&sandbox.rows(), "failure")[0].unwrap().contains("gave no answer"));
    fs::remove_file(sandbox.out().with_file_name("busy")).unwrap();
    errors(&mut command, 0);
    assert_eq!(texts(&sandbox.rows(), "failure"), [None]);
}

#[test]
fn nothing_that_a_program_starts_is_left_behind() {
    // Every process of the program holds a pipe open, so reading it ends only when they all have.
    let hold = "exec 9> pipe; sleep 600 &";
    for (rest, status) in [
        (FIRST_MOVE, Some(0)),
        ("echo nonsense; wait", Some(1)),
        ("kill -s KILL $PPID; wait", None),
    ] {
        let sandbox = Sandbox::new();
        let pipe = sandbox.out().with_file_name("pipe");
        Command::new("mkfifo").arg(&pipe).assert().success();
        let (ended, all_ended) = std::sync::mpsc::channel();
        thread::spawn(move || ended.send(File::open(pipe).unwrap().read(&mut [0]).unwrap()));
        let mut command = allowed(study(&sandbox, &format!("{hold}\n{rest}"), ""));
        assert_eq!(command.args(["--games", "1"]).output().unwrap().status.code(), status);
        // The limit only turns a hang into a failure.
        assert_eq!(all_ended.recv_timeout(std::time::Duration::from_secs(300)), Ok(0));
    }
}

#[test]
fn nothing_is_started_without_the_flag() {
    let sandbox = Sandbox::new();
    let names_it = |text: &str| {
        assert!(text.contains("would start `sh bot.sh` for the policy `bot`"), "{text}");
        assert!(text.contains("--allow-commands"), "{text}");
        assert_eq!(read(&sandbox, "starts"), "");
    };
    let plan = |options: &[&str]| {
        let done = brink(&sandbox, &["plan", "study.toml"]).args(options).assert().success();
        String::from_utf8(done.get_output().stdout.clone()).unwrap()
    };
    names_it(&errors(&mut study(&sandbox, FIRST_MOVE, ""), 2));
    assert!(!sandbox.out().exists());
    names_it(&plan(&[]));
    assert!(plan(&[]).contains(ARM) && !plan(&[]).contains("Likely time"));
    assert!(plan(&["--allow-commands"]).contains("Likely time"));

    errors(&mut allowed(study(&sandbox, FIRST_MOVE, "")), 0);
    write(&sandbox, "starts", "");
    names_it(&errors(&mut show(&sandbox, ARM, 0), 2));
    // A program that has no seat is never started.
    let unseated = "games = 1\nplayers = 'random'\npolicies.bot.command = ['sh', 'bot.sh']";
    errors(run(&sandbox, unseated).arg("--fresh"), 0);
    assert_eq!(read(&sandbox, "starts"), "");
}

#[test]
fn the_shipped_bot_runs_from_its_folder_and_repeats_its_games() {
    let sandbox = Sandbox::new();
    let by_name = ["run", "outside-program", "--allow-commands"];
    assert!(errors(&mut brink(&sandbox, &by_name), 2).contains("brink init outside-program"));
    errors(&mut brink(&sandbox, &["init", "outside-program", "--out", "mine"]), 0);
    let games = |threads: &str| {
        let mut run = brink(&sandbox, &["run", "mine/outside-program.toml", "--allow-commands"]);
        errors(run.args(["--out", "out", "--games", "2", "--no-report", "--threads", threads]), 0);
        fingerprints(&sandbox.rows())
    };
    assert_eq!(games("1"), games("2"));
}
