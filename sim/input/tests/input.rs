//! Users' TOML, well and badly written.

use std::collections::BTreeMap;

use brink_input::{Diagnostic, Node, parse_count};
use serde::Deserialize;

fn parse(text: &str) -> Node {
    Node::parse("test.toml", text).unwrap()
}

fn read(bytes: &[u8]) -> Result<Node, Diagnostic> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Node::read(&file)
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Card {
    ops: u8,
    period: Option<Period>,
    #[serde(default)]
    event: Vec<Effect>,
    later: Option<Node>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Period {
    EarlyWar,
    LateWar,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Effect {
    Vp(i8),
    Add { influence: u8 },
}

fn cards(text: &str) -> Result<BTreeMap<String, Card>, Diagnostic> {
    parse(text).decode()
}

#[test]
fn decodes_structs_and_enums() {
    let text = "[a]\nops = 2\nperiod = 'Late War'\nevent = [{ vp = -1 }, { add.influence = 3 }]";
    let event = vec![Effect::Vp(-1), Effect::Add { influence: 3 }];
    let card = Card { ops: 2, period: Some(Period::LateWar), event, later: None };
    assert_eq!(cards(text).unwrap()["a"], card);
}

#[test]
fn a_mistake_names_its_place_key_and_cause() {
    for (text, expected) in [
        ("[a]\nops = 300", "2:7: in `a.ops`: expected a whole number from 0 to 255, found 300"),
        (
            "[a]\nops = 1\nevnet = []",
            "3:1: in `a`: unknown key `evnet`\nhelp: did you mean `event`?",
        ),
        ("\n[a]\nevent = []", "2:1: in `a`: the key `ops` is missing"),
        ("a.ops = 1\na.event = 'vp'", "2:11: in `a.event`: expected a list, found the text \"vp\""),
        (
            "a.ops = 1\na.period = 'modern'",
            "2:12: in `a.period`: unknown name `modern`\nhelp: choose from `early-war`, `late-war`",
        ),
        (
            "a.ops = 1\na.event = [\n{ vp = 1 },\n{ vp = true }]",
            "4:8: in `a.event.vp`: expected a whole number from -128 to 127, found true",
        ),
    ] {
        assert_eq!(cards(text).unwrap_err().to_string(), format!("test.toml:{expected}"));
    }
}

#[test]
fn a_field_can_stay_a_node() {
    let later = cards("[a]\nops = 1\nlater = 'é'").unwrap().remove("a").unwrap().later.unwrap();
    assert_eq!(later.error("no").to_string(), "test.toml:3:9: in `a.later`: no");
}

#[test]
fn merging_keeps_order_and_the_places_of_both_files() {
    let base = parse("z = [1, 2]\n[t]\na = 1\nb = 2");
    let merged = base.merged(&Node::parse("over.toml", "t.c = 4\nt.a = 3\nz = [9]").unwrap());
    assert_eq!(merged.to_toml(), "z = [9]\nt = { a = 3, b = 2, c = 4 }\n");
    let at = |key| merged.need("t").unwrap().need(key).unwrap().error("x").to_string();
    assert_eq!(at("a"), "over.toml:2:7: in `t.a`: x");
    assert_eq!(at("b"), "test.toml:4:5: in `t.b`: x");
}

#[test]
fn entries_come_in_the_order_written() {
    let node = parse("[b.x]\n[a]\n[b.y]\n[c]");
    let keys: Vec<_> = node.entries().unwrap().iter().map(|(key, _)| key.text().unwrap()).collect();
    assert_eq!(keys, ["b", "a", "c"]);
}

#[test]
fn written_toml_parses_back() {
    let node =
        parse("'a b' = \"q\\\"\\n'''\"\nf = 1e6\nh = 0x1f\n[[l]]\nx = {}\n[[l]]\ny = [[-1]]");
    assert_eq!(node.get("h").unwrap().as_integer(), Some(31));
    assert_eq!(parse(&node.to_toml()), node);
    assert_ne!(parse("a = 1"), parse("a = 1.0"));
}

#[test]
fn every_encoding_gives_the_same_tree() {
    let (plain, windows) = ("a = 'é'\nb = '''x\ny'''\n", "\u{feff}a = 'é'\r\nb = '''x\r\ny'''\r\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; 3] =
        [windows.into(), utf16(windows, u16::to_le_bytes), utf16(windows, u16::to_be_bytes)];
    for bytes in files {
        assert_eq!(read(&bytes).unwrap(), parse(plain));
    }
}

#[test]
fn unreadable_files_are_refused_with_the_cause() {
    let nested = format!("a = {}{}", "[".repeat(50), "]".repeat(50));
    for (result, cause) in [
        (Node::read("no-such.toml"), "no-such.toml: there is no such file"),
        (read(b"a = 1\nb = '\xe9'"), "line 2 is not UTF-8"),
        (read(b"a\0 \0=\0 \x001\0"), "line 1 is not UTF-8 text"),
        (read(b"\xff\xfea\0\n\0\0\xd8"), "line 2 is not UTF-16LE text"),
        (read(&vec![b' '; 5 << 20]), "larger than 4 MiB"),
        (read(nested.as_bytes()), "nested more than 40 deep"),
        (read(&b"a = [".repeat(40_000)), "not valid TOML"),
        (read(&b"a = [".repeat(100_000)), "more than 100000 keys and values"),
        (read("\na = “b”".as_bytes()), ":2:5: curly quotes"),
        (read("a =\u{a0}3".as_bytes()), "special space (U+00A0)"),
        (read(b"```toml\na = 1\n```"), "Markdown code fence"),
        (read(b"a = 99999999999999999999"), "too large"),
    ] {
        let mistake = result.unwrap_err();
        assert!(mistake.to_string().contains(cause), "{mistake}");
        assert!(mistake.render(false).starts_with("error: "));
    }
}

#[test]
fn rendering_underlines_the_mistake() {
    let mistake = parse("seed = 1\ngamez = 5\n").check_keys(&["seed", "games"]).unwrap_err();
    assert_eq!((mistake.file(), mistake.line()), (Some("test.toml"), Some(2)));
    let rendered = mistake.render(false);
    for part in ["test.toml:2:1", "2 | gamez = 5\n  | ^^^^^", "help: did you mean `games`?"] {
        assert!(rendered.contains(part), "{rendered}");
    }
}

#[test]
fn counts_are_read_as_people_write_them() {
    for text in ["1000000", "1,000,000", "1_000_000", "1M", "1 m", "1000k", "1e6", "0.001B"] {
        assert_eq!(parse_count(text), Some(1_000_000), "{text}");
    }
    for text in ["", "k", "-1", "1.5", "10.000", "1,00", "1.2345k", "1e99", "ten"] {
        assert_eq!(parse_count(text), None, "{text}");
    }
    let count = |text| parse(text).need("n").unwrap().count_in(1..=5_000_000).ok();
    assert_eq!(["n = 2.5e6", "n = 2.5", "n = 0"].map(count), [Some(2_500_000), None, None]);
}

#[test]
fn whole_numbers_are_read_as_people_write_them() {
    let number = |text: &str| parse(&format!("n = {text}")).need("n").unwrap().decode::<i32>().ok();
    assert_eq!(["2", "+2", "2.0", "'2'", "'+2'", "' 2 '"].map(number), [Some(2); 6]);
    assert_eq!(["-2.0", "'-2'"].map(number), [Some(-2); 2]);
    assert_eq!(["2.5", "2.000", "'2 or 3'", "''", "nan", "inf", "true"].map(number), [None; 7]);
    // The nearest float to this is another number.
    assert_eq!(parse("n = 9007199254740993.0").need("n").unwrap().as_integer(), None);
}

#[test]
fn an_unquoted_word_is_called_that() {
    for (text, word, help) in [
        ("game = twilight-struggle", "twilight-struggle", "\"twilight-struggle\""),
        ("players = novice # weak", "novice", "\"novice\""),
        ("title = My study", "My study", "\"My study\""),
        ("players = [\n'a',\niran,\n]", "iran", "\"iran\""),
        ("adapt = False", "False", "write `false`"),
        ("adapt = yes", "yes", "write `true`"),
    ] {
        let mistake = Node::parse("test.toml", text).unwrap_err();
        assert_eq!(mistake.message(), format!("`{word}` is an unquoted word"));
        assert!(mistake.help().unwrap().ends_with(help), "{mistake}");
    }
}

#[test]
fn a_name_is_offered_only_if_it_is_near() {
    let known = "realignment_ignores_defcon draw_goes_to max_ops max_milops optional_cards turns china_vp \
                 victory_vp edition scenario rulebook dice red-scare-purge";
    let help = |name| Diagnostic::unknown("key", name, known.split(' ')).help().unwrap().to_owned();
    for far in ["mulligan", "draft", "max_scoring_cards", "x", ""] {
        assert_eq!(help(far), "none of the 13 to choose from here is spelt like it");
    }
    for (near, meant) in [
        ("optinal_card", "optional_cards"),
        ("optional", "optional_cards"),
        ("turn", "turns"),
        ("purge", "red-scare-purge"),
        ("max_turns", "turns"),
    ] {
        assert_eq!(help(near), format!("did you mean `{meant}`?"));
    }
}

#[test]
fn a_rendered_mistake_cannot_steer_the_terminal() {
    let tree = Node::parse("a\u{1b}.toml", "\"k\\u001b[2J\" = '\u{9b}2J\u{202e}'").unwrap();
    let rendered = tree.check_keys(&["other\u{1b}[2J"]).unwrap_err().render(false);
    assert!(!rendered.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{rendered:?}");
}

#[test]
fn a_fraction_may_be_in_quotes() {
    let number = |text: &str| parse(&format!("n = {text}")).need("n").unwrap().decode::<f64>().ok();
    assert_eq!(["0.25", "'0.25'", "'0,25'"].map(number), [Some(0.25), Some(0.25), None]);
}
