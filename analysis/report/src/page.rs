//! `index.html`: the whole report in one file, with no scripts and nothing to fetch.

use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use crate::Rendered;
use crate::answers::Answer;
use crate::chart::Chart;
use crate::findings::Findings;
use crate::sections::Section;
use crate::words::counted;

/// The widths, in pixels, at which each chart is laid out. Shrinking one would shrink its text.
const DESKTOP: i32 = 760;
const PHONE: i32 = 340;

pub(crate) fn render(
    findings: &Findings,
    notices: &[String],
    answers: &[Answer],
    sections: &[Section],
) -> Rendered<String> {
    let run = findings.run;
    let typical = findings.series.first().map_or(&run.arms[0], |of| findings.most_even(of).arm);
    let context = context! {
        style => Value::from_safe_string(include_str!("page.css").to_owned()),
        run => Serde(run),
        games => counted(findings.games(), "game"),
        arms => counted(run.arms.len() as u64, "arm"),
        notices => Serde(notices),
        answers => Serde(answers),
        sections => sections.iter().map(section).collect::<Rendered<Value>>()?,
        study_file => shell_word(&run.study.file),
        typical_arm => shell_word(&typical.arm),
    };
    // The template's extension is what turns escaping on.
    Ok(Environment::new().render_named_str("page.html", include_str!("page.html"), context)?)
}

fn section(section: &Section) -> Rendered<Value> {
    Ok(context! {
        id => section.id,
        heading => section.heading,
        introduction => section.introduction.as_str(),
        charts => section.charts.iter().map(chart).collect::<Rendered<Value>>()?,
        tables => Serde(Vec::from_iter(section.tables.iter().filter(|table| table.is_on_page))),
        cautions => Serde(&section.cautions),
        sources => Serde(&section.sources),
    })
}

fn chart(chart: &Chart) -> Rendered<Value> {
    Ok(context! {
        name => chart.name.as_str(),
        title => chart.title.as_str(),
        setting => chart.setting.as_str(),
        desktop => Value::from_safe_string(chart.bare_svg(DESKTOP)?),
        phone => Value::from_safe_string(chart.bare_svg(PHONE)?),
    })
}

/// `text` as one word of a command that a reader may paste into a shell.
fn shell_word(text: &str) -> String {
    if text.chars().all(|letter| letter.is_ascii_alphanumeric() || "+-./_".contains(letter)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
