// Where browsers and systems differ in what they tell a page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BROWSER, rle, siteForTests, until } from "./site.js";

const site = siteForTests();

test("a copy from a key or from a menu reaches the system's clipboard", async () => {
  const explorer = await site.open(rle("3o!"));
  await explorer.press("Control+c");
  await explorer.hasCopied(/3o!/);
  await explorer.choose("Find", "Copy its apgcode");
  await explorer.hasCopied(/^xp2_7$/);
  await explorer.says("Copied xp2_7");
});

test("a copy that the browser refuses is not said to be done", async () => {
  const script = "Clipboard.prototype.write = Clipboard.prototype.writeText = () => Promise.reject(new Error())";
  const explorer = await site.open(rle("3o!"), { script });
  await explorer.press("Control+c");
  await explorer.says("blocked the copy");
  await explorer.press("ArrowRight");
  await explorer.titled("at 3,");
  await explorer.says("blocked the copy");
});

const hasSelection = { skip: BROWSER === "chromium" && "a headless browser has no primary selection" };
test("the middle button pans, and pastes nothing", hasSelection, async () => {
  const explorer = await site.open(rle("!"));
  await site.browser.writeClipboard(explorer.page, "3o!", "primary");
  await explorer.canvas.click({ button: "middle" });
  await explorer.press("Enter n");
  await explorer.titled("gen 1  pop 0");
  await explorer.says("Paused.");
});

test("one slow notch of a Mac's wheel zooms, and a trackpad's stream adds up", async () => {
  const explorer = await site.open("#pattern=glider");
  const scroll = (count) =>
    explorer.canvas.evaluate((canvas, count) => {
      for (let event = 0; event < count; event++) canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: 4.0002 }));
    }, count);
  const columns = async () => (await explorer.caughtUp(), Number(/view (\d+)/.exec(await explorer.header())[1]));
  const before = await columns();
  await scroll(20);
  assert.ok(Math.abs((await columns()) / before - 2) < 0.25);
});

test("Option and an arrow move by a cell, although Firefox on a Mac calls Option AltGraph", async () => {
  const explorer = await site.open(rle("!"));
  await explorer.element.evaluate((element) => {
    element.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", altKey: true, modifierAltGraph: true }));
  });
  await explorer.titled("at 1,0");
});

test("half of a surrogate pair is replaced, with no toWellFormed", async () => {
  const explorer = await site.open(rle("!"), { script: "delete String.prototype.toWellFormed" });
  await explorer.element.evaluate((element) => element.send({ kind: "openText", text: "#N a\ud800b\n3o!" }));
  await explorer.titled("a\ufffdb");
});

test("the canvas follows the density of the screen", async () => {
  const script = `const match = matchMedia.bind(window);
    matchMedia = (query) => (query.includes("resolution") ? (window.density = new EventTarget()) : match(query))`;
  const explorer = await site.open("#pattern=glider", { script });
  const width = () => explorer.canvas.evaluate((canvas) => canvas.width);
  const before = await width();
  await explorer.page.evaluate(() => {
    Object.defineProperty(window, "devicePixelRatio", { value: 2 });
    window.density.dispatchEvent(new Event("change"));
  });
  await until(async () => (await width()) === 2 * before);
});

test("a copy that is typed before a dialog has left the screen is not lost", async () => {
  const explorer = await site.open(rle("3o!"));
  await explorer.press("Control+g");
  await explorer.element.getByRole("dialog").waitFor();
  await explorer.caughtUp();
  // A slow worker.
  await explorer.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      setTimeout(() => post.apply(this, message), 500);
    };
  });
  await explorer.press("Escape Control+c");
  await explorer.hasCopied(/3o!/);
});
