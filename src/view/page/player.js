// The controls: choosing a case and a tab, moving through the steps, and the keys.

class Player {
  panes = [];

  async openCase(number) {
    const articles = [...document.querySelectorAll("article")];
    articles.forEach((article, at) => (article.hidden = at !== number));
    articles[number].querySelector("header").after(byId("player"));
    byId("chapter").selectedIndex = number;
    // Back and Reload return to this case.
    history.replaceState({ number }, "");
    this.case = JSON.parse(articles[number].querySelector("script").textContent);
    const { tabs } = this.case;
    const button = ({ name }, at) => element("button", name, { onclick: () => this.openTab(at) });
    byId("tabs").replaceChildren(...(tabs.length > 1 ? tabs.map(button) : []));
    await this.openTab(0);
  }

  async openTab(number) {
    this.pause();
    const { tabs, rulers, world } = this.case;
    const tab = (this.tab = tabs[number]);
    if (!tab.recordings.length) return Object.assign(byId("player"), { hidden: true, ariaBusy: false });
    byId("player").ariaBusy = true;
    const recordings = await Promise.all(tab.recordings.map((packed) => Recording.load(packed, world)));
    if (tab !== this.tab) return;
    [...byId("tabs").children].forEach((button, at) => (button.ariaPressed = at === number));
    const area = ({ busy }) => busy.size[0] * busy.size[1];
    this.viewport = new Viewport(recordings.reduce((one, other) => (area(other) > area(one) ? other : one)));
    this.picked = null;
    this.panes = recordings.map((recording) => new Pane(recording, rulers[number], this));
    this.end = byId("scrubber").max = Math.max(...recordings.map((recording) => recording.end));
    byId("controls").classList.toggle("still", this.end === 0);
    byId("tracks").replaceChildren(...this.panes.map((pane) => pane.root));
    byId("tracks").classList.toggle("pair", recordings.length > 1);
    byId("remarks").textContent = [...new Set(recordings.flatMap(({ remarks }) => remarks))].join(" ");
    Object.assign(byId("player"), { hidden: false, ariaBusy: false });
    renderLegend(recordings);
    this.fitToScreen();
    this.seek(this.end);
  }

  /** Tells the style sheet how much of the screen the words above and below the boards take. */
  fitToScreen() {
    const above = (this.panes[0]?.board.canvas.getBoundingClientRect().top ?? 0) + scrollY;
    const below = byId("legend").offsetHeight + byId("remarks").offsetHeight;
    byId("tracks").style.setProperty("--taken", `${above + below}px`);
  }

  seek(step) {
    this.step = byId("scrubber").value = Math.max(0, Math.min(step, this.end));
    const words = this.step === this.end ? "The answer" : `Step ${grouped(this.step)} of ${grouped(this.end - 1)}`;
    byId("position").value = byId("scrubber").ariaValueText = words;
    this.panes.forEach((pane) => pane.recording.seek(this.step));
    this.render();
  }

  render() {
    this.panes.forEach((pane) => pane.render(this.picked));
  }

  /** Takes a few steps by hand, and keeps the cell that they are about in sight. */
  move(steps) {
    this.pause();
    this.seek(this.step + steps);
    const pane = this.panes.find(({ recording }) => recording.currentPosition);
    if (pane) this.look(() => pane.board.follow(pane.recording.currentPosition));
  }

  look(change) {
    change(this.viewport);
    this.render();
  }

  pick(position) {
    const isInside = position?.every((at, axis) => at >= 0 && at < this.viewport.size[axis]);
    this.picked = isInside ? position : null;
    this.render();
  }

  /** Picks the next cell or block in a direction, or at first the one in the middle. */
  pickNext(direction) {
    const [{ centre, size }, { board, recording }] = [this.viewport, this.panes[0]];
    const next = this.picked?.map((at, axis) => at + direction[axis] * recording.block[axis]);
    this.pick((next ?? centre).map((at, axis) => Math.max(0, Math.min(Math.floor(at), size[axis] - 1))));
    this.look(() => board.follow(this.picked));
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
  renderLegend(player.panes.map((pane) => pane.recording));
  player.render();
}

const stride = (event) => (event.shiftKey ? Math.max(10, Math.round(player.end / 100)) : 1);
const zoom = (factor) => player.look((viewport) => viewport.zoom(factor, player.picked?.map((at) => at + 0.5)));

/** For each action: the id of its button if it has one, its keys, and what it does. */
const actions = [
  ["first", ["home"], () => player.move(-Infinity)],
  ["back", ["arrowleft"], (event) => player.move(-stride(event))],
  ["play", [" "], () => (player.frame ? player.pause() : player.play())],
  ["next", ["arrowright"], (event) => player.move(stride(event))],
  ["last", ["end"], () => player.move(Infinity)],
  ["in", ["+", "="], () => zoom(2)],
  ["out", ["-"], () => zoom(0.5)],
  ["fit", ["0"], () => player.look((viewport) => viewport.fit())],
  ["theme", ["t"], () => setTheme(theme() === palette.dark ? "light" : "dark")],
  [null, ["escape"], () => player.pick(null)],
  [null, ["w"], () => player.pickNext([0, -1])],
  [null, ["a"], () => player.pickNext([-1, 0])],
  [null, ["s"], () => player.pickNext([0, 1])],
  [null, ["d"], () => player.pickNext([1, 0])],
];

for (const [id, , action] of actions) if (id) byId(id).onclick = action;
// The keys work wherever the focus is. A menu keeps ↑, ↓ and Enter, and a button keeps Space.
onkeydown = (event) => {
  const isTaken = event.key === " " && event.target.matches("button:focus-visible");
  const [, , action] = actions.find(([, keys]) => keys.includes(event.key.toLowerCase())) ?? [];
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!byId("player").hidden) action(event);
};
// A button that kept the focus after a click would take the space bar from Play.
onclick = (event) => event.detail > 0 && event.target.closest("button")?.blur();
onresize = () => (player.fitToScreen(), player.render());
byId("scrubber").oninput = (event) => (player.pause(), player.seek(event.target.valueAsNumber));
byId("chapter").onchange = (event) => player.openCase(event.target.selectedIndex);
(prefersDark.onchange = () => setTheme(prefersDark.matches ? "dark" : "light"))();
const cases = byId("chapter").length;
if (cases) await player.openCase(history.state?.number < cases ? history.state.number : 0);
