//! Failed games are tried again, can overturn no verdict, and give nothing of their program away.

use std::fs;
use std::path::Path;

use brink_dataset::{Inputs, Recorder, Results, Role, StoredSum};
use brink_kernel::Shard;
use brink_study::{Overrides, Plan};

use crate::faults::with_disk_full_after;
use crate::games;
use crate::policies::write;
use crate::process::{brink, errors};
use crate::reuse::{FIRST, choose, games_begun, play, played_afresh, run, with_bot, write_study};
use crate::sandbox::{Sandbox, fails, succeeds, texts};

fn failed(sandbox: &Sandbox) -> usize {
    texts(&sandbox.rows(), "failure").iter().flatten().count()
}

#[test]
fn the_next_run_plays_them_again_and_ends_as_if_none_had_failed() {
    let sandbox = with_bot(9, "sys.exit('no helper')", "");
    play(&sandbox, &[], 1);
    assert_eq!(failed(&sandbox), 9);
    choose(&sandbox, "moves[0] if seed % 2 else sys.exit('no helper')");
    play(&sandbox, &[], 1);
    assert!((1..9).contains(&failed(&sandbox)));
    succeeds(sandbox.verify());
    choose(&sandbox, FIRST);
    play(&sandbox, &["--games", "11"], 0);
    succeeds(sandbox.verify());
    assert!(sandbox.contents() == played_afresh(11, FIRST).contents());
}

#[test]
fn another_timeout_plays_only_those_that_failed() {
    let sandbox = with_bot(8, "moves[0] if seed % 2 else sys.exit()", "version = 1");
    play(&sandbox, &[], 1);
    let failed = failed(&sandbox);
    assert!((1..8).contains(&failed) && games_begun(&sandbox) == 8);
    choose(&sandbox, FIRST);
    write_study(&sandbox, 8, "version = 1\ntimeout = 600");
    play(&sandbox, &[], 0);
    assert_eq!(games_begun(&sandbox), failed);
}

#[test]
fn a_program_with_a_version_gets_no_second_try_at_a_game_that_it_failed_in_play() {
    for fault in ["'nonsense'", "sys.exit()"] {
        // The set-up comes before the first round, so the program has answered by then.
        let sandbox =
            with_bot(2, &format!("{fault} if view['round'] else moves[0]"), "version = 1");
        play(&sandbox, &[], 1);
        assert_eq!((failed(&sandbox), games_begun(&sandbox)), (2, 2));
        choose(&sandbox, FIRST);
        assert!(play(&sandbox, &["--games", "3"], 1).contains("a new `version`"));
        assert_eq!((failed(&sandbox), games_begun(&sandbox)), (2, 1));
        succeeds(sandbox.verify());
    }
}

/// The toy game's tallies list its failed deals, as those of a program did before failed games were tried again.
#[test]
fn each_step_of_replacing_them_leaves_every_deal_stored_and_tallied_once() {
    let (model, before, faulty) =
        (Sandbox::new(), Sandbox::new(), "games = 60\nrules.faulty = true");
    fails(model.run(faulty, &["--no-report"]), 1, "failed");
    let mut record = Results::open(&model.out()).unwrap().run().clone();
    record.arms[0].has_program = true;
    let play = |study: &str, dir: &Path| {
        let plan = Plan::new("study.toml", study, None, games::ALL, Overrides::default()).unwrap();
        let mut recorder = Recorder::start(
            dir,
            record.clone(),
            &Inputs::default(),
            Role::Play(Shard::WHOLE),
            false,
        )?;
        for deals in recorder.to_play(0) {
            let (results, tallies) =
                plan.arms[0].runner.play_with(1, deals.clone(), plan.arms[0].extras);
            recorder.add(0, (0, deals.start), results, tallies);
        }
        recorder.save()
    };
    play(faulty, &before.out()).unwrap();
    assert!(failed(&before) > 0);
    let retry = |dir: &Path| play("games = 60", dir);
    let steps = (0..).take_while(|&steps| {
        let sandbox = Sandbox::new();
        sandbox.copy_in(&before.out());
        let has_stopped = with_disk_full_after(steps, || retry(&sandbox.out())).is_err();
        assert!(succeeds(sandbox.verify()).contains("is whole: 60 games"), "after step {steps}");
        retry(&sandbox.out()).unwrap();
        let mut tallied = 0;
        let count =
            |sum: StoredSum| tallied += sum.value * i64::from(sum.tally == StoredSum::GAMES);
        Results::open(&sandbox.out()).unwrap().for_each_sum(count).unwrap();
        assert_eq!(
            (sandbox.rows().height(), failed(&sandbox), tallied),
            (60, 0, 60),
            "after step {steps}"
        );
        has_stopped
    });
    assert!(steps.count() >= 10);
}

