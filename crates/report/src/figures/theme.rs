//! The size, font and colours of a report's figures.
//!
//! Lengths are in units of which text is always [`FONT_SIZE`] high. So a smaller font or a wider
//! figure means only that there are more units across.

use std::sync::Arc;

use resvg::usvg::fontdb::{Database, Source};
use ttf_parser::Face;

use super::symbols::Symbol;
use crate::error::Error;
use crate::format::one_line;
use crate::style::{Font, Style};

pub(super) const FONT_SIZE: i32 = 26;
/// The height of a line of text.
pub(super) const LINE: i32 = 32;
pub(super) const MARGIN: i32 = 10;

/// Text that needs more lines than this loses its middle.
const MAX_LINES: usize = 4;
/// More characters than fit a line, so that a huge name costs no more than a long one.
const LONGEST_LINE: usize = 200;

pub(crate) struct Theme<'a> {
    pub(super) width: i32,
    /// Eight inches, which leaves a page room for a caption.
    pub(super) max_height: i32,
    pub(super) units_an_inch: f32,
    pub(super) greyscale: bool,
    pub(super) linear: bool,
    /// The font's own name, and then others for viewers of the SVG that lack it.
    pub(super) families: String,
    /// That one font, so that a figure does not depend on the system's.
    pub(super) fonts: Arc<Database>,
    face: Face<'a>,
}

impl<'a> Theme<'a> {
    pub(crate) fn new(style: &'a Style) -> Result<Self, Error> {
        let built_in =
            |bytes: &'static [u8], fallback| (bytes, Source::Binary(Arc::new(bytes)), fallback);
        let (bytes, source, fallback) = match &style.font {
            Font::Sans => built_in(dejavu::sans::regular(), "Verdana, sans-serif"),
            Font::Condensed => built_in(dejavu::sans_condensed::regular(), "Arial, sans-serif"),
            Font::Serif => built_in(dejavu::serif::regular(), "Georgia, serif"),
            Font::File(_, bytes) => (
                &bytes[..],
                Source::Binary(Arc::new(bytes.clone())),
                "sans-serif",
            ),
        };
        let mut fonts = Database::new();
        fonts.load_font_source(source);
        let family = fonts
            .faces()
            .next()
            .and_then(|it| it.families.first())
            .map(|it| it.0.clone());
        let Some((family, face)) = family.zip(Face::parse(bytes, 0).ok()) else {
            let Font::File(file, _) = &style.font else {
                return Err(Error::render("a built-in font is damaged"));
            };
            return Err(Error::Style(format!(
                "{}`{}` is not a TrueType or OpenType font; name a .ttf or .otf file",
                file.place, file.text
            )));
        };
        fonts.set_sans_serif_family(&family);
        let name = match style.font {
            // It shares its family with the wider face.
            Font::Condensed => "DejaVu Sans Condensed".to_owned(),
            _ => family.replace(|it: char| !it.is_alphanumeric() && it != '-', " "),
        };
        let units_an_inch = 72.0 * f64::from(FONT_SIZE) / style.font_size;
        let inches = style
            .width
            .unwrap_or(if style.two_columns { 7.0 } else { 3.5 });
        Ok(Self {
            width: (inches * units_an_inch).round() as i32,
            max_height: (8.0 * units_an_inch) as i32,
            units_an_inch: units_an_inch as f32,
            greyscale: style.greyscale,
            linear: style.linear,
            families: format!("'{name}', {fallback}"),
            fonts: Arc::new(fonts),
            face,
        })
    }

    /// In units, of which text is 26 high.
    pub(crate) fn width(&self) -> i32 {
        self.width
    }

    pub(super) fn symbol(&self, series: usize) -> Symbol {
        Symbol::of_series(series, self.greyscale)
    }

    /// The height of a plot that has a height to choose.
    pub(super) fn plot_height(&self) -> i32 {
        (self.width / 2).clamp(10 * LINE, 19 * LINE)
    }

    pub(super) fn text_width(&self, text: &str) -> i32 {
        let advance = |character| {
            let glyph = self.face.glyph_index(character).unwrap_or_default();
            i64::from(self.face.glyph_hor_advance(glyph).unwrap_or(0))
        };
        let em = i64::from(self.face.units_per_em());
        (text.chars().map(advance).sum::<i64>() * i64::from(FONT_SIZE) / em) as i32 + 2
    }

    pub(super) fn widest<'l>(&self, lines: impl IntoIterator<Item = &'l String>) -> i32 {
        lines
            .into_iter()
            .map(|line| self.text_width(line))
            .max()
            .unwrap_or(0)
    }

    /// One line that fits `width`. Names tend to differ at their ends, so it loses its start.
    pub(super) fn shorten(&self, text: &str, width: i32) -> String {
        let text = one_line(text);
        if text.len() < LONGEST_LINE && self.text_width(&text) <= width {
            return text;
        }
        let tails = text
            .char_indices()
            .rev()
            .take(LONGEST_LINE)
            .map(|(at, _)| format!("…{}", &text[at..]));
        tails
            .take_while(|tail| self.text_width(tail) <= width)
            .last()
            .unwrap_or_default()
    }

    /// Breaks text into lines no wider than `width`, after a space or a mark where it can.
    pub(super) fn wrap(&self, text: &str, width: i32) -> Vec<String> {
        let text = one_line(text);
        let (mut rest, mut lines) = (text.trim(), Vec::new());
        while !rest.is_empty() {
            if lines.len() + 1 == MAX_LINES
                || rest.len() < LONGEST_LINE && self.text_width(rest) <= width
            {
                lines.push(self.shorten(rest, width));
                break;
            }
            let ends = rest.char_indices().map(|(at, c)| at + c.len_utf8());
            let ends = Vec::from_iter(ends.take(LONGEST_LINE));
            let fitting = ends.partition_point(|&end| self.text_width(&rest[..end]) <= width);
            let head = &rest[..ends[fitting.saturating_sub(1)]];
            let gap = head
                .rfind(' ')
                .or_else(|| head.rfind(['/', '-', '_', ',', '=', '+']));
            let end = gap.map_or(head.len(), |at| at + 1);
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }
}
