// Each kind of replay, used as a reader would use it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clickCell, dice, ready, rows, scrub, sentences, state, step, withPage } from "./pages.js";

const roll = dice(7);
const grouped = (number) => number.toLocaleString("en-US");

/** Scattered walls, with room round `start` in one corner and `goal` in the other. */
const scattered = (side, start, goal) =>
  rows(side, side, (x, y) => {
    const isClear = x + y < 4 || x + y > 2 * side - 6;
    return x + y === 0 ? start : x + y === 2 * side - 2 ? goal : isClear || roll(6) ? "." : "#";
  });
const letters = (count) => rows(count, 1, () => "URDL"[roll(4)]);
const meteors = (count, meteor) => `${count}\n${rows(1, count, (_, at) => meteor(at).join(" "))}`;
const fire = `ncols 40\nnrows 30\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -1\n${rows(
  40,
  30,
  (x, y) => {
    const distance = Math.hypot(x - 20, y - 15);
    return distance > 12 ? -1 : (0.37 * distance).toFixed(2);
  },
  " ",
)}`;

const maze = { verb: "repair", input: "3 3\nR..\n.#.\n..E\nLRDD\n" };
const arrows = { verb: "escape", input: "2 3\nRLL\nDRU\n" };
const shower = { verb: "evacuate", input: "4\n0 0 2\n2 1 2\n1 1 2\n0 3 5\n" };
const map = { verb: "route", input: "S...\n.##.\nG...\n" };

/** For each kind of page: how it is made, and how the answer is worded at the end of its last tab. */
const kinds = {
  repair: [maze, (edits) => `${edits} edit gets`],
  "repair, with no way out": [{ verb: "repair", input: "1 4\nR.#E\nRR\n" }, () => "no path"],
  "repair, as large as a judge's": [
    { verb: "repair", input: `50 50\n${scattered(50, "R", "E")}${letters(50)}` },
    (edits) => `${edits} edits get`,
  ],
  "repair, too large to search": [
    { verb: "repair", input: `200 200\n${scattered(200, "R", "E")}${letters(5000)}` },
    () => "The repaired string reaches the exit",
  ],
  escape: [arrows, (cells) => `${cells} of 6 cells`],
  "escape, as large as a judge's": [
    { verb: "escape", input: `500 500\n${rows(500, 500, () => "URDL"[roll(4)])}` },
    (cells) => `${grouped(cells)} of 250,000 cells`,
  ],
  "escape, on one long row": [
    { verb: "escape", input: `1 30000\n${letters(30000)}` },
    (cells) => `${grouped(cells)} of 30,000 cells`,
  ],
  meteors: [shower, (steps) => `safety in ${steps} steps`],
  "meteors, with no way out": [{ verb: "evacuate", input: "3\n0 0 3\n2 0 1\n0 2 1\n" }, () => "no way out"],
  "meteors, far away": [
    { verb: "evacuate", input: "2\n0 0 1000000000\n1000000000 1000000000 1\n" },
    (steps) => `safety in ${steps} steps`,
  ],
  "meteors, as many as a judge's": [
    { verb: "evacuate", input: meteors(50000, (at) => [at % 200, Math.floor(at / 200), 500 + roll(500)]) },
    (steps) => `safety in ${steps} steps`,
  ],
  hazard: [
    {
      verb: "evacuate",
      input: fire,
      file: "fire.asc",
      options: ["--standoff=0", "--moves=4", "--prefer=fastest", "--step-time=0.25", "--from=22,15", "--hazard"],
    },
    (time) => `and takes ${Number(time)}.`,
  ],
  route: [map, (steps) => `a path of ${steps} steps`],
  "route, with no way out": [{ verb: "route", input: "S.#.\n..#G\n" }, () => "there is no path"],
  "route, on 1024 by 1024": [
    { verb: "route", input: scattered(1024, "S", "G"), megabytes: 10 },
    (steps) => `a path of ${grouped(steps)} steps`,
  ],
};

for (const [name, [made, wording]] of Object.entries(kinds)) {
  test(`${name}: steps, scrubs, clicks, and ends on the answer`, () =>
    withPage(made, async (page, { answers, bytes }) => {
      assert.ok(bytes < (made.megabytes ?? 2) * 1e6, `${bytes} bytes`);
      for (let tab = 0; tab < Math.max(1, await page.locator("#tabs button").count()); tab++) {
        if (tab > 0)
          await page
            .locator("#tabs button")
            .nth(tab)
            .click()
            .then(() => ready(page));
        await exercise(page);
      }
      const said = (await sentences(page)).join(" ");
      assert.ok(said.includes(wording(answers[0])), said);
    }));
}

