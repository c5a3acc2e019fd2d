//! The output of `brink analyse` and `brink review`, and of a position that is written out.

use brink_input::Node;
use brink_position::file_as_toml;
use brink_study::analysis::{Analysis, RankedPlay};

use super::json;
use crate::api::{AnalysedPosition, ReviewResult};
use crate::cli::Outcome;
use crate::cli::layout::wrap;

/// The width of the first column, and of both columns of figures before each play.
const CHANCE: usize = 16;
const FIGURES: usize = 30;

pub(crate) fn analysis(analysed: &AnalysedPosition, as_json: bool) -> Outcome {
    if as_json {
        return Outcome::new(json(analysed.to_json()), None);
    }
    let Analysis { side, situation, plays, fits } = &analysed.analysis;
    let (name, chance) = (&analysed.game.sides[*side].name, plays[0].scores[*side]);
    let [estimate, low, high] =
        [chance.estimate, chance.low, chance.high].map(|of| format!("{:.1}%", 100.0 * of));
    let mut text = wrap(&situation.join(" "), 0) + "\n";
    text += &format!("Its chance of winning is {estimate} ({low} to {high}).\n\n");
    text +=
        &format!("{:<FIGURES$}Play\n", format!("{:<CHANCE$}Points lost", format!("{name} wins")));
    for (place, RankedPlay { play, scores, loss }) in plays.iter().enumerate() {
        let with_reach = |estimate: f64, reach: f64, unit: &str| {
            format!("{:5.1}{unit} ±{:.1}", 100.0 * estimate, 100.0 * reach)
        };
        let lost = if place == 0 {
            String::new()
        } else {
            with_reach(loss.estimate.max(0.0), loss.half_width(), "")
        };
        let figures = format!(
            "{:<CHANCE$}{lost}",
            with_reach(scores[*side].estimate, scores[*side].half_width(), "%")
        );
        text += &format!("{figures:<FIGURES$}{}", wrap(&play.words, FIGURES).trim_start());
    }
    let covered =
        if *fits > 1 { "chance, and the differences between its fits" } else { "chance alone" };
    let trust = format!(
        "The judge is a bot, which plays each line on for every side. A draw counts as a shared win. Each ± is a 95% range, and covers {covered}."
    );
    Outcome::new(format!("{text}\n{}", wrap(&trust, 0)), None)
}

pub(crate) fn review(result: ReviewResult, as_json: bool) -> Outcome {
    if as_json {
        Outcome::new(json(result.to_json()), result.report.failure)
    } else {
        super::report(result.report)
    }
}

pub(crate) fn position_file(file: &Node, as_json: bool) -> Outcome {
    Outcome::new(if as_json { json(file.to_json()) } else { file_as_toml(file) }, None)
}
