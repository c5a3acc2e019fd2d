//! A mistake in a user's input: where it is, what it is, and what to do about it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::printable::{is_printable, printable, printable_lines};

/// One file's name and text.
pub(crate) struct SourceFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// A range of bytes in a source file, at which an error can point.
#[derive(Clone)]
pub(crate) struct Place {
    pub(crate) source: Arc<SourceFile>,
    pub(crate) span: Range<usize>,
}

impl Place {
    /// The line and the column at which the place starts, both from 1.
    fn position(&self) -> (usize, usize) {
        let before = &self.source.text[..self.span.start];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

/// A mistake in a user's input.
///
/// `Display` gives it in a line or two, and [`render`](Self::render) with an excerpt of the file.
#[derive(Clone)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Default)]
struct Details {
    message: String,
    help: Option<String>,
    place: Option<Place>,
    /// The dotted key, which is empty at the top of a file.
    key: String,
    /// The other mistakes that were found in the same input.
    others: Vec<Diagnostic>,
}

impl Diagnostic {
    /// A mistake that has no place in a file. [`Node::error`](crate::Node::error) gives one that has.
    pub fn new(message: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// An error that holds all of `mistakes` in the order of their files and lines, unless there are none.
    pub fn all(mut mistakes: Vec<Diagnostic>) -> Result<(), Diagnostic> {
        mistakes.sort_by_cached_key(|of| (of.file().map(str::to_owned), of.line()));
        let mut mistakes = mistakes.into_iter();
        let Some(mut first) = mistakes.next() else { return Ok(()) };
        first.0.others.extend(mistakes);
        Err(first)
    }

    /// Adds advice on how to mend the mistake.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Diagnostic {
        self.0.help = Some(help.into());
        self
    }

    /// Gives the mistake a place, unless it has one. The first place given is the innermost.
    pub(crate) fn or_at(mut self, place: Option<&Place>, key: impl fmt::Display) -> Diagnostic {
        if self.0.place.is_none() {
            (self.0.place, self.0.key) = (place.cloned(), key.to_string());
        }
        self
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The advice.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The dotted key, which is empty at the top of a file.
    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// The name of the file.
    pub fn file(&self) -> Option<&str> {
        Some(&self.0.place.as_ref()?.source.name)
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        Some(self.0.place.as_ref()?.position().0)
    }

    /// The mistake as a compiler would print it, with the offending text underlined.
    pub fn render(&self, in_colour: bool) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(self.headline()));
        if let Some(Place { source, span }) = &self.0.place {
            let underline = AnnotationKind::Primary.span(span.clone());
            group = group.element(
                Snippet::source(&source.text).path(printable(&source.name)).annotation(underline),
            );
        }
        let help = self.help().map(printable_lines);
        let help = help.map(|help| Group::with_title(Level::HELP.secondary_title(help)));
        let renderer = if in_colour { Renderer::styled() } else { Renderer::plain() };
        let parts = [group].into_iter().chain(help).map(|group| renderer.render(&[group]));
        // The renderer has replaced the input's ASCII controls, and any that are left are its own.
        let is_unsafe = |letter: char| !letter.is_ascii() && !is_printable(letter);
        let mut text = parts.collect::<Vec<_>>().join("\n").replace(is_unsafe, " ");
        text.extend(self.0.others.iter().map(|other| format!("\n\n{}", other.render(in_colour))));
        let count = self.0.others.len() + 1;
        text.extend((count > 1).then(|| format!("\n\nThese are {count} mistakes in all.")));
        text
    }

    fn headline(&self) -> String {
        match self.0.key.as_str() {
            "" => self.0.message.clone(),
            key => format!("in `{key}`: {}", self.0.message),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.0.place {
            let (line, column) = place.position();
            write!(f, "{}:{line}:{column}: ", place.source.name)?;
        }
        f.write_str(&self.headline())?;
        self.help().map_or(Ok(()), |help| write!(f, "\nhelp: {help}"))?;
        self.0.others.iter().try_for_each(|other| write!(f, "\n{other}"))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}
