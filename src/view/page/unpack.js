// Reading the numbers that `pack.rs` wrote, and writing them as `words.rs` does.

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

/** The numbers of a `Decimals`, with NaN for none. */
async function unpackDecimals({ digits, decimals }, groups = null) {
  const values = await unpack(digits, Float64Array, groups);
  const places = await unpack(decimals, Int16Array, groups);
  for (let at = 0; at < values.length; at++) {
    if (places[at]) values[at] = places[at] === 1000 ? NaN : values[at] / 10 ** places[at];
  }
  return values;
}

async function unpackBoard({ tones, arrows, numbers, covered, values, groups }) {
  return {
    tones: await unpack(tones, Uint16Array),
    arrows: await unpack(arrows, Uint8Array),
    numbers: await unpackDecimals(numbers),
    covered: await unpack(covered, Uint8Array),
    values: await Promise.all(values.map(async ([label, packed]) => [label, await unpackDecimals(packed)])),
    groups: groups && { meaning: groups[0], numbers: await unpack(groups[1], Uint32Array) },
  };
}

async function unpackEvents(events) {
  const kind = await unpack(events.kind, Uint8Array);
  const [x, y, tone, a, b, c] = await Promise.all([
    ...[events.x, events.y, events.tone].map((column) => unpack(column, Int32Array, kind)),
    ...events.numbers.map((column) => unpackDecimals(column, kind)),
  ]);
  return { kind, x, y, tone, a, b, c };
}

const grouped = (number) => number.toLocaleString("en-US");

/** A number without the noise of binary fractions. */
const decimal = (number) => String(Number(number.toPrecision(15))).replace("Infinity", "∞");

const rounded = (number, decimals) => decimal(Number(number.toFixed(Math.min(decimals, 20))));

/** A number for a cell: three digits, or more if it needs them within a range as wide as `spread`. */
function brief(number, spread) {
  const size = Math.abs(number);
  if (size < 1e-6 || size >= 1e15) return decimal(Number(number.toPrecision(3)));
  return rounded(number, Math.max(0, 2 - Math.floor(Math.log10(Math.min(spread || size, size)))));
}

/** The least number from `number` up that is 1, 2 or 5 times a power of ten. */
function roundUp(number) {
  const power = 10 ** Math.floor(Math.log10(number));
  return power * ([1, 2, 5].find((digit) => digit * power >= number) ?? 10);
}
