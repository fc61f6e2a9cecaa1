//! The native half of the Python package: it hands arrays to the library and results back.
//! `python/package` checks and converts the arguments, and holds the documentation.

mod call;
mod convert;
mod escape;
mod evacuate;
mod frame;
mod hints;
mod hydrology;
mod map;
mod route;
mod scene;
mod terrain;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        convert::require_shape,
        escape::{Drainage, nodata_of},
        evacuate::{Plan, meteor_shower, metres_per_second},
        frame::Frame,
        hydrology::{Catchments, Gauges, fill, flow_directions},
        map::Map,
        route::distances,
        scene::Scene,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init() {
        crate::call::remember_process();
    }

    /// Runs the command and gives its exit code.
    #[pyfunction]
    fn run(py: Python, args: Vec<OsString>) -> u8 {
        let code = py.detach(|| mazeway::cli::run(args));
        // A Rust program does this as it exits, and ignores a failure too.
        let _ = std::io::stdout().flush();
        code
    }
}
