//! Paths and the file system: inputs, outputs, and the files beside them. Readers get only bytes.

mod folder;
mod path;
mod sidecar;
mod source;
mod target;

pub(crate) use folder::Folder;
pub(crate) use path::{extension, is_stdin, open};
pub(crate) use sidecar::{Sidecar, SidecarUpdate};
pub use source::Source;
pub use target::Target;
