//! How far to trust a report's answer.

use super::Answer;
use crate::findings::{Findings, has_handicap_of};
use crate::words::{Unit, count, percent};

/// Two sentences: what the ranges cover, and how people compare.
pub(crate) fn trust(findings: &Findings, answer: &Answer) -> String {
    let fits = findings.arms.iter().map(|counts| counts.arm.fits).max().unwrap_or(0);
    let packs = findings.arms.iter().map(|counts| counts.arm.packs).max().unwrap_or(0);
    let covered = match &answer.support {
        _ if packs > 1 => "Each pack is a random guess at the cards and the map. The ranges say where one more such guess would fall, and the real game may lie outside them.".to_owned(),
        Some((agreement, choice)) if agreement.is_of_fits => {
            let (agreeing, all) = (agreement.agreeing, agreement.out_of);
            let verb = if agreeing == 1 { "picks" } else { "pick" };
            format!(
                "Separately trained versions of the bot (“fits”) took turns, and {agreeing} of {all} fits {verb} {choice}."
            )
        }
        _ if fits > 1 && findings.main_series().is_none_or(|main| main.first.fits > 1) => {
            format!(
                "The ranges cover chance, and the differences between {fits} separately trained versions of the bot."
            )
        }
        _ => "The ranges cover chance alone, and another bot may differ by more.".to_owned(),
    };
    format!(
        "{covered} {}",
        beside_people(findings).unwrap_or("People may play differently.".to_owned())
    )
}

/// People's score, beside the bots' if those played at the same handicap. `None` unless the rules are people's.
fn beside_people(findings: &Findings) -> Option<String> {
    let (words, people) = (findings.words(), findings.run.game.reference.as_ref()?);
    let main = findings.main_series().filter(|main| findings.has_peoples_rules(main.first))?;
    let score =
        Unit::Share.show(people.outcomes.score(findings.side_id(0), findings.contenders()), 0);
    let handicap = words.usual_handicap(people.handicap_for(findings.side_id(0)));
    let own = main.arms.iter().find(|counts| has_handicap_of(people, counts.arm));
    let own = own.filter(|_| findings.rivals(main.first).is_none());
    let own = own.map(|counts| format!("; these bots win {}", percent(counts.score(0))));
    Some(format!(
        "In {} real games, taken to be with {handicap}, people won {score} as {}{}.",
        count(people.outcomes.games()),
        words.the(0),
        own.unwrap_or_default()
    ))
}
