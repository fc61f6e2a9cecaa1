//! Escape's topological pass, reference and checker, held against each other and against their definitions.

use std::collections::BTreeSet;

use fastrand::Rng;
use mazeway::escape::{
    Arrow, ArrowError, Arrows, Encoding, Fate, Heading, Reading, Summary, check, escape, reference,
};
use mazeway::{Cell, Direction, Error, Number, Shape};

pub fn shape(width: usize, height: usize) -> Shape {
    Shape::new(width, height).unwrap()
}

/// Arrows of every kind, with a drift that makes some rivers long.
pub fn random_arrows(rng: &mut Rng, longest_side: usize) -> Arrows {
    let mut side = || if rng.u8(..8) == 0 { 1 } else { rng.usize(1..=longest_side) };
    let (shape, drift, spread, oddity) =
        (shape(side(), side()), rng.usize(..8), rng.usize(1..=8), rng.u8(..40));
    Arrows::from_fn(shape, |_| {
        let heading = Heading::ALL[(drift + rng.usize(..spread)) % 8];
        let odd = [Arrow::Leave(heading), Arrow::Pit, Arrow::Nodata][rng.usize(..3)];
        if rng.u8(..100) < oddity.saturating_sub(10) { odd } else { Arrow::Flow(heading) }
    })
}

/// The cells of the path from `cell`, each once.
pub fn path_from(arrows: &Arrows, cell: Cell) -> Vec<Cell> {
    let mut cells = vec![cell];
    while let Some(next) = arrows.next(cells[cells.len() - 1]).filter(|next| !cells.contains(next)) {
        cells.push(next);
    }
    cells
}

fn assert_fates_agree(arrows: &Arrows) {
    let drainage = escape(arrows);
    let fates = drainage.fates();
    assert_eq!(fates, reference::fates(arrows, |_| ()), "{arrows:?}");
    assert_eq!(check(arrows, &fates, &drainage.upstream()), Ok(()), "{arrows:?}");
    assert_eq!(drainage.summary().answer, reference::count(arrows));
}

/// Derives every result from its definition, by following the path from every cell.
fn assert_all_agree(arrows: &Arrows) {
    assert_fates_agree(arrows);
    let (shape, drainage) = (arrows.shape(), escape(arrows));
    let fates = drainage.fates();
    let on_loop = |index: &usize| fates[*index] == Fate::OnLoop;
    let (mut steps, mut upstream, mut ends) =
        (vec![-1; shape.area()], vec![0; shape.area()], vec![None; shape.area()]);
    for (here, cell) in shape.cells().enumerate().filter(|&(_, cell)| arrows.get(cell) != Arrow::Nodata) {
        let path: Vec<usize> = path_from(arrows, cell).into_iter().map(|cell| shape.index(cell)).collect();
        path.iter().for_each(|&index| upstream[index] += 1);
        ends[here] = path.iter().copied().filter(on_loop).min().or(path.last().copied());
        if !fates[here].is_trapped() {
            steps[here] = path.len() as i32 - 1;
        }
    }
    let in_order: Vec<usize> = BTreeSet::from_iter(ends.iter().copied().flatten()).into_iter().collect();
    let number = |end: &Option<usize>| end.map_or(0, |end| in_order.binary_search(&end).unwrap() as u32 + 1);
    assert_eq!(drainage.basins(), ends.iter().map(number).collect::<Vec<_>>(), "{arrows:?}");
    assert_eq!((&*drainage.steps(), &*drainage.upstream()), (&*steps, &*upstream), "{arrows:?}");

    let loops: Vec<_> =
        in_order.iter().copied().filter(on_loop).map(|first| path_from(arrows, shape.cell(first))).collect();
    assert_eq!(drainage.loops().map(|found| found.cells(arrows).collect()).collect::<Vec<Vec<_>>>(), loops);

    let count = |wanted: &[Fate]| fates.iter().filter(|fate| wanted.contains(fate)).count();
    let summary = Summary {
        answer: count(&[Fate::Edge, Fate::Nodata]),
        cells: ends.iter().flatten().count(),
        edge: count(&[Fate::Edge]),
        nodata: count(&[Fate::Nodata]),
        pit: count(&[Fate::Pit]),
        trapped: count(&[Fate::IntoLoop, Fate::OnLoop]),
        loops: loops.len(),
        outlets: in_order.len() - loops.len(),
        longest: steps.into_iter().fold(0, i32::max) as usize,
    };
    assert_eq!(drainage.summary(), summary, "{arrows:?}");
}

