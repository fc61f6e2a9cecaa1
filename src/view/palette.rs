//! What each colour means, and how it looks in the light, in the dark and on a terminal.
//!
//! Good and bad are blue and orange, which stay apart under the common kinds of colour blindness.
//! Inks that may meet in one drawing differ in lightness too.

use anstyle::{AnsiColor, Style};
use serde::Serialize;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// A meaning that has a colour, or a ramp of [`SHADES`] colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub enum Ink {
    Paper,
    Text,
    Faint,
    Open,
    Wall,
    /// No data.
    Void,
    /// Waiting in a queue, or on a stack.
    Waiting,
    Visited,
    Safe,
    /// Not hit yet.
    Threatened,
    Hit,
    ToEdge,
    ToVoid,
    ToPit,
    Trapped,
    Loop,
    River,
    Walk,
    Inserted,
    /// A deleted letter, a bump, or a step too late.
    Wrong,
    Start,
    Goal,
}

/// The colours in an ink's ramp.
pub const SHADES: usize = 16;

/// Light or dark paper.
#[derive(Debug, Clone, Copy)]
pub enum Theme {
    Light,
    Dark,
}

impl Ink {
    /// `ink as usize` is the index.
    #[rustfmt::skip]
    pub const ALL: [Self; 22] = [
        Self::Paper, Self::Text, Self::Faint, Self::Open, Self::Wall, Self::Void, Self::Waiting, Self::Visited,
        Self::Safe, Self::Threatened, Self::Hit, Self::ToEdge, Self::ToVoid, Self::ToPit, Self::Trapped,
        Self::Loop, Self::River, Self::Walk, Self::Inserted, Self::Wrong, Self::Start, Self::Goal,
    ];

    /// The colours that the ramp passes through.
    fn stops(self, theme: Theme) -> &'static [u32] {
        let themes: [&[u32]; 2] = match self {
            Self::Paper => [&[0xffffff], &[0x14171c]],
            Self::Text => [&[0x1b2028], &[0xe8ebf0]],
            Self::Faint => [&[0x636c7a], &[0x9aa4b2]],
            Self::Open => [&[0xf1f2f4], &[0x292f39]],
            Self::Wall => [&[0x4a5363], &[0x7d8796]],
            Self::Void => [&[0xdfe1e5], &[0x1a1d23]],
            Self::Waiting => [&[0xffe252], &[0xc9a032]],
            Self::Visited => [&[0xd8ecfb, 0x7db8e8], &[0x1f3c59, 0x2f6ba3]],
            Self::Safe => [&[0xc9ecdf], &[0x1d473d]],
            Self::Threatened => [&[0xfbf0e4], &[0x42372e]],
            Self::Hit => {
                [&[0xb53a22, 0xec7436, 0xf9b65e, 0xfce5a4], &[0xf58b47, 0xc4532a, 0x96402a, 0x6e3427]]
            }
            Self::ToEdge => [&[0xbfe0f7, 0x82b9e6], &[0x22476b, 0x3670a6]],
            Self::ToVoid => [&[0xcdeedd, 0x7fc9b2], &[0x1c4a40, 0x2f7d6b]],
            Self::ToPit => [&[0xd0b9ee, 0xa488d6], &[0x40355f, 0x68559c]],
            Self::Trapped => [&[0xffdfb0, 0xf7b267], &[0x5e3f1c, 0x93622a]],
            Self::Loop => [&[0xc2410c], &[0xff8f4d]],
            Self::River => [&[0x3f86c9, 0x0a2f6b], &[0x62a8e8, 0xe0f1ff]],
            Self::Walk => [&[0x1450b8], &[0x8ec5ff]],
            Self::Inserted => [&[0x008a63], &[0x3ddba4]],
            Self::Wrong => [&[0xc9302c], &[0xff8577]],
            Self::Start => [&[0x1b2028], &[0xf2f4f7]],
            Self::Goal => [&[0x8a3ab9], &[0xd9a6f5]],
        };
        themes[theme as usize]
    }

    /// The shade at `part` of `whole` along the ramp.
    pub fn at(self, part: f64, whole: f64) -> Tone {
        let shade = (part / whole * SHADES as f64) as usize;
        Tone((self as usize * SHADES + shade.min(SHADES - 1)) as u16)
    }

    /// How a terminal writes in this ink.
    pub fn style(self) -> Style {
        let coloured = AnsiColor::on_default;
        match self {
            Self::Paper | Self::Text | Self::Wall => Style::new(),
            Self::Faint | Self::Open | Self::Void => Style::new().dimmed(),
            Self::Waiting | Self::Threatened | Self::Hit | Self::Trapped => coloured(AnsiColor::Yellow),
            Self::Visited | Self::ToEdge | Self::River => coloured(AnsiColor::Cyan),
            Self::Safe | Self::ToVoid => coloured(AnsiColor::Green),
            Self::ToPit => coloured(AnsiColor::Magenta),
            Self::Loop | Self::Wrong => coloured(AnsiColor::Red).bold(),
            Self::Walk => coloured(AnsiColor::BrightBlue).bold(),
            Self::Inserted => coloured(AnsiColor::Green).bold(),
            Self::Start => Style::new().bold(),
            Self::Goal => coloured(AnsiColor::Magenta).bold(),
        }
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
