//! The names of cases in a page's menu, which is too narrow for long paths.

/// A menu on a phone shows about this many characters.
const ROOM: usize = 32;

/// A numbered name for each of `titles`. A long one loses the words that all have in common. If it is
/// still too long, it loses those of its file's name that its nearest match has too.
pub fn names(titles: &[&str]) -> Vec<String> {
    let has = |title: &str, word: &str| words(title).any(|other| other == word);
    let shorten = |title: &str| {
        if fits(title) {
            return title.into();
        }
        let (folder, file) = title.split_at(title.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        let folder = without(folder, |word| titles.iter().all(|other| has(other, word)));
        if fits(&format!("{folder}{file}")) {
            return folder + file;
        }
        let others = titles.iter().filter(|&&other| other != title);
        let nearest = others.max_by_key(|other| words(title).filter(|word| has(other, word)).count());
        without(&(folder + file), |word| nearest.is_some_and(|other| has(other, word)))
    };
    let name = |(number, title): (usize, &&str)| match shorten(title) {
        name if matches!(&*name, "" | "…") => format!("Case {number}"),
        name => format!("{number}. {name}"),
    };
    (1..).zip(titles).map(name).collect()
}

fn fits(name: &str) -> bool {
    name.chars().count() <= ROOM
}

/// `text` with `…` in place of each run of words that are left out.
fn without(text: &str, is_left_out: impl Fn(&str) -> bool) -> String {
    let mut kept = String::new();
    for word in words(text) {
        if !is_left_out(word) {
            kept += word;
        } else if !kept.ends_with('…') {
            kept.push('…');
        }
    }
    kept
}

/// Each word with the punctuation that ends it.
fn words(title: &str) -> impl Iterator<Item = &str> {
    title.split_inclusive(|symbol: char| !symbol.is_alphanumeric())
}
