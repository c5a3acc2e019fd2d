//! Users' text stays text in everything that Brink writes.

use crate::process::said;
use crate::sandbox::Sandbox;

#[test]
fn no_control_character_of_a_cards_name_reaches_a_file_or_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "../study.toml",
        r#"games = 10
           players = "random"
           measure.cards = "x"
           [rules]
           turns = 1
           [rules.new_cards.x]
           name = "\u000b=Odd <b>\u0000\u001b[2J\u009b\u202e\uFFFF"
           period = "early"
           side = "us"
           ops = 2
           event = [{ vp = 2 }]"#,
    );
    let mut outputs = vec![
        said(&sandbox, &["run", "study.toml", "--out", "out", "--quiet"]),
        said(&sandbox, &["show", "out", "--arm", "x-to-us/random/none", "--deal", "0"]),
    ];
    outputs.extend(
        ["index.html", "summary.md", "tables/cards.csv", "charts/cards-events.svg"]
            .map(|name| sandbox.read(name)),
    );
    for output in &outputs {
        assert!(output.contains("Odd"), "{output}");
        assert!(
            !output.contains(['\u{b}', '\0', '\u{1b}', '\u{9b}', '\u{202e}', '\u{ffff}']),
            "{output:?}"
        );
    }
    assert!(outputs[4].contains("' =Odd"), "{}", outputs[4]);
    assert!(!outputs[2].contains("Odd <b>") && !outputs[5].contains("<b>"));
}
