// The site's size and speed, after `viewport/web/build` and `cargo build --release`:
// COORDLIFE=target/release/coordlife node benches/web.mjs

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { desktop, FOLDER, Site } from "../tests/web/site.js";

const SOUP = "soup:1024x1024";
/** Enough work that the time to answer a key is lost in it. */
const LARGE_SOUP = "soup:2048x2048";
const GENERATIONS = 20_000;
const median = (figures) => figures.sort((a, b) => a - b)[figures.length >> 1];

async function medianOfFive(measure) {
  const figures = [];
  for (let round = 0; round < 5; round++) {
    figures.push(await measure());
    await site.tidy();
  }
  return median(figures);
}

/** Notes the time of each frame, and of each task that holds the page for 50 ms. */
async function watchedPage(fragment) {
  const page = await site.blank();
  await page.addInitScript(() => {
    Object.assign(window, { drawn: [], long: [] });
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...args) {
      put.apply(this, args);
      // Two pictures within one of the screen's frames count as one.
      requestAnimationFrame((time) => window.drawn.at(-1) === time || window.drawn.push(time));
    };
    new PerformanceObserver((list) => window.long.push(...list.getEntries())).observe({ type: "longtask" });
  });
  await page.goto(site.address + fragment);
  await page.waitForFunction(() => window.drawn.length > 0);
  return page;
}

async function firstFrame() {
  return (await watchedPage("")).evaluate(() => window.drawn[0]);
}

async function panning(keys) {
  const page = await watchedPage(`#pattern=${SOUP}`);
  await site.explorer(page).press(keys);
  await page.keyboard.down("ArrowRight");
  await page.waitForTimeout(2600);
  return page.evaluate(() => window.drawn.filter((time) => time > performance.now() - 2000).length / 2);
}

async function longTasks() {
  const page = await watchedPage("#pattern=soup:2000x2000");
  const explorer = site.explorer(page);
  await page.evaluate(() => (window.long = []));
  await explorer.answer("Control+g", "5000");
  await explorer.titled("gen 5000 ");
  await explorer.press("c F6");
  await page.waitForTimeout(4000);
  return page.evaluate(() => window.long.length);
}

async function tilesAgainstNative() {
  const args = ["run", LARGE_SOUP, "--gens", `${GENERATIONS}`, "--engine", "tiles", "--threads", "1", "--json"];
  const native = JSON.parse(desktop(args)).seconds;
  const explorer = await site
    .explorer(await site.embed(`<coord-life engine="tiles">${LARGE_SOUP}</coord-life>`))
    .titled("gen");
  await explorer.element.focus();
  await explorer.answer("Control+g", `${GENERATIONS}`);
  const start = performance.now();
  await explorer.page.waitForFunction(
    (goal) => document.querySelector("coord-life").state.title.includes(`gen ${goal} `),
    GENERATIONS,
  );
  return native / ((performance.now() - start) / 1000);
}

const site = new Site();
await site.start();
const bytes = readdirSync(FOLDER).reduce((sum, name) => sum + gzipSync(readFileSync(join(FOLDER, name))).length, 0);
console.log(`The site, gzipped: ${(bytes / 1e6).toFixed(2)} MB`);
console.log(`The first frame: ${(await medianOfFive(firstFrame)).toFixed(0)} ms`);
console.log(`Panning over a running soup: ${await medianOfFive(() => panning("l g"))} frames a second`);
console.log(`The same, flat out: ${await medianOfFive(() => panning(`l g${" +".repeat(40)}`))} frames a second`);
console.log(`tiles, against one native thread: ${(await medianOfFive(tilesAgainstNative)).toFixed(2)}`);
console.log(`Tasks that held the page for 50 ms, in a run, a census and a search: ${await longTasks()}`);
await site.stop();
