// A recorded search, and the state of its board after any number of steps.

class Recording {
  /** `world` tells where cells lie in the map's own coordinates, if those are wanted. */
  static async load(packed, world) {
    const [before, after] = await Promise.all([packed.before, packed.after].map(unpackBoard));
    return new Recording({ ...packed, world, before, after, events: await unpackEvents(packed.events) });
  }

  constructor(unpacked) {
    Object.assign(this, unpacked);
    const { kind, x, y } = this.events;
    this.isScaled = this.block[0] * this.block[1] > 1;
    /** Whether every event of the search was recorded. */
    this.isComplete = this.totals.reduce((sum, total) => sum + total, 0) === kind.length;
    this.blocks = x.map((_, event) => this.blockAt(...this.position(x[event], y[event])));
    /** The first event of each step from 1 on, and then the number of events. */
    const starts = new Int32Array(kind.length + 1);
    let steps = 0;
    kind.forEach((number, event) => this.kinds[number].joins_last_step || (starts[steps++] = event));
    starts[steps] = kind.length;
    this.starts = starts.subarray(0, steps + 1);
    /** The step that shows the answer. */
    this.end = steps && steps + 1;
    if (this.kinds.some(({ list }) => list === "Insert")) this.leaves = this.findDepartures();
    /** The events in a plain queue or a stack are `queue[head..tail]`, which grows both ways. */
    else this.queue = new Int32Array(2 * kind.length + 1);
    this.rewind();
  }

  /** For each event that enters a priority queue, the event that takes it out or replaces it. */
  findDepartures() {
    const leaves = new Int32Array(this.blocks.length);
    const queued = new Int32Array(this.size[0] * this.size[1]).fill(-1);
    this.blocks.forEach((block, event) => {
      const { list } = this.kindOf(event);
      if (list !== "Insert" && list !== "Remove") return;
      if (queued[block] >= 0) leaves[queued[block]] = event;
      queued[block] = list === "Insert" ? event : -1;
      if (list === "Insert") leaves[event] = leaves.length;
    });
    return leaves;
  }

  /** The column and row in which a cell is drawn. */
  position(x, y) {
    const { origin, size, y_up } = this.extent;
    return [x - origin[0], y_up ? size[1] - 1 - (y - origin[1]) : y - origin[1]];
  }

  /** The x and y of the cell that is drawn in a column and row. */
  cell(column, row) {
    const { origin, size, y_up } = this.extent;
    return [origin[0] + column, origin[1] + (y_up ? size[1] - 1 - row : row)];
  }

  blockAt(column, row) {
    if (column < 0 || row < 0 || column >= this.extent.size[0] || row >= this.extent.size[1]) return -1;
    return Math.floor(row / this.block[1]) * this.size[0] + Math.floor(column / this.block[0]);
  }

