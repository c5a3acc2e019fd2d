//! The course of a game: its columns and tallies, against the rows and the transcripts.

use brink_dataset::Results;
use brink_twilight::Rules;

use crate::process::brink;
use crate::sandbox::Sandbox;

fn after(study: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", study);
    let output = brink(&sandbox, &["run", "study.toml", "--out", "out"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    sandbox
}

fn column(sandbox: &Sandbox, name: &str) -> Vec<i32> {
    sandbox.rows().column(name).unwrap().i32().unwrap().iter().flatten().collect()
}

#[test]
fn the_sources_of_vp_add_up_to_the_final_scores_and_the_map_is_drawn() {
    let sandbox = after("games = 120\nplayers = 'novice'");
    let (mut net, mut unnamed, mut reached) = (0, 0, 0);
    let results = Results::open(&sandbox.out()).unwrap();
    let names = &results.run().game.timeline.names;
    results
        .for_each_sum(|sum| match (sum.tally, sum.measure, sum.period) {
            ("vp", ..) => {
                net += if sum.side == Some("us") { sum.value } else { -sum.value };
                unnamed += usize::from(sum.item.is_some_and(|item| !names.contains_key(item)));
            }
            ("control", "games", Some("mid")) => reached += sum.value,
            _ => {}
        })
        .unwrap();
    assert_eq!((net, unnamed), (column(&sandbox, "vp").iter().sum::<i32>().into(), 0));
    assert_eq!(
        reached,
        column(&sandbox, "end_turn").iter().filter(|&&turn| turn >= 4).count() as i64
    );

    // The US starts in control of the UK, where the USSR cannot coup for long.
    let control = sandbox.read("tables/control.csv");
    let uk = control.lines().find(|line| line.contains(",uk,Early War,120,")).unwrap();
    assert!(uk.ends_with(",0") && !uk.ends_with(",0,0"), "{uk}");
    assert!(
        ["standing", "sources", "map"]
            .iter()
            .all(|name| sandbox.out().join(format!("charts/{name}.png")).is_file())
    );
}

/// The USSR starts 12 ahead. The US's headline puts it 3 ahead, the USSR's 2 behind, and the game then ends.
#[test]
fn lead_changes_and_the_winners_deficit() {
    let sandbox = after(
        "games = 1\nplayers = 'scripted'
         policies.scripted = { base = 'random', rules = [{ play = 'headline swing' }, { play = 'headline reply' }] }
         [rules]\nstart.vp = -12\nvictory_vp = 30
         new_cards.swing = { period = 'early', side = 'us', ops = 4, deal_to = 'us', event = [{ vp = 15 }] }
         new_cards.reply = { period = 'early', side = 'ussr', ops = 1, deal_to = 'ussr', event = [{ vp = 3 }, { vp = 2 }, { vp = 28 }] }",
    );
    assert_eq!(
        ["vp", "lead_changes", "deficit"].map(|name| column(&sandbox, name)[0]),
        [-30, 2, 3]
    );
}

#[test]
fn a_variant_that_shortens_the_game_is_seen_to() {
    let sandbox = after("games = 60\nplayers = 'novice'\nvariants.short.turns = 2");
    let summary = sandbox.json("summary.json");
    let turns = column(&sandbox, "end_turn");
    let shorter =
        f64::from(turns[60..].iter().sum::<i32>() - turns[..60].iter().sum::<i32>()) / 60.0;
    let change = &summary["variants"][0]["changes"][0];
    assert!(
        change["figure"] == "end_turn"
            && (change["estimate"].as_f64().unwrap() - shorter).abs() < 1e-9
    );
    assert!(sandbox.page().contains("Games are shorter: 2.0 turns, down from"));
}

#[test]
fn the_schematic_map_has_each_country_once_in_a_square_of_its_own() {
    let (rules, map) =
        (Rules::official(), brink_twilight::description().timeline.map.as_ref().unwrap());
    let start = brink_kernel::Game::start(&rules);
    for region in rules.map().regions() {
        let places = &map.regions.iter().find(|drawn| drawn.name == region.name).unwrap().places;
        assert_eq!(places.len(), region.countries.len());
        for country in region.countries {
            let place =
                places.iter().find(|place| place.id == rules.map().country(country).id).unwrap();
            assert_eq!(place.is_key, start.board().battlegrounds().contains(country));
            assert!(
                place.at[0] < 6 && places.iter().filter(|other| other.at == place.at).count() == 1
            );
        }
    }
}
