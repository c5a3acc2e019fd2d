//! `index.html`: the whole report in one file, with no scripts and nothing to fetch.

use brink_input::printable_lines;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use crate::Rendered;
use crate::chart::Chart;
use crate::document::Document;
use crate::sections::Section;

/// The widths, in pixels, at which each chart is laid out. Shrinking one would shrink its text.
const DESKTOP: i32 = 760;
const PHONE: i32 = 340;

pub(crate) fn render(document: &Document) -> Rendered<String> {
    let context = context! {
        style => Value::from_safe_string(include_str!("page.css").to_owned()),
        title => document.title.as_str(),
        scope => document.scope.as_str(),
        notices => Serde(&document.notices),
        answers => Serde(&document.answers),
        sections => document.sections.iter().map(section).collect::<Rendered<Value>>()?,
    };
    // The template's extension is what turns escaping on.
    let page =
        Environment::new().render_named_str("page.html", include_str!("page.html"), context)?;
    Ok(printable_lines(&page))
}

fn section(section: &Section) -> Rendered<Value> {
    Ok(context! {
        id => section.id.as_str(),
        heading => section.heading.as_str(),
        introduction => section.introduction.as_str(),
        cautions => Serde(&section.cautions),
        charts => section.charts.iter().map(chart).collect::<Rendered<Value>>()?,
        commands => Serde(&section.commands),
        tables => Serde(Vec::from_iter(section.tables.iter().filter(|table| table.is_on_page))),
        listings => Serde(&section.listings),
        parts => section.parts.iter().map(self::section).collect::<Rendered<Value>>()?,
        is_folded => section.is_folded,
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
