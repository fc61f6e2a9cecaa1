//! The names of cases in a page's menu, which is too narrow for long paths.

/// A menu on a phone shows about this many characters.
const ROOM: usize = 32;

/// A numbered name for each of `titles`. From long ones, the words that all share are left out.
pub fn names(titles: &[&str]) -> Vec<String> {
    let is_shared = |word: &str| titles.iter().all(|title| words(title).any(|other| other == word));
    let are_long = titles.iter().any(|title| title.chars().count() > ROOM);
    let shorten = |title: &str| {
        let file = title.rsplit(['/', '\\']).next().unwrap_or(title);
        let kept_whole = if !are_long {
            title
        } else if file.chars().count() <= ROOM * 3 / 4 {
            file
        } else {
            ""
        };
        let mut name = String::new();
        for word in words(&title[..title.len() - kept_whole.len()]) {
            if !is_shared(word) {
                name += word;
            } else if !name.ends_with('…') {
                name.push('…');
            }
        }
        name + kept_whole
    };
    let name = |(number, title): (usize, &&str)| match shorten(title) {
        name if matches!(&*name, "" | "…") => format!("Case {number}"),
        name => format!("{number}. {name}"),
    };
    (1..).zip(titles).map(name).collect()
}

/// Each word with the punctuation that ends it.
fn words(title: &str) -> impl Iterator<Item = &str> {
    title.split_inclusive(|symbol: char| !symbol.is_alphanumeric())
}
