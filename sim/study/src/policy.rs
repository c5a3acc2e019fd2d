//! A study's `[policies.NAME]` tables: their names, their files and their commands.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use brink_agents::external::Program;
use brink_input::{Diagnostic, Node, fold_name};
use brink_kernel::name_key;

use crate::includes::Includes;
use crate::{GamePlugin, Overrides, Variant, file};

const MAX_POLICIES: usize = 1_000;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// A policy that a study defines.
#[derive(Clone)]
pub enum OwnPolicy {
    /// A table of the game's own keys, with each file's table in place of its name.
    Script(Node),
    /// An outside program, or a function.
    Program(Arc<Program>),
}

/// One `[policies.NAME]`.
pub(crate) struct PolicyEntry {
    pub(crate) name: String,
    /// Where its name is written.
    pub(crate) key: Node,
    pub(crate) policy: OwnPolicy,
    /// A hash of its keys, and of the files that they name.
    pub(crate) digest: u64,
}

/// The policies in `table`, in the order written.
pub(crate) fn read(
    table: Option<&Node>,
    plugin: &dyn GamePlugin,
    files: &mut Includes,
    overrides: Overrides,
) -> Result<Vec<PolicyEntry>, Diagnostic> {
    let mut entries: Vec<PolicyEntry> = Vec::new();
    for (key, keys) in file::entries(table)? {
        file::table(keys, "put a policy's keys under `[policies.NAME]`")?;
        let name = key.text()?;
        check_name(name, plugin, &entries).map_err(|mistake| key.locate(mistake))?;
        let (policy, text) = if let Some(mut program) = program(name, keys, &files.folder)? {
            let version =
                keys.get("version").map(|of| Node::table("version", of.clone()).to_toml());
            (program.has_version, program.is_allowed) =
                (version.is_some(), overrides.allow_commands);
            // The timeout is left out of the hash: a program is not told it, so it changes no game that finishes.
            let command = keys.without("timeout").without("version").to_toml();
            let text =
                format!("{command}{}{}", version.unwrap_or_default(), program.source_digest());
            (OwnPolicy::Program(Arc::new(program)), text)
        } else {
            for key in ["timeout", "version"] {
                if let Some(value) = keys.get(key) {
                    return Err(value.error(format!("only a `command` has a {key}")));
                }
            }
            let script = files.inline(plugin.policy_file_keys(), keys.clone())?;
            (OwnPolicy::Script(script.clone()), script.to_toml())
        };
        let digest = name_key(&text);
        entries.push(PolicyEntry { name: name.to_owned(), key: key.clone(), policy, digest });
    }
    Ok(entries)
}

/// Refuses a rule of the policy at this index that can fire under none of `variants`.
pub(crate) fn check_rules(policy: usize, variants: &[Arc<dyn Variant>]) -> Result<(), Diagnostic> {
    let mut each = variants.iter().map(|variant| variant.impossible_rules(policy));
    let mut mistakes = each.next().unwrap_or_default();
    while mistakes.iter().any(Option::is_some)
        && let Some(others) = each.next()
    {
        mistakes = mistakes.into_iter().zip(others).map(|(own, other)| other.and(own)).collect();
    }
    mistakes.into_iter().flatten().next().map_or(Ok(()), Err)
}

/// Checks that a policy's name is valid and unused. Case and punctuation are ignored, as they are in `players`.
fn check_name(
    name: &str,
    plugin: &dyn GamePlugin,
    earlier: &[PolicyEntry],
) -> Result<(), Diagnostic> {
    file::check_spelling("policy", name)?;
    let is_alike = |other: &&str| fold_name(other) == fold_name(name);
    if name.split('-').any(|part| part.eq_ignore_ascii_case("v")) {
        Err(Diagnostic::new(format!("`{name}` cannot be a policy's name"))
            .with_help("`-v-` separates the players in an arm's name, so no part may be just `v`"))
    } else if let Some(shipped) = plugin.policies().into_iter().find(is_alike) {
        Err(Diagnostic::new(format!("`{shipped}` is the name of a shipped policy"))
            .with_help("give this one another name"))
    } else if let Some(other) = earlier.iter().map(|entry| entry.name.as_str()).find(is_alike) {
        Err(Diagnostic::new(format!("there is already a policy called `{other}`"))
            .with_help("case and punctuation do not tell policies apart"))
    } else if earlier.len() == MAX_POLICIES {
        Err(Diagnostic::new(format!("a study has at most {MAX_POLICIES} policies")))
    } else {
        Ok(())
    }
}

/// The outside program or the function that `keys` name, if they name one.
fn program(policy: &str, keys: &Node, folder: &Path) -> Result<Option<Program>, Diagnostic> {
    let program = if let Some(command) = keys.get("command") {
        let program = Program::new(policy, words(command)?, folder, timeout(keys)?);
        let help =
            "a program makes every move itself: only `timeout` and `version` go with `command`";
        keys.check_keys(&["command", "timeout", "version"]).map_err(|of| of.with_help(help))?;
        program
    } else if let Some(name) = keys.get("function") {
        let help = "a function makes every move itself: only `version` goes with `function`";
        keys.check_keys(&["function", "version"]).map_err(|of| of.with_help(help))?;
        Program::for_function(policy, name.text()?)
    } else {
        return Ok(None);
    };
    match keys.get("version") {
        Some(version) if version.as_str().is_none() && version.decode::<f64>().is_err() => {
            Err(version.expected("a text or a number, like \"2.1\" or 3"))
        }
        _ => Ok(Some(program)),
    }
}

fn words(command: &Node) -> Result<Vec<String>, Diagnostic> {
    let help = "list the program and its arguments, like [\"python3\", \"bot.py\"]";
    let words = command.list().map_err(|mistake| mistake.with_help(help))?;
    if words.first().is_none_or(|name| name.as_str() == Some("")) {
        return Err(command.error("this command names no program").with_help(help));
    }
    let read = |word: &Node| match word.text()? {
        text if text.contains('\0') => Err(word.error("a command cannot hold a null character")),
        text => Ok(text.to_owned()),
    };
    words.iter().map(read).collect()
}

fn timeout(keys: &Node) -> Result<Duration, Diagnostic> {
    let Some(node) = keys.get("timeout") else { return Ok(DEFAULT_TIMEOUT) };
    let seconds = node.decode().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    let mistake = || node.expected("a number of seconds from 0.001 to 86400");
    seconds.map(Duration::from_secs_f64).ok_or_else(mistake)
}
