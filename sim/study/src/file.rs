//! The keys of a study file, and the values that the command line may override.

use std::collections::HashMap;

use brink_input::{Diagnostic, Node};
use brink_kernel::Probe;
use serde::Deserialize;

use crate::includes::Includes;
use crate::record::SweepStep;
use crate::sweep::Sweep;
use crate::{GamePlugin, SmallChange};

/// The most arms in a study.
pub(crate) const MAX_ARMS: usize = 10_000;

/// The most games in one arm.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000;

/// The largest seed, which is the largest integer of both TOML and the stored rows.
pub(crate) const MAX_SEED: u64 = i64::MAX.cast_unsigned();

/// The name of the variant that `[rules]` describes.
pub(crate) const BASELINE: &str = "baseline";

/// The keys that only the top level of a study may have.
const STUDY_KEYS: &str =
    "title game games seed players adapt adjust_for_luck precision margin measure bidding packs";

const DEFAULT_GAMES: u64 = 10_000;
const MAX_TITLE: usize = 300;

/// A variant's title is short, since it labels a row of a chart.
pub(crate) const MAX_VARIANT_TITLE: usize = 60;

/// The longest name of a variant or a policy.
pub(crate) const MAX_NAME: usize = 48;

/// Values that replace a study's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    /// The games in every arm, even one whose players have a count of their own.
    pub games: Option<u64>,
    /// The seed.
    pub seed: Option<u64>,
    /// Whether outside programs may be started. If not, every game in which one plays fails.
    pub allow_commands: bool,
    /// Whether the plan is for a race. Its variants then use the baseline's pilot, and if the study has none, the game's
    /// own small changes take their place.
    pub is_race: bool,
}

/// A study as written. A value stays a [`Node`] where checking it takes more than its type.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StudyFile {
    title: Option<Node>,
    /// Unused here: `game` is read before the other keys, so that errors in those can be explained for that game.
    #[serde(rename = "game")]
    _game: Option<Node>,
    games: Option<Node>,
    pub(crate) seed: Option<u64>,
    pub(crate) players: Option<Node>,
    handicap: Option<Node>,
    pub(crate) pack: Option<Node>,
    pub(crate) packs: Option<Node>,
    rules: Option<Node>,
    variants: Option<Node>,
    sweeps: Option<Node>,
    pub(crate) policies: Option<Node>,
    pub(crate) adapt: Option<Node>,
    pub(crate) adjust_for_luck: Option<bool>,
    pub(crate) precision: Option<Node>,
    pub(crate) margin: Option<Node>,
    pub(crate) measure: Option<Node>,
    pub(crate) bidding: Option<Node>,
}

/// One variant, with everything that it inherits from the study filled in.
#[derive(Clone)]
pub(crate) struct VariantEntry {
    pub(crate) name: String,
    /// What readers see in place of its name.
    pub(crate) title: Option<String>,
    /// Where its keys are written, for messages: "under `[variants.NAME]`".
    pub(crate) home: String,
    /// The sweep that made it, if one did.
    pub(crate) sweep: Option<SweepStep>,
    /// What the variant measures, if it is a probe that `measure` added.
    pub(crate) probe: Option<Probe>,
    pub(crate) rules: Node,
    /// The keys by which it differs from the baseline, as they are written.
    pub(crate) change: Node,
    /// The size of that change, if it is one of the game's own small changes.
    pub(crate) size: Option<u32>,
    pub(crate) handicap: Option<Node>,
}

impl VariantEntry {
    /// This variant, with one of the game's own small changes.
    pub(crate) fn with(
        &self,
        SmallChange { name, title, changes, size }: SmallChange,
    ) -> VariantEntry {
        let title = brink_input::capitalised(&title);
        let (rules, size) = (self.rules.merged(&changes), Some(size));
        VariantEntry { name, title: Some(title), rules, change: changes, size, ..self.clone() }
    }
}

impl StudyFile {
    pub(crate) fn title(&self) -> Result<Option<String>, Diagnostic> {
        read_title(self.title.as_ref(), MAX_TITLE)
    }

    pub(crate) fn games(&self) -> Result<u64, Diagnostic> {
        self.games.as_ref().map_or(Ok(DEFAULT_GAMES), games)
    }

