// A reload brings back what was on screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GLIDER, rle, siteForTests, TYPE_A_GLIDER, until } from "./site.js";

const site = siteForTests();

async function drawn(options) {
  const explorer = await site.open(rle("!"), options);
  await explorer.press(TYPE_A_GLIDER);
  await explorer.hasKept(0, 5);
  return explorer;
}

async function save(explorer) {
  await explorer.download(() => explorer.answer("Control+Shift+s", "mine")).catch(() => {});
  await explorer.says("mine.rle");
}

/** From now until the page is left, nothing can be stored. */
function stallDatabase(explorer) {
  return explorer.page.evaluate(async () => {
    const request = indexedDB.open("coordlife");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const store = request.result.transaction("files", "readwrite").objectStore("files");
    const keepBusy = () => (store.count().onsuccess = keepBusy);
    keepBusy();
  });
}

test("preferences and work come back, with the work's past", async () => {
  const explorer = await drawn();
  await explorer.press("n n n n");
  await explorer.prefer("Amber");
  await explorer.hasKept(4, 5);
  await until(async () => (await explorer.stored())["/.kept/settings.toml"]?.includes("amber"));
  await (await explorer.reload()).titled("gen 4  pop 5");
  await explorer.isAmber();
  await explorer.press("b b b b");
  await explorer.titled("gen 0  pop 5");
});

test("the generation and the view come back, even if there was no time to store them", async () => {
  const explorer = await drawn();
  await stallDatabase(explorer);
  await explorer.answer("Control+g", "9007199254740993");
  await explorer.titled("gen 9007199254740993 ");
  await explorer.press("h o ArrowRight");
  await explorer.titled("at 4,0");
  const [title, header] = [await explorer.title(), await explorer.header()];
  await (await explorer.reload()).titled(title);
  assert.equal(/view \S+/.exec(await explorer.header())[0], /view \S+/.exec(header)[0]);
});

test("the opening acorn comes back once it has been held, but is not offered as unsaved work", async () => {
  const explorer = await site.open();
  await until(async () => (await explorer.generation()) > 3);
  await explorer.press("Space ArrowRight");
  await explorer.titled("at 2,0");
  const title = await explorer.title();
  await explorer.hasKept(await explorer.generation(), Number(/pop (\d+)/.exec(title)[1]));
  await (await explorer.reload()).titled(title.slice(0, title.indexOf("at 2,0") + 6));
  await explorer.says("Paused.");
});

test("if the last edit had no time to be stored, the one before it comes back", async () => {
  const explorer = await drawn();
  await explorer.press("n n n n");
  await explorer.hasKept(4, 5);
  const stored = await explorer.recoveryFile();
  await stallDatabase(explorer);
  await explorer.press("q");
  await until(async () => (await explorer.recoveryFile()) !== stored);
  await (await explorer.reload()).titled("gen 4  pop 5");
});

test("a full database is reported, and keeps the work that it has", async () => {
  const explorer = await drawn();
  await explorer.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("it is full", "QuotaExceededError");
    };
  });
  await explorer.press("n n n n q");
  await explorer.says("it is full");
  await explorer.reload();
  await explorer.titled("pop 5");
});

test("a broken link in the address gives a message, and the tab's work", async () => {
  const explorer = await drawn();
  await explorer.page.evaluate(() => (location.hash = "#life=H4sIAAAA"));
  await explorer.element.getByRole("button", { name: "OK" }).click();
  await (await explorer.reload()).shows(GLIDER);
  await explorer.says("the link");
});

test("a new link in the address is opened in place of the tab's work", async () => {
  const explorer = await drawn();
  const address = (await explorer.address()).split("#")[0];
  await explorer.page.goto("about:blank");
  await explorer.page.goto(`${address}#pattern=acorn`);
  await explorer.titled("gen 0  pop 7");
});

test("work comes back after a download that was cancelled", async () => {
  const explorer = await drawn({ cancelsDownloads: true });
  await save(explorer);
  // Changes are stored in order, so once this one is, the save has had all its effects.
  await explorer.prefer("Amber");
  await until(async () => "/.kept/settings.toml" in (await explorer.stored()));
  await (await explorer.reload()).titled("gen 0  pop 5");
});

test("what was saved comes back with its bookmarks, and not a link that was copied earlier", async () => {
  const explorer = await site.open("#pattern=acorn");
  await explorer.press("Alt+k");
  await explorer.says("Copied a link");
  await explorer.press("j l");
  await explorer.answer("Alt+l", "40,30");
  await explorer.press(`Control+d ${TYPE_A_GLIDER}`);
  await save(explorer);
  await explorer.hasKept(0, 5);
  await (await explorer.reload()).shows(GLIDER);
  await explorer.press("'");
  await explorer.element.getByRole("option", { name: "40,30" }).waitFor();
});

test("a file that was only opened comes back, and so does an empty plane", async () => {
  const explorer = await drawn();
  await explorer.pick("blinker.cells", "OOO\n");
  await explorer.hasKept(0, 3);
  await (await explorer.reload()).titled("gen 0  pop 3");
  await explorer.press("j");
  await explorer.hasKept(0, 0);
  await (await explorer.reload()).titled("gen 0  pop 0");
});