/// Every way to fill `shape` from `choices`.
fn every_grid(shape: Shape, choices: &[Arrow]) -> impl Iterator<Item = Arrows> {
    let digit = move |number: usize, place: usize| number / choices.len().pow(place as u32) % choices.len();
    (0..choices.len().pow(shape.area() as u32))
        .map(move |number| Arrows::from_fn(shape, |cell| choices[digit(number, shape.index(cell))]))
}

#[test]
fn every_tiny_grid_of_letters() {
    let letters = Direction::ALL.map(|direction| Arrow::Flow(direction.into()));
    every_grid(shape(3, 3), &letters).for_each(|arrows| assert_fates_agree(&arrows));
    for shape in [shape(3, 2), shape(2, 3), shape(5, 1), shape(1, 5)] {
        every_grid(shape, &letters).for_each(|arrows| assert_all_agree(&arrows));
    }
}

#[test]
fn every_tiny_raster() {
    let others = [Arrow::Leave(Heading::East), Arrow::Pit, Arrow::Nodata];
    let choices = [&Heading::ALL.map(Arrow::Flow)[..], &others].concat();
    for shape in [shape(1, 1), shape(3, 1), shape(1, 3), shape(2, 2)] {
        every_grid(shape, &choices).for_each(|arrows| assert_all_agree(&arrows));
    }
}

#[test]
fn random_rasters() {
    let rng = &mut Rng::with_seed(1);
    (0..500).for_each(|_| assert_all_agree(&random_arrows(rng, 30)));
    (0..30).for_each(|_| assert_fates_agree(&random_arrows(rng, 400)));
    for shape in [shape(40_000, 3), shape(3, 40_000)] {
        assert_fates_agree(&Arrows::from_fn(shape, |_| Arrow::Flow(Heading::ALL[rng.usize(..8)])));
    }
}

#[test]
fn one_loop_through_a_million_cells_and_the_river_left_by_breaking_it() {
    let side = 1000;
    let way = |cell: Cell| match (cell.x, cell.y % 2) {
        (0, _) if cell.y > 0 => Direction::Up,
        (x, 0) if x < side - 1 => Direction::Right,
        (x, 1) if x > 1 || cell.y == side - 1 => Direction::Left,
        _ => Direction::Down,
    };
    let arrows = Arrows::from_fn(shape(side, side), |cell| Arrow::Flow(way(cell).into()));
    assert_fates_agree(&arrows);
    assert_eq!(escape(&arrows).loops().map(|found| found.length).collect::<Vec<_>>(), [side * side]);
    assert_eq!(escape(&arrows.catchment(Cell::new(7, 7)).unwrap()).summary().longest, side * side - 1);
}

#[test]
fn a_raster_takes_at_most_twelve_bytes_a_cell() {
    // Small enough for all of its memory to come from the allocator, where it is counted.
    let shape = shape(400, 330);
    let (rivers, tiny_loops) = (vec![1u8; shape.area()], [1u8, 16].repeat(shape.area() / 2));
    for values in [rivers, tiny_loops] {
        let memory = allocation_counter::measure(|| {
            let drainage = escape(&Arrows::decode(shape, &values, Some(Encoding::Esri), None).unwrap());
            assert_eq!(drainage.summary().cells, shape.area());
            assert_eq!(drainage.basins().len(), shape.area());
            assert_eq!(drainage.steps().len(), shape.area());
            assert_eq!(drainage.upstream().len(), shape.area());
        });
        assert!(memory.bytes_max <= 12 * shape.area() as u64, "{memory:?}");
    }
}

