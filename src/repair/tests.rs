//! Each method, at each vector level, against the reference solver and the checker.

use fastrand::Rng;

use super::*;
use crate::simd;

/// Holds every method to the reference solver's answer, and gives that.
fn agreed(grid: &Grid, start: Cell, exit: Cell, commands: &[Direction]) -> Option<usize> {
    let question = Question { grid, start, exit, commands };
    let context = || format!("{grid:?}from {start} to {exit} by {}", Direction::spell(commands));
    let expected = reference::repair(grid, start, exit, commands, |_| {}).unwrap();
    let count = expected.as_ref().map(|repair| repair.edits.len());
    let holds = |method: &str, solve: &dyn Fn(Option<&mut Vec<Edit>>) -> Option<usize>| {
        let mut edits = Vec::new();
        assert_eq!([solve(None), solve(Some(&mut edits))], [count; 2], "{method} on {}", context());
        if let Some(count) = count {
            assert_eq!(edits.len(), count, "{method} on {}", context());
            let verdict = check(grid, start, exit, commands, &Repair::new(commands, edits));
            assert_eq!(verdict, Ok(()), "{method} on {}", context());
        }
    };

    holds("the mix", &|witness| solve::solve(question, witness).unwrap());
    holds("blind A*", &|witness| {
        search::fewest_edits(
            question,
            start.manhattan(exit),
            |_, cell| cell.manhattan(exit),
            1 << 28,
            witness,
        )
    });
    assert_eq!(distances::Distances::measure(question).is_some(), count.is_some(), "{}", context());
    if let Some(repair) = &expected {
        assert_eq!(check(grid, start, exit, commands, repair), Ok(()));
        let distances = distances::Distances::measure(question).unwrap();
        holds("A*", &|witness| {
            let beside = |neighbour, cell| distances.beside(neighbour, cell);
            search::fewest_edits(question, distances.of_start, beside, 1 << 28, witness)
        });
        for (name, level) in simd::levels() {
            holds(name, &|witness| Some(planes::fewest_edits(level, question, &distances, witness)));
            let edits = repair.edits.len();
            for stretch in [1, 7, 1000].into_iter().filter(|_| edits < 24) {
                let within = |most| levels::Bounded { simd: level, question, most, stretch };
                holds(name, &|witness| within(edits + commands.len() % 3).search(witness).ok());
            }
        }
    }
    count
}

fn random_commands(rng: &mut Rng, length: usize) -> Vec<Direction> {
    // Some strings favour a few letters, which carries the robot further.
    let letters: Vec<_> = (0..rng.usize(1..8)).map(|_| Direction::ALL[rng.usize(..4)]).collect();
    (0..length).map(|_| letters[rng.usize(..letters.len())]).collect()
}

fn agree_on_random(rng: &mut Rng, width: usize, height: usize, length: usize) -> Option<usize> {
    let [start, exit] = [(); 2].map(|()| Cell::new(rng.usize(..width), rng.usize(..height)));
    let walls = if width.min(height) < 3 { rng.u8(..2) } else { [0, 3, 20, 33][rng.usize(..4)] };
    let grid =
        Grid::from_fn(width, height, |cell| cell != start && cell != exit && rng.u8(..100) < walls).unwrap();
    agreed(&grid, start, exit, &random_commands(rng, length))
}

#[test]
fn all_tiny_inputs() {
    for (width, height) in [(1, 1), (3, 1), (1, 3), (2, 2), (3, 2)] {
        for walls in 0..1 << (width * height) {
            let grid =
                Grid::from_fn(width, height, |cell| walls >> (cell.y * width + cell.x) & 1 == 1).unwrap();
            let open: Vec<_> = grid.shape().cells().filter(|&cell| grid.is_open(cell)).collect();
            for (&start, &exit) in open.iter().flat_map(|start| open.iter().map(move |exit| (start, exit))) {
                for length in 0..=if width * height < 4 { 3 } else { 2 } {
                    for letters in 0..1 << (2 * length) {
                        let commands: Vec<_> =
                            (0..length).map(|at| Direction::ALL[letters >> (2 * at) & 3]).collect();
                        agreed(&grid, start, exit, &commands);
                    }
                }
            }
        }
    }
}

#[test]
fn small_random_inputs() {
    let mut rng = Rng::with_seed(1);
    let mut random = |_| {
        let [width, height, length] = [rng.usize(1..14), rng.usize(1..14), rng.usize(..40)];
        agree_on_random(&mut rng, width, height, length)
    };
    let answers: Vec<_> = (0..800).map(&mut random).collect();
    assert!(answers.contains(&None) && answers.contains(&Some(0)) && answers.contains(&Some(12)));
}

