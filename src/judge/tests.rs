//! The generators, the models of mistakes, and the formats.

use super::case::Shrinkable;
use super::format::InputFormat;
use super::mistake::Mistake;
use super::{Case, Dice, Letters, Markers, Shower, schedule, validate};
use crate::formats::Text;
use crate::repair::Maze;

macro_rules! for_each_problem {
    ($check:ident) => {
        [$check::<Maze>(), $check::<Letters>(), $check::<Shower>()]
    };
}

fn generate<C: Case>(family: &str, side: usize, seed: u64) -> C {
    C::family(family).unwrap().generate(side, seed).unwrap()
}

#[test]
fn every_family_is_legal_at_every_legal_size() {
    fn check<C: Case>() {
        let (least, most) = C::SIDES.into_inner();
        for family in C::FAMILIES {
            let small = (least..14).flat_map(|side| (0..12).map(move |seed| (side, seed)));
            for (side, seed) in small.chain([(most - 1, 1), (most, 2)]) {
                let text = family.generate(side, seed).unwrap().text(Markers::default());
                let fault = validate::<C>(text.as_bytes(), Markers::default()).err();
                assert!(fault.is_none(), "{} at {side}, seed {seed}: {fault:?}", family.name);
            }
        }
    }
    for_each_problem!(check);
}

#[test]
fn a_size_past_the_limits_is_honoured() {
    fn check<C: Case>() {
        for family in C::FAMILIES.iter().filter(|family| family.name != "tiny") {
            let text = family.generate(C::SIDES.end() + 20, 1).unwrap().text(Markers::default());
            let case = C::read(&mut Text::new(text.as_bytes())).unwrap().unwrap();
            assert!(case.violation().is_some(), "{}", family.name);
        }
    }
    for_each_problem!(check);
}

