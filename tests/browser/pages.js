// Making pages with the command, and opening them in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "mazeway-pages-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });

/** Another page, to leave for. */
export const elsewhere = pathToFileURL(join(folder, "elsewhere.html")).href;
writeFileSync(new URL(elsewhere), '<link rel="icon" href="data:,">');

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A seeded source of whole numbers below a bound. */
export function dice(seed) {
  return (bound) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * bound);
}

/** Rows of whatever `cell(x, y)` gives. */
export function rows(width, height, cell, separator = "") {
  const row = (_, y) => Array.from({ length: width }, (_, x) => cell(x, y)).join(separator);
  return Array.from({ length: height }, row).join("\n") + "\n";
}

/**
 * Runs `mazeway verb ...options FILE --picture` on `input`, saved under each name of `file`, opens the page, and calls `use` with it.
 * Fails if the page logs anything, throws, or asks for another file.
 */
export async function withPage({ verb, input, options = [], file = "case.txt", browse = {} }, use) {
  const [sources, picture] = [[file].flat().map((name) => join(folder, name)), join(folder, "page.html")];
  for (const source of sources) {
    mkdirSync(dirname(source), { recursive: true });
    writeFileSync(source, input);
  }
  const printed = execFileSync(process.env.MAZEWAY, [verb, ...options, ...sources, "--picture", picture], {
    stdio: "pipe",
  });

  const page = await browser.newPage(browse);
  const [url, faults] = [pathToFileURL(picture).href, []];
  page.on(
    "console",
    (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()),
  );
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => (faults.push(dialog.message()), dialog.dismiss()));
  page.on("request", (request) => [url, elsewhere].includes(request.url()) || faults.push(`asked for ${request.url()}`));
  try {
    await page.goto(url);
    await ready(page);
    await use(page, {
      answers: printed.toString().trim().split("\n").map(Number),
      bytes: statSync(picture).size,
    });
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

export const ready = (page) => page.locator("#player[aria-busy=false]").waitFor();
export const sentences = (page) => page.locator(".sentence").allTextContents();
export const step = async (page) => Number(await page.locator("#scrubber").inputValue());
export const scrub = (page, to) => page.locator("#scrubber").fill(String(to));

/** Everything that a step shows, the pixels included. */
export function state(page) {
  return page.$$eval(".track", (tracks) =>
    tracks.map((track) => track.textContent + track.querySelector("canvas").toDataURL()),
  );
}

/** Clicks the middle of a cell of the first board, which must show a whole grid of the given size. */
export async function clickCell(page, [column, row], [width, height]) {
  const canvas = page.locator(".track canvas").first();
  const box = await canvas.boundingBox();
  const side = Math.min((box.width - 40) / width, (box.height - 40) / height, 110);
  const [x, y] = [
    box.width / 2 + (column + 0.5 - width / 2) * side,
    box.height / 2 + (row + 0.5 - height / 2) * side,
  ];
  await canvas.click({ position: { x, y } });
}
