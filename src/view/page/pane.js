// The words round each board: its sentence, tallies, list, picked cell and legend.

const byId = (id) => document.getElementById(id);

function element(tag, text = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/** One recording on the page. */
class Pane {
  constructor(recording, rulers, player) {
    Object.assign(this, { recording, player });
    this.root = byId("track").content.firstElementChild.cloneNode(true);
    this.part("h2").textContent = recording.caption;
    this.board = new Board(this.part("canvas"), recording, player.viewport, rulers);
    const [width, height] = player.viewport.span;
    this.board.canvas.style.aspectRatio = Math.min(width / height, 6);
    listenForGestures(this.board, player);
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  render(picked) {
    const { sentence, isOver, tallies } = this.recording;
    this.part(".sentence").textContent = this.board.canvas.ariaLabel = sentence;
    this.part(".sentence").classList.toggle("answer", isOver);
    const tally = ([name, count]) => {
      const span = element("span", `${name} `);
      span.append(element("b", grouped(count)));
      return span;
    };
    this.part(".tallies").replaceChildren(...tallies.map(tally));
    this.renderList();
    this.renderPicked(picked);
    this.board.draw(picked);
  }

  /** Boards that stand side by side have less room for their lists. */
  room(alone, paired) {
    return this.player.panes.length > 1 ? paired : alone;
  }

  renderList() {
    const { recording } = this;
    const areWide = recording.kinds.some(({ entry }) => entry?.[0].length > 8);
    const listed = recording.listed(areWide ? this.room(9, 5) : this.room(19, 13));
    const { title = "", events = [], more = 0, current } = listed ?? {};
    const entries = events.map((event) => {
      const [template, name] = recording.kindOf(event).entry ?? ["{xy}", "Text"];
      const entry = element("li", recording.fill(template, event));
      entry.style.color = name === "Text" ? "" : ink(name);
      entry.classList.toggle("current", event === current);
      entry.classList.toggle("coming", event >= recording.applied);
      return entry;
    });
    if (more > 0) entries.push(element("li", `+${grouped(more)}`, { className: "more" }));
    this.part(".list-title").textContent = title;
    this.part(".list").replaceChildren(...entries);
  }

  /** What is known of the picked cell, and the steps about it that are nearest to now. */
  renderPicked(picked) {
    const { recording, player } = this;
    const { heading, notes } = picked ? recording.describe(picked) : { heading: "Pick a cell for details.", notes: [] };
    this.part(".picked").textContent = heading;
    this.part(".picked").classList.toggle("faint", !picked);
    this.part(".notes").textContent = notes.join(" ");
    if (!picked) return this.part(".history").replaceChildren();

    const block = recording.blockAt(...picked);
    if (this.history?.block !== block) this.history = { block, events: recording.history(block) };
    const [{ events }, most] = [this.history, this.room(5, 2)];
    const past = events.findLastIndex((event) => event < recording.applied) + 1;
    const first = Math.max(0, Math.min(past - Math.ceil(most / 2), events.length - most));
    const rows = events.slice(first, first + most).map((event) => {
      const step = recording.stepOf(event);
      const row = element("li", ` ${recording.fill(recording.kindOf(event).says, event)}`);
      row.prepend(element("a", `Step ${grouped(step)}`, { href: "#", className: "jump" }));
      row.firstChild.onclick = () => (player.move(step - player.step), false);
      row.classList.toggle("coming", event >= recording.applied);
      return row;
    });
    this.part(".history").replaceChildren(...rows);
  }
}

/** One legend for all the boards. A ramp whose range differs between them is shown for each. */
function renderLegend(recordings) {
  const entries = recordings.flatMap(({ legend, caption }) => legend.map((entry) => ({ ...entry, caption })));
  const named = entries.map((entry) => {
    const differs = entries.some(({ meaning, ends }) => meaning === entry.meaning && `${ends}` !== `${entry.ends}`);
    return differs ? { ...entry, meaning: `${entry.meaning} (${entry.caption})` } : entry;
  });
  const distinct = new Map(named.map((entry) => [entry.ink + entry.meaning, entry]));
  byId("legend").replaceChildren(...[...distinct.values()].map(legendEntry));
}

function legendEntry({ ink: name, meaning, stroke, ends }) {
  const [side, stripe] = [18, 2];
  const width = ends ? palette.shades * stripe : side;
  const sample = element("canvas", "", { width: 2 * width, height: 2 * side });
  sample.style.cssText = `width: ${width}px; height: ${side}px`;
  const pen = sample.getContext("2d");
  pen.scale(2, 2);
  if (stroke) drawStrokes(pen, [stroke], (point) => point.map((at) => 1 + at * (side - 2)), side - 2);
  for (let shade = 0; !stroke && shade < (ends ? palette.shades : 1); shade++) {
    pen.fillStyle = ink(name, shade);
    pen.fillRect(shade * stripe, 0, side, side);
  }
  const [first, last] = (ends ?? []).map((end) => [element("span", end, { className: "faint" })]);
  const entry = element("li");
  entry.append(...(first ?? []), sample, ...(last ?? []), meaning);
  return entry;
}
