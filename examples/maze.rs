//! Mends a robot's commands. It needs none of the crate's features.

use mazeway::{Cell, Direction, Grid};

fn main() -> mazeway::Result<()> {
    let grid: Grid = "R..\n.#.\n..E".parse()?;
    let commands = Direction::parse_all("LRDD")?;
    match mazeway::repair(&grid, Cell::new(0, 0), Cell::new(2, 2), &commands)? {
        Some(repair) => println!("{} edit: {}", repair.edits.len(), Direction::spell(&repair.commands)),
        None => println!("walls part the robot from the exit"),
    }
    Ok(())
}
