//! A figure's SVG, shape by shape.

use minijinja::HtmlEscape;

use super::symbols::{Colour, INK, Point, Symbol, WHITE};
use super::theme::{FONT_SIZE, LINE, Theme};

/// From the middle of a line of text down to its baseline.
const BASELINE: i32 = 9;

/// Smoothed edges would blur thin rules, show as seams between neighbours, and be slow to paint.
const CRISP: &str = r#"shape-rendering="crispEdges""#;

/// The part of a text that lies at its point.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Default)]
pub(super) struct Canvas {
    shapes: Vec<String>,
}

impl Canvas {
    /// What was drawn, on a white page.
    pub(super) fn finish(self, theme: &Theme, height: i32) -> String {
        let (width, families, shapes) = (theme.width, &theme.families, self.shapes.join("\n"));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{families}\" font-size=\"{FONT_SIZE}\" \
             stroke-linejoin=\"round\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"{WHITE}\" {CRISP}/>\n{shapes}\n</svg>\n"
        )
    }

    /// Writes one line, centred on the height of the point.
    pub(super) fn text(&mut self, text: &str, (x, y): Point, anchor: Anchor, colour: Colour) {
        let (y, text) = (y + BASELINE, escape(text));
        self.shapes.push(format!(
            r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#
        ));
    }

    /// Writes lines as a block, centred on the height of the point.
    pub(super) fn block(&mut self, lines: &[String], (x, y): Point, anchor: Anchor) {
        let first = y - (lines.len() as i32 - 1) * LINE / 2;
        for (line, row) in lines.iter().zip(0..) {
            self.text(line, (x, first + row * LINE), anchor, INK);
        }
    }

    /// Writes one line from the bottom up.
    pub(super) fn upright_text(&mut self, text: &str, (x, y): Point, anchor: Anchor) {
        let (x, text) = (x + BASELINE, escape(text));
        self.shapes.push(format!(
            r#"<text transform="translate({x} {y}) rotate(-90)" text-anchor="{anchor}" fill="{INK}">{text}</text>"#
        ));
    }

    pub(super) fn path(&mut self, points: &[Point], colour: Colour, width: u32) {
        let is_square = points
            .windows(2)
            .all(|it| it[0].0 == it[1].0 || it[0].1 == it[1].1);
        self.polyline(points, colour, width, if is_square { CRISP } else { "" });
    }

    /// The line of a series.
    pub(super) fn curve(&mut self, points: &[Point], symbol: Symbol) {
        let dashes = Some(symbol.dashes).filter(|it| !it.is_empty());
        let dashes = dashes.map(|it| format!(r#"stroke-dasharray="{it}""#));
        self.polyline(points, symbol.colour, 4, &dashes.unwrap_or_default());
    }

    /// An area through which others show.
    pub(super) fn band(&mut self, points: &[Point], colour: Colour, opacity: f64) {
        let points = list(points);
        self.shapes.push(format!(
            r#"<polygon points="{points}" fill="{colour}" fill-opacity="{opacity:.3}" {CRISP}/>"#
        ));
    }

    pub(super) fn rectangle(&mut self, [(left, top), (right, bottom)]: [Point; 2], colour: Colour) {
        let (width, height) = (right - left, bottom - top);
        if width > 0 && height > 0 {
            self.shapes.push(format!(
                r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{colour}" {CRISP}/>"#
            ));
        }
    }

    pub(super) fn ring(&mut self, (x, y): Point, radius: i32, colour: Colour) {
        self.shapes.push(format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{colour}" stroke-width="2"/>"#));
    }

    pub(super) fn symbol(
        &mut self,
        (x, y): Point,
        Symbol {
            colour,
            fill,
            outline,
            ..
        }: Symbol,
    ) {
        let points = list(&Vec::from_iter(
            outline.iter().map(|(dx, dy)| (x + dx, y + dy)),
        ));
        let edge = match fill == colour {
            true => String::new(),
            false => format!(r#" stroke="{colour}" stroke-width="2""#),
        };
        self.shapes.push(format!(
            r#"<polygon points="{points}" fill="{fill}"{edge}/>"#
        ));
    }

    fn polyline(&mut self, points: &[Point], colour: Colour, width: u32, attribute: &str) {
        let points = list(points);
        self.shapes.push(format!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}" {attribute}/>"#
        ));
    }
}

fn list(points: &[Point]) -> String {
    let mut points = points.to_vec();
    points.dedup();
    Vec::from_iter(points.iter().map(|(x, y)| format!("{x},{y}"))).join(" ")
}

/// A slash is harmless in SVG, and names stay searchable with it.
fn escape(text: &str) -> String {
    HtmlEscape(text).to_string().replace("&#x2f;", "/")
}
