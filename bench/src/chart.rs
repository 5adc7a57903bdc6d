//! The admitted creates of each suite as a bar chart, in SVG.

use std::fmt::Write;

use crate::measure::Comparison;
use crate::verdicts::{ADMITTED, PARSER};

const LABELS: f64 = 200.0;
const BARS: f64 = 420.0;
const LINE: f64 = 20.0;

pub fn draw(all: &[Comparison]) -> String {
    let shown: Vec<_> = all.iter().filter(|comparison| comparison.measure == ADMITTED).collect();
    // The scale ends past the parser's bar; the interpreter's would leave the others no room.
    let parsing = shown.iter().flat_map(|comparison| &comparison.rows).filter(|row| row.name == PARSER);
    let scale = BARS / parsing.map(|row| row.micros * 1.6).fold(0.0, f64::max);
    let mut body = String::new();
    let mut y = LINE * 1.2;
    let _ =
        writeln!(body, r#"<text x="10" y="{y}">Microseconds for one admitted object; a pale bar is cut off</text>"#);
    for comparison in shown {
        y += LINE * 1.5;
        let suite = comparison.suite.replace('&', "&amp;").replace('<', "&lt;");
        let _ = writeln!(body, r#"<text x="10" y="{y}" font-weight="bold">{suite}</text>"#);
        for row in &comparison.rows {
            y += LINE;
            let width = (row.micros * scale).min(BARS);
            let top = y - 12.0;
            let colour = if row.is_crdc() {
                "#1f6feb"
            } else if width < BARS {
                "#8b949e"
            } else {
                "#d0d7de"
            };
            let _ = writeln!(body, r#"<text x="20" y="{y}">{}</text>"#, row.name);
            let _ = writeln!(body, r#"<rect x="{LABELS}" y="{top}" width="{width:.1}" height="14" fill="{colour}"/>"#);
            let _ = writeln!(body, r#"<text x="{:.1}" y="{y}">{:.2}</text>"#, LABELS + width + 6.0, row.micros);
        }
    }
    let size = format!(r#"width="{}" height="{}""#, LABELS + BARS + 70.0, y + LINE);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} font-family=\"sans-serif\" font-size=\"13\">\n<rect {size} fill=\"white\"/>\n{body}</svg>\n"
    )
}
