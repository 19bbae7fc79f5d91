// <coord-life> in someone else's page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BROWSER, desktop, FOLDER, siteForTests, until } from "./site.js";

const site = siteForTests();

test("of two explorers only the one with the focus takes keys", async () => {
  const page = await site.embed(`<title>Mine</title><input><style>coord-life { height: 300px }</style>
    <coord-life>glider</coord-life>
    <coord-life>
      .O.
      OOO
    </coord-life>`);
  const [first, second] = [site.explorer(page, 0), site.explorer(page, 1)];
  await first.titled("gen 0  pop 5");
  await second.titled("gen 0  pop 4");
  await page.locator("body > input").focus();
  await page.keyboard.type("nn");
  await first.canvas.click();
  await first.press("n");
  await first.titled("gen 1  pop 5");
  await first.press("Tab n n n");
  await second.titled("gen 3");
  assert.equal(await first.generation(), 1);
  assert.deepEqual([await page.title(), await page.locator("body > input").inputValue()], ["Mine", "nn"]);
});

test("an explorer rests while it is off screen", async () => {
  const page = await site.embed(`<coord-life running>glider</coord-life><p style="height: 3000px"></p>
    <coord-life running>glider</coord-life>`);
  const [first, second] = [site.explorer(page, 0), site.explorer(page, 1)];
  await first.titled("gen");
  await until(async () => (await first.generation()) > 3);
  assert.equal(await second.title(), "");
  await second.element.scrollIntoViewIfNeeded();
  await second.titled("gen");
  await until(async () => (await second.generation()) > 3);
  const resting = await first.generation();
  await until(async () => (await second.generation()) > 20);
  assert.equal(await first.generation(), resting);
  await first.element.scrollIntoViewIfNeeded();
  await until(async () => (await first.generation()) > resting);
});

test("an explorer that is scrolled out of sight leaves the keys to the page", async () => {
  const page = await site.embed(`<coord-life>glider</coord-life><p style="height: 9000px"></p>`);
  const explorer = await site.explorer(page).titled("gen 0  pop 5");
  await explorer.canvas.click();
  await explorer.press("n");
  await explorer.titled("gen 1  pop 5");
  await page.evaluate(() => scrollTo(0, 2000));
  await until(() => page.evaluate(() => document.activeElement === document.body));
  await explorer.press("Space j");
  await until(() => page.evaluate(() => scrollY > 2000));
  await explorer.canvas.click();
  await explorer.press("n");
  await explorer.titled("gen 2  pop 5");
});

test("an explorer stores nothing, and does not offer to", async () => {
  const page = await site.embed(`<coord-life>glider</coord-life>`);
  const explorer = await site.explorer(page).titled("gen 0");
  await explorer.element.focus();
  await explorer.press("w ?");
  await explorer.element.getByRole("option", { name: "Preferences…" }).waitFor();
  assert.equal(await explorer.element.getByText("Save settings").count(), 0);
  await explorer.press("Escape ,");
  await explorer.element.getByLabel("Amber").click();
  assert.equal(await explorer.element.getByText("Remember").count(), 0);
  await explorer.element.getByRole("button", { name: "OK" }).click();
  await explorer.isAmber();
  await explorer.says("Paused.");
  const stores = async () => (await indexedDB.databases()).length + sessionStorage.length + localStorage.length;
  assert.equal(await page.evaluate(stores), 0);
});

test("reaching the memory limit is a message, and the explorer goes on", async () => {
  const page = await site.embed(`<coord-life engine="coords">soup:1400x1400</coord-life>`);
  const explorer = await site.explorer(page).titled("gen 0");
  await explorer.element.focus();
  await explorer.answer("Control+u", "B1357/S1357");
  await explorer.answer("Control+g", "1e6");
  await explorer.says("does not fit in the memory limit");
  await explorer.press("j Shift+W n");
  await explorer.titled("gen 1 ");
});

test("an explorer 300 pixels high shows its pattern large, and its dialogs whole", async () => {
  const page = await site.embed(`<p>Mine</p><coord-life style="height: 300px; width: 760px">glider-gun</coord-life>`);
  const explorer = await site.explorer(page).titled("gen 0");
  assert.ok((await explorer.canvas.boundingBox()).height > 190);
  const [, columns] = /view (\d+)/.exec(await explorer.header());
  assert.ok(columns >= 36 && columns < 60, columns);
  await explorer.choose("Rule", "Topology…");
  const dialog = explorer.element.getByRole("dialog");
  await dialog.waitFor();
  assert.ok(await dialog.evaluate((it) => it.scrollHeight <= it.clientHeight + 1));
  await explorer.button("OK").click();
  await until(async () => (await dialog.count()) === 0);
});

test("a click outside an explorer closes its menu", async () => {
  const page = await site.embed(`<h1>Mine</h1><coord-life>glider</coord-life>`);
  const explorer = await site.explorer(page).titled("gen 0");
  await explorer.element.getByRole("menuitem", { name: "File" }).click();
  await explorer.element.getByRole("menu").waitFor();
  await page.locator("h1").click();
  await until(async () => (await explorer.element.getByRole("menu").count()) === 0);
});

test("it loads from another origin that allows it, and otherwise says why not", async () => {
  const body = `<coord-life>r-pentomino</coord-life>`;
  const willing = await site.serve({ headers: { "Access-Control-Allow-Origin": "*" } });
  const explorer = await site.explorer(await site.embed(body, willing)).titled("gen 0");
  await explorer.element.focus();
  await explorer.press("c");
  await explorer.says("Settled at generation 1103");
  await (await site.embed(body, await site.serve())).getByText("must send Access-Control-Allow-Origin").waitFor();
});

test("from a file it runs, or says why not", async () => {
  const page = await site.blank();
  await page.goto(pathToFileURL(join(FOLDER, "index.html")).href);
  const runs = () => page.locator("coord-life").evaluate((element) => element.state?.title);
  await until(async () => (await page.getByText("cannot run from a file").count()) > 0 || runs());
});

for (const engine of ["coords", "tiles", "hashlife", "auto"]) {
  test(`on ${engine} the cells are the desktop's`, async () => {
    const rules = ["B3/S23", "B2n3/S23-q", "B36/S23", "B2/S34H", "345/2/4", "LifeHistory"];
    if (engine !== "hashlife") rules.push("B3/S23:K100*,80", "R3,C0,M1,S14..23,B14..18,NM");
    // The other browsers take much longer to open a page.
    for (const rule of BROWSER === "chromium" ? rules : [rules[0], rules.at(-1)]) {
      const soup = desktop(["run", "soup:60x40", "--rule", rule.replace(/:.*/, ""), "--marks"])
        .replace(/rule = .*/, `rule = ${rule}`)
        .replace("Pos=0,0", "Pos=-30,-20");
      const page = await site.embed(`<coord-life engine="${engine}">${soup}</coord-life>`);
      const explorer = await site.explorer(page).titled("gen 0");
      await explorer.element.focus();
      await explorer.answer("Control+g", "101");
      await explorer.titled("gen 101");
      if (engine === "tiles" || engine === "hashlife")
        await explorer.element.locator(".header").getByText(engine).waitFor();
      const { bytes } = await explorer.download(() => explorer.answer("Control+Shift+s", "end.rle"));
      assert.equal(bytes.toString(), desktop(["run", "-", "--gens", "101", "--marks"], soup), rule);
      await site.tidy();
    }
  });
}
