//! The flood, at each vector level, against the reference solver and the topological pass.

use fastrand::Rng;

use super::*;
use crate::Direction;
use crate::escape::{Arrows, escape, reference};

fn agreed(shape: Shape, directions: Vec<Direction>) -> usize {
    let letters = Direction::spell(&directions).into_bytes();
    let arrows = Arrows::from_directions(shape, directions).unwrap();
    let expected = reference::count(&arrows);
    assert_eq!(escape(&arrows).summary().answer, expected);
    assert_eq!(count_escaping(shape, &letters.to_ascii_lowercase()), Ok(expected));
    let mut packed = PackedArrows::new(shape);
    assert!(packed.put_rows(0, &letters, shape.width()));
    for (name, level) in simd::levels() {
        assert_eq!(flood::count(level, &packed), expected, "{name} on {shape}");
    }
    expected
}

#[test]
fn all_tiny_grids() {
    for (width, height) in [(1, 1), (4, 1), (1, 4), (2, 3), (3, 2)] {
        for code in 0..1 << (2 * width * height) {
            let directions = (0..width * height).map(|at| Direction::ALL[code >> (2 * at) & 3]);
            agreed(Shape::new(width, height).unwrap(), directions.collect());
        }
    }
}

#[test]
fn sizes_round_each_tile_and_vector() {
    let mut rng = Rng::with_seed(1);
    let sides = [1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129];
    for shape in sides.into_iter().flat_map(|width| sides.map(|height| Shape::new(width, height).unwrap())) {
        // Arrows that lean one way make long rivers, where noise makes short loops.
        for lean in [0, 60, 90] {
            let favoured = [(); 2].map(|()| rng.usize(..4));
            let mut arrow = || if rng.u8(..100) < lean { favoured[rng.usize(..2)] } else { rng.usize(..4) };
            agreed(shape, shape.cells().map(|_| Direction::ALL[arrow()]).collect());
        }
    }
}

#[test]
fn a_flood_of_many_rounds_is_shared_by_threads() {
    let (mut rng, shape) = (Rng::with_seed(2), Shape::new(1500, 1301).unwrap());
    let mut arrow = || if rng.u16(..4000) == 0 { rng.usize(..4) } else { [0, 3][rng.usize(..2)] };
    assert!(agreed(shape, shape.cells().map(|_| Direction::ALL[arrow()]).collect()) > shape.area() / 3);
}

#[test]
fn a_wrong_letter_is_named() {
    let error = count_escaping(Shape::new(2, 2).unwrap(), b"UDL?").unwrap_err();
    assert_eq!(error.to_string(), "expected U, R, D or L at column 1, row 1, found '?'");
}
