//! What is timed: seeded inputs of many shapes, and real ones where there are any.

use std::fmt;
use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result};
use fastrand::Rng;
use mazeway::formats::maps::{self, Scenario};
use mazeway::formats::{Text, raster};
use mazeway::judge::{Case, Dice, Terrain};
use mazeway::{Cell, Grid, Shape, distances};

const SEED: u64 = 7;

/// The folder of real maps and rasters.
pub fn data() -> Option<PathBuf> {
    std::env::var_os("MAZEWAY_DATA").map(PathBuf::from)
}

/// So many cases of a family of `mazeway gen`, with this side.
#[derive(Clone, Copy)]
pub struct Cases(pub usize, pub &'static str, pub usize);

impl Cases {
    pub fn generate<C: Case>(self) -> Result<Vec<C>> {
        let Self(count, family, side) = self;
        let family = C::family(family).context("no such family")?;
        (0..count as u64).map(|case| Ok(family.generate(side, SEED + case)?)).collect()
    }
}

impl fmt::Display for Cases {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self(1, family, side) => write!(f, "{family} {side}"),
            Self(count, family, side) => write!(f, "{family} {side}, {count} cases"),
        }
    }
}

/// A map to find routes on.
#[derive(Clone, Copy)]
pub enum Place {
    /// A terrain with its width and height.
    Made(Terrain, usize, usize),
    /// A Moving AI map, and what its scenario's name ends with.
    Real(&'static str, &'static str),
}

pub type Queries = Vec<(Cell, Cell)>;

impl Place {
    pub fn all() -> impl Iterator<Item = Self> {
        use Terrain::*;
        let made = [
            Self::Made(Rubble(20), 32, 32),
            Self::Made(Open, 2000, 2000),
            Self::Made(Rubble(20), 1000, 1000),
            Self::Made(Rubble(35), 500, 500),
            Self::Made(Rooms, 1000, 1000),
            Self::Made(Corridors, 500, 500),
            Self::Made(Spiral, 500, 500),
            Self::Made(Rubble(10), 20, 20_000),
            Self::Made(Rubble(10), 20_000, 20),
        ];
        let real =
            ["arena", "den520d", "brc202d", "8room_000", "random512-10-0", "maze512-1-0", "Berlin_0_1024"]
                .map(|name| Self::Real(name, ".map.scen"));
        let real = real.into_iter().chain([Self::Real("warehouse-20-40-10-2-2", "-random-1.scen")]);
        made.into_iter().chain(real.filter(|_| data().is_some()))
    }

    /// The grid and `count` queries, spread evenly over its scenario if it has one, and at most all of that.
    pub fn load(self, count: usize) -> Result<(Grid, Queries)> {
        match self {
            Self::Made(terrain, width, height) => {
                let grid = terrain.grid(Shape::new(width, height)?, &mut Dice::new(SEED));
                let field = distances(&grid, &[Cell::new(0, 0)])?;
                let joined: Vec<Cell> =
                    grid.shape().cells().filter(|&cell| field.get(cell).is_some()).collect();
                let mut rng = Rng::with_seed(SEED);
                let mut any = || joined[rng.usize(..joined.len())];
                Ok((grid, (0..count).map(|_| (any(), any())).collect()))
            }
            Self::Real(name, ending) => {
                let folder = data().context("no data")?.join("maps");
                let grid = maps::read_map(folder.join(format!("{name}.map")), &Default::default())?.grid;
                let text = Text::new(File::open(folder.join(format!("{name}{ending}")))?);
                let all = Scenario::new(text, &grid)?.collect::<Result<Queries, _>>()?;
                let count = count.min(all.len());
                Ok((grid, (0..count).map(|query| all[query * all.len() / count]).collect()))
            }
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Made(terrain, width, height) => {
                write!(f, "{} {width}×{height}", format!("{terrain:?}").to_lowercase())
            }
            Self::Real(name, _) => write!(f, "{name}.map"),
        }
    }
}

/// A fire's arrival times, and someone in its way.
pub struct Fire {
    pub shape: Shape,
    /// Infinite where it never arrives.
    pub arrival: Vec<f64>,
    pub start: Cell,
    pub step_time: f64,
}

impl Fire {
    /// A ragged round fire that starts in the middle, beside a walker who is a little faster.
    pub fn round(side: usize) -> Result<Self> {
        let (shape, middle, mut rng) = (Shape::new(side, side)?, side / 2, Rng::with_seed(SEED));
        let arrival =
            |cell: Cell| match (cell.x.abs_diff(middle).pow(2) + cell.y.abs_diff(middle).pow(2)).isqrt() {
                radius if radius + 2 < middle => (2 * radius + rng.usize(1..20)) as f64,
                _ => f64::INFINITY,
            };
        Ok(Self {
            shape,
            arrival: shape.cells().map(arrival).collect(),
            start: Cell::new(middle, middle),
            step_time: 1.0,
        })
    }

    pub fn roxborough() -> Result<Self> {
        let path = data().context("no data")?.join("rasters/fire_roxborough_toa.asc");
        let raster = raster::read_raster(path, &Default::default())?;
        let untouched = |time| if Some(time) == raster.nodata { f64::INFINITY } else { time };
        let arrival = raster.values().to_f64().into_iter().map(untouched).collect();
        Ok(Self { shape: raster.shape(), arrival, start: Cell::new(138, 308), step_time: 0.5 })
    }
}
