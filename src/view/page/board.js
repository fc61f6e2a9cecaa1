// Drawing a track's board on a canvas.

const palette = JSON.parse(document.getElementById("palette").textContent);
const theme = () => palette[document.documentElement.dataset.theme];
const css = (rgb) => `rgb(${rgb})`;
const ink = (name, shade = 0) => css(theme().fills[palette.inks.indexOf(name) * palette.shades + shade]);

/** From this many pixels a side, cells have borders and arrows. */
const ROOMY = 10;
/** The space round the grid, for rulers and for marks on its edge. */
const MARGIN = 20;

/** A number, short enough for a cell. */
function brief(number) {
  const rounded = Number(number.toPrecision(3));
  return number >= 1e6
    ? rounded.toExponential().replace("+", "")
    : String(number >= 100 ? Math.round(number) : rounded);
}

/** Draws strokes with a halo of paper. `toPixel` places a point, and `side` is a cell's size. */
function drawStrokes(pen, strokes, toPixel, side) {
  Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  for (const halo of [2, 0]) {
    for (const stroke of strokes) {
      if (stroke.needs > side) continue;
      const size = Math.max(stroke.size * side, stroke.least);
      const [x, y] = toPixel(stroke.points[0]);
      const { name, letter } = stroke.form;
      pen.strokeStyle = pen.fillStyle = ink(halo ? "Paper" : stroke.ink);
      pen.lineWidth = (name === "Line" ? size : 2.5) + halo;
      pen.beginPath();
      if (name === "Line") stroke.points.forEach((point) => pen.lineTo(...toPixel(point)));
      else pen.arc(x, y, size / 2 + (letter ? 0.75 * halo : 0), 0, 2 * Math.PI);
      if (!letter) pen.stroke();
      else {
        pen.fill();
        pen.fillStyle = ink("Paper");
        pen.font = `bold ${0.65 * size}px system-ui, sans-serif`;
        pen.fillText(letter, x, y + 0.04 * size);
      }
    }
  }
}

/** Which part of the grid is in sight. The boards that stand side by side share one. */
class View {
  constructor({ window, busy }) {
    this.size = window.size;
    const isSmall = 2 * Math.max(...busy.size) < Math.max(...window.size) && Math.max(...window.size) > 48;
    const [left, down] = [0, 1].map((axis) => busy.origin[axis] - window.origin[axis]);
    const top = window.y_up ? window.size[1] - down - busy.size[1] : down;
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

  /** The width and height of a cell on a canvas. A very thin grid is stretched, to be seen at all. */
  cell(canvas) {
    const room = [canvas.clientWidth, canvas.clientHeight].map((side) => side - 2 * MARGIN);
    const side = Math.min(room[0] / this.span[0], room[1] / this.span[1], 110);
    return this.size.map((cells) => Math.max(side, 24 / cells));
  }

  /** Moves by a number of cells, without leaving the grid. */
  pan(by) {
    this.centre = this.centre.map((at, axis) => Math.min(Math.max(at + by[axis], 0), this.size[axis]));
  }

  /** Zooms by `factor`, keeping the point `about` where it is. */
  zoom(factor, about = this.centre) {
    if (factor > 1 && Math.max(...this.span) < 6) return;
    this.span = this.span.map((cells) => cells / factor);
    this.pan(about.map((at, axis) => (at - this.centre[axis]) * (1 - 1 / factor)));
    if (this.span.every((cells, axis) => cells >= this.size[axis])) this.fit();
  }
}

class Board {
  constructor(canvas, track, view) {
    Object.assign(this, { canvas, track, view });
    this.bitmap = new OffscreenCanvas(...track.size).getContext("2d");
    this.image = this.bitmap.createImageData(...track.size);
  }

  /** The place, in cells, of a point of the canvas. */
  toPlace(point) {
    return point.map((at, axis) => (at - this.origin[axis]) / this.cell[axis]);
  }

  toPixel = (place) => [0, 1].map((axis) => this.origin[axis] + place[axis] * this.cell[axis]);

  /** Brings a column and row into sight, if it is not. */
  follow(place) {
    const [x, y] = this.toPixel(place.map((at) => at + 0.5));
    const isInSight = x > 0 && y > 0 && x < this.canvas.clientWidth && y < this.canvas.clientHeight;
    if (!isInSight) this.view.centre = place.map((at) => at + 0.5);
  }

  draw(picked) {
    const { canvas, track, view } = this;
    const size = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = size.map((side) => Math.round(side * devicePixelRatio));
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.cell = view.cell(canvas);
    this.origin = size.map((side, axis) => side / 2 - view.centre[axis] * this.cell[axis]);
    const side = Math.min(...this.cell);

    this.drawTones(pen, side);
    if (side >= ROOMY && !track.isScaled) this.drawDetails(pen, side, size);
    this.drawRulers(pen, size);
    const strokes = track.strokes.filter(({ since }) => track.isOver || since <= track.step);
    drawStrokes(pen, strokes, this.toPixel, side);
    const event = track.current;
    if (event >= 0 && !track.kindOf(event).aside) {
      const place = track.place(track.events.x[event], track.events.y[event]);
      this.frame(pen, place, "Text", []);
    }
    if (picked) this.frame(pen, picked, "Goal", [5, 3]);
  }

