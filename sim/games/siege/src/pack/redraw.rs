//! Drawing a stand-in at random. Each card keeps its kind of effect, and the track its boxes.

use brink_input::Node;
use brink_packed::Redraw;

use crate::Pole;

/// Nations that the rulebook's cards name. A redraw never swaps them into or out of an effect, since a card's conditions
/// may depend on them.
const FIXED: [&str; 5] = ["austria", "czechoslovakia", "poland", "spain", "ethiopia"];

/// Draws the invented limits, links, nations, Powers and cards afresh.
pub(crate) fn redraw(draw: &mut Redraw) {
    // The Prestige track only grows, so that a handicap which fits the written pack fits them all.
    draw.each("limits.prestige", |stream, _, top| {
        *top = (top.as_i64().unwrap_or(0) + stream.below(4) as i64).into()
    });
    draw.nudge("limits.red_prestige", 1, 1..=4);
    draw.nudge("limits.pp", 2, 6..=12);
    draw.nudge("limits.wars", 1, 2..=6);
    draw.nudge("limits.uprisings", 2, 4..=10);
    draw.nudge("limits.coups", 1, 1..=3);
    draw.nudge("limits.total_war.turn_5", 1, 4..=6);
    draw.nudge("limits.total_war.turn_6", 1, 3..=4);
    track(draw);
    areas(draw);
    cards(draw);
}

fn is_minor(area: &Node) -> bool {
    let text = |key: &str| area.get(key).and_then(Node::as_str);
    text("kind") == Some("minor") && text("start") != Some("none")
}

/// The ids of the entries of `table` that pass `test`.
fn ids<'a>(pack: &'a Node, table: &str, test: impl Fn(&str, &Node) -> bool) -> Vec<&'a str> {
    pack.get(table)
        .into_iter()
        .flat_map(Node::named_entries)
        .filter(|(id, entry)| test(id, entry))
        .map(|of| of.0)
        .collect()
}

/// Some links lead elsewhere. Those to the Control Areas stay, and no new link joins two boxes that are both beside one.
fn track(draw: &mut Redraw) {
    let is_outer = |entry: &Node| {
        entry
            .items("links")
            .iter()
            .any(|link| link.as_str().is_some_and(|id| Pole::IDS.contains(&id)))
    };
    let groups = [true, false]
        .map(|wanted| ids(draw.written(), "boxes", |_, entry| is_outer(entry) == wanted));
    draw.each("boxes.*.links", |stream, path, links| {
        for link in links.as_array_mut().into_iter().flatten() {
            let old = link.clone();
            if stream.below(10) == 0 {
                Redraw::renamed(stream, link, &groups);
            }
            *link = if *link == path[1].as_str() { old } else { link.take() };
        }
    });
}

fn areas(draw: &mut Redraw) {
    let poland = draw.written().get_dotted("areas.poland");
    draw.shuffle("areas.*.start", |area| is_minor(area) && Some(area) != poland);
    draw.shuffle("areas.*.vp", is_minor);
    draw.nudge("areas.*.vp", 1, 1..=9);
    draw.nudge("areas.*.resources", 1, 0..=3);
    draw.nudge("areas.*.pool", 1, 1..=8);
    draw.each("areas.*.despotic", |stream, _, is_despotic| {
        *is_despotic = (is_despotic.as_bool() == Some(stream.below(5) > 0)).into()
    });
    // A Power's levels move together, so that each is still better than the last.
    let powers = ids(draw.written(), "areas", |_, area| area.get("pool").is_some());
    for power in powers {
        let percent = draw.number(80..=125);
        for level in 1..=3 {
            draw.each(&format!("areas.{power}.level_{level}"), |_, _, needed| {
                *needed = ((needed.as_i64().unwrap_or(1) * percent + 50) / 100).max(1).into();
            });
        }
    }
    draw.nudge("regions.*.coups", 1, 2..=4);
}

fn cards(draw: &mut Redraw) {
    draw.nudge("cards.*.pp", 1, 2..=5);
    draw.nudge("cards.*.difficulty", 1, 2..=6);
    draw.nudge("cards.*.war.track", 1, -2..=2);
    draw.nudge("cards.*.war.cost", 1, 1..=2);
    let nations = ids(draw.written(), "areas", |id, area| is_minor(area) && !FIXED.contains(&id));
    let groups = [nations, ids(draw.written(), "regions", |_, _| true)];
    for key in ["effects", "war.a_wins", "war.b_wins"] {
        draw.effects(&format!("cards.*.{key}"), |stream, word, value| match word {
            "shift" if key == "effects" => Redraw::renamed(stream, value, &groups),
            "pick" | "boxes" => Redraw::nudged(stream, value, 1, 1..=3),
            "prestige" | "mr" | "vp" => Redraw::nudged(stream, value, 1, -3..=4),
            _ => {}
        });
    }
}
