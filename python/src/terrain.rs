//! The `moves`, `costs`, `elevation` and `cell_size` of a call, as a [`Terrain`].

use mazeway::{Error, Layer, Moves, Shape, Terrain};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::convert;

/// What `_arguments.movement` returns.
#[derive(FromPyObject)]
pub struct MovementArgs<'py>(u8, Option<Floats<'py>>, Option<Floats<'py>>, f64);

#[derive(FromPyObject)]
enum Floats<'py> {
    F64(PyReadonlyArray2<'py, f64>),
    F32(PyReadonlyArray2<'py, f32>),
}

impl Floats<'_> {
    fn layer(&self) -> PyResult<(Shape, Layer<'_>)> {
        match self {
            Self::F64(array) => convert::values(array).map(|(shape, values)| (shape, values.into())),
            Self::F32(array) => convert::values(array).map(|(shape, values)| (shape, values.into())),
        }
    }
}

impl MovementArgs<'_> {
    /// Borrows the arrays, in a form that can be used without the GIL.
    pub fn borrow(&self) -> PyResult<Movement<'_>> {
        let Self(moves, costs, elevation, cell_size) = self;
        Ok(Movement {
            moves: if *moves == 8 { Moves::Eight } else { Moves::Four },
            costs: costs.as_ref().map(Floats::layer).transpose()?,
            elevation: elevation.as_ref().map(Floats::layer).transpose()?,
            cell_size: *cell_size,
        })
    }
}

pub struct Movement<'a> {
    moves: Moves,
    costs: Option<(Shape, Layer<'a>)>,
    elevation: Option<(Shape, Layer<'a>)>,
    cell_size: f64,
}

impl<'a> Movement<'a> {
    /// The shape of the costs or the elevations, for a call that has no walls.
    pub fn shape(&self) -> Option<Shape> {
        self.costs.as_ref().or(self.elevation.as_ref()).map(|(shape, _)| *shape)
    }

    /// The terrain with these `walls`, a `Grid` or a `&Grid`. It borrows the arrays until `into_owned` copies them.
    pub fn on(self, walls: impl Into<Terrain<'a>>) -> mazeway::Result<Terrain<'a>> {
        let mut terrain = walls.into().with_moves(self.moves);
        let ours = terrain.shape();
        let fitted =
            |(shape, layer)| if shape == ours { Ok(layer) } else { Err(Error::ShapesDiffer(ours, shape)) };
        if let Some(costs) = self.costs {
            terrain = terrain.with_costs(fitted(costs)?)?;
        }
        if let Some(elevation) = self.elevation {
            terrain = terrain.with_elevation(fitted(elevation)?, self.cell_size)?;
        }
        Ok(terrain)
    }
}
