//! A diagnostic for people, with its source line.

use annotate_snippets::renderer::{AnsiColor, Style};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use crdc_document::escape::printable;

use crate::{Diagnostic, Severity};

/// An excerpt is cut to size already, so the renderer is to cut nothing.
const WIDTH: usize = 1 << 16;

/// Whether text has a terminal's codes in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Palette {
    Plain,
    Colors,
}

impl Palette {
    pub(crate) fn paint(self, style: Style, text: &str) -> String {
        match self {
            Self::Plain => text.to_owned(),
            Self::Colors => format!("{style}{text}{style:#}"),
        }
    }

    pub(crate) fn bold(self, text: &str) -> String {
        self.paint(Style::new().bold(), text)
    }
}

impl Diagnostic {
    /// Its place, its severity and its message on one line, and below that the source line. It is safe for a terminal.
    pub fn render(&self) -> String {
        self.render_as(&self.statement(), Palette::Plain)
    }

    pub(crate) fn render_as(&self, statement: &str, palette: Palette) -> String {
        let color = match self.severity {
            Severity::Error => AnsiColor::BrightRed,
            Severity::Warning => AnsiColor::Yellow,
            Severity::Note => AnsiColor::BrightGreen,
        };
        let position = palette.bold(&format!("{}:", self.position()));
        let severity = palette.paint(color.on_default().bold(), &format!("{}:", self.severity.as_str()));
        let heading = format!("{position} {severity} {}", printable(statement));
        if self.line == 0 || self.severity == Severity::Note {
            return heading;
        }
        format!("{heading}\n{}", self.snippet(palette))
    }

    /// The source line, with the help beside the mark.
    #[doc(hidden)]
    pub fn snippet(&self, palette: Palette) -> String {
        // Escapes are wider than what they stand for, so the place is found in the text as it is shown.
        let before: String = self.excerpt.chars().take(self.caret).collect();
        let line = printable(&self.excerpt) + " ";
        let start = line.floor_char_boundary(printable(&before).len());
        let mark = AnnotationKind::Primary.span(start..start).label(self.help.as_deref().map(printable));
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let group = Group::with_level(level).element(Snippet::source(&line).line_start(self.line).annotation(mark));
        let renderer = if palette == Palette::Colors { Renderer::styled() } else { Renderer::plain() };
        let rendered = renderer.term_width(WIDTH).render(&[group]);
        // The first line is an empty gutter.
        rendered.lines().skip(1).map(str::trim_end).collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests {
    use crdc_document::files::SourceFile;

    use crate::{Code, Diagnostic, Severity};

    fn rendered(file: &str, text: &str, message: &str) -> String {
        let source = SourceFile::new(file.into(), text.to_owned());
        Diagnostic::new(Severity::Error, Code::Syntax, "", message).at(&source, text.len() - 1).render()
    }

    #[test]
    fn invisible_marks_are_escaped_in_the_message_the_path_and_the_source_line() {
        for (mark, escape) in [('\u{61c}', r"\u{61c}"), ('\u{200e}', r"\u{200e}"), ('\u{feff}', r"\u{feff}")] {
            let shown = rendered(&format!("x{mark}.yaml"), &format!("a{mark}: b"), &format!("no `a{mark}`"));
            let indent = " ".repeat(escape.len() + 3);
            assert_eq!(shown, format!("x{escape}.yaml:1:5: error: no `a{escape}`\n1 | a{escape}: b\n  | {indent}^"));
        }
    }

    #[test]
    fn the_mark_allows_for_wide_characters() {
        assert_eq!(rendered("x", "名前: b", "no"), "x:1:5: error: no\n1 | 名前: b\n  |       ^");
    }
}
