// A page must work from the keyboard after any control is used, on a phone, and on a laptop's screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ready, rows, state, step, withPage } from "./pages.js";

const laptop = { viewport: { width: 1280, height: 800 } };
const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
const maze = { verb: "repair", input: "3 3\nR..\n.#.\n..E\nLRDD\n" };
const map = { verb: "route", input: rows(60, 60, (x, y) => (x + y === 0 ? "S" : x + y === 118 ? "G" : ".")) };

/** Fails unless everything that `selector` finds is wholly on the screen. */
async function assertInView(page, selector) {
  const boxes = await page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const { width, height } = page.viewportSize();
  assert.ok(boxes.length > 0, selector);
  for (const { top, bottom, left, right } of boxes) {
    assert.ok(top >= 0 && left >= 0 && Math.floor(bottom) <= height && right <= width, `${selector} is at ${[left, top, right, bottom]}`);
  }
}

/** Puts fingers on the screen, and slides each from its first point to its second. */
async function slide(page, ...fingers) {
  const screen = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const at = (part) =>
    fingers.map(([[x, y], [endX, endY]], id) => ({ id, x: x + part * (endX - x), y: y + part * (endY - y) }));
  await touch("touchStart", at(0));
  for (const part of [0.2, 0.4, 0.6, 0.8, 1, 1]) await touch("touchMove", at(part));
  await touch("touchEnd", []);
}

test("the keys move the replay after each control is used", () =>
  withPage({ ...maze, input: maze.input.repeat(3) }, async (page) => {
    const choose = (menu) => async () => (await page.focus(menu), page.selectOption(menu, { index: 1 }));
    const clicks = ["#in", "#theme", "#scrubber", "#tabs button", ".track canvas", ".jump"];
    const uses = [choose("#chapter"), choose("#speed"), ...clicks.map((control) => () => page.locator(control).first().click())];
    const menus = () => page.$$eval("select", (all) => all.map((menu) => menu.selectedIndex));
    for (const use of uses) {
      if (use === uses.at(-1)) for (const key of "0swwaa") await page.keyboard.press(key);
      await use();
      await ready(page);
      const chosen = await menus();
      await page.keyboard.press("End");
      const end = await step(page);
      await page.keyboard.press("ArrowLeft");
      assert.equal(await step(page), end - 1);
      await page.keyboard.press("Home");
      assert.equal(await step(page), 0);
      await page.keyboard.press("Space");
      assert.equal(await page.textContent("#play"), "Pause");
      await page.keyboard.press("End");
      assert.deepEqual(await menus(), chosen);
    }
  }));

test("a menu still works from the keyboard", () =>
  withPage({ verb: "escape", input: "1 2\nRL\n1 3\nLLR\n" }, async (page) => {
    await page.focus("#chapter");
    await page.keyboard.press("ArrowDown");
    await page.getByRole("img", { name: "3 of 3 cells lead out." }).waitFor();
  }));

test("on a phone the controls stay in view at the second board", () =>
  withPage({ ...maze, browse: phone }, async (page) => {
    await page.locator(".track canvas").last().evaluate((canvas) => canvas.scrollIntoView({ block: "end" }));
    assert.ok(await page.evaluate(() => scrollY > 300 && document.documentElement.scrollWidth <= innerWidth));
    await assertInView(page, "#controls button, #scrubber, .track:last-child canvas, .track:last-child .sentence");
    await page.locator(".track canvas").last().tap();
    await assertInView(page, "#play, .track:last-child .picked");
  }));

test("on a phone a pinch zooms, and a drag pans a zoomed map but scrolls past a whole one", () =>
  withPage({ ...map, browse: phone }, async (page) => {
    const canvas = page.locator(".track canvas").first();
    await canvas.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await canvas.boundingBox();
    const [middle, centre] = [x + width / 2, y + height / 2];
    const scrolled = () => page.evaluate(() => scrollY);
    const dragUp = () => slide(page, [[middle, centre + 60], [middle, centre - 60]]);

    const [whole, top] = [await state(page), await scrolled()];
    await slide(page, ...[-1, 1].map((side) => [20, 90].map((apart) => [middle + side * apart, centre])));
    const zoomed = await state(page);
    assert.notDeepEqual(zoomed, whole);
    await dragUp();
    assert.notDeepEqual(await state(page), zoomed);
    assert.equal(await scrolled(), top);

    await page.keyboard.press("0");
    await dragUp();
    await page.waitForFunction((top) => scrollY > top, top);
  }));

const shower = { verb: "evacuate", input: "4\n0 0 2\n2 1 2\n1 1 2\n0 3 5\n" };
for (const made of [maze, map, shower, { verb: "escape", input: `40 40\n${rows(40, 40, () => "D")}` }]) {
  test(`on a laptop, ${made.verb} shows its list and the picked cell without scrolling`, () =>
    withPage({ ...made, browse: laptop }, async (page) => {
      for (const key of ["Home", "ArrowRight", "ArrowRight", "s", "w"]) await page.keyboard.press(key);
      await assertInView(page, "h1, #controls, .track canvas, .tallies, .list li, .picked, .history li");
    }));
}
