//! One line of JSON. Paths and edits can run to millions, so those are written directly.

use serde::Serialize;

use crate::repair::{Edit, Op};
use crate::{Cell, Direction};

/// Where cells lie in a map's own coordinates.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub centre: &'a dyn Fn(Cell) -> [f64; 2],
    pub cell_size: [f64; 2],
}

impl World<'_> {
    /// Multiplies rather than adds, so that a long path gathers no rounding errors.
    fn length(self, path: &[Cell]) -> f64 {
        let across = path.windows(2).filter(|step| step[0].y == step[1].y).count();
        let down = path.len().saturating_sub(1) - across;
        let [width, height] = self.cell_size;
        if width == height {
            (across + down) as f64 * width
        } else {
            across as f64 * width + down as f64 * height
        }
    }
}

/// An object that is being written.
pub struct Object<'a> {
    out: &'a mut Vec<u8>,
    world: Option<World<'a>>,
}

impl<'a> Object<'a> {
    pub fn open(out: &'a mut Vec<u8>, answer: Option<usize>, world: Option<World<'a>>) -> Self {
        out.extend(b"{\"answer\":");
        write(out, answer);
        Self { out, world }
    }

    pub fn close(self) {
        self.out.extend(b"}\n");
    }

    pub fn field(&mut self, name: &str, value: impl Serialize) {
        write(self.name(name), value);
    }

    /// Writes `path`, and with a world also `world_path` and `world_length`.
    pub fn path(&mut self, path: Option<&[Cell]>) {
        self.list("path", path, |out, cell| {
            out.push(b'[');
            integer(out, cell.x);
            out.push(b',');
            integer(out, cell.y);
            out.push(b']');
        });
        if let Some(world) = self.world {
            self.list("world_path", path, |out, &cell| write(out, (world.centre)(cell)));
            self.field("world_length", path.map(|path| world.length(path)));
        }
    }

    pub fn commands(&mut self, commands: Option<&[Direction]>) {
        let Some(commands) = commands else { return self.field("commands", ()) };
        let out = self.name("commands");
        out.push(b'"');
        out.extend(commands.iter().map(|command| command.letter() as u8));
        out.push(b'"');
    }

    pub fn edits(&mut self, edits: Option<&[Edit]>) {
        self.list("edits", edits, |out, edit| {
            out.extend(if edit.op == Op::Insert {
                br#"{"op":"insert","at":"#
            } else {
                br#"{"op":"delete","at":"#
            });
            integer(out, edit.at);
            out.extend(br#","letter":""#);
            out.extend([edit.direction.letter() as u8, b'"', b'}']);
        });
    }

    fn list<T>(&mut self, name: &str, items: Option<&[T]>, write_item: impl Fn(&mut Vec<u8>, &T)) {
        let Some(items) = items else { return self.field(name, ()) };
        let out = self.name(name);
        out.reserve(10 * items.len());
        out.push(b'[');
        for item in items {
            write_item(out, item);
            out.push(b',');
        }
        out.pop_if(|last| *last == b',');
        out.push(b']');
    }

    fn name(&mut self, name: &str) -> &mut Vec<u8> {
        [",\"", name, "\":"].iter().for_each(|part| self.out.extend(part.as_bytes()));
        self.out
    }
}

fn integer(out: &mut Vec<u8>, number: usize) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

fn write(out: &mut Vec<u8>, value: impl Serialize) {
    serde_json::to_writer(out, &value).expect("numbers can always be written to memory");
}
