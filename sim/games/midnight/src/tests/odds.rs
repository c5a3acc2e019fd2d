//! The exact odds, against fractions worked out from the rules.

use super::*;

#[track_caller]
fn check(table: &str, case: &[&str], ways: &[u32], of: u32) {
    let tables = crate::odds::odds(&rules("").unwrap());
    let rows = &tables.iter().find(|of| of.id == table).unwrap().rows;
    let values = &rows.iter().find(|row| row.case == case).unwrap().values;
    let is_right =
        |(value, &ways): (&f64, &u32)| (value * f64::from(of) - f64::from(ways)).abs() < 1e-9;
    assert!(values.len() == ways.len() && values.iter().zip(ways).all(is_right), "{values:?}");
}

#[test]
fn influence_stops_at_four_in_six() {
    for (modifier, ways) in [
        ("+0", [6, 11, 11]),
        ("+1", [12, 20, 20]),
        ("+2", [18, 27, 27]),
        ("+3", [24, 32, 32]),
        ("+4", [24, 32, 35]),
    ] {
        check("influence", &[modifier], &ways, 36);
    }
}

#[test]
fn spies() {
    check("spies", &["remove trade item", "+0"], &[9, 9, 0], 36);
    check("spies", &["suppress unrest", "+0"], &[12, 20, 4], 36);
    check("spies", &["steal technology", "+0"], &[6, 11, 1], 36);
    check("spies", &["counterintelligence", "+2"], &[18, 27, 9], 36);
}

#[test]
fn coups() {
    check("coups", &["6"], &[9, 7, 9, 11], 36);
    check("coups", &["4"], &[9, 27, 0, 0], 36);
    check("neutral-coups", &["1"], &[1, 3, 2], 6);
}

#[test]
fn civil_wars() {
    check("civil-wars", &["1", "no", "+0", "+0"], &[396, 275, 625], 1296);
    // Two hits or three from three dice that each hit half the time.
    check("civil-wars", &["2", "yes", "+2", "any"], &[1, 0, 1], 2);
    check("civil-wars", &["3", "no", "+3", "+1"], &[0, 20, 16], 36);
}

#[test]
fn aggression() {
    check("aggression", &["+0", "not used"], &[9, 7, 9, 11], 36);
    check("aggression", &["-1", "used"], &[25, 11, 0, 0], 36);
    check("mad", &["3+"], &[24, 32], 36);
}