    /// The baseline, then the variants and then the sweeps' variants, each in the order written. The rules
    /// may name files under `file_keys`.
    pub(crate) fn variants(
        &self,
        files: &mut Includes,
        file_keys: &[&str],
    ) -> Result<Vec<VariantEntry>, Diagnostic> {
        let baseline = VariantEntry {
            name: BASELINE.to_owned(),
            title: None,
            home: "for the study".to_owned(),
            rules: self.baseline_rules(files).and_then(|rules| files.inline(file_keys, rules))?,
            handicap: self.handicap.clone(),
            change: Node::empty_table(),
            size: None,
            sweep: None,
            probe: None,
        };
        // The baseline's files are inlined first, so that a variant can change one key of such a file.
        let mut derive = |name, home, changes: &Node, handicap: Option<&Node>| {
            files.check_no_pack_in(changes)?;
            check_no_packs_in(changes)?;
            let rules = files.inline(file_keys, baseline.rules.merged(changes))?;
            let handicap = handicap.or(self.handicap.as_ref()).cloned();
            let change = changes.clone();
            Ok::<_, Diagnostic>(VariantEntry {
                name,
                home,
                rules,
                change,
                handicap,
                ..baseline.clone()
            })
        };
        let mut variants = vec![baseline.clone()];
        for (key, changes) in entries(self.variants.as_ref())? {
            table(changes, "put a variant's changes under `[variants.NAME]`")?;
            let name = key.text()?;
            check_name(name, &variants).map_err(|mistake| key.locate(mistake))?;
            let (home, handicap) = (format!("under `[variants.{name}]`"), changes.get("handicap"));
            let rules = changes.without("handicap").without("title");
            let variant = derive(name.to_owned(), home, &rules, handicap)?;
            let title = read_title(changes.get("title"), MAX_VARIANT_TITLE)?;
            variants.push(VariantEntry { title, ..variant });
        }
        for (key, keys) in entries(self.sweeps.as_ref())? {
            table(keys, "put a sweep's `key` and `values` under `[sweeps.NAME]`")?;
            let (sweep, stem) = (keys.decode::<Sweep>()?, key.text()?);
            check_spelling("variant", stem).map_err(|mistake| key.locate(mistake))?;
            for (name, value) in sweep.steps(stem)? {
                let changes = sweep.changes(value)?;
                check_name(&name, &variants).map_err(|mistake| value.locate(mistake))?;
                let home = format!("under `[sweeps.{stem}]`");
                let variant = derive(name, home, &changes, sweep.handicap.as_ref())?;
                variants.push(VariantEntry { sweep: Some(sweep.step(stem, value)?), ..variant });
            }
            // Each variant is at least one arm, so the plan is already too large and will be refused.
            if variants.len() > MAX_ARMS {
                break;
            }
        }
        self.check_titles(&variants)?;
        Ok(variants)
    }

    /// Refuses a variant's title that is the same as another variant's title or name, ignoring case.
    fn check_titles(&self, variants: &[VariantEntry]) -> Result<(), Diagnostic> {
        let label = |of: &VariantEntry| of.title.as_ref().unwrap_or(&of.name).to_lowercase();
        let mut seen = HashMap::new();
        for variant in variants {
            let Some(earlier) = seen.insert(label(variant), variant) else { continue };
            let (titled, other) =
                if variant.title.is_some() { (variant, earlier) } else { (earlier, variant) };
            let variants = self.variants.as_ref().expect("only these have titles");
            let cause = format!("the variant `{}` is shown with the same words", other.name);
            return Err(variants.need(&titled.name)?.need("title")?.error(cause));
        }
        Ok(())
    }

    fn baseline_rules(&self, files: &Includes) -> Result<Node, Diagnostic> {
        let rules = self.rules.clone().unwrap_or_else(Node::empty_table);
        rules.entries()?;
        files.check_no_pack_in(&rules)?;
        check_no_packs_in(&rules)?;
        if let Some(handicap) = rules.get("handicap") {
            return Err(handicap
                .error("the study's handicap does not go under `[rules]`")
                .with_help("move this line above the first `[heading]`"));
        }
        let rules =
            self.packs.iter().fold(rules, |rules, packs| rules.with("packs", packs.clone()));
        match (&self.pack, rules.get("pack")) {
            (Some(_), Some(second)) => Err(second.error("the study names its pack twice")),
            (Some(pack), None) => {
                pack.text().map(|_| rules.merged(&Node::table("pack", pack.clone())))
            }
            (None, _) => Ok(rules),
        }
    }
}

/// Refuses `packs` among rules, since arms can be compared only if they share their deals among the same packs.
fn check_no_packs_in(rules: &Node) -> Result<(), Diagnostic> {
    let misplaced = rules.ensure_at("packs", false, "`packs` is the whole study's");
    misplaced.map_err(|mistake| mistake.with_help("move it above the first `[heading]`"))
}

