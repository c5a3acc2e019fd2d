//! Disks that lock only within a machine, or not at all; that refuse to sync; and that gather hidden files.

use std::fs::File;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use brink_dataset::Call;

use crate::faults::{with_interference_after, with_refused};
use crate::sandbox::{Sandbox, fails, succeeds};

const STUDY: &str = "games = 20\nhandicap.fox = [0, 1]";

/// Linux's number for a call that is not implemented.
const ENOSYS: i32 = 38;

/// With no locks, each of two shards believes that it is alone, as it does where locks are local to a machine.
#[test]
fn a_shard_may_start_at_any_step_of_another_whose_locks_it_cannot_see() {
    let whole = Sandbox::after(STUDY, &["--no-report"]).contents();
    let edited = Sandbox::after("games = 5\nhandicap.fox = [0, 2]", &["--no-report"]);
    let play =
        |sandbox: &Sandbox, shard| succeeds(sandbox.run(STUDY, &["--no-report", "--shard", shard]));
    for start in [None, Some(edited)] {
        let steps = (0..).take_while(|&steps| {
            let sandbox = Rc::new(Sandbox::new());
            start.iter().for_each(|start| sandbox.copy_in(&start.out()));
            let shared = Rc::clone(&sandbox);
            let second = move || drop(play(&shared, "2/2"));
            let both = || with_interference_after(steps, second, || play(&sandbox, "1/2"));
            let (_, have_met) = with_refused(&[(Call::Lock, ENOSYS)], both);
            if have_met {
                succeeds(sandbox.verify());
                assert!(sandbox.contents() == whole, "at step {steps}");
            }
            have_met
        });
        assert!(steps.count() >= 20);
    }
}

#[test]
fn among_shards_only_an_old_partial_file_is_deleted() {
    let sandbox = Sandbox::after(STUDY, &["--shard", "1/3"]);
    let [old, new] = [".brink-partial-old", ".brink-partial-new"].map(|name| {
        sandbox.write(name, "half");
        sandbox.out().join(name)
    });
    let last_week = SystemTime::now() - Duration::from_secs(7 * 24 * 3600);
    File::options().write(true).open(&old).unwrap().set_modified(last_week).unwrap();
    succeeds(sandbox.run(STUDY, &["--shard", "2/3"]));
    assert!(!old.exists() && new.exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_may_refuse_locks_and_syncs_but_not_fail_them() {
    const EIO: i32 = 5;
    const ENOTTY: i32 = 25;
    const ENOLCK: i32 = 37;
    const ENOTSUP: i32 = 95;
    const ENOTSUPP: i32 = 524;

    let run = |refused: &[_]| {
        let sandbox = Sandbox::new();
        with_refused(refused, || sandbox.run("games = 2", &["--no-report"]))
    };
    for number in [ENOLCK, ENOTSUPP] {
        succeeds(run(&[(Call::Lock, number)]));
    }
    for number in [ENOTSUP, ENOTTY, ENOTSUPP] {
        succeeds(run(&[(Call::FullSync, number)]));
        succeeds(run(&[(Call::FullSync, number), (Call::PlainSync, number)]));
    }
    fails(run(&[(Call::FullSync, EIO)]), 1, "os error 5");
    fails(run(&[(Call::FullSync, ENOTSUP), (Call::PlainSync, EIO)]), 1, "os error 5");
}

#[test]
fn a_folder_that_other_readers_would_choke_on_is_not_whole() {
    let sandbox = Sandbox::after(STUDY, &["--no-report"]);
    let (whole, names) = (sandbox.contents(), ["games/._a.parquet", "tallies/._a.parquet"]);
    names.iter().for_each(|name| sandbox.write(name, "Mac OS X"));
    let found = fails(sandbox.verify(), 1, "is not whole");
    assert_eq!(found.matches("._a.parquet is a hidden file").count(), 2, "{found}");

    succeeds(sandbox.run(STUDY, &["--no-report"]));
    succeeds(sandbox.verify());
    assert!(sandbox.contents() == whole);
    assert_eq!(names.map(|name| sandbox.read(&format!("aside/files-1/{name}"))), ["Mac OS X"; 2]);

    sandbox.write("tallies/mine.parquet", "mine");
    assert!(fails(sandbox.verify(), 1, "is not whole").contains("mine.parquet is not one of"));
}
