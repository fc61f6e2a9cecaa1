//! The generators, the models of mistakes, and `gen` and `validate`.

use std::fs;

use crate::common::mazeway;
use mazeway::formats::Text;
use mazeway::judge::{Case, Dice, Letters, Markers, Shower, schedule, validate};
use mazeway::repair::Maze;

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
            assert!(case.breach().is_some(), "{}", family.name);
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
            assert_eq!(example.breach(), None, "{}", mistake.name);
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
        for case in schedule::<C>(2).take(40).filter(|case| case.weight()[0] < 100) {
            let reduced: Vec<_> = case.reductions().iter().map(|reduce| reduce()).collect();
            for next in
                reduced.into_iter().chain([case.mutated(&mut dice)]).filter(|next| next.breach().is_none())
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
fn the_models_know_the_pitfalls() {
    fn check<C: Case>() -> Option<usize> {
        let mut checked = 0;
        for mistake in C::MISTAKES {
            if let Ok(text) =
                fs::read(crate::common::data("pitfalls")?.join(format!("{}-{}.in", C::PROBLEM, mistake.name)))
            {
                let case = validate::<C>(&text, Markers::default()).unwrap();
                assert!(mistake.shows_on(&case, case.answer()), "{}", mistake.name);
                checked += 1;
            }
        }
        Some(checked)
    }
    assert!(matches!(for_each_problem!(check), [Some(3), Some(0), Some(7)] | [None, None, None]));
}

#[test]
fn gen_lists_its_families_and_refuses_what_it_cannot_make() {
    let help = mazeway(&["gen", "--help"], "").stdout;
    assert!(Shower::FAMILIES.iter().all(|family| help.contains(family.name)), "{help}");
    for (options, message) in [
        (["--family", "nonesuch"], "snake-into-loop"),
        (["--size", "2"], "from 3 to"),
        (["--size", "99999999"], "to 16384"),
    ] {
        let run = mazeway(&[&["gen", "escape"], &options[..]].concat(), "");
        assert!(run.code == Some(2) && run.stderr.contains(message), "{run:?}");
    }
    let maze = mazeway(&["gen", "repair", "--size", "4", "--markers", "sg"], "").stdout;
    assert!(maze.starts_with("4 4\n") && maze.contains('G') && !maze.contains('E'), "{maze}");
}

#[test]
fn a_suite_is_valid_and_lets_no_known_mistake_through() {
    for problem in ["repair", "escape", "evacuate"] {
        let folder = tempfile::tempdir().unwrap();
        let suite = folder.path().join("new/suite");
        assert_eq!(mazeway(&["gen", problem, "--suite", suite.to_str().unwrap()], "").code, Some(0));
        let run = mazeway(&["validate", problem, suite.to_str().unwrap()], "");
        assert!(run.code == Some(0) && run.stdout.contains("known mistakes are caught"), "{run:?}");
    }
}

#[test]
fn validate_points_at_what_a_judge_would_not_give() {
    for (problem, input, message) in [
        ("evacuate", "1\n0 0 1001\n", "2:5: expected a time from 0 to 1000"),
        ("evacuate", "1\r\n0 0 5\r\n", "1:2: expected a line feed, found a carriage return"),
        ("evacuate", "1\n0 0 5", "2:6: expected a line feed, found the end of the file"),
        ("evacuate", "1\n0  0 5\n", "2:3: expected '0', found a space"),
        ("evacuate", "\u{feff}1\n0 0 5\n", "1:1: expected '1', found a byte order mark"),
        ("evacuate", "1\n0 0 5\n1\n0 0 5\n", "3:1: expected the end of the file"),
        ("evacuate", "2\n0 0 5\n", "3:1: expected"),
        ("evacuate", "", "1:1: expected a case"),
        ("escape", "3 2\nUU\nUU\nUU\n", "1:3: expected a number of columns from 3 to 500"),
        ("escape", "3 3\nUUU\nUuU\nUUU\n", "3:2: expected 'U', found 'u'"),
        ("repair", "1 3\nR#E\nR\n", "2:1: expected an exit that the robot can reach"),
        (
            "repair",
            &format!("1 2\nRE\n{}\n", "L".repeat(51)),
            "3:1: expected a number of commands from 1 to 50",
        ),
    ] {
        let run = mazeway(&["validate", problem], input);
        assert!(
            run.code == Some(1) && run.stderr.contains(&format!("<stdin>:{message}")),
            "{input:?}: {run:?}"
        );
    }
    assert_eq!(mazeway(&["validate", "repair", "no/such.in"], "").code, Some(2));
}

#[test]
fn validate_names_the_mistakes_let_through_and_checks_answers() {
    let run = mazeway(&["validate", "repair"], "1 4\n.S.G\nLR\n");
    assert_eq!(run.code, Some(0), "{run:?}");
    assert!(run.stdout.contains("run-past-exit") && !run.stdout.contains("substitution"), "{run:?}");

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.in"), "1\n3 3 0\n").unwrap();
    fs::write(folder.path().join("a.ans"), "1\n").unwrap();
    let run = mazeway(&["validate", "evacuate", folder.path().to_str().unwrap()], "");
    assert!(run.code == Some(1) && run.stderr.contains("a.ans: expected the answer 0"), "{run:?}");
}

#[test]
fn the_docs_list_every_known_mistake() {
    fn row<C: Case>() -> String {
        let name = |mistake: &mazeway::judge::Mistake<C>| {
            format!("`{}`{}", mistake.name, if mistake.shows_on_tiny() { "" } else { "\\*" })
        };
        format!("| `{}` | {} |", C::PROBLEM, C::MISTAKES.iter().map(name).collect::<Vec<_>>().join(", "))
    }
    let docs = std::fs::read_to_string("docs/stress.md").unwrap();
    for row in [row::<Maze>(), row::<Letters>(), row::<Shower>()] {
        assert!(docs.contains(&row), "{row}");
    }
}
