//! Filling, directions, streams, gauges and outlines, held against the references and their definitions.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use mazeway::escape::{
    Arrow, ArrowError, Arrows, Encoding, Fate, Heading, check_directions, check_fill, escape, fill, reference,
};
use mazeway::geo::{Area, CellSize, Distance};
use mazeway::{Cell, Error, Field, Layer, Shape};

use crate::escape::{path_from, random_arrows, shape};

const SQUARE: [CellSize; 1] = [CellSize::square(1.0)];

fn field(shape: Shape, heights: Vec<f64>) -> Field<f64> {
    Field::new(shape, heights, None).unwrap()
}

/// Cells that get narrower from row to row, as they do in degrees.
fn narrowing(shape: Shape) -> Vec<CellSize> {
    let size = |width| CellSize { width, height: 30.1, area: width * 30.1 };
    (0..shape.height()).map(|y| size(41.3 / (1.0 + 0.0137 * y as f64))).collect()
}

/// Fills in both precisions, and holds the results against the references and the checkers.
fn assert_dem_agrees(dem: &Field<f64>, sizes: &[CellSize]) -> Arrows {
    let (shape, expected) = (dem.shape(), reference::fill(dem));
    let size = |row: usize| sizes[row % sizes.len()];
    let arrows = reference::directions(&expected, size);
    for heights in [Layer::convert(dem, None), dem.values().into()] {
        let filled = fill(shape, heights).unwrap();
        let heights = match filled.heights() {
            Layer::F32(heights) => field(shape, heights.iter().map(|&height| height.into()).collect()),
            Layer::F64(heights) => field(shape, heights.to_vec()),
        };
        assert!(shape.cells().all(|cell| heights.get(cell) == expected.get(cell)), "{dem:?}");
        assert_eq!(filled.directions(sizes).unwrap(), arrows, "{dem:?}");
    }
    assert_eq!((check_fill(dem, &expected), check_directions(&expected, size, &arrows)), (Ok(()), Ok(())));
    arrows
}

#[test]
fn every_tiny_dem() {
    for number in 0..3_u32.pow(8) {
        let mut heights: Vec<f64> =
            (0..8).map(|place| [0.0, 1.0, f64::NAN][(number / 3_u32.pow(place) % 3) as usize]).collect();
        heights.insert(4, f64::from(number % 2));
        assert_dem_agrees(&field(shape(3, 3), heights), &SQUARE);
    }
}

#[test]
fn random_dems_with_lakes_terraces_and_holes() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..400 {
        let longest = if round % 40 == 0 { 150 } else { 24 };
        let shape = shape(rng.usize(1..=longest), rng.usize(1..=longest));
        let (noise, waves, holes) = ([1, 2, 5, 9999][rng.usize(..4)], rng.f64() * 6.0, rng.u32(..60));
        let heights = shape.cells().map(|Cell { x, y }| match rng.u32(..1000) < holes.saturating_sub(30) {
            true => f64::NAN,
            false => {
                (waves * (x as f64 / 7.0).sin() * (y as f64 / 5.0).cos()).round()
                    - f64::from(rng.u32(..noise))
            }
        });
        let sizes = if round % 2 == 0 { SQUARE.to_vec() } else { narrowing(shape) };
        assert_dem_agrees(&field(shape, heights.collect()), &sizes);
    }
}

#[test]
fn a_wide_flat_drains_through_its_middle() {
    let (shape, outlet) = (shape(200, 41), Cell::new(199, 20));
    let is_bank = |cell: Cell| cell != outlet && (cell.x.is_multiple_of(199) || cell.y.is_multiple_of(40));
    let dem = field(shape, shape.cells().map(|cell| f64::from(is_bank(cell))).collect());
    let upstream = escape(&assert_dem_agrees(&dem, &SQUARE)).upstream();
    assert_eq!(upstream.get(outlet), Some(200 * 41));
    assert!(upstream.get(Cell::new(100, 20)).unwrap() > 80 * 41);
}