  /** The first column and row of the block at a position, and its width and height. */
  blockAround(position) {
    const corner = position.map((at, axis) => at - (at % this.block[axis]));
    return [corner, corner.map((at, axis) => Math.min(this.block[axis], this.extent.size[axis] - at))];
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
    const target = this.starts[Math.min(step, this.starts.length - 1)];
    if (target < this.applied) this.rewind();
    const { kind, tone, a } = this.events;
    for (let event = this.applied; event < target; event++) {
      const { list, writes_number } = this.kinds[kind[event]];
      if (tone[event]) this.live.tones[this.blocks[event]] = tone[event];
      if (writes_number) this.live.numbers[this.blocks[event]] = a[event];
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

  /** Where the cell that this step is about is drawn, if there is one. */
  get currentPosition() {
    const event = this.current;
    if (event < 0 || this.kindOf(event).has_no_cell) return null;
    return this.position(this.events.x[event], this.events.y[event]);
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

  /** The middle of a cell in the map's own coordinates. */
  coordinates(x, y) {
    const { origin, column, row, decimals } = this.world;
    const along = (axis) => origin[axis] + (x + 0.5) * column[axis] + (y + 0.5) * row[axis];
    return `(${rounded(along(0), decimals)}, ${rounded(along(1), decimals)})`;
  }

  /** Fills in a template for an event. */
  fill(template, event) {
    const [x, y] = [this.events.x[event], this.events.y[event]];
    return template.replace(/\{(\w+)(?::([^}]+))?\}/g, (_, name, noun) => {
      if (name === "cell") return this.world ? `${this.coordinates(x, y)} [cell ${x},${y}]` : `(${x},${y})`;
      if (name === "xy") return `${x},${y}`;
      const number = this.events[name][event];
      return noun ? `${grouped(number)} ${noun}${number === 1 ? "" : "s"}` : decimal(number);
    });
  }

  get sentence() {
    if (this.isOver) return this.outcome;
    if (this.step === 0) return "Nothing has happened yet.";
    return this.fill(this.kindOf(this.current).says, this.current);
  }

  /** Each tally's name and count. A scaled board skips events, so it has them only at the answer. */
  get tallies() {
    const [tallies, counts] = [new Map(), this.isOver ? this.totals : this.counts];
    this.kinds.forEach(({ tally }, kind) => {
      if (tally && this.totals[kind] > 0 && (this.isOver || !this.isScaled)) {
        tallies.set(tally, (tallies.get(tally) ?? 0) + counts[kind]);
      }
    });
    return [...tallies];
  }

  /**
   * At most `most` events of the list beside the grid, how many follow them, and which is next.
   * It is null where skipped events would make the list wrong.
   */
  listed(most) {
    if (!this.list || this.isScaled || (this.isOver && !this.isComplete) || !this.end) return null;
    if (this.kindOf(0).list === "Advance") {
      const recorded = this.events.kind.length;
      const first = Math.max(0, Math.min(this.applied - (most >> 1), recorded - most));
      const events = Array.from({ length: Math.min(most, recorded) }, (_, at) => first + at);
      const more = this.totals.reduce((sum, total) => sum + total) - first - events.length;
      return { title: this.list, events, more, current: this.current };
    }
    const queue = this.leaves ? this.byPriority() : this.queue.subarray(this.head, this.tail);
    const events = [...queue.slice(0, most)];
    const title = `${this.list}: ${queue.length ? grouped(queue.length) : "empty"}`;
    return { title, events, more: queue.length - events.length, current: events[0] };
  }

  /** The events in the priority queue. Of equal ones, that which the search takes first is first. */
  byPriority() {
    const [queued, { a }, { leaves }] = [[], this.events, this];
    for (let event = 0; event < this.applied; event++) if (leaves[event] >= this.applied) queued.push(event);
    return queued.sort((one, other) => a[one] - a[other] || leaves[one] - leaves[other]);
  }

  /** Every event about one block. */
  history(block) {
    const events = [];
    for (let event = -1; (event = this.blocks.indexOf(block, event + 1)) >= 0; ) {
      if (!this.kindOf(event).has_no_cell) events.push(event);
    }
    return events;
  }

  /** The group that lights up when a block is picked, or 0. Groups are part of the answer. */
  groupOf(block) {
    return (this.isOver && this.after.groups?.numbers[block]) || 0;
  }

  /** What is known of the cell or the block at a position: a heading, and further sentences. */
  describe(position) {
    const block = this.blockAt(...position);
    const ink = palette.inks[Math.floor(this.board.tones[block] / palette.shades)];
    const entry = this.legend.findLast((entry) => entry.ink === ink && !entry.stroke);
    const shade = entry?.ends ? `shaded as “${entry.meaning}”` : entry?.meaning;
    const [x, y] = this.cell(...position);
    const notes = this.descriptions.filter((at) => at[0] === x && at[1] === y).map((at) => at[2]);
    if (this.groupOf(block)) notes.push(this.after.groups.meaning);
    if (this.world) notes.unshift(`${this.isScaled ? "Picked at" : "At"} ${this.coordinates(x, y)}.`);

    if (this.isScaled) {
      const [corner, size] = this.blockAround(position);
      const ends = [corner, corner.map((at, axis) => at + size[axis] - 1)].map((end) => this.cell(...end));
      const range = (axis) => [Math.min, Math.max].map((pick) => pick(ends[0][axis], ends[1][axis])).join(" to ");
      if (shade) notes.unshift(`It has the colour of one of its cells (${shade}). The others may differ.`);
      return { heading: `Block of ${size.join(" by ")} cells: x ${range(0)}, y ${range(1)}`, notes };
    }
    const values = this.after.values.filter(([, numbers]) => numbers.length && !Number.isNaN(numbers[block]));
    const facts = values.map(([label, numbers]) => label.replace("{}", decimal(numbers[block]))).join(", ");
    if (facts && shade && !entry.ends) notes.unshift(`${this.isOver ? "Its colour" : "At this step"}: ${shade}.`);
    const said = facts ? facts[0].toUpperCase() + facts.slice(1) : shade;
    return { heading: `Cell (${x},${y})${said ? `: ${said}` : ""}`, notes };
  }
}
