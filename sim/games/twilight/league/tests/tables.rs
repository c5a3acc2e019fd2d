//! Tables as people keep them. Most hold the same three games: Ann beats Ben as the US, loses to him as the USSR, and ties
//! with Cy as the US.

use brink_kernel::Winner;
use brink_study::season::Season;
use brink_twilight_league::{BidSide, Hints, Repeats, SideOf, WinnerNumbers};

const GAMES: [&str; 3] = ["Ann-Ben us", "Ben-Ann us", "Ann-Cy draw"];

fn read_with(bytes: impl AsRef<[u8]>, hints: &Hints) -> Result<Season, String> {
    let read = brink_twilight_league::read("table".as_ref(), bytes.as_ref(), hints);
    read.map_err(|mistake| {
        format!("{} / {}", mistake.message(), mistake.help().unwrap_or_default())
    })
}

fn read(text: &str) -> Season {
    read_with(text, &Hints::default()).unwrap()
}

/// Each game, like "Ann-Ben us".
fn games(season: &Season) -> Vec<String> {
    let each = season.games.iter().map(|game| {
        let [us, ussr] = game.players.unwrap().map(|player| &season.players[player]);
        let winner = if let Winner::Side(side) = game.winner {
            ["us", "ussr"][usize::from(side)]
        } else {
            "draw"
        };
        format!("{us}-{ussr} {winner}")
    });
    each.collect()
}

#[test]
fn every_layout_gives_the_same_games() {
    for table in [
        "US Player,USSR Player,Tournament,Game ID,Winner,Turn,How the game END,Date,Video
         Ann,Ben,L,1,USA,7,DEFCON,01/02/2024,\nBen,Ann,L,2,USA,N/A,,01/02/2024,\nAnn,Cy,L,3,Tie,11,Final Scoring,01/02/2024,",
        "Spring, 2024\n\n;;\nUSSR;U.S.;WINNER\nBen;Ann;ann\n\nANN;ben;Ben\nCy;  Ann ;draw\n;;",
        "sep=|\nusa|ussr|result\nAnn|Ben|1-0\nBen|Ann|1 – 0\nusa|ussr|result\nAnn|Cy|½-½",
        "Player 1\tSide\tPlayer 2\tSide\tWinner\nAnn\tUS\tBen\tUSSR\tAnn\nAnn\tSoviet\tBen\tUSA\tUS wins\nAnn\tUS\tCy\t\ttie",
        "Player A,Player B,Player B side,Winner\nAnn,Ben,USSR,Ann\nAnn,Ben,US,Ben\nCy,Ann,US,Tie",
        "Player 1,Player 2,USSR,Winner\nAnn,Ben,Ben,Ann\nAnn,Ben,Ann,Ben\nAnn,Cy,Cy,Tie",
        "Home,Away,Winner\nAnn (US),Ben (USSR),Ann (US)\nAnn (USSR),Ben (US),Ben\nAnn (US),Cy (USSR),Tie",
        "Player,Side,Opponent,Result\nAnn,US,Ben,W\nAnn,USSR,Ben,loss\nAnn,US,Cy,draw",
        "Player,Side,Opponent,Result\nAnn,US,Ben,W\nBen,USSR,Ann,L\nBen,US,Ann,W\nAnn,USSR,Ben,L\nAnn,US,Cy,draw\nCy,USSR,Ann,draw",
        "US,USSR,Winner,Result\nAnn,Ben,US,Wargames\nBen,Ann,US,VP\nAnn,Cy,Tie,Final scoring",
        "US,USSR,Winner\nAnn,Ben,1\nAnn,Ben,\nBen,Ann,1\nAnn,Cy,3\nAnn,Ann,2",
        r#"[{"usa_player_id": "Ann", "ussr_player_id": "Ben", "game_winner": 1, "usa_previous_rating": 5000},
            {"usa_player_id": "Ben", "ussr_player_id": "Ann", "game_winner": "1", "end_mode": null},
            {"usa_player_id": "Ann", "ussr_player_id": "Cy", "game_winner": 3}]"#,
    ] {
        let season = read_with(table, &Hints::default()).unwrap_or_else(|mistake| panic!("{table}\n{mistake}"));
        assert_eq!(games(&season), GAMES, "{table}");
    }
    let by_winner = read("Winner,Loser,Winning side\nAnn,Ben,US\nAnn,Ben,USSR");
    assert_eq!(games(&by_winner), ["Ann-Ben us", "Ben-Ann ussr"]);
}

