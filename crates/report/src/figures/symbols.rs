//! Colours, and the shapes that keep series apart without them.

pub(super) type Point = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Colour(pub(super) [u8; 3]);

impl Colour {
    pub(super) const fn grey(level: u8) -> Self {
        Self([level; 3])
    }

    /// From white at 0 to this colour at 1.
    pub(super) fn tint(self, strength: f64) -> Self {
        Self(
            self.0
                .map(|it| (255.0 - f64::from(255 - it) * strength).round() as u8),
        )
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

pub(super) const INK: Colour = Colour::grey(20);
pub(super) const MUTED: Colour = Colour::grey(100);
pub(super) const GRID: Colour = Colour::grey(220);
pub(super) const STRIPE: Colour = Colour::grey(244);
pub(super) const WHITE: Colour = Colour::grey(255);

// Okabe and Ito's colours, which colour-blind readers can tell apart.
pub(super) const DEEP_BLUE: Colour = Colour([0, 114, 178]);
pub(super) const VERMILION: Colour = Colour([213, 94, 0]);
const TEAL: Colour = Colour([0, 158, 115]);
pub(super) const PURPLE: Colour = Colour([204, 121, 167]);
pub(super) const ORANGE: Colour = Colour([230, 159, 0]);
pub(super) const SKY: Colour = Colour([86, 180, 233]);
pub(super) const LEMON: Colour = Colour([240, 228, 66]);

const DISC: &[Point] = &[
    (0, -10),
    (5, -9),
    (9, -5),
    (10, 0),
    (9, 5),
    (5, 9),
    (0, 10),
    (-5, 9),
    (-9, 5),
    (-10, 0),
    (-9, -5),
    (-5, -9),
];
const UP: &[Point] = &[(0, -11), (11, 9), (-11, 9)];
const SQUARE: &[Point] = &[(-8, -8), (8, -8), (8, 8), (-8, 8)];
const DIAMOND: &[Point] = &[(0, -12), (11, 0), (0, 12), (-11, 0)];
const DOWN: &[Point] = &[(0, 11), (11, -9), (-11, -9)];
const RIGHT: &[Point] = &[(-9, -10), (11, 0), (-9, 10)];
const LEFT: &[Point] = &[(9, -10), (-11, 0), (9, 10)];
const CROSS: &[Point] = &[
    (-4, -11),
    (4, -11),
    (4, -4),
    (11, -4),
    (11, 4),
    (4, 4),
    (4, 11),
    (-4, 11),
    (-4, 4),
    (-11, 4),
    (-11, -4),
    (-4, -4),
];

/// Each series' colour and shape, and its grey and dashes where there is no colour.
const SERIES: [(Colour, &[Point], u8, &str); 8] = [
    (DEEP_BLUE, DISC, 0, ""),
    (VERMILION, UP, 0, "16 8"),
    (TEAL, SQUARE, 110, ""),
    (PURPLE, DIAMOND, 0, "4 6"),
    (ORANGE, DOWN, 110, "22 7 4 7"),
    (INK, RIGHT, 110, "9 7"),
    (SKY, LEFT, 0, "28 8"),
    (Colour::grey(130), CROSS, 110, "4 6"),
];

#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub(super) colour: Colour,
    pub(super) fill: Colour,
    pub(super) outline: &'static [Point],
    /// Of its line, as SVG spells them.
    pub(super) dashes: &'static str,
}

impl Symbol {
    /// The series that can be told apart.
    pub(super) const COUNT: usize = SERIES.len();

    pub(super) fn of_series(index: usize, greyscale: bool) -> Self {
        let (colour, outline, grey, dashes) = SERIES[index % Self::COUNT];
        let (colour, dashes) = if greyscale {
            (Colour::grey(grey), dashes)
        } else {
            (colour, "")
        };
        let fill = if greyscale && index % 2 == 1 {
            WHITE
        } else {
            colour
        };
        Self {
            colour,
            fill,
            outline,
            dashes,
        }
    }

    pub(super) const fn dot(colour: Colour) -> Self {
        Self {
            colour,
            fill: colour,
            outline: DISC,
            dashes: "",
        }
    }

    pub(super) const fn swatch(fill: Colour) -> Self {
        Self {
            colour: MUTED,
            fill,
            outline: &[(-11, -11), (11, -11), (11, 11), (-11, 11)],
            dashes: "",
        }
    }
}
