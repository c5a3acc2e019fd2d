//! Shards, played together or apart, and runs that meet in one folder.

use brink_dataset::{Inputs, Recorder, Results, Role};
use brink_kernel::Shard;

use crate::sandbox::{Sandbox, fails, succeeds, texts};

const STUDY: &str = "games = 1100\nplayers = ['standard', { hare = 'walker', tortoise = 'random', fox = 'random', games = 300 }]";

fn deals(sandbox: &Sandbox) -> Vec<i64> {
    let rows = sandbox.rows();
    let mut deals: Vec<_> = rows.column("deal").unwrap().i64().unwrap().iter().flatten().collect();
    deals.sort_unstable();
    deals
}

#[test]
fn a_shard_is_an_equal_part_of_every_arm() {
    let sandbox = Sandbox::new();
    assert!(
        succeeds(sandbox.run(STUDY, &["--shard", "2/3"]))
            .contains("holds 467 of the study's 1,400")
    );
    // A third of the 300. Of the 1,100, the second block, and 111 of the 332 that are left after a block each.
    assert_eq!(deals(&sandbox), (100..200).chain(256..512).chain(879..990).collect::<Vec<_>>());
    assert_eq!(sandbox.json("run.json")["shards"], 3);
    assert!(fails(sandbox.verify(), 1, "is not whole").contains("Unfinished shards, of 3: 1,3"));
    assert!(succeeds(sandbox.report()).contains("This run is unfinished"));
    for shard in ["0/3", "4/3", "1/0", "3", "1/1000000"] {
        fails(sandbox.run(STUDY, &["--shard", shard]), 2, "expected I/N");
    }
}

#[test]
fn shards_equal_one_run_whether_played_at_once_or_apart() {
    let whole = Sandbox::after(STUDY, &["--no-report"]).contents();
    let (together, gathered, shards) =
        (Sandbox::new(), Sandbox::new(), ["1/4", "2/4", "3/4", "4/4"]);
    together.write("../study.toml", STUDY);
    let study = together.out().join("../study.toml");
    std::thread::scope(|scope| {
        for shard in shards {
            let (together, study) = (&together, study.to_str().unwrap());
            scope.spawn(move || {
                succeeds(together.run_named(study, &["--no-report", "--shard", shard]))
            });
            gathered.copy_in(&Sandbox::after(STUDY, &["--shard", shard]).out());
        }
    });
    for sandbox in [together, gathered] {
        succeeds(sandbox.verify());
        assert!(sandbox.contents() == whole);
    }

    let mixed = Sandbox::after(STUDY, &["--shard", "1/3"]);
    for shard in ["2/2", "1/2"] {
        succeeds(mixed.run(STUDY, &["--shard", shard]));
    }
    assert!(mixed.contents() == whole && mixed.json("summary.json")["complete"] == true);
}

#[test]
fn only_another_shard_of_the_same_study_may_join_a_run() {
    let sandbox = Sandbox::after(STUDY, &["--shard", "3/3"]);
    let (before, run) = (sandbox.contents(), Results::open(&sandbox.out()).unwrap().run().clone());
    let at_work = |shard| {
        Recorder::start(&sandbox.out(), run.clone(), &Inputs::default(), Role::Play(shard), false)
            .unwrap()
    };
    let refused =
        |options: &[&str]| drop(fails(sandbox.run(STUDY, options), 1, "another run is at work"));

    let first = at_work(Shard::WHOLE);
    refused(&[]);
    refused(&["--shard", "2/3"]);
    drop(first);

    let _first = at_work(Shard::new(1, 3).unwrap());
    refused(&[]);
    refused(&["--shard", "1/3"]);
    refused(&["--shard", "2/4"]);
    refused(&["--shard", "2/3", "--seed", "2"]);
    refused(&["--fresh"]);
    assert!(sandbox.contents() == before);
    succeeds(sandbox.run(STUDY, &["--shard", "2/3", "--fresh"]));
}

#[test]
fn a_few_games_of_one_player_are_spread_over_all_the_shards() {
    let study = "players = [{ hare = 'walker', tortoise = 'walker', fox = 'walker', games = 2 }, 'random']
                 games = 4\nhandicap.fox = [0, 1]\n[variants.near]\ngoal = 9\n[variants.far]\ngoal = 30";
    for number in 1..=12 {
        let rows = Sandbox::after(study, &["--shard", &format!("{number}/12")]).rows();
        let games = |name| texts(&rows, "players").iter().filter(|&&of| of == Some(name)).count();
        assert_eq!((games("walker"), games("random")), (1, 2), "in shard {number}");
    }
}

#[test]
fn a_fresh_shard_deletes_its_own_games_and_no_others() {
    let whole = Sandbox::after(STUDY, &["--no-report"]);
    for order in [["1/3", "2/3", "3/3"], ["3/3", "1/3", "2/3"]] {
        let sandbox = Sandbox::new();
        for shard in order.into_iter().chain(["1/3"]) {
            succeeds(sandbox.run(STUDY, &["--no-report", "--fresh", "--shard", shard]));
        }
        assert!(sandbox.contents() == whole.contents());
    }

    // Here each file holds the games of all the shards.
    let (before, run) = (whole.contents(), Results::open(&whole.out()).unwrap().run().clone());
    let second = Role::Play(Shard::new(2, 3).unwrap());
    drop(Recorder::start(&whole.out(), run, &Inputs::default(), second, true).unwrap());
    let mut others: Vec<_> =
        [0..100, 200..300, 0..256, 512..879, 990..1100].into_iter().flatten().collect();
    others.sort_unstable();
    assert_eq!(deals(&whole), others);
    for shard in ["2/3", "3/3", "1/3"] {
        succeeds(whole.run(STUDY, &["--no-report", "--fresh", "--shard", shard]));
        succeeds(whole.verify());
        assert!(whole.contents() == before);
    }
}
