//! Studies get passed around, so the programs that they name are started only with the user's permission.

use std::collections::BTreeMap;

use brink_input::Diagnostic;
use brink_study::{Arm, Plan};

use super::source::StudySource;

/// Refuses a study that would start a program without permission, or without a folder to start it in.
pub(super) fn check_study(
    plan: &Plan,
    source: &StudySource,
    allowed: bool,
) -> Result<(), Diagnostic> {
    if !source.is_shipped() {
        return check_arms(&plan.arms, allowed)
            .and_then(|()| source.check_programs_are_found(&plan.arms));
    }
    // A shipped study has no folder, so its command would run whatever file of that name is in the current one.
    check_arms(&plan.arms, false).map_err(|refusal| {
        let name = &source.name;
        refusal.with_help(format!(
            "write it out with `brink init {name}`, then `brink run {name}.toml --allow-commands`"
        ))
    })
}

/// Refuses arms that would start a program without permission. It names them all, since one flag permits them all.
pub(super) fn check_arms<'a>(
    arms: impl IntoIterator<Item = &'a Arm>,
    allowed: bool,
) -> Result<(), Diagnostic> {
    let programs = arms.into_iter().flat_map(|arm| &arm.programs);
    let programs: BTreeMap<_, _> =
        programs.map(|program| (program.policy.as_str(), program)).collect();
    if allowed || programs.is_empty() {
        return Ok(());
    }
    let commands = programs
        .iter()
        .map(|(policy, program)| format!("`{}` for the policy `{policy}`", program.command_line()));
    let commands = commands.collect::<Vec<_>>().join(", and ");
    Err(Diagnostic::new(format!("the study would start {commands}")).with_help(
        "a program can do all that you can: if you trust this study, add --allow-commands",
    ))
}
