// Two tabs on one database.

import assert from "node:assert/strict";
import { test } from "node:test";
import { rle, siteForTests, TYPE_A_GLIDER, until } from "./site.js";

const site = siteForTests();

const SETTINGS = "/.kept/settings.toml";
const HAUL = "/.kept/hauls/b3s23-C1.txt";
const NOTHING = "there is no unsaved work";
/** A page that is not a secure context has no Web Locks. */
const NO_LOCKS = "delete Navigator.prototype.locks";
/** A tab that is frozen, or that crashes, neither hears the others nor tells them anything. */
const SILENT = "BroadcastChannel = class { postMessage() {} close() {} }";

/** Draws a glider, runs it, and adds a cell, so that the work has a past. */
async function draw(explorer) {
  await explorer.press(`${TYPE_A_GLIDER} n n n n q`);
  await explorer.hasKept(4, 6);
}

async function assertHasPast(explorer) {
  await explorer.answer("Control+g", "0");
  await explorer.titled("gen 0  pop 5");
}

/** A tab hears a moment later that another has closed, so this asks until there is work. */
async function restore(explorer) {
  await until(async () => {
    await explorer.press("Alt+r");
    await explorer.caughtUp();
    return !(await explorer.hint()).includes(NOTHING);
  });
}

/** Searches a few soups, and returns the search's root. */
async function search(explorer) {
  await explorer.press("F6");
  const text = await explorer.element.getByText(/^[1-9].* from the root/).textContent();
  await explorer.press("Escape Shift+F6");
  await explorer.says("Stopped after");
  return /from the root (\w+)/.exec(text)[1];
}

/** Waits until the `listener` has heard of all that the `speaker` has stored. */
async function hearFrom(speaker, listener) {
  await speaker.prefer("Amber");
  await listener.isAmber();
}

for (const [context, script] of [
  ["with Web Locks", ""],
  ["without Web Locks", NO_LOCKS],
]) {
  test(`${context}, a tab and its duplicate each keep their own work and its past`, async () => {
    const first = await site.open(rle("!"), { script });
    await draw(first);
    const second = await first.duplicate();
    await second.titled("gen 4  pop 6");
    await second.press("a");
    await second.hasKept(4, 7);
    for (const [explorer, population] of [
      [first, 6],
      [second, 7],
    ]) {
      await (await explorer.reload()).titled(`gen 4  pop ${population}`);
      await assertHasPast(explorer);
    }
  });

  test(`${context}, a tab's work is offered to another once the tab has closed`, async () => {
    const first = await site.open("", { script });
    const second = await first.newTab(rle("!"));
    await draw(second);
    await first.press("Alt+r");
    await first.says(NOTHING);
    const path = await second.recoveryFile();
    // Without Web Locks, its files are removed only after its farewell. Leaving the page makes sure of that.
    if (script === NO_LOCKS) await second.page.goto("about:blank");
    await second.page.close();
    await restore(first);
    await first.titled("gen 4  pop 6");
    await assertHasPast(first);
    await until(async () => !(path in (await first.stored())));
  });

  test(`${context}, reloads leave no copies of the work behind`, async () => {
    const explorer = await site.open(rle("!"), { script });
    await draw(explorer);
    for (const population of [7, 6, 7]) {
      await explorer.reload();
      await explorer.press("a");
      await explorer.hasKept(4, population);
    }
    const patterns = Object.keys(await explorer.stored()).filter((path) => path.endsWith(".mc"));
    assert.deepEqual(patterns, [await explorer.recoveryFile()]);
  });

  test(`${context}, two searches keep a haul each, which goes on after a reload`, async () => {
    const first = await site.open(rle("!"), { script });
    const second = await first.newTab(rle("!"));
    const firstRoot = await search(first);
    await hearFrom(first, second);
    const secondRoot = await search(second);
    assert.notEqual(secondRoot, firstRoot);
    await until(async () => (await second.stored())[HAUL.replace(".txt", "-2.txt")]?.includes(secondRoot));
    assert.ok((await second.stored())[HAUL].includes(firstRoot));
    await first.reload();
    assert.equal(await search(first), firstRoot);
  });

  test(`${context}, each tab takes up the other's preferences and pattern`, async () => {
    const first = await site.open(rle("3o!"), { script });
    const second = await first.newTab(rle("!"));
    await first.press("u s");
    await first.says("Shift+U stamps it");
    await hearFrom(first, second);
    await second.prefer("Grid lines");
    await until(async () => (await second.stored())[SETTINGS].includes("grid_lines = true"));
    const stored = await second.stored();
    assert.match(stored[SETTINGS], /amber/);
    assert.equal(Object.keys(stored).filter((path) => path.includes("settings")).length, 1);
    await second.press("Shift+U");
    await second.titled("pop 3");
  });
}

test("a new tab is told of the work of a tab that has closed", async () => {
  const first = await site.open();
  const second = await first.newTab(rle("!"));
  await draw(second);
  await second.page.close();
  await until(() => first.page.evaluate(async () => (await navigator.locks.query()).held.length === 1));
  await (await first.newTab()).says("Alt+R restores");
});

test("the work of a tab that ends without a word is offered too", async () => {
  const first = await site.open();
  const silent = await first.newTab(rle("!"), SILENT);
  await first.reload();
  await draw(silent);
  await silent.page.close();
  await restore(first);
  await first.titled("gen 4  pop 6");
});

test("without Web Locks, a tab's work is offered once the tab no longer answers", async () => {
  const first = await site.open("", { script: NO_LOCKS });
  const second = await first.newTab(rle("!"));
  await draw(second);
  await hearFrom(second, first);
  await first.press("Alt+r");
  await first.says(NOTHING);
  await second.page.evaluate(() => void (BroadcastChannel.prototype.postMessage = () => {}));
  await restore(first);
  await first.titled("gen 4  pop 6");
  assert.ok((await second.recoveryFile()) in (await first.stored()));
});

test("without Web Locks, a tab that is asleep keeps its work when another restores it", async () => {
  const first = await site.open("", { script: NO_LOCKS });
  const asleep = await first.newTab(rle("!"), SILENT);
  await draw(asleep);
  await first.reload();
  await first.press("Alt+r");
  await first.titled("gen 4  pop 6");
  await first.press("a");
  await first.hasKept(4, 7);
  await (await asleep.reload()).titled("gen 4  pop 6");
  await assertHasPast(asleep);
});

test("a version of a file that a tab has not seen is set aside, and not overwritten", async () => {
  const first = await site.open();
  const asleep = await first.newTab("", SILENT);
  await first.prefer("Amber");
  await until(async () => SETTINGS in (await first.stored()));
  await asleep.prefer("Paper");
  await until(async () => (await first.stored())[SETTINGS].includes("paper"));
  const aside = Object.entries(await first.stored()).filter(([path]) => path.includes("/settings-"));
  assert.equal(aside.length, 1);
  assert.match(aside[0][1], /amber/);
});
