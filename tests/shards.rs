//! Shards, played together or apart, and runs that meet in one folder.

use brink_dataset::{Recorder, Results, Role};
use brink_kernel::Shard;

use crate::sandbox::{Sandbox, fails, succeeds};

const STUDY: &str = "games = 1100\nplayers = ['standard', { hare = 'walker', tortoise = 'random', fox = 'random', games = 300 }]";

#[test]
fn a_shard_is_every_nth_block_of_every_arm() {
    let sandbox = Sandbox::new();
    assert!(
        succeeds(sandbox.run(STUDY, &["--shard", "2/3"]))
            .contains("holds 376 of the study's 1,400")
    );
    let rows = sandbox.rows();
    let deals: Vec<_> = rows.column("deal").unwrap().i64().unwrap().iter().flatten().collect();
    assert_eq!(deals, (256..512).chain(256..300).chain(1024..1100).collect::<Vec<_>>());
    assert_eq!(sandbox.json("run.json")["shards"], 3);
    assert!(fails(sandbox.verify(), 1, "is not whole").contains("Unfinished shards, of 3: 1,3"));
    assert!(succeeds(brink::report(&sandbox.out())).contains("This run is unfinished"));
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
    let at_work =
        |shard| Recorder::start(&sandbox.out(), run.clone(), Role::Play(shard), false).unwrap();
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
    refused(&["--shard", "2/3", "--fresh"]);
    assert!(sandbox.contents() == before);
    succeeds(sandbox.run(STUDY, &["--shard", "2/3"]));
}
