//! The readers, the writers and the views, called as a library.
#![cfg(all(feature = "formats", feature = "view"))]

mod contest_text;
mod geo;
mod points;
mod raster_reading;
mod raster_writing;
mod ros;
mod view;
mod view_cost;
