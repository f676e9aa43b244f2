//! Drawing on a page one column wide, in units of a quarter point.

use std::sync::Once;

use plotters::coord::Shift;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::error::Error;
use crate::format::one_line;

pub(super) const UNITS_AN_INCH: f32 = 288.0;
/// Three and a half inches.
pub(super) const WIDTH: i32 = 1008;
pub(super) const MARGIN: i32 = 10;
/// The height of a line of text.
pub(super) const LINE: i32 = 32;

/// The first is built in; the others are for viewers of the SVG that lack it.
const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
/// 6.5 points, after plotters has divided it by 1.24.
const FONT_SIZE: f64 = 26.0 * 1.24;
/// Text that needs more lines than this loses its middle.
const MAX_LINES: usize = 4;
/// More characters than fit a line, so that a huge name costs no more than a long one.
const LONGEST_LINE: usize = 200;

pub(super) const INK: RGBColor = RGBColor(20, 20, 20);
pub(super) const MUTED: RGBColor = RGBColor(100, 100, 100);
pub(super) const GRID: RGBColor = RGBColor(215, 215, 215);
pub(super) const STRIPE: RGBColor = RGBColor(244, 244, 244);

// Okabe and Ito's colours, which colour-blind readers can tell apart.
pub(super) const DEEP_BLUE: RGBColor = RGBColor(0, 114, 178);
pub(super) const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub(super) const TEAL: RGBColor = RGBColor(0, 158, 115);
pub(super) const PURPLE: RGBColor = RGBColor(204, 121, 167);
pub(super) const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub(super) const SKY: RGBColor = RGBColor(86, 180, 233);
pub(super) const LEMON: RGBColor = RGBColor(240, 228, 66);

pub(super) type Point = (i32, i32);
pub(super) type Drawn = Result<(), Error>;

/// A colour and a shape, so that series stay distinct in grey print.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub(super) colour: RGBColor,
    outline: &'static [Point],
}

impl Symbol {
    pub(super) const SERIES: [Self; 6] = [
        Self::polygon(
            DEEP_BLUE,
            &[
                (-4, -9),
                (4, -9),
                (9, -4),
                (9, 4),
                (4, 9),
                (-4, 9),
                (-9, 4),
                (-9, -4),
            ],
        ),
        Self::polygon(VERMILION, &[(0, -11), (11, 9), (-11, 9)]),
        Self::polygon(TEAL, &[(-8, -8), (8, -8), (8, 8), (-8, 8)]),
        Self::polygon(PURPLE, &[(0, -12), (11, 0), (0, 12), (-11, 0)]),
        Self::polygon(ORANGE, &[(0, 11), (11, -9), (-11, -9)]),
        Self::polygon(INK, &[(-9, -10), (11, 0), (-9, 10)]),
    ];

    pub(super) const fn swatch(colour: RGBColor) -> Self {
        Self::polygon(colour, &[(-11, -11), (11, -11), (11, 11), (-11, 11)])
    }

    const fn polygon(colour: RGBColor, outline: &'static [Point]) -> Self {
        Self { colour, outline }
    }
}

pub(super) struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