#[test]
fn a_catchment_keeps_the_cells_that_pass_its_outlet() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..500 {
        let arrows = random_arrows(rng, 10);
        let shape = arrows.shape();
        let outlet = shape.cell(rng.usize(..shape.area()));
        let expected = match arrows.get(outlet) {
            Arrow::Nodata => Err(ArrowError::OutletOnNodata(outlet).into()),
            _ => Ok(Arrows::from_fn(shape, |cell| match path_from(&arrows, cell).contains(&outlet) {
                true if cell == outlet => Arrow::Pit,
                true => arrows.get(cell),
                false => Arrow::Nodata,
            })),
        };
        assert_eq!(arrows.catchment(outlet), expected);
        assert!(matches!(arrows.catchment(Cell::new(shape.width(), 0)), Err(Error::OffGrid { .. })));
    }
}

#[test]
fn the_checker_passes_only_the_true_fates() {
    let all = [Fate::Absent, Fate::Edge, Fate::Nodata, Fate::Pit, Fate::IntoLoop, Fate::OnLoop];
    let choices = [Arrow::Flow(Heading::East), Arrow::Flow(Heading::West), Arrow::Pit, Arrow::Nodata];
    for arrows in every_grid(shape(4, 1), &choices) {
        let (truth, upstream) = (reference::fates(&arrows, |_| ()), escape(&arrows).upstream());
        for number in 0..6 * 6 * 6 * 6 {
            let claim = [1, 6, 36, 216].map(|place| all[number / place % 6]);
            assert_eq!(check(&arrows, &claim, &upstream).is_ok(), truth == claim, "{claim:?} on {arrows:?}");
        }
        assert!(check(&arrows, &truth[1..], &upstream).is_err());
    }
}

