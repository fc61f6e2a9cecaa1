//! What each colour means, and how it looks in the light, in the dark and on a terminal.
//!
//! Good and bad are blue and orange, which stay apart under the common kinds of colour blindness.
//! Inks that may meet in one drawing differ in lightness too.

use anstyle::{AnsiColor, Style};
use serde::Serialize;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The colours in an ink's ramp.
pub const SHADES: usize = 32;

/// Declares each ink once: the colours that its ramp passes through on light and on dark paper, and
/// the character and the style of its cells in a terminal.
macro_rules! inks {
    ($($(#[$doc:meta])* $name:ident: $light:expr, $dark:expr, $character:expr, $style:expr;)*) => {
        /// A meaning that has a colour, or a ramp of [`SHADES`] colours.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
        pub enum Ink {
            $($(#[$doc])* $name),*
        }

        impl Ink {
            /// `ink as usize` is the index.
            pub const ALL: [Self; [$(Ink::$name),*].len()] = [$(Self::$name),*];

            fn stops(self, theme: Theme) -> &'static [u32] {
                match (self, theme) {
                    $((Self::$name, Theme::Light) => &$light, (Self::$name, Theme::Dark) => &$dark,)*
                }
            }

            /// What a terminal writes for a cell or a dot of this ink; `None` for the cell's number.
            pub fn character(self) -> Option<char> {
                [$($character),*][self as usize]
            }

            /// How a terminal writes in this ink.
            pub fn style(self) -> Style {
                [$($style),*][self as usize]
            }
        }
    };
}

const PLAIN: Style = Style::new();
const BLUE: Style = AnsiColor::BrightBlue.on_default();
const CYAN: Style = AnsiColor::Cyan.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
const MAGENTA: Style = AnsiColor::Magenta.on_default();
const RED: Style = AnsiColor::Red.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();

inks! {
    Paper: [0xffffff], [0x14171c], Some('.'), PLAIN;
    Text: [0x1b2028], [0xe8ebf0], Some('.'), PLAIN;
    Faint: [0x636c7a], [0x9aa4b2], Some('.'), PLAIN.dimmed();
    Open: [0xf1f2f4], [0x292f39], Some('.'), PLAIN.dimmed();
    Wall: [0x4a5363], [0x7d8796], Some('#'), PLAIN;
    /// Open ground that is too near a wall or a hazard: within a radius or a standoff.
    TooNear: [0xb9c0cc], [0x4b5462], Some('+'), PLAIN.dimmed();
    Nodata: [0xdfe1e5], [0x1a1d23], Some('~'), PLAIN.dimmed();
    Cost: [0xfaf7ee, 0xe3cf9c, 0xb08d4f], [0x292f39, 0x574d36, 0x8c7339], None, PLAIN.dimmed();
    Elevation: [0xdcebd5, 0xefe6c2, 0xc9a67e], [0x233829, 0x4a4730, 0x7a5d40], None, PLAIN.dimmed();
    /// Waiting in a queue, or on a stack.
    Waiting: [0xffe252], [0xc9a032], Some('.'), YELLOW;
    Visited: [0xd8ecfb, 0x7db8e8], [0x1f3c59, 0x2f6ba3], Some('o'), CYAN;
    /// Where a hazard never comes, or another region than the visited one.
    Clear: [0xc9ecdf], [0x1d473d], Some('_'), GREEN;
    /// Not hit yet.
    Threatened: [0xfbf0e4], [0x42372e], Some('.'), YELLOW;
    /// From the earliest hit to the latest.
    Hit: [0xb53a22, 0xec7436, 0xf9b65e, 0xfce5a4], [0xf58b47, 0xc4532a, 0x96402a, 0x6e3427], None, YELLOW;
    /// From the earliest time to leave to the latest. It stands out on `Hit`.
    Deadline: [0x3b0f70, 0x5a4fb5, 0x4f9fd6, 0xbfe8f2], [0xf0dcff, 0xa995f0, 0x4583c4, 0x1f4a5c], None, MAGENTA;
    ToEdge: [0xbfe0f7, 0x82b9e6], [0x22476b, 0x3670a6], Some('.'), CYAN;
    ToNodata: [0xcdeedd, 0x7fc9b2], [0x1c4a40, 0x2f7d6b], Some('.'), GREEN;
    ToPit: [0xd0b9ee, 0xa488d6], [0x40355f, 0x68559c], Some('.'), MAGENTA;
    Trapped: [0xffdfb0, 0xf7b267], [0x5e3f1c, 0x93622a], Some('.'), YELLOW;
    Loop: [0xc2410c], [0xff8f4d], Some('.'), RED.bold();
    River: [0x3f86c9, 0x0a2f6b], [0x62a8e8, 0xe0f1ff], Some('.'), CYAN;
    Path: [0x1450b8], [0x8ec5ff], Some('*'), BLUE.bold();
    Inserted: [0x008a63], [0x3ddba4], Some('='), GREEN.bold();
    /// A deleted letter, a bump, or a step too late.
    Wrong: [0xc9302c], [0xff8577], Some('x'), RED.bold();
    Start: [0x1b2028], [0xf2f4f7], Some('s'), PLAIN.bold();
    Goal: [0x8a3ab9], [0xd9a6f5], Some('g'), MAGENTA.bold();
}

/// Light or dark paper.
#[derive(Debug, Clone, Copy)]
pub enum Theme {
    Light,
    Dark,
}

impl Ink {
    /// The shade at `part` of `whole` along the ramp.
    pub fn at(self, part: f64, whole: f64) -> Tone {
        let shade = (part / whole * SHADES as f64) as usize;
        Tone((self as usize * SHADES + shade.min(SHADES - 1)) as u16)
    }
}

/// One shade of one ink.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Tone(u16);

impl Tone {
    /// Every tone, by rising [`Self::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..(Ink::ALL.len() * SHADES) as u16).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn ink(self) -> Ink {
        Ink::ALL[self.index() / SHADES]
    }

    pub fn rgb(self, theme: Theme) -> Rgb {
        let stops = self.ink().stops(theme);
        let along = (self.index() % SHADES * (stops.len() - 1)) as f32 / (SHADES - 1) as f32;
        let [from, to] = [along.floor(), along.ceil()].map(|stop| stops[stop as usize].to_be_bytes());
        let mix = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * along.fract();
        [1, 2, 3].map(|channel| mix(from[channel], to[channel]).round() as u8)
    }

    /// The colour to write with on this tone.
    pub fn contrast(self, theme: Theme) -> Rgb {
        let [red, green, blue] = self.rgb(theme).map(f32::from);
        let is_bright = 0.299 * red + 0.587 * green + 0.114 * blue > 128.0;
        Self::from(if is_bright { Ink::Text } else { Ink::Paper }).rgb(Theme::Light)
    }
}

/// The first shade.
impl From<Ink> for Tone {
    fn from(ink: Ink) -> Self {
        ink.at(0.0, 1.0)
    }
}