impl<'a> Canvas<'a> {
    /// The SVG of what `draw` puts on a white page.
    pub(super) fn svg(height: i32, draw: impl FnOnce(&Canvas) -> Drawn) -> Result<String, Error> {
        let mut svg = String::new();
        let canvas = Canvas(
            SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32)).into_drawing_area(),
        );
        canvas.0.fill(&WHITE).map_err(Error::render)?;
        draw(&canvas)?;
        canvas.0.present().map_err(Error::render)?;
        drop(canvas);
        Ok(svg)
    }

    /// The part of the page from `top` down.
    pub(super) fn below(&self, top: i32) -> Self {
        Self(self.0.margin(top, 0, 0, 0))
    }

    /// Writes one line, centred on the height of `at`.
    pub(super) fn text(&self, text: &str, at: Point, side: HPos, colour: RGBColor) -> Drawn {
        let style = font().color(&colour).pos(Pos::new(side, VPos::Center));
        self.0.draw_text(text, &style, at).map_err(Error::render)
    }

    /// Writes lines as a block, centred on the height of `at`.
    pub(super) fn block(&self, lines: &[String], (x, y): Point, side: HPos) -> Drawn {
        let first = y - (lines.len() as i32 - 1) * LINE / 2;
        lines
            .iter()
            .zip(0..)
            .try_for_each(|(line, row)| self.text(line, (x, first + row * LINE), side, INK))
    }

    pub(super) fn upright_text(&self, text: &str, at: Point) -> Drawn {
        let style = font()
            .transform(FontTransform::Rotate270)
            .color(&INK)
            .pos(Pos::new(HPos::Center, VPos::Center));
        self.0.draw_text(text, &style, at).map_err(Error::render)
    }

    pub(super) fn path(&self, points: &[Point], colour: RGBColor, width: u32) -> Drawn {
        self.draw(PathElement::new(points, colour.stroke_width(width)))
    }

    pub(super) fn rectangle(&self, corners: [Point; 2], colour: impl Color) -> Drawn {
        self.draw(Rectangle::new(corners, colour.filled()))
    }

    pub(super) fn ring(&self, at: Point, radius: i32, colour: RGBColor) -> Drawn {
        self.draw(Circle::new(at, radius, colour.stroke_width(2)))
    }

    pub(super) fn symbol(&self, (x, y): Point, symbol: Symbol) -> Drawn {
        let corners = Vec::from_iter(symbol.outline.iter().map(|(dx, dy)| (x + dx, y + dy)));
        self.draw(Polygon::new(corners, symbol.colour.filled()))
    }

    fn draw<Shape: Drawable<SVGBackend<'a>>>(&self, shape: Shape) -> Drawn
    where
        for<'s> &'s Shape: PointCollection<'s, Point>,
    {
        self.0.draw(&shape).map_err(Error::render)
    }
}

fn font() -> FontDesc<'static> {
    static REGISTER: Once = Once::new();
    REGISTER.call_once(|| {
        let registered =
            plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular());
        assert!(registered.is_ok(), "the built-in font is valid");
    });
    (FONT, FONT_SIZE).into_font()
}

pub(super) fn text_width(text: &str) -> i32 {
    font().box_size(text).map_or(0, |(width, _)| width as i32)
}

pub(super) fn widest<'a>(lines: impl IntoIterator<Item = &'a String>) -> i32 {
    lines
        .into_iter()
        .map(|line| text_width(line))
        .max()
        .unwrap_or(0)
}

/// Breaks text into lines no wider than `width`, after a space or a mark where it can.
pub(super) fn wrap(text: &str, width: i32) -> Vec<String> {
    let text = one_line(text);
    let mut rest = text.trim();
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let ends: Vec<usize> = rest
            .char_indices()
            .map(|(at, c)| at + c.len_utf8())
            .take(LONGEST_LINE)
            .collect();
        let fitting = ends.partition_point(|&end| text_width(&rest[..end]) <= width);
        let mut end = ends[fitting.saturating_sub(1)];
        if end < rest.len() && lines.len() + 1 == MAX_LINES {
            // Names tend to differ at their ends.
            let tails = rest
                .char_indices()
                .rev()
                .take(LONGEST_LINE)
                .map(|(at, _)| format!("…{}", &rest[at..]));
            lines.extend(tails.take_while(|tail| text_width(tail) <= width).last());
            break;
        }
        if end < rest.len() {
            let head = &rest[..end];
            end = head
                .rfind(' ')
                .or_else(|| head.rfind(['/', '-', '_', ',']))
                .map_or(end, |at| at + 1);
        }
        lines.push(rest[..end].trim_end().to_owned());
        rest = rest[end..].trim_start();
    }
    lines
}
