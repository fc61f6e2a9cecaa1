//! Each method, at each vector level, against the reference solver and the checker.

use fastrand::Rng;

use super::distances::DistanceBits;
use super::levels::LevelSearch;
use super::method::Method;
use super::*;
use crate::simd;

/// Checks that every method gives the reference solver's answer and a valid witness. Returns that answer.
fn agreed(grid: &Grid, start: Cell, goal: Cell, commands: &[Direction]) -> Option<usize> {
    let question = Question::new(grid, start, goal, commands).unwrap();
    let context = || format!("{grid:?}from {start} to {goal} by {}", Direction::spell(commands));
    let expected = reference::repair(grid, start, goal, commands, |_| {}).unwrap();
    let count = expected.as_ref().map(|repair| repair.edits.len());
    let agrees = |method: &str, solve: &dyn Fn(Witness) -> Option<usize>| {
        let mut edits = Vec::new();
        assert_eq!([solve(None), solve(Some(&mut edits))], [count; 2], "{method} on {}", context());
        if let Some(count) = count {
            assert_eq!(edits.len(), count, "{method} on {}", context());
            let verdict = check(grid, start, goal, commands, &Repair::new(commands, edits));
            assert_eq!(verdict, Ok(()), "{method} on {}", context());
        }
    };

    agrees("the chosen method", &|witness| method::solve(question, witness).0);
    if one_word::fits(grid.shape()) {
        assert_eq!(one_word::fewest_edits(question), count, "{}", context());
    }
    let distances = DistanceBits::measure(question);
    assert_eq!(distances.is_some(), count.is_some(), "{}", context());
    let (repair, distances) = expected.zip(distances)?;
    assert_eq!(check(grid, start, goal, commands, &repair), Ok(()));
    agrees("A*", &|witness| astar::fewest_edits(question, &distances, 1 << 28, witness));
    for ((name, level), most_bytes) in simd::levels().into_iter().zip([1 << 30, 0].into_iter().cycle()) {
        agrees(name, &|witness| Some(planes::fewest_edits(level, question, &distances, most_bytes, witness)));
        let most = repair.edits.len() + commands.len() % 3;
        for segment in [1, 7, 1000].into_iter().filter(|_| most < 24) {
            agrees(name, &|witness| LevelSearch { simd: level, question, most, segment }.run(witness).ok());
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
    let [start, goal] = [(); 2].map(|()| Cell::new(rng.usize(..width), rng.usize(..height)));
    let walls = if width.min(height) < 3 { rng.u8(..2) } else { [0, 3, 20, 33][rng.usize(..4)] };
    let grid =
        Grid::from_fn(width, height, |cell| cell != start && cell != goal && rng.u8(..100) < walls).unwrap();
    agreed(&grid, start, goal, &random_commands(rng, length))
}

#[test]
fn each_method_is_chosen_where_it_is_fastest() {
    let chosen = |grid: &Grid, goal: Cell, letters: &str| {
        let commands = Direction::parse_all(letters).unwrap();
        method::solve(Question::new(grid, Cell::new(0, 0), goal, &commands).unwrap(), None)
    };
    let tiny = "...\n.#.\n...".parse().unwrap();
    assert_eq!(chosen(&tiny, Cell::new(2, 2), "RRDD"), (Some(0), Method::Unedited));
    assert_eq!(chosen(&tiny, Cell::new(2, 2), "LRDD"), (Some(1), Method::OneWord));
    let row = Grid::from_fn(10_000, 1, |_| false).unwrap();
    assert_eq!(chosen(&row, Cell::new(9999, 0), "LR"), (Some(9998), Method::NoWalls));

    let corner = Cell::new(400, 400);
    let pillars = Grid::from_fn(401, 401, |cell| cell.x % 2 == 1 && cell.y % 2 == 1).unwrap();
    assert_eq!(chosen(&pillars, corner, &"RRDD".repeat(199)), (Some(4), Method::Levels));
    assert_eq!(chosen(&pillars, corner, &"RD".repeat(10)), (Some(780), Method::Planes));
    let divided = Grid::from_fn(401, 401, |cell| cell.x == 200).unwrap();
    assert_eq!(chosen(&divided, corner, "RD"), (None, Method::Unreachable));

    let gap = |y: usize| if y % 4 == 1 { 400 } else { 0 };
    let snake = Grid::from_fn(401, 401, |cell| cell.y % 2 == 1 && cell.x != gap(cell.y)).unwrap();
    let there_and_back = ["R".repeat(400), "L".repeat(400), String::new()].join("DD");
    assert_eq!(
        chosen(&snake, Cell::new(0, 400), &there_and_back.repeat(100)[40..]),
        (Some(40), Method::AStar)
    );
}

#[test]
fn grids_with_no_walls_are_shrunk() {
    let mut rng = Rng::with_seed(5);
    for round in 0..600 {
        let (width, height) = [(70, 1), (1, 70), (60, 3), (34, 34)][round % 4];
        let [start, goal] = [(); 2].map(|()| {
            let mut place = |side: usize| [0, side - 1, rng.usize(..side)][rng.usize(..3)];
            Cell::new(place(width), place(height))
        });
        let length = rng.usize(..7);
        let (grid, commands) =
            (Grid::from_fn(width, height, |_| false).unwrap(), random_commands(&mut rng, length));
        assert!(no_walls::Shrunk::new(Question::new(&grid, start, goal, &commands).unwrap()).is_some());
        agreed(&grid, start, goal, &commands);
    }
}

#[test]
fn less_memory_means_more_passes_and_progress_covers_them_all() {
    let grid = Grid::from_fn(400, 400, |cell| cell.x % 2 == 1 && cell.y % 2 == 1).unwrap();
    let commands = Direction::parse_all(&"RDLU".repeat(250)).unwrap();
    let reports = std::cell::RefCell::new(Vec::new());
    let question = Question::new(&grid, Cell::new(0, 0), Cell::new(398, 398), &commands).unwrap();
    let report = |done| reports.borrow_mut().push(done);
    let question = question.reporting_to(&report);
    let distances = DistanceBits::measure(question).unwrap();
    let [(ample, few_reports), (tight, more_reports)] = [1 << 30, 1 << 20].map(|most_bytes| {
        let mut edits = Vec::new();
        let used = allocation_counter::measure(|| {
            planes::fewest_edits(simd::level(), question, &distances, most_bytes, Some(&mut edits));
        });
        let reports = reports.take();
        assert!(reports.is_sorted() && (0.8..=1.0).contains(reports.last().unwrap()), "{reports:?}");
        ((edits, used.bytes_max), reports.len())
    });
    assert_eq!(ample.0, tight.0);
    assert!(ample.1 > 2 << 20 && tight.1 < 3 << 19, "{} and {} bytes", ample.1, tight.1);
    assert!(more_reports > few_reports);
}

#[test]
fn the_checkpoints_for_a_million_commands_on_a_large_grid_fit_in_a_gibibyte() {
    let most = (1 << 30) / (6000 * 6000 / 4);
    assert_eq!(planes::plan_checkpoints(1_000_000, most), (5, 16));
    assert_eq!(planes::plan_checkpoints(2048, most), (2, 46));
    // However little memory there is, they take at most 64 times a quarter of a byte a cell.
    assert_eq!(planes::plan_checkpoints((1 << 31) - 1, 0), (16, 4));
}

#[test]
fn all_tiny_inputs() {
    for (width, height) in [(1, 1), (3, 1), (1, 3), (2, 2), (3, 2)] {
        for walls in 0..1 << (width * height) {
            let grid =
                Grid::from_fn(width, height, |cell| walls >> (cell.y * width + cell.x) & 1 == 1).unwrap();
            let open: Vec<_> = grid.shape().cells().filter(|&cell| grid.is_open(cell)).collect();
            for (&start, &goal) in open.iter().flat_map(|start| open.iter().map(move |goal| (start, goal))) {
                for length in 0..=if width * height < 4 { 3 } else { 2 } {
                    for letters in 0..1 << (2 * length) {
                        let commands: Vec<_> =
                            (0..length).map(|at| Direction::ALL[letters >> (2 * at) & 3]).collect();
                        agreed(&grid, start, goal, &commands);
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
fn a_near_goal_on_a_large_grid() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let [start, goal] = [(); 2].map(|()| Cell::new(rng.usize(20..28), rng.usize(20..28)));
        let grid = Grid::from_fn(48, 60, |cell| cell != start && cell != goal && rng.u8(..100) < 30).unwrap();
        let length = rng.usize(..12);
        agreed(&grid, start, goal, &random_commands(&mut rng, length));
    }
}

#[test]
fn routes_with_slips_on_grids_wider_than_the_rectangle() {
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
fn a_limit_that_is_too_low_gives_no_answer() {
    // The string lacks no letter, but the wall takes four edits to get round.
    let grid: Grid = "......\n.#....\n.#....".parse().unwrap();
    let commands = Direction::parse_all("RRRRR").unwrap();
    let question = Question::new(&grid, Cell::new(0, 2), Cell::new(5, 2), &commands).unwrap();
    for segment in [1, 2, 9] {
        let within = |most| LevelSearch { simd: simd::level(), question, most, segment }.run(None).ok();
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
    assert!(matches!(repair(&grid, open, off, &[]), Err(crate::Error::OffGrid { role: "goal", .. })));
}
