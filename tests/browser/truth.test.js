// What a page says must be true, at any scale and for any numbers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clickCell, elsewhere, ready, rows, scrub, sentences, step, withPage } from "./pages.js";

const picked = (page) => page.locator(".picked").first().textContent();
const raster = (width, height, cell) =>
  `ncols ${width}\nnrows ${height}\nxllcorner 500000\nyllcorner 4000000\ncellsize 30\nNODATA_value -1\n` +
  rows(width, height, cell, " ");

/** The texts that the page writes on its canvases while `act` runs. */
async function written(page, act) {
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.texts = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      texts.push(String(text));
      fillText.call(this, text, ...rest);
    };
  });
  await act();
  return page.evaluate(() => texts);
}

/** The red, green, blue and alpha near the corner of each cell of a one-row grid. */
function colours(page, cells) {
  return page.$eval(
    ".track canvas",
    (canvas, cells) => {
      const side = Math.min((canvas.width - 40) / cells, canvas.height - 40, 110);
      const [pen, top] = [canvas.getContext("2d", { willReadFrequently: true }), (canvas.height - side) / 2];
      const row = pen.getImageData(0, top + 8, canvas.width, 1).data;
      const at = (cell) => 4 * Math.round(canvas.width / 2 + (cell - cells / 2) * side + 8);
      return Array.from({ length: cells }, (_, cell) => [...row.slice(at(cell), at(cell) + 4)]);
    },
    cells,
  );
}

test("Back and Reload return to the case that was chosen", () =>
  withPage({ verb: "escape", input: "1 2\nRL\n1 3\nLLR\n" }, async (page) => {
    await page.selectOption("#chapter", { index: 1 });
    for (const leave of [() => page.goto(elsewhere).then(() => page.goBack()), () => page.reload()]) {
      await leave();
      await ready(page);
      assert.equal(await page.locator("h1:visible").textContent(), "3 of 3 cells lead out.");
      assert.deepEqual(await sentences(page), ["3 of 3 cells lead out."]);
      assert.equal(await page.$eval("#chapter", (menu) => menu.selectedIndex), 1);
    }
  }));

test("a cell of an evacuation says when it is reached and when it is hit", () =>
  withPage({ verb: "evacuate", input: "4\n0 0 2\n2 1 2\n1 1 2\n0 3 5\n" }, async (page) => {
    await clickCell(page, [0, 2], [5, 6]);
    assert.equal(await picked(page), "Cell (0,3): Reached at 3, hit at 5");
    await page.keyboard.press("Home");
    assert.equal(await picked(page), "Cell (0,3): Reached at 3, hit at 5");
  }));

test("on a map that is scaled down, a pick names the block and not a cell", () => {
  const input = rows(1200, 1200, (x, y) => (x + y === 0 ? "S" : x + y === 2398 ? "G" : x % 2 && y % 2 && x < 1199 ? "#" : "."));
  return withPage({ verb: "route", input }, async (page) => {
    await page.click("#fit");
    await page.keyboard.press("s");
    assert.equal(await picked(page), "Block of 2 by 2 cells: x 600 to 601, y 600 to 601");
    await page.keyboard.press("d");
    assert.equal(await picked(page), "Block of 2 by 2 cells: x 602 to 603, y 600 to 601");
    assert.match(await page.textContent("#remarks"), /each square stands for 2 by 2 cells/);
  });
});

for (const [width, height] of [
  [1090, 1090],
  [9000, 3],
]) {
  test(`the tally of ${width} by ${height} arrows counts the steps that are not replayed`, () =>
    withPage({ verb: "escape", input: `${height} ${width}\n${rows(width, height, () => "U")}` }, async (page) => {
      assert.equal(await page.textContent(".tallies"), `Lead out ${(width * height).toLocaleString("en-US")}`);
      assert.equal(await page.locator(".list li").count(), 0);
    }));
}

test("a grid that is too large to replay shows its answer, and says so", () =>
  withPage({ verb: "escape", input: `1600 1600\nRL${rows(1600, 1600, () => "U").slice(2)}` }, async (page, { bytes }) => {
    assert.deepEqual(await sentences(page), ["2,556,800 of 2,560,000 cells lead out."]);
    assert.match(await page.textContent("#remarks"), /too large to replay/);
    await page.keyboard.press("Home");
    assert.deepEqual(await sentences(page), ["2,556,800 of 2,560,000 cells lead out."]);
    assert.ok(bytes < 300_000, `${bytes} bytes`);
  }));

