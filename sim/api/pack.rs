//! Helps the owner of a game to fill in its content pack.

use std::path::{Path, PathBuf};

use brink_input::{Diagnostic, Node, Provenance};
use brink_study::{GamePlugin, PackTools, TableProgress, read_pack};

use super::init::write_new;
use super::{Catalog, Error};

/// The names of a new pack's own file, and of the study that plays with it.
const PACK: &str = "pack.toml";
const STUDY: &str = "study.toml";

/// A blank pack that [`new_pack`] has written out.
#[derive(Debug)]
pub struct WrittenPack {
    /// The pack's own file.
    pub pack: PathBuf,
    /// A study that plays with it.
    pub study: PathBuf,
    /// Every file that was written.
    pub files: Vec<PathBuf>,
}

/// How much of a sound pack is done.
#[derive(Debug)]
pub struct PackProgress {
    /// Where its values come from.
    pub provenance: Provenance,
    /// What is left of each of its tables.
    pub tables: Vec<TableProgress>,
}

/// Writes a blank pack for `game` and a study that plays with it, into `dir` or else into a folder named for the game. If a
/// file is in the way, nothing is written.
pub fn new_pack(catalog: Catalog, game: &str, dir: Option<&Path>) -> Result<WrittenPack, Error> {
    let plugin = catalog.game(Some(game))?;
    let (game, mut files) = (plugin.description(), tools(plugin)?.template(PACK));
    let study = format!(
        "title = \"{}, with my pack\"\ngame = \"{}\"\npack = \"{PACK}\"\ngames = 2_000\n",
        game.name, game.id
    );
    files.insert(STUDY.to_owned(), study);
    let dir = dir.map_or_else(|| format!("{}-pack", game.id).into(), Path::to_owned);
    let files = write_new(files.iter().map(|(name, text)| (dir.join(name), text)).collect())?;
    Ok(WrittenPack { pack: dir.join(PACK), study: dir.join(STUDY), files })
}

/// Checks the pack in the file at `path`. An error lists every mistake that was found.
pub fn check_pack(catalog: Catalog, path: &Path) -> Result<PackProgress, Error> {
    let (tools, file) = open(catalog, path)?;
    let (provenance, tables) = tools.progress(&file)?;
    Ok(PackProgress { provenance, tables })
}

/// The cards of a pack in English: those with these `names`, or else all that the owner has begun.
pub fn pack_cards(catalog: Catalog, path: &Path, names: &[String]) -> Result<Vec<String>, Error> {
    let (tools, file) = open(catalog, path)?;
    Ok(tools.cards_in_words(&file, names)?)
}

fn open<'a>(catalog: Catalog<'a>, path: &Path) -> Result<(&'a dyn PackTools, Node), Diagnostic> {
    let file = read_pack(&if path.is_dir() { path.join(PACK) } else { path.to_owned() })?;
    let ids = catalog.games.iter().map(|game| game.description().id.as_str());
    Ok((tools(catalog.games[file.need("game")?.one_of("game", ids)?])?, file))
}

fn tools(plugin: &dyn GamePlugin) -> Result<&dyn PackTools, Diagnostic> {
    let name = &plugin.description().name;
    plugin.packs().ok_or_else(|| {
        Diagnostic::new(format!("{name} needs no pack, since Brink has all its components"))
    })
}
