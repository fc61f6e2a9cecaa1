//! Finding the two columns of a CSV that hold the coordinates.

/// The names of x and y, and whether they are degrees.
const NAMES: [(&[&str], &[&str], bool); 3] = [
    (&["longitude", "long", "lng", "lon"], &["latitude", "lat"], true),
    (&["x"], &["y"], false),
    (&["easting"], &["northing"], false),
];

/// The columns of x and y, from 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Pair {
    pub columns: [usize; 2],
    pub is_degrees: bool,
}

/// Each pair of columns whose names differ only in x against y, or in longitude against latitude.
pub(super) fn pairs(header: &[&str]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (x_names, y_names, is_degrees) in NAMES {
        let named = |names| (0..header.len()).filter_map(move |at| Some((at, without(header[at], names)?)));
        let ys: Vec<_> = named(y_names).collect();
        for (x, rest) in named(x_names) {
            // Two are enough to show that the header does not settle it.
            let partners = ys.iter().filter(|y| y.1 == rest).take(2);
            pairs.extend(partners.map(|&(y, _)| Pair { columns: [x, y], is_degrees }));
        }
    }
    pairs
}

/// The columns that are `wanted`, each by its name or by its number from 1. A longitude and a latitude
/// may come in either order.
pub(super) fn find(header: &[&str], wanted: [&str; 2]) -> Option<Pair> {
    let [x, y] = wanted.map(|wanted| {
        let (wanted, plain) = (wanted.trim(), |name: &str| name.to_lowercase().replace([' ', '_'], ""));
        let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < header.len());
        let named = header.iter().position(|&name| name == wanted);
        let named = named.or_else(|| header.iter().position(|name| plain(name) == plain(wanted)));
        numbered().or(named)
    });
    let (x, y) = x.zip(y).filter(|(x, y)| x != y)?;
    let (longitudes, latitudes, _) = NAMES[0];
    let are_degrees =
        |[x, y]: &[usize; 2]| without(header[*x], longitudes).and(without(header[*y], latitudes)).is_some();
    let degrees = [[x, y], [y, x]].into_iter().find(are_degrees);
    Some(Pair { columns: degrees.unwrap_or([x, y]), is_degrees: degrees.is_some() })
}

/// What is left of a column's name without one of `names`, in lower case: `origin` of `OriginLat`.
fn without(column: &str, names: &[&str]) -> Option<String> {
    let column = column.to_lowercase();
    let words: Vec<_> = column.split(|letter: char| !letter.is_alphanumeric()).collect();
    if let Some(at) = words.iter().position(|word| names.contains(word)) {
        return Some([&words[..at], &words[at + 1..]].concat().concat());
    }
    // Too many words begin or end with an x or a y.
    let (joined, names) = (words.concat(), names.iter().filter(|name| name.len() > 1));
    names.filter_map(|name| joined.strip_suffix(name).or(joined.strip_prefix(name))).next().map(String::from)
}