/// A failure here means that a seed no longer gives the case that it gave users before.
#[test]
fn a_seed_gives_the_same_cases_on_every_machine() {
    fn digest<C: Case>() -> u64 {
        let sides = [9, C::SIDES.end() + 1];
        let cases = C::FAMILIES.iter().flat_map(|family| sides.map(|side| family.generate(side, 7).unwrap()));
        let bytes = cases.flat_map(|case| case.text(Markers::default()).into_bytes());
        bytes.fold(0, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }
    assert_eq!(for_each_problem!(digest), [8081112668317954073, 6949861740398504351, 15860002199033121119]);
}

#[test]
fn families_reach_the_answers_that_they_promise() {
    for seed in 0..2 {
        assert!(generate::<Maze>("longest", 50, seed).answer() > 1600);
        assert_eq!(generate::<Maze>("limits", 50, seed).answer(), 98 - 50);
        for (family, answer) in [("snake", 250_000), ("spiral", 250_000), ("snake-into-loop", 0), ("ring", 0)]
        {
            assert_eq!(generate::<Letters>(family, 500, seed).answer(), answer, "{family}");
        }
        let promises = [("longest", 1000), ("too-late", -1), ("beyond-300", 301), ("beyond-301", 302)];
        for (family, answer) in
            promises.into_iter().chain([("sealed", -1), ("far-corner", 601), ("limits", -1)])
        {
            assert_eq!(generate::<Shower>(family, 301, seed).answer(), answer, "{family}");
        }
        assert_eq!(generate::<Shower>("limits", 301, seed).len(), 50_000);
    }
}

#[test]
fn each_mistake_has_a_legal_example_and_cases_that_it_gets_right() {
    fn check<C: Case>() {
        for mistake in C::MISTAKES {
            let example = mistake.example(&mut Dice::new(3));
            assert_eq!(example.violation(), None, "{}", mistake.name);
            assert_eq!(example.is_tiny(), mistake.shows_on_tiny(), "{}", mistake.name);
            let mut cases = (0..200).map(|seed| generate::<C>("tiny", *C::SIDES.end(), seed));
            assert!(cases.any(|case| !mistake.shows_on(&case, case.answer())), "{}", mistake.name);
        }
    }
    for_each_problem!(check);
}

#[test]
fn the_first_sixty_cases_show_every_known_mistake() {
    fn check<C: Case>() {
        let mut missed = Vec::from_iter(C::MISTAKES);
        for case in schedule::<C>(5).take(60) {
            let answer = case.answer();
            missed.retain(|mistake| !mistake.shows_on(&case, answer));
        }
        assert_eq!(missed.iter().map(|mistake| mistake.name).collect::<Vec<_>>(), [""; 0]);
    }
    for_each_problem!(check);
}

#[test]
fn reductions_and_mutations_give_cases_that_can_be_written_and_solved() {
    fn check<C: Case>() {
        let mut dice = Dice::new(1);
        for case in schedule::<C>(2).take(40).filter(|case| case.weight().size < 100) {
            let reduced: Vec<_> = case.reductions().iter().map(|reduce| reduce()).collect();
            for next in
                reduced.into_iter().chain([case.mutated(&mut dice)]).filter(|next| next.violation().is_none())
            {
                let read =
                    validate::<C>(next.text(Markers::default()).as_bytes(), Markers::default()).unwrap();
                assert_eq!(read.answer(), next.answer());
            }
        }
    }
    for_each_problem!(check);
}

#[test]
fn the_docs_list_every_known_mistake() {
    fn row<C: Case>() -> String {
        let name = |mistake: &Mistake<C>| {
            format!("`{}`{}", mistake.name, if mistake.shows_on_tiny() { "" } else { "\\*" })
        };
        format!("| `{}` | {} |", C::PROBLEM, C::MISTAKES.iter().map(name).collect::<Vec<_>>().join(", "))
    }
    let docs = std::fs::read_to_string("docs/stress.md").unwrap();
    for row in [row::<Maze>(), row::<Letters>(), row::<Shower>()] {
        assert!(docs.contains(&row), "{row}");
    }
}

const FORMATS: [&str; 9] = [
    "n=1..20 m=1..20; grid n m 1..9 ends 0",
    "n=1..40 m=1..40; grid n m .# once SG",
    "n=3..10 m=3..10; grid n m .# once RBO border #",
    "n=2..20; table n n 0..6 once 9",
    "n=1..30 m=1..n k=0..n*m; repeat k: 0..n-1 0..m-1 -1e18..1e18",
    "m=2..9 n=2..9 h=1..9; table n*h m -1..1",
    "n=2..30; k=1..9; repeat k: a=1..n-1 b=a+1..n; word 1..50 LURD",
    "1; n=1..25; word n ab; table 1 n 1..10^9; 0 0",
    "grid 3 3 가나",
];

#[test]
fn the_cases_of_a_format_are_legal_and_stay_so_as_they_shrink() {
    for text in FORMATS {
        let (format, mut dice) = (InputFormat::parse(text.as_bytes()).unwrap(), Dice::new(1));
        for case in format.schedule(1).take(InputFormat::OPENING) {
            let reductions = case.reductions();
            let reduced = reductions.iter().step_by(reductions.len() / 8 + 1).map(|reduce| reduce());
            for next in reduced.chain([case.mutated(&mut dice), case.clone()]).map(|next| next.text()) {
                let read =
                    format.read(next.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}\n{next}"));
                assert_eq!(read.text(), next);
            }
        }
    }
}

#[test]
fn a_format_has_ranges_of_letters_and_fixed_ends() {
    let format = InputFormat::parse(b"grid 2 2 a..c ends 0").unwrap();
    assert!(format.read(b"0b\nc0\n").is_ok());
    assert!(format.read(b"ab\nc0\n").is_err() && format.read(b"0.\nc0\n").is_err());
    for text in ["grid 2 2 a-z", "grid 2 2 0,1", "grid 2 2 .# once S,G", "table 2 2 01"] {
        assert!(InputFormat::parse(text.as_bytes()).is_err(), "{text}");
    }
}

#[test]
fn the_opening_of_a_format_goes_from_tiny_to_the_limits() {
    let format = InputFormat::parse(b"n=1..300 m=1..200; grid n m 01").unwrap();
    let cases: Vec<_> = format.schedule(1).take(InputFormat::OPENING).collect();
    assert!(cases[..32].iter().all(|case| !case.weight().is_large));
    for header in ["1 1\n", "300 200\n"] {
        assert!(cases.iter().any(|case| case.text().starts_with(header)), "{header}");
    }
}

#[test]
fn cases_that_show_marking_on_push_do_so_for_nearly_every_order_of_moves() {
    let mistake = <Maze as super::case::BuiltIn>::MISTAKES
        .iter()
        .find(|mistake| mistake.name == "closed-on-push")
        .unwrap();
    let (mut right, mut all) = (0, 0);
    for case in mistake.examples(Dice::new(1)).take(12) {
        let answer = case.answer();
        for prediction in mistake.predictions(&case, answer) {
            (right, all) =
                (right + usize::from(prediction == super::mistake::Prediction::Prints(answer)), all + 1);
        }
    }
    assert!(right * 10 < all, "{right} of {all}");
}
