// The controls, and the words round each board.

const byId = (id) => document.getElementById(id);

function element(tag, text = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/** One track with its sentence, tallies and lists. */
class Pane {
  constructor(track, player) {
    Object.assign(this, { track, player });
    this.root = byId("track").content.firstElementChild.cloneNode(true);
    this.part("h2").textContent = track.caption;
    this.board = new Board(this.part("canvas"), track, player.view);
    const [width, height] = player.view.span;
    this.board.canvas.style.aspectRatio = Math.min(width / height, 6);
    /** How many entries of the list are shown. */
    this.room = track.kinds.some(({ chip }) => chip?.[0].length > 12) ? 9 : 19;
    this.listen(this.board.canvas);
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  /** A drag pans, a click picks a cell, and a pinch on a touchpad or Ctrl with the wheel zooms. */
  listen(canvas) {
    const { board, player } = this;
    const placeOf = (event) => board.toPlace([event.offsetX, event.offsetY]);
    let [last, dragged] = [null, 0];
    canvas.onpointerdown = (event) => {
      [last, dragged] = [[event.clientX, event.clientY], 0];
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (!last) return;
      const by = [last[0] - event.clientX, last[1] - event.clientY];
      [last, dragged] = [[event.clientX, event.clientY], dragged + Math.hypot(...by)];
      if (dragged > 4) player.look((view) => view.pan(by.map((pixels, axis) => pixels / board.cell[axis])));
    };
    canvas.onpointerup = canvas.onpointercancel = () => (last = null);
    canvas.onclick = (event) => dragged <= 4 && player.pick(placeOf(event).map(Math.floor));
    canvas.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      player.look((view) => view.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, placeOf(event)));
    };
  }

  render(picked) {
    const { track } = this;
    this.part(".sentence").textContent = this.board.canvas.ariaLabel = track.sentence;
    this.part(".sentence").classList.toggle("answer", track.isOver);
    const tally = ([name, count]) => {
      const span = element("span", `${name} `);
      span.append(element("b", grouped(count)));
      return span;
    };
    this.part(".tallies").replaceChildren(...track.tallies.map(tally));
    this.renderList();
    this.renderPicked(picked);
    this.board.draw(picked);
  }

  renderList() {
    const { track } = this;
    if (track.isScaled || !track.list) return;
    const { events, length, first } = track.listed(this.room);
    const isTape = length === undefined;
    const chips = events.map((event, at) => {
      const [template, name] = track.kindOf(event).chip ?? ["{xy}", "Text"];
      const chip = element("li", track.fill(template, event));
      chip.style.color = name === "Text" ? "" : ink(name);
      chip.classList.toggle("current", isTape ? event === track.current : at === 0);
      chip.classList.toggle("coming", isTape && event >= track.applied);
      return chip;
    });
    const more = isTape ? track.events.kind.length - first - events.length : length - events.length;
    if (more > 0) chips.push(element("li", `+${grouped(more)}`, { className: "more" }));
    this.part(".list-title").textContent = isTape
      ? track.list
      : `${track.list}: ${length ? grouped(length) : "empty"}`;
    this.part(".list").replaceChildren(...chips);
  }

  /** The state of the picked cell, and the steps about it that are nearest to now. */
  renderPicked(picked) {
    const { track, player } = this;
    if (!picked) {
      this.part(".picked").textContent = "Pick a cell to see its story.";
      return this.part(".history").replaceChildren();
    }
    const block = track.blockAt(...picked);
    if (this.history?.block !== block) this.history = { block, events: track.history(block) };
    const name = palette.inks[Math.floor(track.board.tones[block] / palette.shades)];
    const meaning = track.legend.findLast((entry) => entry.ink === name)?.meaning ?? "";
    const number = track.board.numbers[block] >= 0 ? ` (${decimal(track.board.numbers[block] / 1000)})` : "";
    this.part(".picked").textContent = `Cell (${track.cell(...picked)}): ${meaning}${number}`;

    const { events } = this.history;
    const past = events.findLastIndex((event) => event < track.applied) + 1;
    const first = Math.max(0, Math.min(past - 3, events.length - 5));
    const rows = events.slice(first, first + 5).map((event) => {
      const step = track.stepOf(event);
      const row = element("li", ` ${track.fill(track.kindOf(event).says, event)}`);
      row.prepend(element("a", `Step ${grouped(step)}`, { href: "#", className: "jump" }));
      row.firstChild.onclick = () => (player.pause(), player.seek(step), false);
      row.classList.toggle("coming", event >= track.applied);
      return row;
    });
    this.part(".history").replaceChildren(...rows);
  }
}

