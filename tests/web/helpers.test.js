// Long work, in a browser that cannot pause a task.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, rle, siteForTests, until } from "./site.js";

const site = siteForTests();

const CORES = 3;

/** Every look at the explorer's own clock takes a millisecond, so a task that it kept would soon be stopped. */
async function open(fragment, inHelpers = "") {
  await site.beforeWorker(`delete WebAssembly.Suspending;
    const now = performance.now.bind(performance);
    let looks = 0;
    addEventListener("message", ({ data }) => {
      if (data.module && !data.isHelper) performance.now = () => now() + looks++;
      if (data.isHelper) { ${inHelpers} }
    })`);
  const script = `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${CORES} });
    window.working = 0;
    Worker = class extends Worker {
      constructor(...args) { super(...args); window.working++; }
      terminate() { super.terminate(); window.working--; }
    }`;
  return site.open(fragment, { script });
}

const hasHelpers = (explorer, count) =>
  until(async () => (await explorer.page.evaluate(() => window.working)) === count + 1);

test("the view still moves during a long census, and Esc ends its helper", async () => {
  const explorer = await open("#pattern=soup:2000x2000");
  await explorer.press("c");
  await explorer.says("Taking a census");
  await hasHelpers(explorer, 1);
  const title = await explorer.title();
  await explorer.press("ArrowRight");
  await until(async () => (await explorer.title()) !== title);
  await explorer.says("Taking a census");
  await explorer.press("Escape");
  await explorer.says("Paused.");
  await hasHelpers(explorer, 0);
});

test("a helper that dies is a message, and the explorer goes on", async () => {
  const explorer = await open("#pattern=glider", "if (data.module) postMessage({ message: { kind: 'failure' } })");
  await explorer.press("c");
  await explorer.says("the browser ended the worker");
  await explorer.press("n");
  await explorer.titled("gen 1 ");
});

test("a search of soups uses every core, and its haul is the desktop's", async () => {
  const explorer = await open(rle("!"));
  await explorer.press("F6");
  await hasHelpers(explorer, CORES);
  await explorer.element.getByText(/^\d{3}.* from the root|^\d+,.* from the root/).waitFor();
  await explorer.press("Escape Shift+F6");
  await hasHelpers(explorer, 0);
  await explorer.choose("Find", "Save the haul…");
  const haul = String((await explorer.download(() => explorer.press("Enter"))).bytes);
  const [, root] = /@ROOT (\S+)/.exec(haul);
  let blocks = 0;
  for (const [, first, last] of /@INDICES (.*)/.exec(haul)[1].matchAll(/(\d+)-(\d+)/g)) {
    const args = ["search", "--root", root, "--first", first, "--count", `${last - first + 1}`, "--json"];
    blocks += JSON.parse(desktop(args)).objects.xs4_33;
  }
  assert.ok(blocks > 500);
  assert.match(haul, new RegExp(`\nxs4_33 ${blocks}\n`));
});

test("the finder uses every core, and finds each answer once", async () => {
  const explorer = await open(rle("!"));
  await explorer.choose("Find", "Find still lifes…");
  await explorer.element.getByRole("textbox").fill("13");
  await explorer.press("Enter");
  await explorer.says("Found all the 13-cell still lifes: 240");
  await hasHelpers(explorer, 0);
  await explorer.press("Escape");
  await explorer.choose("Find", "Find a spaceship…");
  await explorer.element.getByLabel("Period").fill("11");
  await explorer.element.getByLabel("Box").fill("20x20");
  await explorer.press("Enter");
  await hasHelpers(explorer, CORES);
  await explorer.press("Escape");
  await hasHelpers(explorer, 0);
});

test("a large forecast is made by a helper", async () => {
  const explorer = await open("#pattern=soup:700x700");
  await explorer.element.evaluate((element) => element.send({ kind: "text", text: "300o!" }));
  await hasHelpers(explorer, 1);
  await explorer.says("In 128 generations it reacts");
});