/** Uses every way to move through a replay, and leaves it on its last step. */
async function exercise(page) {
  const [end, last] = [await step(page), await state(page)];
  await page.keyboard.press("Home");
  const first = await state(page);
  await page.click("#next");
  assert.equal(await step(page), 1);
  assert.notDeepEqual(await state(page), first);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await state(page), first);

  await scrub(page, end >> 1);
  const middle = await state(page);
  assert.doesNotMatch((await sentences(page)).join(), /[{}]|undefined|NaN/);
  await page.click("#last");
  assert.deepEqual(await state(page), last);
  await scrub(page, end >> 1);
  assert.deepEqual(await state(page), middle, "a step looks the same from either side");

  await page.locator(".track canvas").first().click();
  assert.match(await page.locator(".picked").first().textContent(), /^Cell \(\d+,\d+\): \w|^Block of/);
  await page.keyboard.press("End");
}

test("breadth-first search has a queue, and depth-first search a stack", () =>
  withPage(map, async (page) => {
    assert.deepEqual(await sentences(page), [
      "Found a path of 2 steps, after visiting 5 cells.",
      "Found a path of 8 steps, after visiting 9 cells.",
    ]);
    await scrub(page, 3);
    const lists = await page.$$eval(".list", (lists) =>
      lists.map((list) => [...list.children].map((chip) => chip.textContent)),
    );
    assert.deepEqual(lists, [
      ["0,0", "1,0", "0,1"],
      ["2,0", "1,0", "0,0"],
    ]);
  }));

test("both strings run in step, and each says what its letter does", () =>
  withPage(maze, async (page) => {
    await scrub(page, 1);
    assert.deepEqual(
      await sentences(page),
      Array(2).fill("Command 1 is L: the way left is blocked, so it stays on (0,0)."),
    );
    await page.click("#last");
    const [original, repaired] = await sentences(page);
    assert.match(original, /ends on \(1,0\)/);
    assert.match(repaired, /reaches the exit/);
  }));

test("a cell tells its state and its events, which lead to their steps", () =>
  withPage(shower, async (page) => {
    await clickCell(page, [0, 5], [5, 6]);
    assert.match(await page.textContent(".picked"), /^Cell \(0,0\): Reached at 0, hit at 2$/);
    await page.locator(".history li", { hasText: "(0,0) is hit at time 2" }).locator("a").click();
    assert.match((await sentences(page))[0], /^By time 2, meteors have struck/);
    await page.keyboard.press("w");
    assert.match(await page.textContent(".picked"), /^Cell \(0,1\): /);
  }));

test("it plays, pauses, and stops on the answer", () =>
  withPage(arrows, async (page) => {
    const end = await step(page);
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.getElementById("scrubber").value === "1");
    await page.click("#play");
    const paused = await step(page);
    await page.waitForTimeout(500);
    assert.equal(await step(page), paused);
    await page.selectOption("#speed", "4");
    await page.click("#play");
    await page.getByRole("button", { name: "Play" }).waitFor();
    assert.equal(await step(page), end);
  }));

test("each case of a file is in the menu", () =>
  withPage({ verb: "escape", input: "1 2\nRL\n1 3\nLLR\n" }, async (page) => {
    await page.selectOption("#chapter", { index: 1 });
    await page.getByRole("img", { name: "3 of 3 cells lead out." }).waitFor();
    assert.equal(await page.locator("h1:visible").textContent(), "3 of 3 cells lead out.");
  }));

test("a file's name stays text", () => {
  const file = `<img src=x onerror=alert(1)> &amp; "it's" <!--<script>\x1b[31m.txt`;
  return withPage({ ...arrows, file }, async (page) => {
    assert.ok((await page.textContent(".title")).endsWith(file.replace("\x1b", "\\u{1b}")));
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("it follows a dark theme, and fits a phone", () =>
  withPage(
    { ...map, browse: { colorScheme: "dark", viewport: { width: 360, height: 700 } } },
    async (page) => {
      const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(await paper(), "rgb(20, 23, 28)");
      await page.click("#theme");
      assert.equal(await paper(), "rgb(255, 255, 255)");
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
  ));
