//! Permission to start outside programs. A study may come from anyone, so its programs are started only with
//! `--allow-commands`, and only in the study's own folder.

use std::collections::{BTreeMap, HashSet};

use brink_input::Diagnostic;
use brink_study::PlannedArm;

use super::quoted;
use super::source::StudySource;

/// Refuses `arms` that would start a program without permission, or without a folder to start it in. It names all the
/// programs, since one flag permits them all.
pub(super) fn check(
    source: &StudySource,
    arms: &[PlannedArm],
    allowed: bool,
) -> Result<(), Diagnostic> {
    let programs = arms.iter().flat_map(|arm| &arm.programs);
    if let Some(missing) = programs
        .clone()
        .find(|of| of.function.as_ref().is_some_and(|function| function.get().is_none()))
    {
        let message = format!(
            "the policy `{}` is the Python function `{}`, which is not at hand",
            missing.policy, missing.words[0]
        );
        return Err(Diagnostic::new(message).with_help(
            "only `brink.run` can play it, given the study as a dict that holds the function",
        ));
    }
    let programs = programs.filter(|of| of.function.is_none());
    let commands: BTreeMap<_, _> =
        programs.map(|of| (of.policy.as_str(), of.command_line())).collect();
    // A shipped study has no folder, so its command would run whatever file of that name is in the current one.
    if commands.is_empty() || allowed && !source.is_shipped() {
        return check_programs_are_found(source, arms);
    }
    let commands = commands.iter().map(|(name, line)| format!("`{line}` for the policy `{name}`"));
    let message = format!("the study would start {}", Vec::from_iter(commands).join(", and "));
    let name = &source.name;
    Err(Diagnostic::new(message).with_help(match source.is_shipped() {
        true => format!(
            "write it out with `brink init {name}`, then `brink run {name}.toml --allow-commands`"
        ),
        false => "a program can do all that you can: if you trust this study, add --allow-commands"
            .into(),
    }))
}

/// Refuses to play these `arms` of a stored study if their programs are no longer where they were. Started in another
/// folder, a command would fail or run a different program, and the stored games would be set aside.
fn check_programs_are_found(source: &StudySource, arms: &[PlannedArm]) -> Result<(), Diagnostic> {
    let Some(stored) = &source.stored else { return Ok(()) };
    let (folder, stored_arms) = (&stored.run().study.folder, &stored.run().arms);
    let with_programs = stored_arms.iter().filter(|arm| arm.has_program);
    let stored_policies: HashSet<_> = with_programs.flat_map(|arm| &arm.own_policies).collect();
    let lost = arms.iter().find_map(|arm| {
        let has_changed = arm.record.own_policies.iter().any(|of| !stored_policies.contains(of));
        arm.programs.iter().find(|program| {
            source.original.is_none()
                || folder.is_some() && has_changed && program.source().is_none()
        })
    });
    let Some(policy) = lost.map(|program| program.policy.as_str()) else { return Ok(()) };
    let place = source.original.as_ref().and_then(|_| source.folder()).or(folder.clone());
    let place = place.unwrap_or_else(|| format!("the folder of {}", source.name));
    let message =
        format!("the program of the policy `{policy}` was in {place}, and cannot be found there");
    Err(Diagnostic::new(message).with_help(format!(
        "put it back, or run the study's own file from where it now is, with `--out {}`",
        quoted(stored.dir())
    )))
}