test("times since 1970 stay distinct and true", () => {
  const input = raster(6, 3, (x) => (x < 3 ? 1700000010 + 10.5 * x : -1));
  const options = ["--standoff=0", "--moves=4", "--prefer=fastest", "--step-time=1", "--depart=1700000001", "--from=0,1", "--hazard"];
  return withPage({ verb: "evacuate", input, file: "fire.asc", options }, async (page) => {
    const texts = await written(page, () => clickCell(page, [1, 1], [6, 3]));
    assert.match(await picked(page), /^Cell \(1,1\): Reached at 1700000002, .* 1700000020\.5/);
    assert.ok(["1700000010", "1700000020.5", "1700000031"].every((time) => texts.includes(time)), `${texts}`);
    assert.match(await page.textContent("#legend"), /1700000010.*1700000031/);
    const said = [];
    for (let at = await step(page); at >= 0; at--) await scrub(page, at).then(async () => said.push(await sentences(page)));
    assert.match(said.join(), /1700000002/);
    assert.doesNotMatch(said.join() + texts.join() + (await page.textContent("header")), /\de\+?\d/);
  });
});

test("rulers stay in sight when the map is zoomed, in the map's own coordinates", () => {
  const options = ["--world", "--from=500015,4000015", "--to=505985,4005985"];
  return withPage({ verb: "route", input: raster(200, 200, () => 0), file: "map.asc", options }, async (page) => {
    for (const key of "0+++") await page.keyboard.press(key);
    const texts = await written(page, () => page.keyboard.press("s"));
    assert.ok(texts.includes("503000") && texts.includes("4003000") && !texts.includes("500000"), `${texts}`);
    assert.ok(texts.some((text) => /^\d+ m$/.test(text)), "a scale");
    assert.match(await page.locator(".notes").first().textContent(), /At \(503015, 4002985\)/);
  });
});

test("outlets are ringed when a large grid is zoomed", () =>
  withPage({ verb: "escape", input: `100 100\n${rows(100, 100, (x, y) => (y ? "U" : x ? "L" : "U"))}` }, async (page) => {
    const ringed = async () => {
      await page.evaluate(() => {
        const { lineTo } = CanvasRenderingContext2D.prototype;
        window.pieces = [0];
        CanvasRenderingContext2D.prototype.stroke = () => pieces.push(0);
        CanvasRenderingContext2D.prototype.lineTo = function (...point) {
          pieces[pieces.length - 1]++;
          lineTo.call(this, ...point);
        };
      });
      await page.keyboard.press("End");
      return page.evaluate(() => pieces.filter((count) => count > 24).length);
    };
    await clickCell(page, [1, 1], [100, 100]);
    for (const key of "+++") await page.keyboard.press(key);
    assert.equal(await ringed(), 1);
  }));

test("picking a loop lights up what drains into it", () =>
  withPage({ verb: "escape", input: "1 7\nLRRLRLR\n" }, async (page) => {
    await clickCell(page, [2, 0], [7, 1]);
    const lit = (await colours(page, 7)).map(([, , , alpha]) => alpha === 255);
    assert.deepEqual(lit, [false, true, true, true, false, false, false]);
    assert.match(await page.textContent(".notes"), /drain into this loop/);
  }));

test("files with long paths have names that differ within the menu's width", () => {
  const folder = "a-rather-long-folder-for-the-judges-data/second-round-of-the-regional-contest";
  const file = ["north/case.in", "south/case.in", `${"long-name-".repeat(5)}1.in`, `${"long-name-".repeat(5)}2.in`];
  return withPage({ verb: "escape", input: "1 2\nRL\n", file: file.map((name) => `${folder}/${name}`) }, async (page) => {
    const names = await page.locator("#chapter option").allTextContents();
    assert.deepEqual(names, ["1. …north/case.in", "2. …south/case.in", "3. …1.…", "4. …2.…"]);
  });
});
