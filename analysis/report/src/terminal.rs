//! The report as a terminal shows it: the verdict, and one table.

use brink_input::printable;

use crate::answers::ANSWER_ROWS;
use crate::document::Document;
use crate::words::counted;

const WIDTH: usize = 80;

pub(crate) fn render(document: &Document) -> String {
    let Document { title, scope, notices, exact, answer, trust, .. } = document;
    let mut blocks = vec![[wrap(title, ""), wrap(scope, "")].concat()];
    blocks.extend(notices.iter().map(|notice| wrap(&format!("Warning: {notice}"), "")));
    blocks.extend(exact.iter().map(|exact| wrap(exact, "")));
    blocks.push(wrap(&answer.verdict, ""));
    blocks.extend(answer.table.as_ref().map(|table| {
        let hidden =
            Some(table.rows.len().saturating_sub(ANSWER_ROWS) as u64).filter(|&hidden| hidden > 0);
        let more = hidden.map(|hidden| {
            format!("… and {} in tables/{}.csv", counted(hidden, "more row"), table.name)
        });
        table.aligned(ANSWER_ROWS).into_iter().chain(more).collect()
    }));
    for snippet in &answer.snippets {
        blocks.push(
            wrap(&snippet.subject, "# ")
                .into_iter()
                .chain(snippet.text.lines().map(str::to_owned))
                .collect(),
        );
    }
    blocks.push(wrap(trust, ""));
    // A folder may come from anyone, and its text must not be able to steer the terminal.
    blocks.join(&String::new()).iter().map(|line| printable(line) + "\n").collect()
}

fn wrap(text: &str, indent: &str) -> Vec<String> {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(indent)
        .subsequent_indent(indent)
        .break_words(false);
    textwrap::wrap(&printable(text), options.word_splitter(textwrap::WordSplitter::NoHyphenation))
        .into_iter()
        .map(String::from)
        .collect()
}