#[test]
fn sizes_round_each_word_and_lane() {
    let mut rng = Rng::with_seed(2);
    for long in [7, 8, 9, 63, 64, 65, 127, 128, 129, 193, 257] {
        for short in [1, 2, 3, 4, 5, 9] {
            agree_on_random(&mut rng, long, short, 30);
            agree_on_random(&mut rng, short, long, 30);
        }
    }
    for (width, height) in [(63, 65), (64, 64), (65, 63), (129, 66), (66, 129), (130, 130)] {
        agree_on_random(&mut rng, width, height, 12);
    }
}

#[test]
fn a_near_exit_on_a_large_grid() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let [start, exit] = [(); 2].map(|()| Cell::new(rng.usize(20..28), rng.usize(20..28)));
        let grid = Grid::from_fn(48, 60, |cell| cell != start && cell != exit && rng.u8(..100) < 30).unwrap();
        let length = rng.usize(..12);
        agreed(&grid, start, exit, &random_commands(&mut rng, length));
    }
}

#[test]
fn routes_with_slips_on_grids_wider_than_a_window() {
    let mut rng = Rng::with_seed(4);
    for round in 0..24 {
        let (width, height) = [(150, 12), (12, 150), (70, 70)][round % 3];
        let mut ends =
            [Cell::new(rng.usize(..5), rng.usize(..5)), Cell::new(width - rng.usize(1..5), height - 1)];
        rng.shuffle(&mut ends);
        let grid = Grid::from_fn(width, height, |cell| !ends.contains(&cell) && rng.u8(..100) < 12).unwrap();
        let Some(path) = crate::route(&grid, ends[0], ends[1]).unwrap() else { continue };
        let way =
            |step: &[Cell]| Direction::ALL.into_iter().find(|&way| grid.step(step[0], way) == Some(step[1]));
        let mut commands: Vec<_> = path.cells().windows(2).filter_map(way).collect();
        for _ in 0..=round / 3 {
            let (at, length) = (rng.usize(..commands.len()), rng.usize(..3));
            commands.splice(at..=at, random_commands(&mut rng, length));
        }
        agreed(&grid, ends[0], ends[1], &commands);
    }
}

#[test]
fn a_bound_that_is_too_low_gives_no_answer() {
    // The string lacks no letter, but the wall takes four edits to get round.
    let grid: Grid = "......\n.#....\n.#....".parse().unwrap();
    let commands = Direction::parse_all("RRRRR").unwrap();
    let question =
        Question { grid: &grid, start: Cell::new(0, 2), exit: Cell::new(5, 2), commands: &commands };
    for stretch in [1, 2, 9] {
        let within =
            |most| levels::Bounded { simd: simd::level(), question, most, stretch }.search(None).ok();
        assert_eq!([0, 3, 4, 9].map(within), [None, None, Some(4), Some(4)]);
    }
}

#[test]
fn a_stray_letter_is_deleted_and_not_undone() {
    let grid: Grid = "....\n....".parse().unwrap();
    let commands = Direction::parse_all("RDRR").unwrap();
    let repair = repair(&grid, Cell::new(0, 0), Cell::new(3, 0), &commands).unwrap().unwrap();
    assert_eq!(repair.edits, [Edit::delete(1, Direction::Down)]);
}

#[test]
fn the_checker_refuses_false_witnesses() {
    let grid: Grid = "...".parse().unwrap();
    let [original, one_more] = ["R", "RR"].map(|text| Direction::parse_all(text).unwrap());
    let verdict = |edits: &[Edit], commands: &[Direction]| {
        let repair = Repair { edits: edits.to_vec(), commands: commands.to_vec() };
        check(&grid, Cell::new(0, 0), Cell::new(2, 0), &original, &repair)
    };
    assert!(verdict(&[Edit::insert(1, Direction::Right)], &one_more).is_ok());
    assert!(verdict(&[], &one_more).is_err());
    assert!(verdict(&[], &original).is_err());
    assert!(verdict(&[Edit::insert(2, Direction::Right)], &one_more).is_err());
    assert!(verdict(&[Edit::delete(0, Direction::Left)], &[]).is_err());
}

#[test]
fn bad_arguments_are_errors() {
    let grid: Grid = ".#".parse().unwrap();
    let [open, wall, off] = [0, 1, 2].map(|x| Cell::new(x, 0));
    assert!(matches!(repair(&grid, wall, open, &[]), Err(crate::Error::OnWall { role: "start", .. })));
    assert!(matches!(repair(&grid, open, off, &[]), Err(crate::Error::OffGrid { role: "exit", .. })));
}
