//! Who controls what, period by period.

use brink_kernel::timeline::Region;

use super::charts;
use crate::chart::{Tile, Tiles};
use crate::findings::{Findings, TimelineStats};
use crate::sections::Section;
use crate::table::Table;
use crate::words::{Unit, capitalised, listed};

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let (words, map) = (findings.words(), findings.run.game.timeline.map.as_ref()?);
    let plot = |timeline: &TimelineStats| {
        let mut tiles = timeline.control.iter().map(|(place, shares)| Tile {
            label: place.label.clone(),
            at: place.at,
            is_key: place.is_key,
            shares: shares.clone(),
        });
        let region = |region: &Region| {
            (region.name.clone(), tiles.by_ref().take(region.places.len()).collect())
        };
        let regions = map.regions.iter().map(region).collect();
        (!timeline.control.is_empty()).then(|| Tiles { sides: words.keys(), regions })
    };
    let mut charts = charts(findings, "How often each side has control", plot);
    charts.first()?;
    let drawn = findings.timelines.iter().filter(|timeline| !timeline.control.is_empty());
    for ((_, setting, _), timeline) in charts.iter_mut().zip(drawn) {
        *setting += &format!(
            " · from the top: {}",
            listed(timeline.periods.iter().map(|(period, _)| &period.name))
        );
    }

    let rows = findings.timelines.iter().flat_map(|timeline| {
        let places = timeline.control.iter();
        places.flat_map(move |(place, shares)| {
            timeline
                .periods
                .iter()
                .zip(shares)
                .map(move |(period, shares)| (timeline.arm, place, period, shares))
        })
    });
    let mut table = Table::of("control", "Control, by place and period", rows)
        .context("Arm", |&(arm, ..)| findings.run.arms[arm].arm.clone())
        .text("Place", |(_, place, ..)| place.id.clone())
        .text("Period", |(_, _, (period, _), _)| period.name.clone())
        .count("Games", |(_, _, (_, games), _)| Some(*games));
    for side in 0..findings.sides() {
        table = table.single(
            words.side(side),
            |(.., shares)| Some(shares[side]),
            |share| Unit::Share.show(share, 0),
        );
    }
    let introduction = format!(
        "Each bar is one period: the share of games in which a side had control as it ended, or as the game did \
         within it. {} are in bold. The map is the published one, whatever the study changes.",
        capitalised(&map.key_places),
    );
    Some(Section::new("map", "The map", introduction).charts(charts).table(table.done()))
}
