//! Reading the dice: their faces, any different faces for one side, and dice decks.

use brink_input::{Diagnostic, Node};

use crate::decision::Die;
use crate::dice::{Dice, MAX_DECK};
use crate::play::MAX_FACE;
use crate::side::{BySide, Side};

const MAX_FACES: usize = 100;
const MAX_COPIES: i32 = 16;

pub(super) fn read(node: &Node) -> Result<Dice, Diagnostic> {
    node.check_keys(&[&Die::ALL.map(Die::id)[..], &["us", "ussr", "decks"]].concat())?;
    let mut faces = BySide::<[Vec<u8>; 7]>::default();
    for side in Side::BOTH {
        let own = node.optional(side.id(), |own| own.fields(&Die::OWN.map(Die::id)))?;
        for die in Die::ALL {
            let written = own.and_then(|own| own.get(die.id()));
            faces[side][die.index()] =
                read_faces(written.map_or_else(|| node.need(die.id()), Ok)?)?;
        }
    }
    let decks = node.need("decks")?;
    let copies = if decks.as_bool() == Some(false) { 0 } else { decks.number(0..=MAX_COPIES)? };
    Dice::new(faces, copies as u32).ok_or_else(|| {
        decks.error("these dice decks are more than Brink can keep track of").with_help(format!(
            "use fewer copies, or fewer dice that differ. A deck has at most {MAX_DECK} cards"
        ))
    })
}

pub(crate) fn read_faces(node: &Node) -> Result<Vec<u8>, Diagnostic> {
    match node.list()? {
        faces if (1..=MAX_FACES).contains(&faces.len()) => {
            faces.iter().map(|face| Ok(face.number(0..=MAX_FACE)? as u8)).collect()
        }
        _ => Err(node.error(format!("a die needs at least one face, and at most {MAX_FACES}"))),
    }
}

impl Die {
    /// Reads the name of one of the dice in [`Die::OWN`].
    pub(crate) fn read(node: &Node) -> Result<Die, Diagnostic> {
        Ok(Die::OWN[node.one_of("die", Die::OWN.map(Die::id))?])
    }
}