function legendEntry({ ink: name, meaning, stroke, ends }) {
  const [side, stripe] = [18, 4];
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

class Player {
  panes = [];

  async openChapter(number) {
    const articles = [...document.querySelectorAll("article")];
    articles.forEach((article, at) => (article.hidden = at !== number));
    articles[number].querySelector("header").after(byId("player"));
    this.acts = JSON.parse(articles[number].querySelector("script").textContent);
    const tab = ({ name }, at) => element("button", name, { onclick: () => this.openAct(at) });
    byId("acts").replaceChildren(...(this.acts.length > 1 ? this.acts.map(tab) : []));
    await this.openAct(0);
  }

  async openAct(number) {
    this.pause();
    byId("player").ariaBusy = true;
    const act = (this.act = this.acts[number]);
    const tracks = await Promise.all(act.tracks.map(Track.load));
    if (act !== this.act) return;
    [...byId("acts").children].forEach((tab, at) => (tab.ariaPressed = at === number));
    const area = ({ busy }) => busy.size[0] * busy.size[1];
    this.view = new View(tracks.reduce((widest, track) => (area(track) > area(widest) ? track : widest)));
    this.picked = null;
    this.panes = tracks.map((track) => new Pane(track, this));
    this.end = byId("scrubber").max = Math.max(...tracks.map((track) => track.end));
    byId("tracks").replaceChildren(...this.panes.map((pane) => pane.root));
    byId("tracks").classList.toggle("pair", tracks.length > 1);
    byId("remarks").textContent = [...new Set(tracks.flatMap((track) => track.remarks))].join(" ");
    Object.assign(byId("player"), { hidden: false, ariaBusy: false });
    this.renderLegend();
    this.seek(this.end);
  }

  renderLegend() {
    const entries = this.panes.flatMap((pane) => pane.track.legend);
    const distinct = new Map();
    for (const entry of entries) {
      // Two boards may stretch one ramp over different ranges.
      const isMixed =
        distinct.has(entry.meaning) && `${distinct.get(entry.meaning).ends}` !== `${entry.ends}`;
      distinct.set(entry.meaning, isMixed && entry.ends ? { ...entry, ends: ["near", "far"] } : entry);
    }
    byId("legend").replaceChildren(...[...distinct.values()].map(legendEntry));
  }

  seek(step) {
    this.step = byId("scrubber").value = Math.max(0, Math.min(step, this.end));
    const isOver = this.step === this.end;
    byId("position").value = isOver ? "The answer" : `Step ${grouped(this.step)} of ${grouped(this.end - 1)}`;
    this.panes.forEach((pane) => pane.track.seek(this.step));
    this.render();
  }

  render() {
    this.panes.forEach((pane) => pane.render(this.picked));
  }

  /** Takes a few steps by hand, and keeps the cell that they are about in sight. */
  move(steps) {
    this.pause();
    this.seek(this.step + steps);
    const { track, board } = this.panes.find((pane) => pane.track.current >= 0) ?? {};
    if (track)
      this.look(() =>
        board.follow(track.place(track.events.x[track.current], track.events.y[track.current])),
      );
  }

  look(change) {
    change(this.view);
    this.render();
  }

  pick(place) {
    const isInside = place?.every((at, axis) => at >= 0 && at < this.view.size[axis]);
    this.picked = isInside ? place : null;
    this.render();
  }

  nudge(by) {
    const place = this.picked
      ? this.picked.map((at, axis) => at + by[axis])
      : this.view.centre.map(Math.floor);
    this.pick(place.map((at, axis) => Math.max(0, Math.min(at, this.view.size[axis] - 1))));
    this.look(() => this.panes[0].board.follow(this.picked));
  }

  /** A short replay shows three steps a second; a long one groups them, to take half a minute. */
  play() {
    let [step, then] = [this.step === this.end ? 0 : this.step, performance.now()];
    const frame = () => {
      const now = performance.now();
      step += (Math.min(now - then, 250) / 1000) * Math.max(3, this.end / 30) * byId("speed").value;
      then = now;
      if (Math.floor(step) !== this.step) this.seek(Math.floor(step));
      if (step < this.end) this.frame = requestAnimationFrame(frame);
      else this.pause();
    };
    byId("play").textContent = "Pause";
    frame();
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    byId("play").textContent = "Play";
  }
}

const player = new Player();
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function setTheme(name) {
  const root = document.documentElement;
  root.dataset.theme = root.style.colorScheme = name;
  for (const name of palette.inks) root.style.setProperty(`--${name.toLowerCase()}`, ink(name));
  player.renderLegend();
  player.render();
}

const leap = (event) => (event.shiftKey ? Math.max(10, Math.round(player.end / 100)) : 1);

/** For each action: the id of its button if it has one, its keys, and what it does. */
const actions = [
  ["first", ["home"], () => player.move(-Infinity)],
  ["back", ["arrowleft"], (event) => player.move(-leap(event))],
  ["play", [" "], () => (player.frame ? player.pause() : player.play())],
  ["next", ["arrowright"], (event) => player.move(leap(event))],
  ["last", ["end"], () => player.move(Infinity)],
  ["in", ["+", "="], () => player.look((view) => view.zoom(2, player.picked ?? undefined))],
  ["out", ["-"], () => player.look((view) => view.zoom(0.5))],
  ["fit", ["0"], () => player.look((view) => view.fit())],
  ["theme", ["t"], () => setTheme(theme() === palette.dark ? "light" : "dark")],
  [null, ["escape"], () => player.pick(null)],
  [null, ["w"], () => player.nudge([0, -1])],
  [null, ["a"], () => player.nudge([-1, 0])],
  [null, ["s"], () => player.nudge([0, 1])],
  [null, ["d"], () => player.nudge([1, 0])],
];

for (const [id, , action] of actions) if (id) byId(id).onclick = action;
onkeydown = (event) => {
  const isTaken =
    event.target.matches("select") || (event.key === " " && event.target.matches("button:focus-visible"));
  const [, , action] = actions.find(([, keys]) => keys.includes(event.key.toLowerCase())) ?? [];
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
};
// A button that kept the focus after a click would take the space bar from Play.
onclick = (event) => event.detail > 0 && event.target.closest("button")?.blur();
onresize = () => player.render();
byId("scrubber").oninput = (event) => (player.pause(), player.seek(event.target.valueAsNumber));
byId("chapter").onchange = (event) => player.openChapter(event.target.selectedIndex);
(prefersDark.onchange = () => setTheme(prefersDark.matches ? "dark" : "light"))();
if (document.querySelector("article")) await player.openChapter(Math.max(0, byId("chapter").selectedIndex));
