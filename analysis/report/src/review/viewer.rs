//! The map of a real game at each round. The page shows the last, and its script turns to the others.

use plotters::style::RGBColor;
use serde::Serialize;
use serde_json::json;

use super::{ReviewedLog, place_in_game, played};
use crate::words::{Unit, Words, capitalised};

#[derive(Serialize)]
pub(crate) struct Viewer {
    regions: Vec<Region>,
    frames: Vec<Frame>,
    frames_as_json: String,
    /// Each side's colour, for CSS.
    colours: [String; 2],
    /// What the marks on the map mean.
    key: String,
}

#[derive(Serialize)]
struct Region {
    name: String,
    tiles: Vec<Tile>,
}

#[derive(Serialize)]
struct Tile {
    /// Its place in each frame's list.
    index: usize,
    label: String,
    column: u8,
    row: u8,
    is_key: bool,
}

#[derive(Serialize)]
struct Frame {
    title: String,
    text: String,
    markers: String,
    /// Each side's influence, and then the side in control, from 1, or 0 for none.
    places: Vec<[i32; 3]>,
}

impl Viewer {
    pub(super) fn of(words: Words, log: &ReviewedLog) -> Option<Viewer> {
        let (map, mut indices) = (words.0.timeline.map.as_ref()?, 0..);
        let regions = map.regions.iter().map(|region| {
            let tiles = region.places.iter().zip(&mut indices).map(|(place, index)| Tile {
                index,
                label: place.label.clone(),
                column: place.at[0],
                row: place.at[1],
                is_key: place.is_key,
            });
            Region { name: region.name.clone(), tiles: tiles.collect() }
        });
        let frames = Vec::from_iter(log.review.rounds.iter().map(|round| {
            let places = round.board.places.iter().map(|&([one, other], control)| {
                [one, other, control.map_or(0, |side| side as i32 + 1)]
            });
            let (first, chance) = (capitalised(&words.the(0)), Unit::Share.show(round.chance, 0));
            Frame {
                title: format!(
                    "{}, {}:",
                    capitalised(&place_in_game(round)),
                    words.side(round.side)
                ),
                text: format!("{}. {first}'s chance is then {chance}.", played(round).words),
                markers: round.board.markers.clone(),
                places: places.collect(),
            }
        }));
        let css = |RGBColor(red, green, blue)| format!("#{red:02x}{green:02x}{blue:02x}");
        Some(Viewer {
            regions: regions.collect(),
            frames_as_json: json!(frames).to_string(),
            frames,
            colours: [0, 1].map(|side| css(words.colour(side))),
            key: format!(
                "Influence is {}'s on the left, and {}'s on the right. A tinted country is controlled, {} are in bold, and a \
                 dark frame marks what the round changed.",
                words.the(0),
                words.the(1),
                map.key_places
            ),
        })
    }
}
