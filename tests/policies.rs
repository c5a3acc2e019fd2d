//! Scripted `[policies.NAME]`, through the real `brink` binary.

use std::fs;
use std::process::Command;

use brink_input::{Diagnostic, Node};
use brink_kernel::{ArmRunner, Description};
use brink_study::{Benchmark, GamePlugin, Handicap, Overrides, OwnPolicy, Plan, Variant};

use crate::games::duel::DuelModule;
use crate::process::{brink, errors, json};
use crate::sandbox::{self, Sandbox, fails, fingerprints, texts};

/// Writes a file beside the results folder, where commands are run.
pub(crate) fn write(sandbox: &Sandbox, name: &str, text: &str) {
    let path = sandbox.out().with_file_name(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

pub(crate) fn run(sandbox: &Sandbox, study: &str) -> Command {
    write(sandbox, "study.toml", study);
    brink(sandbox, &["run", "study.toml", "--out", "out", "--quiet", "--no-report"])
}

pub(crate) fn show(sandbox: &Sandbox, arm: &str, deal: u64) -> Command {
    brink(sandbox, &["show", "out", "--arm", arm, "--deal", &deal.to_string(), "--json"])
}

fn after(study: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    errors(&mut run(&sandbox, study), 0);
    sandbox
}

/// A stored game's transcript, without its indentation.
fn transcript(sandbox: &Sandbox, arm: &str, deal: u64) -> String {
    let game = json(&mut show(sandbox, arm, deal), 0);
    assert_eq!(game["agrees"], true);
    let lines = game["transcript"].as_array().unwrap().iter();
    lines.map(|line| format!("{}\n", line.as_str().unwrap().trim())).collect()
}

/// The part of `transcript` from `start` up to the next `end`, or to its own.
#[track_caller]
fn part<'a>(transcript: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) =
        transcript.split_once(start).unwrap_or_else(|| panic!("no `{start}` in {transcript}"));
    rest.split(end).next().unwrap()
}

/// What the USSR does with this hand and these rules in round `round` of turn 1, at DEFCON `defcon`.
fn ussr_round(round: u8, defcon: u8, hand: &str, rules: &str) -> String {
    let sandbox = after(&format!(
        "games = 1
        players = {{ us = 'random', ussr = 'mine' }}
        policies.mine = {{ base = 'novice', rules = [{rules}] }}
        [rules.start.position]
        turn = 1
        round = {round}
        to_play = 'ussr'
        defcon = {defcon}
        vp = -3
        influence = {{ iran.us = 1, iraq.ussr = 3, angola.us = 1, poland.ussr = 3 }}
        hands = {{ ussr = [{hand}], us = ['truman-doctrine'] }}"
    ));
    let transcript = transcript(&sandbox, "baseline/random-v-mine/none", 0);
    part(&transcript, &format!("Round {round}: the USSR "), "Round ").to_owned()
}

#[track_caller]
fn has(text: &str, wanted: &[&str]) {
    for wanted in wanted {
        assert!(text.contains(wanted), "expected `{wanted}` in: {text}");
    }
}

#[test]
fn a_script_that_never_acts_plays_the_games_of_its_base() {
    let rows = after(
        "games = 6
        players = ['novice', 'idle', 'random', 'wild']
        policies.idle = { base = 'novice', error_rate = 0, rules = [{ turn = 1, round = 1, play = 'coup paraguay' }] }
        policies.wild.base = 'Random'",
    )
    .rows();
    let games = fingerprints(&rows);
    assert_eq!(texts(&rows, "player_us")[6], Some("idle"));
    assert_eq!((&games[..6], &games[12..18]), (&games[6..12], &games[18..]));
    assert_ne!(games[..6], games[12..18]);
}

#[test]
fn the_set_up_and_the_handicap_go_where_the_script_says() {
    let sandbox = after(
        "games = 1
        players = 'fixed'
        handicap.us = [0, 1, 2]
        [policies.fixed]
        base = 'random'
        setup.ussr = { Finland = 2, bulgaria = 4 }
        setup.us = { norway = 7 }
        handicap.us = [{ panama = 1, 'South Africa' = 1 }, { japan = 1 }]",
    );
    let placed = |arm: &str| {
        let transcript = transcript(&sandbox, &format!("baseline/fixed/{arm}"), 0);
        let lines =
            part(&transcript, "Set-up", "headlines").lines().filter(|line| line.contains(" +"));
        lines.collect::<Vec<_>>().join(", ")
    };
    let setup = "USSR +2 in Finland (0/3), USSR +4 in Bulgaria (0/4), US +7 in Norway (7/0)";
    assert_eq!(placed("none"), setup);
    assert_eq!(placed("us+1"), format!("{setup}, US +1 in Japan (2/0)"));
    assert_eq!(
        placed("us+2"),
        format!("{setup}, US +1 in Panama (2/0), US +1 in South Africa (2/0)")
    );
}

#[test]
fn a_coup_takes_the_strongest_card_that_costs_nothing_else() {
    let coup = |hand: &str, rule: &str| ussr_round(1, 5, hand, rule);
    let (hand, rule) = ("'nasser', 'comecon', 'marshall-plan'", "{ play = 'coup iran' }");
    // Marshall Plan has 4 ops and the US's event, and the China Card gets no bonus in Iran.
    has(&coup(hand, rule), &["plays COMECON", "coup in Iran", "with 3 ops"]);
    // NATO cannot occur yet.
    has(&coup("'comecon', 'nato'", rule), &["plays NATO", "coup in Iran", "with 4 ops"]);
    has(&coup(hand, "{ play = 'coup iran', with = 'nasser' }"), &["plays Nasser", "coup in Iran"]);
    has(&coup(hand, "{ play = ['ops nasser', 'coup angola'] }"), &["Nasser", "coup in Angola"]);
}

#[test]
fn a_coup_avoids_a_card_whose_event_would_then_lose() {
    // Angola takes DEFCON to 2, and Duck and Cover would take it to 1.
    let rule = "{ play = 'coup angola', with = ['duck-and-cover', 'truman-doctrine', 'nasser'] }";
    has(&ussr_round(1, 3, "'duck-and-cover', 'nasser'", rule), &["plays Nasser", "DEFCON 2"]);
}

#[test]
fn the_first_rule_that_fits_and_is_legal_wins() {
    // DEFCON 2 closes the Middle East, Fidel is not in hand, and Nasser has too few ops for space.
    let rules = "{ play = 'coup iran' }, { play = 'event fidel' }, { play = 'space nasser' },
        { play = 'space comecon' }, { play = 'event nasser' }";
    has(&ussr_round(1, 2, "'nasser', 'comecon'", rules), &["COMECON", "space"]);
}

#[test]
fn a_list_of_placements_needs_a_card_that_pays_for_them_all() {
    // A point in Iran costs 1, since the US does not control it. No card has 5 ops.
    let rules =
        "{ play = ['place poland', 'place poland', 'place poland', 'place poland', 'place iraq'] },
        { play = ['place jordan', 'place iran'], with = ['nasser', 'cia-created', 'comecon'] },
        { play = 'place poland', with = 'nasser' },
        { play = 'place czechoslovakia', control.nobody = 'jordan' }";
    let round = ussr_round(1, 5, "'nasser', 'cia-created', 'comecon'", rules);
    has(
        &round,
        &["COMECON", "+1 in Jordan (0/1)\nUSSR +1 in Iran (1/1)\nUSSR +1 in Czechoslovakia"],
    );
}

#[test]
fn each_condition_can_hold_and_can_fail() {
    let holds = "side = 'ussr', turn = { max = 1 }, round = 2, period = ['early', 'late'], \
        defcon = { min = 4 }, vp = { min = -3, max = -1 }, holding = ['nasser', 'the-china-card'], \
        lacking = 'fidel', control = { ussr = ['iraq', 'poland'], us = 'angola', nobody = 'iran' }";
    let fails = [
        "side = 'us'",
        "turn = { min = 2 }",
        "round = 1",
        "period = 'mid'",
        "defcon = 5",
        "vp = 3",
        "holding = ['nasser', 'fidel']",
        "lacking = ['nasser', 'fidel']",
        "control.ussr = ['iraq', 'iran']",
        "control.us = 'iran'",
        "control.nobody = ['iran', 'angola']",
    ];
    let failing = fails.map(|condition| format!("{{ {condition}, play = 'ops nasser' }}, "));
    let rules = format!("{}{{ {holds}, play = 'space comecon' }}", failing.concat());
    has(&ussr_round(2, 4, "'nasser', 'comecon'", &rules), &["COMECON", "space"]);
}

#[test]
fn rules_give_way_to_a_scoring_card_in_the_last_round() {
    let round = |round| ussr_round(round, 5, "'asia-scoring', 'comecon'", "{ play = 'coup iran' }");
    has(&round(5), &["coup in Iran"]);
    has(&round(6), &["Asia Scoring"]);
}

#[test]
fn errors_are_varied_but_never_lose_at_once() {
    // The game's last round. At DEFCON 2, each of the first three cards loses unless it goes to space.
    let endings = |hand: &str| {
        let rows = after(&format!(
            "games = 60
            players = {{ us = 'novice', ussr = 'clumsy' }}
            policies.clumsy = {{ base = 'novice', error_rate = 1 }}
            [rules]
            turns = 1
            [rules.start.position]
            round = 6
            to_play = 'ussr'
            defcon = 2
            influence = {{ angola.ussr = 1, poland.ussr = 3 }}
            hands = {{ ussr = ['duck-and-cover', 'cia-created', 'olympic-games', {hand}], us = ['nato'] }}"
        ))
        .rows();
        assert_eq!(texts(&rows, "ending"), [Some("final-scoring"); 60]);
        let scores = rows.column("vp").unwrap().as_materialized_series().iter();
        scores.map(|vp| vp.to_string()).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert!(endings("'nasser', 'fidel'") > 1);
    endings("'asia-scoring'");
}

#[test]
fn a_player_that_errs_loses_to_one_that_does_not() {
    let rows = after(
        "games = 40
        players = { between = ['clumsy', 'novice'] }
        handicap.us = 2
        policies.clumsy = { base = 'novice', error_rate = 0.9 }",
    )
    .rows();
    let winners = texts(&rows, "winner");
    let wins =
        |games: &[Option<&str>], side| games.iter().filter(|&&won| won == Some(side)).count();
    assert!(wins(&winners[..40], "us") + wins(&winners[40..], "ussr") < 20);
    assert!(!texts(&rows, "ending").contains(&Some("held-scoring-card")));
}

#[test]
fn a_mistake_in_a_policy_is_refused_at_its_line_even_if_nobody_plays_it() {
    let sandbox = Sandbox::new();
    write(&sandbox, "weights.toml", "vp = 100");
    for (line, cause) in [
        ("eror_rate = 0.1", "did you mean `error_rate`?"),
        ("comand = ['bot']", "did you mean `command`?"),
        ("base = 'mine'", "unknown shipped policy `mine`"),
        ("error_rate = 5", "expected a number from 0 to 1, found 5"),
        ("error_rate = nan", "expected a number from 0 to 1"),
        ("weights = 'missing.toml'", "there is no such file"),
        ("weights = 'weights.toml'\nbase = 'novice'", "`novice` takes no weights"),
        ("simulations = 9\nbase = 'random'", "`random` takes no simulations"),
        ("setup.ussr = { poland = 5 }", "places 5 influence, and the set-up of the USSR is 6"),
        ("setup.ussr = { italy = 6 }", "the USSR cannot set up in Italy"),
        ("setup.us = { uk = 3, 'United Kingdom' = 4 }", "is listed twice"),
        ("setup.us = { itly = 7 }", "did you mean `italy`?"),
        ("setup.us = { italy = -1 }", "from 0 to 100"),
        ("setup = { italy = 7 }", "unknown side `italy`"),
        ("handicap.us = 2", "give each country its points"),
        ("handicap.us = { italy = 2 }", "the US is not sure to have influence in Italy"),
        // Iran has stability 2, and a handicap may go 2 beyond control.
        ("handicap.us = { iran = 4 }", "cannot raise the US above 4 in Iran"),
        ("handicap.us = [{ iran = 1 }, { japan = 1 }]", "already a placement of 1"),
        ("rules = ['coup iran']", "write a rule like"),
        ("rules = [{ turn = 1 }]", "the key `play` is missing"),
        ("rules = [{ play = [] }]", "this list is empty"),
        ("rules = [{ play = 'coup' }]", "this is not a move"),
        ("rules = [{ play = 'cuop iran' }]", "did you mean `coup`?"),
        ("rules = [{ play = 'coup irna' }]", "did you mean `iran`?"),
        ("rules = [{ play = 'space fidle' }]", "did you mean `fidel`?"),
        ("rules = [{ play = 'option boycot' }]", "did you mean `boycott`?"),
        ("rules = [{ play = 'pass', with = 'fidel' }]", "are paid for with a card"),
        ("rules = [{ play = 'coup iran', with = 'asia-scoring' }]", "has no ops"),
        ("rules = [{ play = 'pass', trun = 1 }]", "did you mean `turn`?"),
        ("rules = [{ play = 'pass', turn = [1, 3] }]", "a range like"),
        ("rules = [{ play = 'pass', vp = { min = 3, max = 1 } }]", "no number is at least 3"),
        ("rules = [{ play = 'pass', defcon = 6 }]", "from 2 to 5"),
        ("rules = [{ play = 'pass', control = 'iran' }]", "control.us"),
        ("timeout = 1", "only a `command` has a timeout"),
        ("command = 'python3 bot.py'", "list the program and its arguments"),
        ("command = []", "names no program"),
        ("timeout = 0\ncommand = ['bot']", "a number of seconds"),
        ("base = 'random'\ncommand = ['bot']", "only `timeout` and `version` go with `command`"),
        ("version = 1", "only a `command` has a version"),
        ("version = [1]\ncommand = ['bot']", "a text or a number"),
    ] {
        let message = errors(&mut run(&sandbox, &format!("[policies.mine]\n{line}")), 2);
        has(&message, &[cause, "study.toml:2:"]);
    }
}

#[test]
fn a_policy_must_fit_its_study() {
    let sandbox = Sandbox::new();
    for (study, cause) in [
        ("[policies.Standard]", "`standard` is the name of a shipped policy"),
        ("[policies.a-b]\n[policies.A_b]", "there is already a policy called `a-b`"),
        ("[policies.a-v-b]", "`-v-` separates"),
        ("[policies.a-v]", "`-v-` separates"),
        ("[policies.'a/b']", "cannot be a policy's name"),
        ("policies.base = 'random'", "under `[policies.NAME]`"),
        ("players = 'mien'\n[policies.mine]", "did you mean `mine`?"),
        (
            "players = 'mine'\nhandicap.us = [2, 3]\npolicies.mine.handicap.us.iran = 2",
            "gives the US a handicap of 3, and no placement here is of that size",
        ),
        (
            "variants.base.optional_cards = false\npolicies.mine.rules = [{ play = 'space norad' }]",
            "fits `baseline` but not `base`",
        ),
        (
            "variants.promo.promo_cards = true\npolicies.mine.rules = [{ play = 'space kremlin-flu' }]",
            "fits `promo` but not `baseline`",
        ),
        (
            "variants.glass.rulebook = 'glass'\npolicies.mine.setup.ussr.poland = 6",
            "the set-up of the USSR is 7",
        ),
    ] {
        has(&errors(&mut run(&sandbox, study), 2), &[cause, "study.toml:"]);
    }
}

#[test]
fn a_game_need_not_take_policies() {
    let sandbox = Sandbox::new();
    fails(sandbox.run("[policies.mine]", &[]), 2, "takes only its shipped policies");
    sandbox::succeeds(sandbox.run("games = 1\n[policies]", &["--no-report"]));
}

/// A game whose every script must have the weights `luck = 7`.
struct Weighted;

impl GamePlugin for Weighted {
    fn description(&self) -> &Description {
        DuelModule { is_fitted: false }.description()
    }

    fn policies(&self) -> Vec<&str> {
        DuelModule { is_fitted: false }.policies()
    }

    fn compile(&self, _: &Node) -> Result<Box<dyn Variant>, Diagnostic> {
        Ok(Box::new(Weighted))
    }

    fn policy_file_keys(&self) -> &[&str] {
        &["weights"]
    }

    fn benchmark(&self) -> Benchmark {
        DuelModule { is_fitted: false }.benchmark()
    }
}

impl Variant for Weighted {
    fn seats(&self) -> Vec<&str> {
        vec!["us", "ussr"]
    }

    fn largest_handicap(&self, _side: usize) -> u32 {
        0
    }

    fn add_policy(&mut self, policy: &OwnPolicy) -> Result<(), Diagnostic> {
        let OwnPolicy::Script(keys) = policy else { unreachable!("the study has no command") };
        keys.need("weights")?.need("luck")?.integer_in(7..=7).map(drop)
    }

    fn runner(
        &self,
        _: &[usize],
        _: Option<Handicap>,
        _: Option<&brink_kernel::Adaptation>,
    ) -> Box<dyn ArmRunner> {
        unreachable!("planning seats nobody")
    }
}

#[test]
fn a_weights_file_is_read_beside_the_study_and_kept_with_the_plan() {
    let sandbox = Sandbox::new();
    let file = sandbox.out().with_file_name("study.toml").display().to_string();
    let study = "players = 'mine'\npolicies.mine.weights = 'fits/a.toml'";
    let plan = |files| Plan::new(&file, study, files, &[&Weighted], Overrides::default());
    write(&sandbox, "fits/a.toml", "luck = 7");
    let kept = plan(None).unwrap().files;
    assert_eq!(kept["fits/a.toml"], "luck = 7");

    write(&sandbox, "fits/a.toml", "luck = 8");
    has(&plan(None).err().unwrap().to_string(), &["a.toml:1:8"]);
    assert_eq!(plan(Some(&kept)).unwrap().arms[0].record.arm, "baseline/mine/none");
}
