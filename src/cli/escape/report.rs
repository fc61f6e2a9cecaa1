//! What `escape` prints about a raster.

use crate::Cell;
use crate::cli::maps::Places;
use crate::cli::words::counted;
use crate::escape::{Drainage, Encoding, Summary};
use crate::view::{Gauge, escape_controls};

/// A list of single cells stops after this many. A wrong encoding can give millions.
const MOST_LISTED: usize = 20;

/// What `--check` found.
pub struct Faults {
    pub found_any: bool,
    pub list: String,
}

pub fn filling(raised: usize) -> String {
    format!("raised {} to fill depressions\n", counted(raised, "cell"))
}

/// What the gauge at index `at` is called.
pub fn label(name: &str, at: usize) -> String {
    match name {
        "" => format!("outlet {}", at + 1),
        _ if name.parse::<f64>().is_ok() => format!("gauge {name}"),
        _ => escape_controls(name),
    }
}

/// A line for each gauge, with its area and its outlet.
pub fn catchments(gauges: &[Gauge], places: Places) -> String {
    let line = |(at, Gauge { name, outlet }): (usize, &Gauge)| {
        let text = match outlet {
            Ok(outlet) => {
                let moved =
                    outlet.moved_m.filter(|&moved| moved > 0.0).map(|moved| format!(", moved {moved:.0} m"));
                format!("{} above {}{}", outlet.drains, places.spell(outlet.cell), moved.unwrap_or_default())
            }
            Err("off_map") => "off the map".into(),
            Err(_) => "on nodata".into(),
        };
        format!("{}: {text}\n", label(name, at))
    };
    gauges.iter().enumerate().map(line).collect()
}

/// The cells by their fates, led by those that reach an outlet.
pub fn fates(drainage: &Drainage) -> String {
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

/// Where each loop is and how long, and the other cells that a model would reject.
pub fn faults(drainage: &Drainage, places: Places) -> Faults {
    let (arrows, loops) = (drainage.arrows(), drainage.loops().len());
    let mut list = format!("found {}\n", counted(loops, "loop"));
    list.extend(
        drainage.loops().map(|found| format!("  at {}: {} cells\n", places.spell(found.first), found.length)),
    );
    let others = match arrows.encoding() {
        Some(Encoding::Esri) => {
            listed(arrows.undefined_sinks(), "undefined sink", "written as a sum of codes", places)
        }
        _ => listed(arrows.missing_pits(), "cell", "where a path leaves the data without a pit", places),
    };
    Faults { found_any: loops > 0 || others.is_some(), list: list + &others.unwrap_or_default() }
}

/// A title that counts the `cells`, and the first few of them; unless there are none.
fn listed(mut cells: impl Iterator<Item = Cell>, noun: &str, remark: &str, places: Places) -> Option<String> {
    let mut lines: Vec<_> =
        cells.by_ref().take(MOST_LISTED).map(|cell| format!("  at {}\n", places.spell(cell))).collect();
    let more = cells.count();
    let title = format!("found {} {remark}\n", counted(lines.len() + more, noun));
    lines.extend((more > 0).then(|| format!("  and {more} more\n")));
    (!lines.is_empty()).then(|| title + &lines.concat())
}

/// The cells that `--break-loops` made `value`, and how many cells drain to each.
pub fn new_pits(drainage: &Drainage, value: f64, nodata: Option<f64>, places: Places) -> String {
    let meaning = if nodata == Some(value) { "nodata" } else { "a pit" };
    let (upstream, changed) = (drainage.upstream(), counted(drainage.new_pits().count(), "cell"));
    let mut list = format!("changed {changed} to {meaning} ({value})\n");
    list.extend(drainage.new_pits().map(|cell| {
        let captured = counted(upstream.get(cell).unwrap_or(0) as usize, "cell");
        format!("  at {}: captures {captured}\n", places.spell(cell))
    }));
    list
}