#[test]
fn extreme_heights() {
    let (tiny, huge) = (f64::from_bits(1), f64::MAX);
    let heights = vec![huge, huge, huge, huge, huge, -huge, tiny, 0.0, huge, huge, huge, huge];
    let arrows = fill(shape(4, 3), heights).unwrap().directions(&[CellSize::square(1e3)]).unwrap();
    assert_eq!(escape(&arrows).upstream().get(Cell::new(3, 1)), Some(12));

    let filled = fill(shape(3, 1), vec![f32::INFINITY, 1.0, f32::NEG_INFINITY]).unwrap();
    assert_eq!(filled.directions(&SQUARE).unwrap().to_string(), " → \n");
    assert!(filled.directions(&[]).is_err() && filled.directions(&[CellSize::square(0.0)]).is_err());
    assert!(fill(shape(2, 1), vec![1.0_f32]).is_err());
}

#[test]
fn the_checkers_refuse_wrong_results() {
    let bowl = |inside: [f64; 2]| field(shape(4, 3), [&[9.0; 5][..], &inside, &[5.0], &[9.0; 4]].concat());
    let (dem, filled) = (bowl([1.0, 1.0]), bowl([5.0, 5.0]));
    assert_eq!(check_fill(&dem, &filled), Ok(()));
    for wrong in [[1.0, 1.0], [4.0, 4.0], [6.0, 5.0], [6.0, 6.0], [5.0, f64::NAN]] {
        assert!(check_fill(&dem, &bowl(wrong)).is_err(), "{wrong:?}");
    }
    let (size, right) = (|_| SQUARE[0], assert_dem_agrees(&dem, &SQUARE));
    let changes =
        [(2, 1, Heading::West), (1, 1, Heading::North), (1, 0, Heading::SouthEast), (3, 1, Heading::West)];
    for (x, y, heading) in changes {
        let arrow = |cell| if cell == Cell::new(x, y) { Arrow::Flow(heading) } else { right.get(cell) };
        assert!(check_directions(&filled, size, &Arrows::from_fn(dem.shape(), arrow)).is_err(), "{x},{y}");
    }
}

fn assert_close(found: &[f64], expected: &[f64]) {
    let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-9 * b.abs() || a.is_nan() && b.is_nan();
    assert!(found.iter().zip(expected).all(is_close), "{found:?} is not {expected:?}");
}

#[test]
fn sums_and_lengths_follow_the_paths() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..200 {
        let arrows = random_arrows(rng, 14);
        let (shape, drainage, sizes) = (arrows.shape(), escape(&arrows), narrowing(arrows.shape()));
        let weights: Vec<f64> = shape.cells().map(|_| rng.f64()).collect();
        let fates = drainage.fates();
        let blank: Vec<f64> =
            fates.iter().map(|&fate| if fate == Fate::Absent { f64::NAN } else { 0.0 }).collect();
        let [mut sums, mut areas, mut lengths] = [blank.clone(), blank.clone(), blank];
        for (here, cell) in shape.cells().enumerate() {
            let path = path_from(&arrows, cell);
            for &below in &path {
                sums[shape.index(below)] += weights[here];
                areas[shape.index(below)] += sizes[cell.y].area / 1e6;
            }
            let step = |pair: &[Cell]| sizes[pair[0].y].step(Heading::between(pair[0], pair[1]).unwrap());
            lengths[here] +=
                if fates[here].is_trapped() { f64::NAN } else { path.windows(2).map(step).sum() };
        }
        assert_close(&drainage.accumulate(weights).unwrap(), &sums);
        assert_close(&drainage.areas(&sizes).unwrap(), &areas);
        assert_close(&drainage.lengths(&sizes).unwrap(), &lengths);
    }
}