#[test]
fn a_program_that_crashes_whenever_it_is_behind_is_not_called_ahead() {
    let sandbox = with_bot(60, "moves[0] if view['vp'] >= 0 and seed % 3 else sys.exit()", "");
    errors(&mut run(&sandbox, &[]), 1);
    let arm = &sandbox.json("summary.json")["arms"][0];
    let share = |count: &serde_json::Value| count.as_f64().unwrap() / 60.0;
    let (won, score) =
        (share(&arm["wins"]["us"]) + share(&arm["draws"]) / 2.0, &arm["score"]["us"]);
    let most = won + share(&arm["failed"]);
    assert!(won < 0.5 && most > 0.5, "{arm}");
    assert!(
        score["low"].as_f64().unwrap() <= won && score["high"].as_f64().unwrap() >= most,
        "{arm}"
    );
    let summary = sandbox.read("summary.md");
    assert!(!summary.contains("commonest ending"), "{summary}");
    assert!(
        summary.contains("Too many games failed to tell whether the sides are even"),
        "{summary}"
    );
}

/// The names of the files under `path` that hold `secret`.
fn holding(path: &Path, secret: &str) -> Vec<String> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| holding(&entry.unwrap().path(), secret))
            .collect();
    }
    let has_it = String::from_utf8_lossy(&fs::read(path).unwrap()).contains(secret);
    Vec::from_iter(has_it.then(|| path.display().to_string()))
}

#[test]
fn no_file_of_a_report_has_a_programs_arguments_or_output() {
    let sandbox = Sandbox::new();
    let study = "games = 2
        players = ['crashes', 'babbles', 'missing', 'random']
        # policies.crashes.command = ['sh', 'SECRET-0']
        policies.crashes.command = ['sh', '-c', 'echo SECRET-$((0 + 1)) >&2']
        policies.babbles = { command = ['echo', 'SECRET-2; more'], timeout = 77 }
        policies.missing.command = ['./SECRET-3', '--key', 'SECRET-4']
        [policies.unseated]
        'command' = [\n'sh',\n\"SECRET-5\"]";
    write(&sandbox, "study.toml", study);
    assert!(errors(&mut run(&sandbox, &[]), 1).contains("its standard error ends: SECRET-1"));
    let show = ["show", "out", "--arm", "baseline/crashes/none", "--deal", "0", "--allow-commands"];
    assert!(errors(&mut brink(&sandbox, &show), 1).contains("SECRET-1"));

    let (out, comparison) = (sandbox.out(), sandbox.out().with_file_name("comparison"));
    fails(crate::sandbox::compare([&out, &out], Some(&comparison)), 1, "of the games failed");
    let report =
        ["index.html", "summary.md", "summary.json", "charts", "tables"].map(|name| out.join(name));
    for path in report.iter().chain([&comparison]) {
        assert_eq!(holding(path, "SECRET"), [""; 0]);
    }
    let (page, causes) = (sandbox.read("index.html"), sandbox.read("tables/failed.csv"));
    assert!(page.contains("timeout = 77"), "the rest of the study is shown");
    for cause in
        ["ended without answering", "did not answer with a legal move", "could not be started"]
    {
        assert!(causes.contains(cause), "{causes}");
    }
}

#[test]
fn the_page_has_no_comment_of_the_study() {
    let study =
        "games = 4 # SECRET\n# policies.bot.command = ['bot', 'SECRET']\n[rules]\ngoal = 17";
    let page = Sandbox::after(study, &[]).read("index.html");
    assert!(page.contains("games = 4\n\n[rules]\ngoal = 17") && !page.contains("SECRET"));
}