#[test]
fn workbooks_are_read_with_their_own_row_numbers() {
    for bytes in [&include_bytes!("season.xlsx")[..], include_bytes!("season.ods")] {
        let season = read_with(bytes, &Hints::default()).unwrap();
        assert_eq!(games(&season), GAMES);
        assert_eq!(
            (season.title.as_deref(), season.games[0].handicap, season.skipped[0].row),
            (Some("Spring"), Some(2), 8)
        );
    }
}

#[test]
fn a_number_in_the_dump_is_a_side_even_if_it_is_a_players_id() {
    let season = read(
        r#"[{"usa_player_id": 2, "ussr_player_id": 1, "game_winner": 2, "end_turn": 12, "end_mode": "Wargames"}]"#,
    );
    assert_eq!(
        (games(&season)[0].as_str(), season.games[0].turn, season.games[0].ending),
        ("2-1 ussr", None, Some(2))
    );
}

#[test]
fn handicaps_turns_and_endings_are_read_as_they_are_written() {
    let column = |heading: &str, cells: &[&str]| {
        read(&format!(
            "US;USSR;Winner;{heading}\n{}",
            String::from_iter(cells.iter().map(|cell| format!("A;B;US;{cell}\n")))
        ))
        .games
    };
    let handicaps = column(
        "Bid",
        &["2", "+2", "US+2", "us +2", "2,0", "'+2", "USSR +1", "-1", "none", "0", "", "N/A"],
    );
    let expected = [2, 2, 2, 2, 2, 2, -1, -1, 0, 0].map(Some).into_iter().chain([None; 2]);
    assert!(handicaps.iter().map(|game| game.handicap).eq(expected));
    let turns = column("Turn", &["7", "T7", "Turn 7", "11", "Final Scoring", "12", "N/A"]);
    let expected = [
        (Some(7), None),
        (Some(7), None),
        (Some(7), None),
        (Some(10), Some(1)),
        (Some(10), Some(1)),
        (None, None),
        (None, None),
    ];
    assert!(turns.iter().map(|game| (game.turn, game.ending)).eq(expected));
    let names = [
        "VP Track (+20)",
        "Final Scoring",
        "Wargames",
        "DEFCON",
        "Cuban Missile Crisis",
        "Europe Control",
        "Scoring Card Held",
    ];
    assert!(column("Ending", &names).iter().map(|game| game.ending).eq((0..7).map(Some)));
    assert_eq!(column("Ending", &["DEFCON (Missile Envy)"])[0].ending, Some(3));
}

#[test]
fn each_skipped_row_has_its_number_and_its_reason() {
    let season = read(
        "Game ID,US,USSR,Bid,Winner,Ending,Notes
1,Ann,Ben,2,Ann,,\"two\nlines\"

2,Ann,Ben,2,Ann,Forfeit
3,Ann,Ben,2,Ben,Timer Expired
Round 2
4,Ann,Ben,2,Cy
5,Ann,ann,2,US
6,Ann,,2,US
7,Ann,Ben,two,US
8,Ann,Ben,2,US
8,Ann,Ben,2,US",
    );
    let skipped =
        Vec::from_iter(season.skipped.iter().map(|of| format!("{} {}", of.row, of.reason)));
    let expected = [
        "4 it was forfeited",
        "5 it was lost on time",
        "6 it holds only “Round 2”",
        "7 its winner, “Cy”, is neither a side nor one of its players",
        "8 “Ann” is on both sides",
        "9 a player is not named",
        "10 “two” is not a handicap",
        "12 it repeats row 11",
    ];
    assert_eq!((season.games.len(), skipped), (2, expected.map(String::from).to_vec()));
}