#[test]
fn streams_have_strahlers_order_and_join_end_to_end() {
    fn strahler(cell: Cell, inflows: &BTreeMap<Cell, Vec<Cell>>) -> u8 {
        let orders: Vec<u8> = inflows[&cell].iter().map(|&above| strahler(above, inflows)).collect();
        let most = orders.iter().copied().max().unwrap_or(1);
        most + u8::from(orders.iter().filter(|&&order| order == most).count() > 1)
    }
    let rng = &mut Rng::with_seed(3);
    for _ in 0..200 {
        let (arrows, least) = (random_arrows(rng, 20), rng.u32(1..5));
        let (shape, drainage) = (arrows.shape(), escape(&arrows));
        let (upstream, fates) = (drainage.upstream(), drainage.fates());
        let is_stream =
            |&cell: &Cell| upstream.get(cell) >= Some(least) && fates.get(cell) != Some(Fate::OnLoop);
        let cells: Vec<Cell> = shape.cells().filter(is_stream).collect();
        let above = |cell| cells.iter().copied().filter(|&above| arrows.next(above) == Some(cell)).collect();
        let inflows: BTreeMap<Cell, Vec<Cell>> = cells.iter().map(|&cell| (cell, above(cell))).collect();
        let order = |cell| if is_stream(&cell) { strahler(cell, &inflows) } else { 0 };

        let sizes = [CellSize { width: 1.0, height: 0.3, area: 0.3 }];
        let streams = drainage.streams(Area::SquareMetres(f64::from(least) * 0.3), Some(&sizes)).unwrap();
        assert_eq!(*streams.order(), shape.cells().map(order).collect::<Vec<_>>(), "{arrows:?}");
        assert_eq!(drainage.streams(Area::Cells(least.into()), None).unwrap().order(), streams.order());
        assert!(least > 1 || drainage.order() == *streams.order());

        let mut steps = Vec::new();
        for reach in streams.reaches() {
            let [first, between @ .., last] = &reach.cells[..] else { panic!("{reach:?}") };
            assert!(inflows[first].len() != 1 && between.iter().all(|cell| inflows[cell].len() == 1));
            assert!(!is_stream(last) || inflows[last].len() > 1 || arrows.next(*last).is_none());
            let is_own = |cell: &&Cell| inflows.get(cell).is_some_and(|above| above.len() == 1);
            let mouth = reach.cells[1..].iter().rfind(is_own).unwrap_or(first);
            assert_eq!((reach.order, reach.order), (order(*first), order(*mouth)));
            assert_close(&[reach.area_km2.unwrap()], &[f64::from(upstream.get(*mouth).unwrap()) * 0.3e-6]);
            steps.extend(reach.cells.windows(2).map(|pair| (pair[0], pair[1])));
        }
        steps.sort();
        assert_eq!(steps, Vec::from_iter(cells.iter().filter_map(|&cell| Some((cell, arrows.next(cell)?)))));
    }
}

/// The cells inside a ring, by counting the sides to the left of each.
fn enclosed(ring: &[Cell], shape: Shape) -> BTreeSet<Cell> {
    let crosses =
        |side: &[Cell], cell: Cell| side[0].x <= cell.x && (side[0].y <= cell.y) != (side[1].y <= cell.y);
    shape
        .cells()
        .filter(|&cell| ring.windows(2).filter(|side| crosses(side, cell)).count() % 2 == 1)
        .collect()
}

#[test]
fn catchments_hold_what_passes_their_outlets_and_their_outlines_hold_just_that() {
    let (rng, mut holes, mut parts) = (&mut Rng::with_seed(4), 0, 0);
    for round in 0..300 {
        // A deep bowl with gaps in it has catchments with many holes.
        let bowl = Arrows::from_fn(shape(13, 13), |Cell { x, y }| {
            let next = Cell::new(
                x + usize::from(x < 6) - usize::from(x > 6),
                y + usize::from(y < 6) - usize::from(y > 6),
            );
            let way = Heading::between(Cell::new(x, y), next).map(|way| way.turned(7 + rng.usize(..3)));
            if rng.u8(..12) == 0 { Arrow::Nodata } else { way.map_or(Arrow::Pit, Arrow::Flow) }
        });
        let arrows = if round % 2 == 0 { bowl } else { random_arrows(rng, 10) };
        let shape = arrows.shape();
        let picks = (0..rng.usize(..12)).map(|_| shape.cell(rng.usize(..shape.area())));
        let outlets: Vec<Cell> =
            picks.chain([Cell::new(6, 6)]).filter(|&cell| arrows.get(cell) != Arrow::Nodata).collect();
        let catchments = escape(&arrows).catchments(&outlets).unwrap();
        let paths: Vec<Vec<Cell>> = shape.cells().map(|cell| path_from(&arrows, cell)).collect();
        let label =
            |path: &Vec<Cell>| path.iter().find_map(|cell| outlets.iter().position(|other| other == cell));
        let labels: Vec<u32> = paths.iter().map(|path| label(path).map_or(0, |at| at as u32 + 1)).collect();
        assert_eq!(*catchments.basins(), labels, "{outlets:?} on {arrows:?}");
        let kept = escape(catchments.arrows()).summary();
        assert_eq!(kept.pit, labels.iter().filter(|&&label| label > 0).count());

        for (at, polygons) in catchments.outlines().enumerate() {
            let expected = BTreeSet::from_iter(
                paths.iter().filter(|path| path.contains(&outlets[at])).map(|path| path[0]),
            );
            assert!(shape.cells().all(|cell| catchments.contains(at, cell) == expected.contains(&cell)));
            let mut found = Vec::new();
            for polygon in &polygons {
                for ring in &polygon.rings {
                    assert_eq!(
                        (ring[0], BTreeSet::from_iter(ring).len()),
                        (ring[ring.len() - 1], ring.len() - 1)
                    );
                }
                let mut cells = enclosed(&polygon.rings[0], shape);
                assert!(
                    polygon.rings[1..]
                        .iter()
                        .flat_map(|hole| enclosed(hole, shape))
                        .all(|cell| cells.remove(&cell))
                );
                let mut part = Vec::from_iter(cells.pop_first());
                while let Some(cell) = part.pop() {
                    found.push(cell);
                    part.extend(shape.neighbours(cell).filter(|next| cells.remove(next)));
                }
                assert!(cells.is_empty(), "a polygon's cells join by their sides");
                holes += polygon.rings.len() - 1;
            }
            found.sort();
            assert_eq!(found, Vec::from_iter(expected));
            parts += polygons.len() - 1;
        }
    }
    assert!(holes > 100 && parts > 100, "{holes} holes and {parts} more parts");
}

