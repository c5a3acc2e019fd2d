//! `brink init`: lists the shipped studies, or writes one out with the files that it refers to.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use brink_input::{Diagnostic, read_text};
use brink_study::{GamePlugin, Overrides};

use crate::arguments;
use crate::layout::table;
use crate::outcome::{Outcome, Problem};
use crate::source::{Shipped, Source};

pub(crate) fn init(
    arguments: &arguments::Init,
    games: &[&dyn GamePlugin],
    shipped: Shipped,
) -> Result<Outcome, Problem> {
    let output = match &arguments.name {
        None => list(games, shipped)?,
        Some(name) => {
            let study = shipped.study("shipped study", name.trim_end_matches(".toml"))?;
            write_out(&study, arguments.out.as_deref().unwrap_or(Path::new("")), games)?
        }
    };
    Ok(Outcome::success(output))
}

fn list(games: &[&dyn GamePlugin], shipped: Shipped) -> Result<String, Diagnostic> {
    let mut rows = vec![vec!["study".to_owned(), "title".to_owned()]];
    for study in shipped.studies() {
        let title = study.plan(games, Overrides::default())?.title;
        rows.push(vec![study.name, title]);
    }
    Ok(table(&rows)
        + "\n`brink run NAME` plays one, and `brink init NAME` writes it out to edit.\n")
}

fn write_out(study: &Source, dir: &Path, games: &[&dyn GamePlugin]) -> Result<String, Problem> {
    let plan = study.plan(games, Overrides::default())?;
    let mut referred = study.program_files(&plan);
    let flag = if referred.is_empty() { "" } else { " --allow-commands" };
    let mut text = study.text.clone();
    if let Some(stand_in) = plan.plugin.stand_in() {
        let name = format!("{}-pack.toml", plan.plugin.description().id);
        text = text.replacen("\ngame = ", &format!("\npack = \"{name}\"\ngame = "), 1);
        referred.insert(name, stand_in.to_owned());
    }
    let of_game = if plan.plugin.description().id == games[0].description().id {
        String::new()
    } else {
        format!(" --game {}", plan.plugin.description().id)
    };
    referred.extend(plan.files);
    let file = dir.join(format!("{}.toml", study.name));
    let referred = referred.iter().map(|(name, text)| (dir.join(name), text));
    // Two studies may share a file, so one that is already there unchanged is no obstacle.
    let wanting = referred.filter(|(path, text)| read_text(path).ok().as_ref() != Some(text));
    let files: Vec<_> = [(file.clone(), &text)].into_iter().chain(wanting).collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::new(format!("{} already exists", path.display()))
            .with_help("nothing was written: move it, or choose another folder with --out")
            .into());
    }

    let mut output = String::new();
    // The study goes last, so that it is never there without its files.
    for (path, text) in files.iter().rev() {
        create(path, text).map_err(|error| {
            Problem::failed(format!("cannot write {}: {error}", path.display()))
        })?;
        output += &format!("Wrote {}\n", path.display());
    }
    let file = file.display();
    Ok(format!(
        "{output}\nEdit the study (`brink list rules{of_game}` gives the keys), and then:\n  \
         brink plan {file}{flag}   checks it, and says how long it will take\n  \
         brink run {file}{flag}    plays it, and writes its report\n"
    ))
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // A stump would be taken for the user's own file.
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}
