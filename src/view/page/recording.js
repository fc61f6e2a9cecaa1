// A recorded search: unpacking it, and the state of its board after any number of steps.

/** The integers of a `Packed`. `groups` tells which group each is in, if there are several. */
async function unpack(text, Type = Int32Array, groups = null) {
  const deflated = Uint8Array.from(atob(text), (symbol) => symbol.charCodeAt(0));
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const values = new Type(bytes.length);
  const last = new Float64Array(256);
  let count = 0;
  for (let at = 0; at < bytes.length; count++) {
    let zigzag = 0;
    for (let weight = 1, more = true; more; weight *= 128) {
      zigzag += (bytes[at] & 127) * weight;
      more = bytes[at++] > 127;
    }
    values[count] = last[groups ? groups[count] : 0] += zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
  }
  return values.subarray(0, count);
}

async function unpackBoard({ tones, arrows, numbers, covered }) {
  return {
    tones: await unpack(tones, Uint16Array),
    arrows: await unpack(arrows, Uint8Array),
    numbers: await unpack(numbers, Float64Array),
    covered: await unpack(covered, Uint8Array),
  };
}

const grouped = (number) => number.toLocaleString("en-US");
const decimal = (number) => String(Number(number.toPrecision(number < 1e6 ? 6 : 15)));

class Track {
  static async load(recorded) {
    const [kinds, ...columns] = recorded.events;
    const kind = await unpack(kinds, Uint8Array);
    const [x, y, tone, a, b] = await Promise.all(columns.map((column) => unpack(column, Int32Array, kind)));
    const [before, after] = await Promise.all([recorded.before, recorded.after].map(unpackBoard));
    return new Track({ ...recorded, before, after, events: { kind, x, y, tone, a, b } });
  }

  constructor(recorded) {
    Object.assign(this, recorded);
    const { kind, x, y } = this.events;
    this.isScaled = this.block[0] * this.block[1] > 1;
    this.blocks = x.map((_, event) => this.blockAt(...this.place(x[event], y[event])));
    /** The first event of each step from 1 on, and then the number of events. */
    const starts = new Int32Array(kind.length + 1);
    let steps = 0;
    kind.forEach((number, event) => this.kinds[number].joined || (starts[steps++] = event));
    starts[steps] = kind.length;
    this.starts = starts.subarray(0, steps + 1);
    /** The step that shows the answer. */
    this.end = steps + 1;
    /** The events in the list are `queue[head..tail]`, which grows both ways from the middle. */
    this.queue = new Int32Array(2 * kind.length + 1);
    this.rewind();
  }

  /** The column and row in which a cell is drawn. */
  place(x, y) {
    const { origin, size, y_up } = this.window;
    return [x - origin[0], y_up ? size[1] - 1 - (y - origin[1]) : y - origin[1]];
  }

  /** The x and y of the cell that is drawn in a column and row. */
  cell(column, row) {
    const { origin, size, y_up } = this.window;
    return [origin[0] + column, origin[1] + (y_up ? size[1] - 1 - row : row)];
  }

  blockAt(column, row) {
    return Math.floor(row / this.block[1]) * this.size[0] + Math.floor(column / this.block[0]);
  }

  rewind() {
    const { tones, numbers } = this.before;
    this.live = { ...this.before, tones: tones.slice(), numbers: numbers.slice() };
    this.counts = this.kinds.map(() => 0);
    this.head = this.tail = this.events.kind.length;
    this.applied = 0;
  }

  /** Goes to the state after `step` steps. Going back starts over, which takes milliseconds. */
  seek(step) {
    this.step = Math.min(step, this.end);
    const target = this.starts[Math.min(step, this.end - 1)];
    if (target < this.applied) this.rewind();
    const { kind, tone, a } = this.events;
    for (let event = this.applied; event < target; event++) {
      const { list, writes } = this.kinds[kind[event]];
      if (tone[event]) this.live.tones[this.blocks[event]] = tone[event];
      if (writes) this.live.numbers[this.blocks[event]] = a[event] * 1000;
      if (list === "PushBack") this.queue[this.tail++] = event;
      else if (list === "PushFront") this.queue[--this.head] = event;
      else if (list === "Pop") this.head++;
      this.counts[kind[event]]++;
    }
    this.applied = target;
  }

  get isOver() {
    return this.step === this.end;
  }

  get board() {
    return this.isOver ? this.after : this.live;
  }

  /** The event that this step is about, or -1. */
  get current() {
    return this.step === 0 || this.isOver ? -1 : this.starts[this.step - 1];
  }

  kindOf(event) {
    return this.kinds[this.events.kind[event]];
  }

  /** The step that an event is part of. */
  stepOf(event) {
    let [low, high] = [0, this.end - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.starts[middle] <= event) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Fills in a template for an event. */
  fill(template, event) {
    const { x, y, b } = this.events;
    return template.replace(/\{(\w+)(?::([^}]+))?\}/g, (_, name, noun) => {
      if (name === "cell") return `(${x[event]},${y[event]})`;
      if (name === "xy") return `${x[event]},${y[event]}`;
      if (name === "time") return decimal(b[event] * this.tick);
      const number = this.events[name][event];
      return grouped(number) + (noun ? ` ${noun}${number === 1 ? "" : "s"}` : "");
    });
  }

  get sentence() {
    if (this.isOver) return this.outcome;
    return this.step === 0
      ? "Nothing has happened yet."
      : this.fill(this.kindOf(this.current).says, this.current);
  }

  /** Each tally's name and count. On a scaled board they would be short, so there are none. */
  get tallies() {
    const tallies = new Map();
    this.kinds.forEach(({ tally }, number) => {
      const occurs = (this.occurs ??= new Set(this.events.kind)).has(number);
      if (tally && occurs && !this.isScaled)
        tallies.set(tally, (tallies.get(tally) ?? 0) + this.counts[number]);
    });
    return [...tallies];
  }

  /** At most `most` events of the list, and its whole length. */
  listed(most) {
    const total = this.events.kind.length;
    if (total > 0 && this.kindOf(0).list === "Tape") {
      const first = Math.max(0, Math.min(this.applied - (most >> 1), total - most));
      return { events: Array.from({ length: Math.min(most, total) }, (_, at) => first + at), first };
    }
    const events = [...this.queue.subarray(this.head, Math.min(this.tail, this.head + most))];
    return { events, length: this.tail - this.head };
  }

  /** Every event about one block. */
  history(block) {
    const events = [];
    for (let event = -1; (event = this.blocks.indexOf(block, event + 1)) >= 0;) {
      if (!this.kindOf(event).aside) events.push(event);
    }
    return events;
  }
}
