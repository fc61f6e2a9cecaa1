// Which part of the grid is in sight, and the gestures that change it.

/** The space round the grid, for rulers and for markers on its edge. */
const MARGIN = 20;

/** The boards that stand side by side share one. Its lengths are in cells. */
class Viewport {
  /** It opens on the busy part of a recording, if that is a small part of a large grid. */
  constructor({ extent, busy }) {
    this.size = extent.size;
    const isSmall = 2 * Math.max(...busy.size) < Math.max(...extent.size) && Math.max(...extent.size) > 48;
    const [left, down] = [0, 1].map((axis) => busy.origin[axis] - extent.origin[axis]);
    const top = extent.y_up ? extent.size[1] - down - busy.size[1] : down;
    if (isSmall) this.show([left, top], busy.size);
    else this.fit();
  }

  show(corner, size) {
    this.centre = [0, 1].map((axis) => corner[axis] + size[axis] / 2);
    this.span = [...size];
  }

  fit() {
    this.show([0, 0], this.size);
  }

  get isZoomed() {
    return this.span.some((cells, axis) => cells < this.size[axis]);
  }

  /** The width and height of a cell on a canvas. A very thin grid is stretched, to be seen at all. */
  cell(canvas) {
    const room = [canvas.clientWidth, canvas.clientHeight].map((side) => side - 2 * MARGIN);
    const side = Math.min(room[0] / this.span[0], room[1] / this.span[1], 110);
    return this.size.map((cells) => Math.max(side, 24 / cells));
  }

  /** Moves by a number of cells, without leaving the grid. The whole grid stays where it is. */
  pan(by) {
    if (!this.isZoomed) return this.fit();
    this.centre = this.centre.map((at, axis) => Math.min(Math.max(at + by[axis], 0), this.size[axis]));
  }

  /** Zooms by `factor`, keeping the point `about` where it is. */
  zoom(factor, about = this.centre) {
    if (factor > 1 && Math.max(...this.span) < 6) return;
    this.span = this.span.map((cells) => cells / factor);
    this.pan(about.map((at, axis) => (at - this.centre[axis]) * (1 - 1 / factor)));
  }
}

/** A drag pans, a click picks a cell, and a pinch or Ctrl with the wheel zooms. */
function listenForGestures(board, player) {
  const { canvas } = board;
  const fingers = new Map();
  const pointOf = (event) => [event.offsetX, event.offsetY];
  let dragged = 0;
  canvas.onpointerdown = (event) => {
    if (fingers.size === 0) dragged = 0;
    fingers.set(event.pointerId, pointOf(event));
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const [last, now] = [fingers.get(event.pointerId), pointOf(event)];
    if (!last) return;
    const [, other] = [...fingers].find(([id]) => id !== event.pointerId) ?? [];
    const apart = (one, another) => Math.hypot(one[0] - another[0], one[1] - another[1]);
    fingers.set(event.pointerId, now);
    dragged += apart(last, now);
    if (dragged <= 4) return;
    player.look((viewport) => {
      if (other) viewport.zoom(apart(now, other) / apart(last, other) || 1, board.toPosition(other));
      else viewport.pan([0, 1].map((axis) => (last[axis] - now[axis]) / board.cell[axis]));
    });
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
  canvas.onclick = (event) => {
    if (dragged > 4) return;
    player.pick(board.pickedAt(pointOf(event)));
    canvas.parentElement.querySelector(".picked").scrollIntoView({ block: "nearest" });
  };
  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const about = board.toPosition(pointOf(event));
    player.look((viewport) => viewport.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, about));
  };
}
