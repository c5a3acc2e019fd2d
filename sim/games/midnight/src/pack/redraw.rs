//! Drawing a stand-in at random. Each card keeps its kind of effect, and the map its links.

use brink_input::Node;
use brink_packed::Redraw;
use serde_json::json;

/// Draws the invented money, tracks, technologies, countries, cards and set-ups afresh.
pub(crate) fn redraw(draw: &mut Redraw) {
    mats(draw);
    draw.nudge("techs.*.cost", 1, 1..=8);
    draw.shuffle("techs.*.setback", |_| true);
    countries(draw);
    cards(draw);
}

fn mats(draw: &mut Redraw) {
    // A whole game's money moves together, as a designer would set it, and then each turn's a little.
    let wealth = draw.number(-1..=1);
    draw.each("money", |stream, _, money| {
        *money = (money.as_i64().unwrap_or(0) + wealth + [-1, 0, 0, 0, 1][stream.below(5)])
            .max(1)
            .into();
    });
    draw.nudge("armies", 1, 1..=5);
    draw.nudge("outlook.level_mad", 1, 3..=5);
    draw.nudge("outlook.naval", 1, 2..=4);
    draw.nudge("outlook.intelligence", 1, 2..=4);
    draw.nudge("outlook.nuclear.*.foe_mad", 1, 4..=6);
    draw.nudge("debt.*.unrest_on", 1, 1..=6);
    draw.nudge("reforms.*.cubes", 2, 3..=9);
    draw.nudge("oil.*.sale_on", 1, 3..=6);
    draw.shuffle("plan.*", |_| true);
    draw.nudge("scenarios.*.us.debt", 1, 2..=6);
    draw.nudge("scenarios.*.us.naval", 1, 1..=3);
    draw.nudge("scenarios.*.ussr.conventional", 1, 1..=3);
}

fn countries(draw: &mut Redraw) {
    // The set-up covers symbols by their places, so a country keeps their number.
    draw.each("countries.*.factories", |stream, _, symbols| {
        for symbol in symbols.as_array_mut().into_iter().flatten().filter(|_| stream.below(5) == 0)
        {
            *symbol = if *symbol == 1 { 2 } else { 1 }.into();
        }
    });
    draw.nudge("countries.*.oil", 1, 1..=3);
    let set_up = draw.written().get_dotted("scenarios.campaign.countries");
    let has_pieces = |id: &str| {
        set_up.and_then(|all| all.get(id)).is_some_and(|of: &Node| of.keys() != ["covers"])
    };
    draw.each("countries.*.government", |stream, path, government| {
        if !has_pieces(&path[1]) && stream.below(4) == 0 {
            *government =
                if *government == "authoritarian" { "democratic" } else { "authoritarian" }.into();
        }
    });
    draw.each("scenarios.*.countries.*.influence", |stream, _, cubes| {
        if stream.below(4) == 0 {
            Redraw::nudged(stream, cubes, 1, 0..=2);
        }
    });
    draw.each("scenarios.*.countries.*.covers", |stream, _, covers| {
        covers
            .as_array_mut()
            .into_iter()
            .flatten()
            .for_each(|cover| Redraw::nudged(stream, cover, 1, 1..=3));
    });
}

fn cards(draw: &mut Redraw) {
    draw.each("cards.*.enters", |stream, _, turn| {
        if *turn != 1 {
            Redraw::nudged(stream, turn, 1, 2..=9);
        }
    });
    draw.each("cards.*.fate", |stream, _, fate| {
        if stream.below(5) == 0 {
            *fate = json!("remove");
        }
    });
    draw.effects("cards.*.effects", |stream, key, value| match key {
        "up_to" | "pick" | "count" if stream.below(2) == 0 => {
            Redraw::nudged(stream, value, 1, 1..=if key == "up_to" { 5 } else { 3 })
        }
        _ => {}
    });
    // Bands must still ascend.
    draw.each("cards.*.effects", |_, _, effects| order_bands(effects));
}

fn order_bands(value: &mut serde_json::Value) {
    let mut least = i64::MIN;
    for item in value.as_array_mut().into_iter().flatten() {
        if let Some(top) = item.get("up_to").and_then(|top| top.as_i64()) {
            least = top.max(least + 1);
            item["up_to"] = least.into();
        }
        order_bands(item);
    }
    value.as_object_mut().into_iter().flatten().for_each(|(_, part)| order_bands(part));
}