  drawTones(pen, side) {
    const { board, size, block } = this.track;
    const colours = new Uint32Array(Uint8Array.from(theme().fills.flatMap((rgb) => [...rgb, 255])).buffer);
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let at = 0; at < pixels.length; at++) pixels[at] = colours[board.tones[at]];
    this.bitmap.putImageData(this.image, 0, 0);
    pen.imageSmoothingEnabled = side * Math.min(...block) * devicePixelRatio < 2;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(
      this.bitmap.canvas,
      ...this.origin,
      ...size.map((blocks, axis) => blocks * block[axis] * this.cell[axis]),
    );
  }

  /** Borders, arrows and numbers, for the cells in sight. */
  drawDetails(pen, side, canvasSize) {
    const { board, size } = this.track;
    const [left, top] = this.toPlace([0, 0]).map((at) => Math.max(Math.floor(at), 0));
    const [right, bottom] = this.toPlace(canvasSize).map((at, axis) => Math.min(Math.ceil(at), size[axis]));
    pen.fillStyle = ink("Paper");
    for (let column = left + 1; column < right; column++)
      pen.fillRect(this.toPixel([column, 0])[0] - 0.5, 0, 1, canvasSize[1]);
    for (let row = top + 1; row < bottom; row++)
      pen.fillRect(0, this.toPixel([0, row])[1] - 0.5, canvasSize[0], 1);

    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    pen.lineWidth = Math.max(0.05 * side, 1.1);
    pen.font = `${Math.min(0.45 * side, 14)}px system-ui, sans-serif`;
    const { contrasts } = theme();
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const at = row * size[0] + column;
        const toPixel = ([dx, dy]) => this.toPixel([column + 0.5 + dx, row + 0.5 + dy]);
        pen.strokeStyle = pen.fillStyle = css(contrasts[board.tones[at]]);
        if (board.arrows[at]) {
          pen.beginPath();
          for (const [first, ...rest] of palette.arrows[board.arrows[at] - 1]) {
            pen.moveTo(...toPixel(first));
            rest.forEach((point) => pen.lineTo(...toPixel(point)));
          }
          pen.stroke();
        } else if (board.numbers[at] >= 0 && side >= 20) {
          const text = brief(board.numbers[at] / 1000);
          // In a large cell a number goes in the corner, clear of the walk and the marks.
          const isAside = side >= 48 && 9 * text.length <= 0.4 * side;
          pen.textAlign = isAside ? "left" : "center";
          if (isAside) pen.fillText(text, ...toPixel([-0.44, -0.31]));
          else if (!board.covered[at]) pen.fillText(text, ...toPixel([0, 0.03]), 0.86 * side);
        }
      }
    }
  }

  /** Numbers the columns and rows, where the grid's edge is in sight. */
  drawRulers(pen, canvasSize) {
    const { track, cell, origin } = this;
    Object.assign(pen, {
      fillStyle: ink("Faint"),
      font: "11px system-ui, sans-serif",
      textBaseline: "middle",
    });
    for (const axis of [0, 1]) {
      const room = cell[axis] >= 18 ? 18 : 60;
      const power = 10 ** Math.max(0, Math.floor(Math.log10(room / cell[axis])));
      const every = power * [1, 2, 5, 10].find((digit) => digit * power * cell[axis] >= room);
      const [first, size] = [track.window.origin[axis], track.window.size[axis]];
      pen.textAlign = axis ? "right" : "center";
      for (
        let at = Math.ceil(first / every) * every;
        origin[1 - axis] > 8 && at < first + size;
        at += every
      ) {
        const along = origin[axis] + (track.place(at, at)[axis] + 0.5) * cell[axis];
        if (along < 0 || along > canvasSize[axis]) continue;
        if (axis) pen.fillText(at, origin[0] - 4, along, origin[0] - 4);
        else pen.fillText(at, along, origin[1] - 10, every * cell[0] - 2);
      }
    }
  }

  /** Outlines a cell, large enough to be found however small it is. */
  frame(pen, place, name, dashes) {
    const [x, y] = this.toPixel(place.map((at) => at + 0.5));
    const [width, height] = this.cell.map((side) => Math.max(side, 9));
    for (const [colour, lineWidth, pattern] of [
      ["Paper", 5, []],
      [name, 2.5, dashes],
    ]) {
      Object.assign(pen, { strokeStyle: ink(colour), lineWidth, lineCap: "butt" });
      pen.setLineDash(pattern);
      pen.strokeRect(x - width / 2, y - height / 2, width, height);
    }
  }
}
