//! The reader of lines, and the judge-text parsers on damaged input.

use std::io::{self, Read};

use mazeway::Cell;
use mazeway::formats::{Error, Text, contest};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

/// Every case's answer, and then where the text went wrong, if it did.
fn outcome<T>(
    bytes: &[u8],
    read: impl Fn(&mut Text) -> Result<Option<T>, Error>,
) -> (Vec<T>, Option<(usize, usize)>) {
    let (mut text, mut answers) = (Text::new(bytes), Vec::new());
    loop {
        match read(&mut text) {
            Ok(Some(answer)) => answers.push(answer),
            Ok(None) => return (answers, None),
            Err(Error::Syntax(fault)) => return (answers, Some((fault.line, fault.column))),
            Err(other) => panic!("no line and column in: {other}"),
        }
    }
}

fn damaged(clean: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let patch = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..3),
        "[-0-9 \r\nRE#.UL\u{a0}]{0,3}".prop_map(String::into_bytes)
    ];
    prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, patch), 1..4).prop_map(move |changes| {
        let mut bytes = clean.as_bytes().to_vec();
        for (at, removed, added) in changes {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + removed).min(bytes.len()), added);
        }
        bytes
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn lines_do_not_depend_on_how_the_bytes_arrive(text in "[ab \r\n]{0,40}", at_a_time in 1..9_usize) {
        let unified = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut reader = Text::new(Trickle(text.as_bytes(), at_a_time));
        for (number, expected) in (1..).zip(unified.split('\n')).filter(|(_, line)| !line.trim().is_empty()) {
            let line = reader.line().unwrap().unwrap();
            prop_assert_eq!((line.number, line.bytes), (number, expected.as_bytes()));
        }
        prop_assert!(reader.line().unwrap().is_none());
    }

    #[test]
    fn a_damaged_maze_is_solved_or_pointed_at(bytes in damaged("3 3\nR..\n.#.\n..E\nLRDD\n1 2\nSG\nR\n")) {
        for maze in outcome(&bytes, contest::read_maze).0 {
            prop_assert!(mazeway::repair(&maze.grid, maze.start, maze.exit, &maze.commands).is_ok());
        }
        prop_assert!(matches!(contest::read_map(&mut Text::new(&bytes[4..])), Ok(_) | Err(Error::Syntax(_))));
    }

    #[test]
    fn both_readers_of_arrows_agree_on_damage(bytes in damaged("2 3\nRLU\nURU\n2 2\nUU\nLD\n")) {
        let by_arrows = |text: &mut Text| Ok(contest::read_arrows(text)?.map(|arrows| mazeway::escape(&arrows).summary().answer));
        let by_bits = |text: &mut Text| Ok(contest::read_packed_arrows(text)?.map(|arrows| arrows.count_escaping()));
        prop_assert_eq!(outcome(&bytes, by_bits), outcome(&bytes, by_arrows));
    }
}

#[test]
fn an_endless_stream_of_something_else_is_refused() {
    for byte in *b"\0U1 " {
        let error = contest::read_maze(&mut Text::new(io::repeat(byte))).unwrap_err();
        assert_eq!(error.to_string(), "1:1: this line is too long: the limit for the first line is 64 MiB");
    }
    assert!(contest::read_maze(&mut Text::new(&b"y\n".repeat(100)[..])).is_err());
}

#[test]
fn an_endless_row_meets_the_limit() {
    let mut text = Text::new(b"2 2\nUU\n".chain(io::repeat(b'U')));
    let error = contest::read_arrows(&mut text).unwrap_err();
    assert_eq!(error.to_string(), "3:1: this line is too long: the limit for a line is 1024 MiB");
}

#[test]
fn lines_that_only_look_like_a_block_of_rows_are_read_one_by_one() {
    let read = |text: &str| outcome(text.as_bytes(), contest::read_arrows);
    let clean = read("3 3\nURD\nLLL\nUUU\n");
    assert_eq!(clean.0.len(), 1);
    assert_eq!(read("3 3\nURD\n   \nLLL\n```\nUUU\n"), clean);
    assert_eq!(read("3 3\r\nurd\r\nLLL\nUUU\r"), clean);
    assert_eq!(read("3 3\nURD\nL\nL\nUUU\n").1, Some((3, 2)));
    assert_eq!(outcome(b"3 2\nR.\n..\nES\nU\n", contest::read_maze).1, Some((4, 2)));
    assert_eq!(outcome(b"3 2\nR.\n..\n.#\nU\n", contest::read_maze).1, Some((4, 3)));
}

#[test]
fn a_map_needs_no_header_markers_or_commands() {
    let read = |text: &str| contest::read_map(&mut Text::new(text.as_bytes()));
    let whole = read("2 3\nR.#\n..E\nRD").unwrap();
    assert_eq!((whole.goal, whole.commands.as_ref().map(Vec::len)), (Some(Cell::new(2, 1)), Some(2)));
    assert_eq!(read("My map\nR.#\n..E\nRD").unwrap(), whole);
    assert_eq!(read("..#\n...").unwrap().grid, whole.grid);
    assert_eq!(read("E\n.\nR\nU").unwrap().start, Some(Cell::new(0, 2)));
    // A first row in some other alphabet is not dropped as a title.
    for text in ["XXX\n...", "XX.XX\n..."] {
        assert!(read(text).unwrap_err().to_string().starts_with("1:1: "));
    }
    assert_eq!(read("Map\nR.#\n..E\nRD").unwrap(), whole);
}
