//! A study's `measure` key: the variants that it adds, to measure cards and luck.

use brink_input::{Diagnostic, Node};
use brink_kernel::{CardName, Luck, Probe, SideInfo};

use crate::Variant;
use crate::file::{self, VariantEntry};

/// The changes to a game's rules by which one card is measured.
#[derive(Clone, Debug)]
pub struct CardProbeRules {
    /// The card.
    pub card: CardName,
    /// The change of rules that removes the card's event, if it has one.
    pub blank: Option<Node>,
    /// For each side in order, the change of rules that deals it the card. Empty if the card cannot be dealt.
    pub dealt: Vec<Node>,
}

/// The probe variants that `measure` asks for. `written` has the study's own variants, the baseline first, and
/// `compiled` is the baseline's compiled rules.
pub(crate) fn variants(
    measure: &Node,
    written: &[VariantEntry],
    compiled: &dyn Variant,
    sides: &[SideInfo],
) -> Result<Vec<VariantEntry>, Diagnostic> {
    file::table(measure, "write `measure.cards = \"all\"` or `measure.luck = true`")?;
    measure.check_keys(&["cards", "luck"])?;
    let (baseline, mut probes) = (&written[0], Vec::new());
    let mut add = |name: String, changes: &Node, probe| {
        if let Some(other) = written.iter().find(|other| other.name.eq_ignore_ascii_case(&name)) {
            let cause =
                format!("this adds a variant called `{name}`, and there is one {}", other.home);
            return Err(measure.error(cause).with_help("give that one another name"));
        }
        let rules = baseline.rules.merged(changes);
        probes.push(VariantEntry { name, rules, probe: Some(probe), ..baseline.clone() });
        Ok(())
    };
    if measure.get("luck").map_or(Ok(false), Node::boolean)? {
        for luck in Luck::ALL {
            add(format!("reseeded-{}", luck.id()), &Node::empty_table(), Probe::Reseeded(luck))?;
        }
    }
    for CardProbeRules { card, blank, dealt } in card_probes(measure.get("cards"), compiled)? {
        if let Some(changes) = &blank {
            add(format!("{}-blank", card.id), changes, Probe::Blank(card.clone()))?;
        }
        for (SideInfo { id, .. }, changes) in sides.iter().zip(&dealt) {
            add(format!("{}-to-{id}", card.id), changes, Probe::Dealt(card.clone(), id.clone()))?;
        }
    }
    Ok(probes)
}

fn card_probes(
    cards: Option<&Node>,
    baseline: &dyn Variant,
) -> Result<Vec<CardProbeRules>, Diagnostic> {
    let Some(cards) = cards else { return Ok(Vec::new()) };
    if cards.as_str().is_some_and(|name| name.eq_ignore_ascii_case("all")) {
        return baseline.card_probes(None).map_err(|mistake| cards.locate(mistake));
    }
    if cards.one_or_many().is_empty() || cards.as_bool().is_some() {
        return Err(cards.expected("\"all\", or a list of cards"));
    }
    let mut all: Vec<CardProbeRules> = Vec::new();
    for name in cards.one_or_many() {
        for probe in baseline.card_probes(Some(name)).map_err(|mistake| name.locate(mistake))? {
            if all.iter().any(|earlier| earlier.card == probe.card) {
                return Err(name.error(format!("`{}` is listed twice", probe.card.id)));
            }
            all.push(probe);
        }
    }
    Ok(all)
}