/// A title on one line, unless it is blank.
fn read_title(node: Option<&Node>, longest: usize) -> Result<Option<String>, Diagnostic> {
    let Some(node) = node else { return Ok(None) };
    let title = node.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
    if title.chars().count() > longest || title.contains(char::is_control) {
        return Err(node.error(format!("this title may be at most {longest} printable characters")));
    }
    Ok(Some(title).filter(|title| !title.is_empty()))
}

/// Adds help to an unknown key at the top of a study, if it is a rule that belongs under `[rules]`.
pub(crate) fn explain_stray_rule(
    mistake: Diagnostic,
    root: &Node,
    plugin: &dyn GamePlugin,
) -> Diagnostic {
    let is_unknown = |of: &Diagnostic, key: &str| {
        of.key().is_empty() && of.message() == format!("unknown key `{key}`")
    };
    let entries = root.entries().unwrap_or_default().iter();
    let mut entries = entries.filter_map(|(key, value)| Some((key.as_str()?, value)));
    let Some((key, value)) = entries.find(|(key, _)| is_unknown(&mistake, key)) else {
        return mistake;
    };
    let as_rule = plugin.compile(&Node::table(key, value.clone())).err();
    let as_rule = as_rule.filter(|of| of.message() == mistake.message());
    let guess = |of: &Diagnostic| {
        of.help()?.strip_prefix("did you mean ")?.strip_suffix('?').map(str::to_owned)
    };
    match (as_rule.as_ref().map(guess), guess(&mistake)) {
        (None, _) => mistake.with_help(format!("`{key}` is a rule: put it under `[rules]`")),
        (Some(Some(rule)), None) => {
            mistake.with_help(format!("did you mean {rule}, which goes under `[rules]`?"))
        }
        _ => mistake,
    }
}

/// Adds help to an unknown rule that is really a key of the study. TOML puts a line that is typed at the end of a file
/// under the last heading.
pub(crate) fn explain_stray_key(mistake: Diagnostic, rules: &Node) -> Diagnostic {
    let is_stray = |key: &&str| {
        rules.get(key).is_some() && mistake.message() == format!("unknown key `{key}`")
    };
    let Some(key) = STUDY_KEYS.split(' ').find(is_stray) else { return mistake };
    mistake.with_help(format!("`{key}` is the whole study's: move it above the first `[heading]`"))
}

pub(crate) fn entries(table: Option<&Node>) -> Result<&[(Node, Node)], Diagnostic> {
    table.map_or(Ok(&[]), Node::entries)
}

/// The entries of a table. If `node` is not one, the error has this `help`.
pub(crate) fn table<'a>(node: &'a Node, help: &str) -> Result<&'a [(Node, Node)], Diagnostic> {
    node.entries().map_err(|mistake| mistake.with_help(help))
}

/// Reads the number of games in an arm.
pub(crate) fn games(node: &Node) -> Result<u64, Diagnostic> {
    node.count_in(1..=MAX_GAMES)
}

/// Reads `precision` or `margin`, if given: a difference in score, where 0.01 is one point.
pub(crate) fn share(node: Option<&Node>) -> Result<Option<f64>, Diagnostic> {
    let Some(node) = node else { return Ok(None) };
    let share = node.decode::<f64>().ok().filter(|share| (0.0001..=0.25).contains(share));
    let help = "it is a share of the games, so one point is 0.01";
    share.map(Some).ok_or_else(|| node.expected("a number from 0.0001 to 0.25").with_help(help))
}

/// Allows only plain names, because they end up in commands and file names.
pub(crate) fn check_spelling(kind: &str, name: &str) -> Result<(), Diagnostic> {
    let is_plain = name.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    if is_plain && name.len() <= MAX_NAME {
        return Ok(());
    }
    let name: String = name.chars().take(2 * MAX_NAME).collect();
    Err(Diagnostic::new(format!("`{name}` cannot be a {kind}'s name")).with_help(format!(
        "use up to {MAX_NAME} letters, digits, `-` and `_`, starting with a letter or a digit"
    )))
}

/// Checks that a variant's name is valid and unused. Case is ignored, since some file systems ignore it.
fn check_name(name: &str, earlier: &[VariantEntry]) -> Result<(), Diagnostic> {
    check_spelling("variant", name)?;
    if name.eq_ignore_ascii_case(BASELINE) {
        return Err(Diagnostic::new("`baseline` is the name of the study's own rules")
            .with_help("put these keys under `[rules]`, or give the variant another name"));
    }
    match earlier.iter().find(|variant| variant.name.eq_ignore_ascii_case(name)) {
        Some(VariantEntry { name, home, .. }) => {
            Err(Diagnostic::new(format!("there is already a variant called `{name}`, {home}")))
        }
        None => Ok(()),
    }
}
