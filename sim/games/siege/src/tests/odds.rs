//! The tables of odds, against sums done by hand.

fn check(id: &str, case: &[&str], expected: &[f64]) {
    let tables = crate::odds::odds(&super::rules("").unwrap());
    let table = tables.iter().find(|table| table.id == id).unwrap();
    let found = &table.rows.iter().find(|row| row.case == case).unwrap().values;
    assert_eq!(found.len(), expected.len());
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12),
        "{id} {case:?}: {found:?}"
    );
}

fn sixths(ways: [u8; 3]) -> [f64; 3] {
    ways.map(|ways| f64::from(ways) / 6.0)
}

#[test]
fn single_rolls() {
    check("fights", &["stable", "+0"], &sixths([2, 2, 2]));
    check("fights", &["unstable", "+0"], &sixths([1, 4, 1]));
    check("coups", &["stable", "+1"], &sixths([1, 2, 3]));
    check("coups", &["unstable", "+1"], &sixths([2, 2, 2]));
    check("attempts", &["5"], &[1.0 / 3.0, 0.5, 5.0 / 9.0, 0.75, 19.0 / 27.0]);
}

/// A fair walk from one of two boxes leaves by the far end one time in three, after two moves on average.
#[test]
fn whole_conflicts() {
    check("uprisings", &["stable", "+0"], &[1.0 / 3.0, 2.0 / (4.0 / 6.0)]);
    check("uprisings", &["unstable", "+0"], &[1.0 / 3.0, 2.0 / (2.0 / 6.0)]);
    // At +1 the odds of a step are 3 to 1, which the gambler's ruin makes 9 in 13.
    check(
        "uprisings",
        &["stable", "+1"],
        &[9.0 / 13.0, (1.0 + 0.75) / (1.0 - 3.0 / 16.0) / (4.0 / 6.0)],
    );
    // A move takes one roll, or one time in three a Stalemate and three more. It takes four moves to leave three boxes.
    check("wars", &["3", "+0"], &[0.5, 4.0 * (1.0 + 3.0 / 3.0)]);
}