#[test]
fn snapping_takes_the_nearest_river_and_not_the_largest() {
    // A tributary in row 0 that drains only itself, a row of pits, and a river in row 2 that drains the rest.
    let arrows = Arrows::from_fn(shape(200, 5), |cell| match cell.y {
        0 | 2 => Arrow::Flow(Heading::East),
        1 => Arrow::Pit,
        _ => Arrow::Flow(Heading::North),
    });
    let gauges = escape(&arrows).gauges(Some(&[CellSize::square(100.0)])).unwrap();
    let [tributary, between, river, bank] = [0, 1, 2, 3].map(|y| Cell::new(149, y));
    let snap = |cell, metres, km2| gauges.snap(cell, Distance::Metres(metres), km2).unwrap();

    let kept = snap(tributary, 200.0, None);
    assert_eq!((kept.cell, kept.drains.cells, kept.moved_m), (tributary, 150, Some(0.0)));
    assert_eq!(kept.larger_river.map(|(cell, drains)| (cell, drains.cells)), Some((river, 450)));
    let moved = snap(bank, 100.0, None);
    assert_eq!((moved.cell, moved.moved_m, moved.larger_river), (river, Some(100.0), None));
    assert_eq!(moved.drains.to_string(), "4.50 km² (450 cells)");
    assert_eq!(snap(bank, 99.0, None).cell, bank);
    assert_eq!(snap(between, 100.0, Some(1.4)).cell, tributary);
    assert_eq!(snap(between, 100.0, Some(4.0)).cell, river);

    assert!(matches!(gauges.on_river(bank), Err(Error::Arrow(ArrowError::BesideRiver { .. }))));
    assert_eq!(gauges.on_river(tributary), gauges.at(tributary));
    assert!(gauges.snap(bank, Distance::Cells(1.0), Some(-1.0)).is_err());
    assert!(escape(&arrows).gauges(None).unwrap().snap(bank, Distance::Metres(1.0), None).is_err());
}

#[test]
fn encoded_arrows_decode_to_the_same_basins_and_an_ldd_ends_in_pits() {
    let rng = &mut Rng::with_seed(5);
    let heights = (0..400).map(|_| if rng.u8(..20) == 0 { f32::NAN } else { rng.f32() });
    let arrows = fill(shape(20, 20), heights.collect::<Vec<_>>()).unwrap().directions(&SQUARE).unwrap();
    for encoding in Encoding::ALL {
        let nodata = Some(encoding.nodata().into());
        let read = Arrows::decode(arrows.shape(), &arrows.encode(encoding), Some(encoding), nodata).unwrap();
        assert_eq!(escape(&read).basins(), escape(&arrows).basins(), "{encoding}");
        assert_eq!(read.missing_pits().count() + read.undefined_sinks().count(), 0);
    }
    let leaky = Arrows::decode(shape(4, 1), &[4, 5, 6, 255], Some(Encoding::Ldd), None).unwrap();
    assert_eq!(Vec::from_iter(escape(&leaky).new_pits()), [Cell::new(0, 0), Cell::new(2, 0)]);
}
