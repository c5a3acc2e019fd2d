//! `brink verify` finds what is wrong with a folder, and `brink run` mends it.

use std::fs;
use std::path::Path;

use crate::sandbox::{Sandbox, fails, succeeds};

const STUDY: &str = "games = 300\nhandicap.fox = [0, 1]";

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

#[test]
fn each_kind_of_fault_is_named_and_mended() {
    type Harm = fn(&Path);
    let harms: [(Harm, &str); 5] = [
        (|path| fs::remove_file(path).unwrap(), "300 games: deals 0 to 299"),
        (|path| drop(fs::copy(path, path.with_file_name("copy.parquet"))), "stored twice"),
        (|path| edit(path, |bytes| bytes.truncate(bytes.len() / 2)), "cut short"),
        (|path| edit(path, Vec::clear), "cut short"),
        (|path| edit(path, |bytes| bytes[90] ^= 1), "corrupt"),
    ];
    let sandbox = Sandbox::after(STUDY, &["--no-report"]);
    let whole = sandbox.contents();
    assert!(succeeds(sandbox.verify()).contains("is whole: 600 games in 2 arms"));
    for folder in ["games", "tallies"] {
        for (index, (harm, finding)) in harms.into_iter().enumerate() {
            harm(&sandbox.files(folder)[0]);
            let found = fails(sandbox.verify(), 1, "is not whole");
            assert!(found.contains(finding), "{found}");
            if index > 0 {
                fails(sandbox.report(), 1, finding);
            }
            succeeds(sandbox.run(STUDY, &["--no-report"]));
            succeeds(sandbox.verify());
            assert!(sandbox.contents() == whole);
        }
    }
    succeeds(sandbox.run(STUDY, &["--no-report", "--fresh"]));
    assert!(sandbox.out().join("aside/games/copy.parquet").exists(), "Brink did not make the copy");
}

#[test]
fn no_byte_of_a_batch_can_change_unseen() {
    let sandbox = Sandbox::after("games = 2", &["--no-report"]);
    let path = &sandbox.files("games")[0];
    for at in 0..fs::metadata(path).unwrap().len() as usize {
        edit(path, |bytes| bytes[at] ^= 1);
        fails(sandbox.verify(), 1, "is not whole");
        edit(path, |bytes| bytes[at] ^= 1);
    }
    succeeds(sandbox.verify());
}

#[test]
fn the_games_of_another_study_are_never_mixed_in() {
    let sandbox = Sandbox::after(STUDY, &["--no-report", "--seed", "2"]);
    let other = Sandbox::after(STUDY, &["--no-report"]);
    sandbox.copy_in(&other.out());
    assert!(fails(sandbox.verify(), 1, "is not whole").contains("does not ask for"));
    fails(sandbox.report(), 1, "does not ask for");
    succeeds(sandbox.run(STUDY, &["--no-report"]));
    assert!(sandbox.contents() == other.contents());
}