#[test]
fn a_column_that_could_mean_two_things_is_named_with_the_flag_that_settles_it() {
    let none = Hints::default;
    for (table, named, flag, hints, game) in [
        (
            "US,USSR,Winner,Bid,Handicap\nA,B,A,1,2",
            "`Bid` (column 4)",
            "--handicap",
            Hints { handicap: Some("handicap".into()), ..none() },
            ("A-B us", Some(2)),
        ),
        (
            "P1,P2,Side,Winner\nA,B,US,B",
            "`Side`",
            "--side-of",
            Hints { side_of: Some(SideOf::Winner), ..none() },
            ("B-A us", None),
        ),
        (
            "P1,P2,Winner\nA,B,B",
            "`P1`",
            "--us 1 --ussr 2",
            Hints { us: Some("1".into()), ussr: Some("p2".into()), ..none() },
            ("A-B ussr", None),
        ),
        (
            "USSR,US,Winner\nA,B,1",
            "`Winner`",
            "--winner-numbers",
            Hints { winner_numbers: Some(WinnerNumbers::Players), ..none() },
            ("B-A ussr", None),
        ),
        (
            "US,USSR,Winner,Bid\nA,B,A,USSR 2",
            "`Bid`",
            "--bid-side",
            Hints { bid_side: Some(BidSide::Wanted), ..none() },
            ("A-B us", Some(2)),
        ),
        (
            "US,USSR,Winner,Bid\nA,B,A,US +2\nC,D,C,USSR 1",
            "`Bid`",
            "--bid-side",
            Hints { bid_side: Some(BidSide::Wanted), ..none() },
            ("A-B us", Some(2)),
        ),
        (
            "US,USSR,Sieger\nA,B,B",
            "`Sieger`",
            "--winner",
            Hints { winner: Some("sieger".into()), ..none() },
            ("A-B ussr", None),
        ),
    ] {
        let mistake = read_with(table, &none()).unwrap_err();
        assert!(mistake.contains(named) && mistake.contains(flag), "{mistake}");
        let season = read_with(table, &hints).unwrap();
        assert_eq!((games(&season)[0].as_str(), season.games[0].handicap), game, "{table}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    for (table, cause) in [
        ("", "it is empty"),
        ("US,USSR,Winner", "no row below the header"),
        ("US,USSR,Winner\nA,B,C", "row 2 is skipped because its winner"),
        ("US,USSR,Winner\nA,\"B,US\nC,D,US\nE,F,US", "row 2 opens a quotation mark"),
        ("[{\"game_winner\": 1}, 2]", "entry 2"),
        ("[{\"game_winner\": 1", "not a JSON list"),
        ("PK\u{3}\u{4}broken", "not a workbook"),
    ] {
        let mistake = read_with(table, &Hints::default()).unwrap_err();
        assert!(mistake.contains(cause), "{table}: {mistake}");
    }
}

#[test]
fn a_later_header_in_another_order_is_heeded() {
    let table =
        "US,USSR,Winner\nAnn,Ben,Ann\nUSSR,US,Winner\nAnn,Ben,Ben\nWinner,us,ussr\nTie,Ann,Cy";
    assert_eq!(games(&read(table)), GAMES);
}

#[test]
fn a_draw_may_be_a_letter_or_an_ending() {
    assert_eq!(games(&read("Player,Side,Opponent,Result\nAnn,US,Cy,D")), ["Ann-Cy draw"]);
    assert_eq!(games(&read("Winner,Loser,Winning side,Ending\nAnn,Cy,US,Draw")), ["Ann-Cy draw"]);
}

#[test]
fn a_table_with_a_row_for_each_player_may_lack_one() {
    let rows = (0..10).flat_map(|n| [format!("A{n},US,B,W"), format!("B,USSR,A{n},L")]);
    for lacking in [0, 1] {
        let rows =
            Vec::from_iter(rows.clone().enumerate().filter(|of| of.0 != lacking).map(|of| of.1));
        assert_eq!(
            read(&format!("Player,Side,Opponent,Result\n{}", rows.join("\n"))).games.len(),
            10
        );
    }
}

#[test]
fn the_heading_of_a_handicap_may_name_its_side() {
    let handicap = |heading: &str| {
        let season =
            read_with(format!("US,USSR,Winner,{heading}\nAnn,Ben,Ann,2"), &Hints::default());
        season.map(|season| season.games[0].handicap)
    };
    assert_eq!(["Handicap (USSR)", "US handicap"].map(handicap), [Ok(Some(-2)), Ok(Some(2))]);
    assert!(handicap("Bid for USSR").unwrap_err().contains("--bid-side"));
}

#[test]
fn an_accent_is_the_same_however_it_is_encoded() {
    assert_eq!(games(&read("US,USSR,Winner\nJos\u{e9},Ben,Jose\u{301}")), ["José-Ben us"]);
}

#[test]
fn a_table_whose_winners_are_mostly_unreadable_is_refused() {
    let table = "US,USSR,Winner\nAnn,Ben,US T7\nAnn,Ben,USSR T4\nAnn,Ben,Tie";
    assert!(read_with(table, &Hints::default()).unwrap_err().contains("cannot be read in 2 rows"));
}

#[test]
fn a_result_is_that_of_whoever_the_headings_name() {
    for table in [
        "USSR,US,Result (US-USSR)\nBen,Ann,1-0",
        "Player 1,Side,Player 2,Result (Player 2)\nBen,USSR,Ann,W",
        "Opponent,Player,Player side,Result\nBen,Ann,US,1-0",
        "Opponent,Player,Player side,Result\nAnn,Ben,USSR,L",
    ] {
        assert_eq!(games(&read(table)), ["Ann-Ben us"], "{table}");
    }
    let hints = Hints {
        winner: Some("3".into()),
        winner_numbers: Some(WinnerNumbers::Score),
        ..Hints::default()
    };
    assert_eq!(games(&read_with("USSR,US,US win?\nBen,Ann,1", &hints).unwrap()), ["Ann-Ben us"]);
}

#[test]
fn a_forfeit_is_found_in_any_column_and_a_played_game_is_not_taken_for_one() {
    let is_counted = |heading: &str, cell: &str| {
        read(&format!("US;USSR;Winner;{heading}\nA;B;US\nA;B;US;{cell}")).games.len() == 2
    };
    for (heading, cell) in
        [("Notes", "won by forfeit"), ("Forfeit?", "Y"), ("Status", "Void"), ("Ending", "w/o")]
    {
        assert!(!is_counted(heading, cell), "{cell}");
    }
    for (heading, cell) in [
        ("Notes", "no forfeit"),
        ("Forfeit?", "No"),
        ("Ending", "VP (nearly timed out)"),
        ("Bid", "3 (Iran)"),
    ] {
        assert!(is_counted(heading, cell), "{cell}");
    }
    assert_eq!(games(&read("Winner,Loser,Winning side,Draw?\nAnn,Cy,US,yes")), ["Ann-Cy draw"]);
}

#[test]
fn byes_dashes_and_totals_are_no_players() {
    let season = read(
        "US,USSR,Winner\nAnn,(bye),Ann\nAnn,--,Ann\n#N/A,Ann,US\nWins,98,US\nNa,Ann\u{200b} (USA),Na\nAnn,Na,Na",
    );
    assert_eq!(
        (games(&season), season.skipped.len()),
        (vec!["Na-Ann us".to_owned(), "Ann-Na ussr".to_owned()], 4)
    );
}

#[test]
fn a_later_header_that_only_names_the_sides_is_heeded() {
    let table =
        "US,USSR,Winner\nAnn,Ben,Ann\nUSSR,US,\nAnn,Ben,Ben\nAmerican,Soviet,Won\nAnn,Cy,Tie";
    assert_eq!(games(&read(table)), GAMES);
}

#[test]
fn a_handicaps_side_may_follow_from_a_bid_or_have_a_column() {
    let handicap = |rest: &str| read(&format!("US,USSR,Winner,{rest}")).games[0].handicap;
    let tables = [
        "Bid to play US\nA,B,A,2",
        "Handicap,Handicap to\nA,B,A,2,USSR",
        "Bid winner,Bid\nA,B,A,B,2",
    ];
    assert_eq!(tables.map(handicap), [Some(-2), Some(-2), Some(2)]);
}

#[test]
fn what_looks_like_a_slip_is_pointed_out() {
    let season = read("Game ID,US,USSR,Winner,Bid\n1,A,B,A,2\n2,A,B,A,2\n3,A*,B,B,2\n2,A,B,B,22");
    let expected = ["Rows 3 and 5 have the same id", "Row 5 has a handicap of 22", "“A” and “A*”"];
    assert!(
        season.doubts.len() == 3
            && season.doubts.iter().zip(expected).all(|(doubt, start)| doubt.starts_with(start)),
        "{season:?}"
    );
    assert_eq!((season.games[3].handicap, season.slipped_handicaps), (None, 1));
}

#[test]
fn rows_that_may_be_one_game_are_refused_until_a_flag_says() {
    // Of 20 games, the opponents reported 12 too.
    let rows = (0..20)
        .map(|n| format!("A{n},US,B,W\n"))
        .chain((0..12).map(|n| format!("B,USSR,A{n},L\n")));
    let partly_doubled = format!("Player,Side,Opponent,Result\n{}", String::from_iter(rows));
    let same_id = "Game ID,US,USSR,Winner,Date\n1,A,B,A,May 1\n2,A,B,A,May 1\n1,A,B,A,May 2";
    for (table, cause, games) in
        [(&*partly_doubled, "12 pairs of rows", [20, 32]), (same_id, "rows 2 and 4", [2, 3])]
    {
        let refusal = read_with(table, &Hints::default()).unwrap_err();
        assert!(refusal.contains(cause) && refusal.contains("--repeats once"), "{refusal}");
        let counted = [Repeats::Once, Repeats::Each].map(|repeats| {
            read_with(table, &Hints { repeats: Some(repeats), ..Hints::default() })
                .unwrap()
                .games
                .len()
        });
        assert_eq!(counted, games);
    }
}
