//! What `escape` prints about a raster.

use super::Places;
use crate::cli::words::counted;
use crate::escape::{Arrows, Drainage, Encoding, Summary};
use crate::formats::raster::{Raster, with_values};

/// The arrows that a raster's values stand for. Its hidden cells become nodata.
pub fn arrows(raster: &mut Raster, encoding: Option<Encoding>) -> anyhow::Result<Arrows> {
    anyhow::ensure!(
        raster.frame.transform().is_none_or(|transform| transform.is_north_up()),
        "the raster is rotated or south-up, so its arrows could follow either the compass or the rows; \
         compute them on a north-up raster"
    );
    raster.hidden_to_nodata();
    Ok(
        with_values!(raster.values(), values => Arrows::decode(raster.shape(), values, encoding, raster.nodata))?,
    )
}

/// Makes the first cell of each loop a pit, or nodata if the encoding has no pit, and returns that value.
pub fn break_loops(raster: &mut Raster, drainage: &Drainage) -> f64 {
    // The encoding that has no pit has no 0 either, and any type holds that.
    let pit = drainage.arrows().encoding().and_then(Encoding::pit);
    let value = pit.map_or_else(|| *raster.nodata.get_or_insert(0.0), f64::from);
    raster.set(drainage.loops().map(|found| found.first), value);
    value
}

/// The cells by their fates, led by those that reach an outlet.
pub fn table(drainage: &Drainage) -> String {
    let Summary { cells, edge, nodata, pit, trapped, loops, outlets, longest, .. } = drainage.summary();
    let (pits, sums) = (counted(drainage.arrows().pits(), "pit"), drainage.arrows().sum_pits());
    let rows = [
        (
            "reach an outlet",
            cells - trapped,
            format!("{}, the farthest {} away", counted(outlets, "outlet"), counted(longest, "step")),
        ),
        ("  edge", edge, String::new()),
        ("  nodata", nodata, String::new()),
        ("  pit", pit, format!("{pits}, {sums} of them written as a sum of codes")),
        ("trapped", trapped, counted(loops, "loop")),
        ("all cells", cells, String::new()),
    ];
    let digits = cells.to_string().len();
    let line = |(name, count, remark): (&str, usize, String)| {
        format!("{name:15}  {count:digits$}  {:5.1}%  {remark}", percent(count, cells)).trim_end().to_owned()
            + "\n"
    };
    rows.map(line).concat()
}

/// Rounded to 0 only for none, and to 100 only for all.
fn percent(count: usize, all: usize) -> f64 {
    let percent = 100.0 * count as f64 / all.max(1) as f64;
    if count == 0 || count == all { percent } else { percent.clamp(0.1, 99.9) }
}

/// Where each loop is, and how long.
pub fn loops(drainage: &Drainage, places: Places) -> String {
    let lines =
        drainage.loops().map(|found| format!("  at {}: {} cells\n", places.spell(found.first), found.length));
    listed(format!("found {}", counted(lines.len(), "loop")), lines)
}

/// The cells that were made `value` to break the loops.
pub fn changes(drainage: &Drainage, value: f64, nodata: Option<f64>, places: Places) -> String {
    let meaning =
        if nodata.is_some_and(|nodata| nodata.total_cmp(&value).is_eq()) { "nodata" } else { "a pit" };
    let lines = drainage.loops().map(|found| format!("  at {}\n", places.spell(found.first)));
    listed(format!("changed {} to {meaning} ({value})", counted(lines.len(), "cell")), lines)
}

fn listed(title: String, lines: impl Iterator<Item = String>) -> String {
    lines.fold(title + "\n", |list, line| list + &line)
}
