// The explorer's own tabs, its library and its finder.

import assert from "node:assert/strict";
import { test } from "node:test";
import { onlyChromiumCan, rle, siteForTests, TYPE_A_GLIDER, until } from "./site.js";

const site = siteForTests();

const tabNames = (explorer) => explorer.element.getByRole("tab").allTextContents();

test("tabs are added, shown and closed, and all come back after a reload", async () => {
  const explorer = await site.open("#pattern=pulsar");
  assert.deepEqual(await tabNames(explorer), []);
  await explorer.press(`Alt+a ${TYPE_A_GLIDER} Alt+a q Alt+PageUp`);
  await explorer.hasKept(0, 5);
  const places = async () =>
    Object.values(await explorer.stored())
      .join("")
      .match(/position = \d\nis_in_front = \w+/g);
  const expected = ["0\nis_in_front = false", "1\nis_in_front = true", "2\nis_in_front = false"];
  await until(async () => String((await places())?.sort()) === String(expected.map((it) => `position = ${it}`)));
  await (await explorer.reload()).titled("pop 5 ");
  assert.deepEqual(await tabNames(explorer), ["Pulsar", "Untitled •", "Untitled •"]);
  await explorer.element.getByRole("tab", { name: "Pulsar" }).click();
  await explorer.titled("pop 48 ");
  await explorer.element.getByRole("button", { name: "Close Pulsar" }).click();
  await explorer.titled("pop 5 ");
  assert.equal((await tabNames(explorer)).length, 2);
});

test("the clipboard is opened in a tab", onlyChromiumCan("consent to a paste"), async () => {
  const explorer = await site.open("#pattern=pulsar");
  await explorer.setClipboard("3o!");
  await explorer.press("Alt+o");
  await explorer.titled("pop 3 ");
  assert.equal((await tabNames(explorer)).length, 2);
});

test("the library's pictures move, and a click opens one", async () => {
  const explorer = await site.open();
  await explorer.element.getByRole("button", { name: "Library" }).click();
  await explorer.element.getByRole("textbox").fill("loafer c/7");
  const tile = explorer.element.getByRole("option", { name: "Loafer c/7 spaceship", exact: true });
  const pictures = new Set();
  await until(async () => pictures.add(await tile.locator("canvas").evaluate((it) => it.toDataURL())).size > 3);
  await explorer.element.getByText("Josh Ball, 2013").waitFor();
  await tile.click();
  await explorer.titled("Loafer");
  await explorer.press("Control+k");
  await explorer.element.getByRole("textbox").fill("xyzzy");
  await explorer.element.getByText("Nothing matches").waitFor();
});

test("the header explains itself, and takes a click", async () => {
  const explorer = await site.open();
  await explorer.says("The Game of Life");
  const rule = explorer.element.locator(".header").getByText("B3/S23");
  await explorer.element.getByRole("button", { name: "Pause" }).click();
  await explorer.caughtUp();
  await rule.hover();
  await explorer.says("Born with 3");
  await rule.click();
  await explorer.element.getByRole("dialog", { name: "Rule" }).waitFor();
});

test("a settings file gives the page the user's own colours and keys", async () => {
  const explorer = await site.open("#pattern=glider");
  await explorer.pick("settings.toml", '[palette]\nalive = "#ff8800"\n[keys]\n"Ctrl+M" = "Step"\n');
  await explorer.isAmber();
  await explorer.press("Control+m");
  await explorer.titled("gen 1 ");
});

test("the finder completes a still life, goes back to a parent, and finds an oscillator", async () => {
  const explorer = await site.open(rle("!"));
  await explorer.press("q w a F5");
  await explorer.titled("pop 4 ");
  await explorer.press("Control+b");
  await explorer.says("A parent of");
  await explorer.press("j");
  await explorer.choose("Find", "Find an oscillator…");
  await explorer.element.getByRole("button", { name: "Find", exact: true }).click();
  await explorer.element.getByRole("dialog", { name: "Finds" }).getByRole("option").first().waitFor();
});
