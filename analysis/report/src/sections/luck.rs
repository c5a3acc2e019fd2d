//! How much of the result the dice and the cards explain, beside how much skill does.

use brink_stats::{Interval, LuckSource};

use super::{CHART_ROWS, Section};
use crate::chart::{Chart, Estimate, ForestPlot, GAIN, INK};
use crate::findings::{Counts, Findings, Series};
use crate::table::Table;
use crate::words::{self, Unit};

const SHARES: &str = "After each roll and each draw, a judge that sees both hands says how much it changed the chances. \
    A share is the part of the differences between results (their variance) that this luck explains. The judge misses \
    some, so the true shares are at least as large. ";

const REPLAYS: &str = "Each deal is also played again with only its dice, its cards or the bots' own random choices \
    drawn afresh. One changed roll or card changes much that follows, so this shows how easily a game goes another way, \
    and not whether the dice or the cards matter more.";

const SOURCES: [&str; 3] = ["The dice", "The cards", "Dice and cards"];

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let has_shares = |series: &&Series| series.most_even.luck.share(LuckSource::Dice).is_some();
    let judged = Vec::from_iter(findings.series.iter().filter(has_shares));
    let texts = [(SHARES, !judged.is_empty()), (REPLAYS, !findings.replays.is_empty())];
    let introduction: String =
        texts.into_iter().filter_map(|(text, is_told)| is_told.then_some(text)).collect();
    let section = Some(Section::new("luck", "Luck", introduction))
        .filter(|of| !of.introduction.is_empty())?;
    let mut shares = Table::of(
        "luck-shares",
        "The share of the result that luck explains",
        judged.iter().copied(),
    )
    .arm(findings.words(), |series| series.most_even);
    for (source, heading) in LuckSource::ALL.into_iter().zip(["Dice", "Cards", "Both"]) {
        shares =
            shares.interval(heading, Unit::Share, |series| series.most_even.luck.share(source));
    }
    let replays = Table::of("luck", "Each deal against its replay", findings.replays)
        .arm(findings.words(), |replay| &findings.arms[replay.arm])
        .text("Drawn afresh", |replay| replay.reseeded.id())
        .count("Deals", |replay| replay.results.deals())
        .interval("Result changed", Unit::Share, |replay| replay.results.changed())
        .interval("Correlation", Unit::Share, |replay| replay.results.correlation())
        .unshown()
        .text("Kept", |replay| words::kept(replay.reseeded))
        .unshown()
        .interval("Settles", Unit::Share, |replay| replay.share_kept())
        .unshown();
    let section =
        section.charts(findings.main_series().and_then(|main| chart(findings, main.most_even)));
    Some(
        section
            .charts(by_series(findings, &judged))
            .charts(skill(findings).filter(|_| !findings.replays.is_empty()))
            .table_unless_empty(shares.done())
            .table_unless_empty(replays.done()),
    )
}

/// What the figures of `arm` measure, and each with its label: the shares of luck or, without those, the replays.
fn figures(findings: &Findings, arm: &Counts) -> (&'static str, Vec<(String, Interval)>) {
    let shares = LuckSource::ALL.into_iter().zip(SOURCES).rev();
    let shares = Vec::from_iter(
        shares.filter_map(|(source, name)| Some((name.to_owned(), arm.luck.share(source)?))),
    );
    if !shares.is_empty() {
        return ("Share of the result explained, at least", shares);
    }
    let replays = findings.replays.iter().filter(|replay| replay.arm == arm.index);
    let replays =
        replays.filter_map(|of| Some((format!("New {}", of.reseeded.id()), of.results.changed()?)));
    ("How often the result changes", replays.collect())
}

pub(crate) fn chart(findings: &Findings, arm: &Counts) -> Option<Chart> {
    let (title, figures) = figures(findings, arm);
    figures.first()?;
    let rows = figures.into_iter().map(|(label, share)| Estimate::new(label, share, INK));
    Some(Chart::new(title, findings.words().setting(arm), ForestPlot::new(Unit::Share, 0.0, rows)))
}

/// The share of the result that skill explains, for each pair of unequal players.
fn skill(findings: &Findings) -> Option<Chart> {
    let duels = findings.skill_gaps();
    let rows = duels.iter().take(CHART_ROWS).map(|duel| {
        let [better, worse] = duel.players;
        Estimate::new(format!("{better} against {worse}"), duel.share_settled(), GAIN)
    });
    let title = "The share of the result that skill explains, between unequal bots";
    Some(Chart::new(
        title,
        words::label(duels.first()?.arms[0].arm),
        ForestPlot::new(Unit::Share, 0.0, rows),
    ))
}

pub(crate) fn small_table(findings: &Findings, arm: &Counts) -> Table {
    let (title, figures) = figures(findings, arm);
    Table::of("luck", title, &figures)
        .text("Luck", |(label, _)| label)
        .interval(title, Unit::Share, |&(_, share)| share)
        .done()
}

fn by_series(findings: &Findings, judged: &[&Series]) -> Option<Chart> {
    let words = findings.words();
    let rows = judged.iter().take(CHART_ROWS).filter_map(|series| {
        Some(Estimate::new(
            words.series(findings, series),
            series.most_even.luck.share(series.most_even.luck.widest_source())?,
            INK,
        ))
    });
    let setting = words.shared_setting(findings, judged.get(1)?.first);
    Some(Chart::new(
        if findings.run.game.timeline.omits_card_luck {
            "The share of the result that the dice explain"
        } else {
            "The share of the result that the dice and the cards explain"
        },
        setting,
        ForestPlot::new(Unit::Share, 0.0, rows),
    ))
}
