//! The readers, the writers and the views, called as a library.

mod contest_text;
mod geo;
mod points;
mod view;
