//! Rasters: GeoTIFF and ESRI ASCII.
