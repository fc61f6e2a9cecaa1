// Drawing a recording's board on a canvas. A position is a column and a row, from the top left.

const palette = JSON.parse(document.getElementById("palette").textContent);
const theme = () => palette[document.documentElement.dataset.theme];
const css = (rgb) => `rgb(${rgb})`;
const ink = (name, shade = 0) => css(theme().fills[palette.inks.indexOf(name) * palette.shades + shade]);

/** From this many pixels a side, cells have borders and arrows. */
const ROOMY = 10;
const ROUND = { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" };

/** Draws strokes with a halo of paper. `toPixel` places a point, and `side` is a cell's size. */
function drawStrokes(pen, strokes, toPixel, side) {
  Object.assign(pen, ROUND);
  for (const halo of [2, 0]) {
    for (const stroke of strokes) {
      const { name, letter } = stroke.form;
      if (stroke.needs > side || (halo && name === "Dot")) continue;
      const size = Math.max(stroke.size * side, stroke.least);
      const [x, y] = toPixel(stroke.points[0]);
      pen.strokeStyle = pen.fillStyle = halo ? ink("Paper") : css(theme().fills[stroke.tone]);
      pen.lineWidth = (name === "Line" ? size : 2.5) + halo;
      pen.beginPath();
      if (name === "Line") stroke.points.forEach((point) => pen.lineTo(...toPixel(point)));
      else pen.arc(x, y, size / 2 + (letter ? 0.75 * halo : 0), 0, 2 * Math.PI);
      if (name === "Dot" || letter) pen.fill();
      if (name === "Dot") Object.assign(pen, { strokeStyle: ink("Text"), lineWidth: 0.8 });
      if (!letter) pen.stroke();
      else {
        pen.fillStyle = ink("Paper");
        pen.font = `bold ${0.65 * size}px system-ui, sans-serif`;
        pen.fillText(letter, x, y + 0.04 * size);
      }
    }
  }
}

class Board {
  constructor(canvas, recording, viewport, rulers) {
    Object.assign(this, { canvas, recording, viewport, rulers, pen: canvas.getContext("2d") });
    this.bitmap = new OffscreenCanvas(...recording.size).getContext("2d");
    this.image = this.bitmap.createImageData(...recording.size);
    const numbers = recording.after.numbers.filter(Number.isFinite);
    const extreme = (pick) => numbers.reduce((one, other) => pick(one, other), numbers[0] ?? 0);
    this.spread = extreme(Math.max) - extreme(Math.min);
  }

  toPosition = (pixel) => [0, 1].map((axis) => (pixel[axis] - this.origin[axis]) / this.cell[axis]);

  toPixel = (position) => [0, 1].map((axis) => this.origin[axis] + position[axis] * this.cell[axis]);

  /** What a click picks: the nearest marker that has a description, or else the cell under it. */
  pickedAt(pixel) {
    let [picked, nearest] = [this.toPosition(pixel).map(Math.floor), 8];
    for (const [x, y] of this.recording.isOver ? this.recording.descriptions : []) {
      const position = this.recording.position(x, y);
      const centre = this.toPixel(position.map((at) => at + 0.5));
      const distance = Math.hypot(centre[0] - pixel[0], centre[1] - pixel[1]);
      if (distance < nearest) [picked, nearest] = [position, distance];
    }
    return picked;
  }

  /** Brings a position into sight, if it is not. */
  follow(position) {
    const centre = position.map((at) => at + 0.5);
    const isInSight = this.toPixel(centre).every((at, axis) => at > MARGIN && at < this.size[axis]);
    if (!isInSight) this.viewport.centre = centre;
  }

  draw(picked) {
    const { canvas, pen, recording, viewport } = this;
    this.size = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = this.size.map((side) => Math.round(side * devicePixelRatio));
    canvas.classList.toggle("zoomed", viewport.isZoomed);
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.cell = viewport.cell(canvas);
    this.origin = this.size.map((side, axis) => side / 2 - viewport.centre[axis] * this.cell[axis]);
    const side = Math.min(...this.cell);

    const group = picked ? recording.groupOf(recording.blockAt(...picked)) : 0;
    this.isDimmed = (block) => group > 0 && recording.after.groups.numbers[block] !== group;
    this.drawTones(side, group);
    if (side >= ROOMY && !recording.isScaled) this.drawDetails(side);
    const strokes = recording.strokes.filter(({ since }) => recording.isOver || since <= recording.step);
    drawStrokes(pen, strokes, this.toPixel, side);
    if (recording.currentPosition) this.outline(recording.currentPosition, "Text", []);
    if (picked) this.outline(picked, "Goal", [5, 3]);
    [0, 1].forEach((axis) => this.clearMargin(axis));
    [0, 1].forEach((axis) => this.drawRuler(axis));
    if (recording.world) this.drawScale();
  }

  drawTones(side, group) {
    const { board, size, block, step } = this.recording;
    const shows = [step, group, document.documentElement.dataset.theme].join();
    if (shows !== this.shown) {
      const withAlpha = (alpha) => Uint8Array.from(theme().fills.flatMap((rgb) => [...rgb, alpha]));
      const [lit, dimmed] = [255, 48].map((alpha) => new Uint32Array(withAlpha(alpha).buffer));
      const pixels = new Uint32Array(this.image.data.buffer);
      for (let at = 0; at < pixels.length; at++) pixels[at] = (this.isDimmed(at) ? dimmed : lit)[board.tones[at]];
      this.bitmap.putImageData(this.image, 0, 0);
      this.shown = shows;
    }
    this.pen.imageSmoothingEnabled = side * Math.min(...block) * devicePixelRatio < 2;
    this.pen.imageSmoothingQuality = "high";
    const pixels = size.map((blocks, axis) => blocks * block[axis] * this.cell[axis]);
    this.pen.drawImage(this.bitmap.canvas, ...this.origin, ...pixels);
  }

  /** Borders, arrows and numbers, for the cells in sight. */
  drawDetails(side) {
    const [{ board, size }, { pen }] = [this.recording, this];
    const [left, top] = this.toPosition([0, 0]).map((at) => Math.max(Math.floor(at), 0));
    const [right, bottom] = this.toPosition(this.size).map((at, axis) => Math.min(Math.ceil(at), size[axis]));
    pen.fillStyle = ink("Paper");
    for (let at = left + 1; at < right; at++) pen.fillRect(this.toPixel([at, 0])[0] - 0.5, 0, 1, this.size[1]);
    for (let at = top + 1; at < bottom; at++) pen.fillRect(0, this.toPixel([0, at])[1] - 0.5, this.size[0], 1);

    Object.assign(pen, ROUND, { lineWidth: Math.max(0.05 * side, 1.1) });
    pen.font = `${Math.min(0.45 * side, 14)}px system-ui, sans-serif`;
    const { contrasts } = theme();
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const at = row * size[0] + column;
        const toPixel = ([dx, dy]) => this.toPixel([column + 0.5 + dx, row + 0.5 + dy]);
        pen.strokeStyle = pen.fillStyle = this.isDimmed(at) ? ink("Faint") : css(contrasts[board.tones[at]]);
        if (board.arrows[at]) {
          pen.beginPath();
          for (const [first, ...rest] of palette.arrows[board.arrows[at] - 1]) {
            pen.moveTo(...toPixel(first));
            rest.forEach((point) => pen.lineTo(...toPixel(point)));
          }
          pen.stroke();
        } else if (side >= 20 && !Number.isNaN(board.numbers[at] ?? NaN)) {
          const text = brief(board.numbers[at], this.spread);
          const { width } = pen.measureText(text);
          // In a large cell a number goes in the corner, clear of the lines and the markers.
          const isInCorner = side >= 48 && width <= 0.4 * side;
          pen.textAlign = isInCorner ? "left" : "center";
          if (isInCorner) pen.fillText(text, ...toPixel([-0.44, -0.31]));
          else if (!board.covered[at] && width < 1.3 * side) pen.fillText(text, ...toPixel([0, 0.03]), 0.86 * side);
        }
      }
    }
  }

  /** Round coordinates that are in sight and at least so many `pixels` apart, each with its pixel. */
  ticks(axis, pixels) {
    const { first, per_cell, counts_cells } = this.rulers[axis];
    const every = roundUp(Math.max((pixels / this.cell[axis]) * Math.abs(per_cell), counts_cells ? 1 : 0));
    const inSight = [[MARGIN - 4, MARGIN - 4], this.size].map((pixel) => this.toPosition(pixel)[axis]);
    const ends = inSight.map((at) => first + per_cell * Math.max(0, Math.min(at, this.viewport.size[axis])));
    const [low, high] = [Math.ceil(Math.min(...ends) / every), Math.floor(Math.max(...ends) / every)];
    return Array.from({ length: high - low + 1 }, (_, at) => (low + at) * every).map((value) => ({
      text: decimal(value),
      pixel: this.origin[axis] + ((value - first) / per_cell) * this.cell[axis],
    }));
  }

  /** Makes room for a ruler, where the grid reaches past the edge of the canvas. */
  clearMargin(axis) {
    this.pen.fillStyle = ink("Paper");
    if (this.origin[1 - axis] < MARGIN - 2) this.pen.fillRect(0, 0, ...this.size.with(1 - axis, MARGIN - 2));
  }

  /** Numbers the columns or the rows, along the grid's edge or else along that of the canvas. */
  drawRuler(axis) {
    const { pen } = this;
    const edge = Math.max(this.origin[1 - axis], MARGIN - 2);
    Object.assign(pen, ROUND, { fillStyle: ink("Faint"), font: "11px system-ui, sans-serif" });
    const isRoomy = this.cell[axis] >= 18 && this.rulers[axis].counts_cells;
    const widest = Math.max(...this.ticks(axis, isRoomy ? 18 : 50).map(({ text }) => pen.measureText(text).width));
    // Row numbers that are too wide for the margin run upward.
    const isBeside = axis === 1 && widest <= edge - 4;
    for (const { text, pixel } of this.ticks(axis, Math.max(isRoomy ? 18 : 50, isBeside ? 0 : 1.4 * widest))) {
      const half = pen.measureText(text).width / 2;
      if (!isBeside && (pixel < half || pixel + half > this.size[axis])) continue;
      pen.save();
      pen.translate(...(axis ? [isBeside ? edge - 4 - half : edge - 8, pixel] : [pixel, edge - 9]));
      if (axis && !isBeside) pen.rotate(-Math.PI / 2);
      pen.fillText(text, 0, 0);
      pen.restore();
    }
  }

  /** A bar of a round length, at the bottom left. */
  drawScale() {
    const [{ column, unit }, { pen }] = [this.recording.world, this];
    const perPixel = Math.hypot(...column) / this.cell[0];
    const length = roundUp(40 * perPixel);
    const [text, pixels] = [`${decimal(length)} ${unit}`, length / perPixel];
    const bottom = this.toPixel(this.viewport.size)[1] + 11;
    const [x, y] = [Math.max(this.origin[0], MARGIN), Math.min(bottom, this.size[1] - 8)];
    pen.fillStyle = ink("Paper");
    pen.fillRect(x - 3, y - 8, pixels + pen.measureText(text).width + 12, 16);
    Object.assign(pen, { fillStyle: ink("Text"), textAlign: "left" });
    pen.fillRect(x, y - 1, pixels, 3);
    pen.fillText(text, x + pixels + 5, y + 1);
  }

  /** Outlines the cell or the block at a position, large enough to be found however small it is. */
  outline(position, name, dashes) {
    const [[corner, size], { pen }] = [this.recording.blockAround(position), this];
    const [x, y] = this.toPixel(corner.map((at, axis) => at + size[axis] / 2));
    const [width, height] = this.cell.map((side, axis) => Math.max(side * size[axis], 9));
    const draw = (colour, lineWidth, pattern) => {
      Object.assign(pen, { strokeStyle: ink(colour), lineWidth, lineCap: "butt" }).setLineDash(pattern);
      pen.strokeRect(x - width / 2, y - height / 2, width, height);
    };
    draw("Paper", 5, []);
    draw(name, 2.5, dashes);
    pen.setLineDash([]);
  }
}