/// Decodes one row.
fn decode<T: Number>(
    values: &[T],
    encoding: Option<Encoding>,
    nodata: Option<f64>,
) -> Result<String, ArrowError> {
    match Arrows::decode(shape(values.len(), 1), values, encoding, nodata) {
        Ok(arrows) => Ok(arrows.to_string().replace('\n', "")),
        Err(Error::Arrow(error)) => Err(error),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn each_encoding_has_its_values_and_no_other() {
    let table: [(&str, [i32; 8], &[i32], &str); 8] = [
        ("esri", [1, 2, 4, 8, 16, 32, 64, 128], &[0, -1, -2, 3, 247, 255], "oooooo"),
        ("MERIT", [1, 2, 4, 8, 16, 32, 64, 128], &[0, -1, 255, -9, 247, -128], "ooo  ↗"),
        ("whitebox", [2, 4, 8, 16, 32, 64, 128, 1], &[0], "o"),
        ("taudem", [1, 8, 7, 6, 5, 4, 3, 2], &[], ""),
        ("grass", [8, 7, 6, 5, 4, 3, 2, 1], &[0, -8, -7, -6, -5, -4, -3, -2, -1], "o→↘↓↙←↖↑↗"),
        ("ldd", [6, 3, 2, 1, 4, 7, 8, 9], &[5, 255], "o "),
        ("saga", [2, 3, 4, 5, 6, 7, 0, 1], &[-1, 8], "o↑"),
        ("vic", [3, 4, 5, 6, 7, 8, 1, 2], &[9, 0], "o "),
    ];
    for (name, arrows, others, meaning) in table {
        let (encoding, values): (Encoding, _) = (name.parse().unwrap(), [&arrows, others].concat());
        assert_eq!(decode(&values, Some(encoding), None), Ok(format!("→↘↓↙←↖↑↗{meaning}")));
        assert!(encoding.pit().is_none_or(|pit| encoding.arrow(pit) == Some(Arrow::Pit)));
        for value in (-300..300).chain([65_537]).filter(|value| !values.contains(value)) {
            let is_sum = encoding == Encoding::Esri && (0..256).contains(&value);
            let refusal = ArrowError::NotInEncoding { cell: Cell::new(1, 0), value: value.into(), encoding };
            let expected = if is_sum { Ok("→o".to_owned()) } else { Err(refusal) };
            assert_eq!(decode(&[arrows[0], value], Some(encoding), None), expected);
        }
    }
    assert!("d8".parse::<Encoding>().unwrap_err().to_string().contains("esri, merit"));
}

#[test]
fn grass_leaves_the_region_wherever_it_says_so() {
    let arrows =
        Arrows::decode(shape(5, 1), &[-8, -8, 99, 8, -8], Some(Encoding::Grass), Some(99.0)).unwrap();
    assert_eq!(escape(&arrows).fates(), [Fate::Edge, Fate::Nodata, Fate::Absent, Fate::Edge, Fate::Edge]);
}

#[test]
fn nodata_comes_first_and_is_compared_in_the_rasters_own_type() {
    let esri = Some(Encoding::Esri);
    assert_eq!(decode(&[1u8, 4], esri, Some(4.0)).unwrap(), "→ ");
    assert_eq!(decode(&[0u8, 255], esri, Some(-9999.0)).unwrap(), "oo");
    assert_eq!(decode(&[0u8, 1], esri, Some(f64::NAN)).unwrap(), "o→");
    assert_eq!(decode(&[1i8, -128], esri, Some(-128.0)).unwrap(), "→ ");
    assert_eq!(decode(&[1.0, f32::MIN], esri, Some(-3.4028235e38)).unwrap(), "→ ");
    assert_eq!(decode(&[1.0, f64::NAN, -0.0], esri, Some(f64::NAN)).unwrap(), "→ o");
    assert_eq!(decode(&[1, u64::MAX], esri, Some(u64::MAX as f64)).unwrap(), "→ ");
    assert!(decode(&[u16::MAX], esri, None).is_err(), "65535 is not −1");
    for value in [1.5, f64::NAN, f64::INFINITY] {
        assert!(decode(&[value], esri, Some(0.0)).is_err());
    }
    assert!(matches!(Arrows::decode(shape(2, 2), &[1], esri, None), Err(Error::WrongLength { .. })));
}

#[test]
fn an_encoding_is_never_guessed() {
    let reading = |encoding, loops| Reading { encoding, loops, pits: 1 };
    let readings =
        vec![reading(Encoding::Esri, 1), reading(Encoding::Merit, 1), reading(Encoding::Whitebox, 0)];
    let error = decode(&[1, 16, 0], None, None).unwrap_err();
    assert!(error.to_string().contains("WhiteboxTools"));
    assert_eq!(error, ArrowError::Ambiguous(readings));

    assert_eq!(decode(&[1, 16, 255], None, None).unwrap(), "→←o", "esri and merit agree");
    assert_eq!(decode(&[8, -4], None, None).unwrap(), "→←", "only grass fits");
    assert!(decode(&[1, 16, 247], None, None).is_err(), "a pit to esri, nodata to merit");
    let nothing_fits = ArrowError::NoEncoding { cell: Cell::new(2, 0), value: 16.0 };
    assert_eq!(decode(&[1, -4, 16], None, None), Err(nothing_fits));
}

#[test]
fn esri_is_never_chosen_for_its_sums_and_elevations_are_named() {
    assert_eq!(decode(&[1, 16, 48], None, None), Err(ArrowError::OnlySums(1)));
    let chosen = Arrows::decode(shape(3, 1), &[1, 16, 255], None, None).unwrap();
    assert_eq!((chosen.encoding(), chosen.sum_pits()), (Some(Encoding::Merit), 0));
    assert_eq!(decode(&[101, 102, 110], None, None), Err(ArrowError::Elevations));
    assert_eq!(decode(&[54.3, 2.0, 55.0], Some(Encoding::Esri), None), Err(ArrowError::Elevations));
    assert!(matches!(decode(&[-9999, 1, -9999], None, None), Err(ArrowError::NoEncoding { .. })));
}

#[test]
fn pits_that_are_sums_are_counted() {
    let arrows = Arrows::decode(shape(5, 1), &[0, -1, 3, 247, 1], Some(Encoding::Esri), None).unwrap();
    assert_eq!((arrows.pits(), arrows.sum_pits(), arrows.encoding()), (4, 2, Some(Encoding::Esri)));
}
