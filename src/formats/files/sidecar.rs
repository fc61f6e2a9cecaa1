//! Sidecars: the files beside a raster that GDAL and ArcGIS read as part of it.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::path::{extension, is_same_file};
use super::target::Target;
use crate::formats::Result;
use crate::formats::error::about;

/// A kind of sidecar.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sidecar {
    /// GDAL's XML, which may hold nodata, a scale, a transform and a coordinate system.
    Auxiliary,
    /// Its binary predecessor, from ERDAS and ArcGIS 9.
    OldAuxiliary,
    Mask,
    Overviews,
    /// The coordinate system.
    Projection,
    /// The transform.
    World,
    /// The transform, as MapInfo keeps it.
    MapInfo,
}

impl Sidecar {
    /// The names that it may have beside `raster`, the usual one first.
    pub(super) fn names(self, raster: &Path) -> Vec<PathBuf> {
        let (added, replaced): (&[&str], &[&str]) = match self {
            Self::Auxiliary => (&["aux.xml"], &[]),
            Self::OldAuxiliary => (&["aux"], &["aux"]),
            Self::Mask => (&["msk"], &[]),
            Self::Overviews => (&["ovr"], &[]),
            Self::Projection => (&[], &["prj"]),
            Self::World => (&[], &["tfw", "tifw", "tiffw", "wld"]),
            Self::MapInfo => (&[], &["tab"]),
        };
        let either_case = |end: &&str| [end.to_lowercase(), end.to_uppercase()];
        let added = added.iter().flat_map(either_case).map(|end| {
            let mut name = raster.as_os_str().to_owned();
            name.push(format!(".{end}"));
            name.into()
        });
        added.chain(replaced.iter().flat_map(either_case).map(|end| raster.with_extension(end))).collect()
    }
}

/// What becomes of the sidecars of a raster that is about to be written.
#[derive(Debug, Default)]
pub(crate) struct SidecarUpdate {
    new: Option<(Target, String)>,
    /// Those that describe an older raster of that name.
    old: Vec<PathBuf>,
    /// One that may be another file's and so stays, though a GIS will take it for this raster's.
    pub foreign: Option<PathBuf>,
}

impl SidecarUpdate {
    /// For the raster that is named `path` and written to `target`, which gets a `new` sidecar or none.
    pub(crate) fn new(
        path: &Path,
        target: &Target,
        new: Option<(Sidecar, String)>,
        inputs: &[impl AsRef<Path>],
    ) -> Result<Self> {
        let is_input = |file: &Path| inputs.iter().any(|input| is_same_file(input.as_ref(), file));
        let is_named_for_input = |kind: Sidecar, file: &Path| {
            inputs.iter().flat_map(|input| kind.names(input.as_ref())).any(|name| is_same_file(&name, file))
        };
        // These two do not repeat the raster's extension, so another file of its stem may own them.
        let shared = match &*extension(path) {
            "asc" => Some(Sidecar::Projection),
            "tif" | "tiff" => Some(Sidecar::World),
            _ => None,
        };
        let mut update = Self::default();
        for kind in [Sidecar::Auxiliary, Sidecar::Mask, Sidecar::Overviews].into_iter().chain(shared) {
            // Through a link the raster has two names, and may have sidecars under both.
            for file in [path, &target.path].into_iter().flat_map(|name| kind.names(name)) {
                let may_be_anothers = || match kind {
                    Sidecar::Projection => {
                        !path.exists() && (new.is_none() || is_named_for_input(kind, &file))
                    }
                    Sidecar::World => !path.exists() || is_named_for_input(kind, &file),
                    _ => false,
                };
                if !file.is_file() {
                } else if is_input(&file) || may_be_anothers() {
                    update.foreign.get_or_insert(file);
                } else {
                    update.old.push(file);
                }
            }
        }
        if let Some((kind, text)) = new {
            let file = kind.names(path).swap_remove(0);
            if update.foreign.as_ref() == Some(&file)
                && fs::read(&file).is_ok_and(|old| old == text.as_bytes())
            {
                update.foreign = None;
            } else if update.foreign.as_ref() != Some(&file) || is_input(&file) {
                update.new = Some((Target::new(&file, inputs).map_err(about(&file))?, text));
            }
        }
        Ok(update)
    }

    /// Removes the old sidecars and writes the new one, once the raster is in place.
    pub(crate) fn apply(&self) -> Result<()> {
        let is_rewritten =
            |file: &Path| self.new.as_ref().is_some_and(|(new, _)| is_same_file(&new.path, file));
        for file in self.old.iter().filter(|file| !is_rewritten(file)) {
            match fs::remove_file(file) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(about(file)(error.into())),
                _ => {}
            }
        }
        self.new
            .iter()
            .try_for_each(|(target, text)| target.save(|file| Ok(file.write_all(text.as_bytes())?)))
    }
}
