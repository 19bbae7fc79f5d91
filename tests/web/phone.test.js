// The page on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { rle, siteForTests, until } from "./site.js";

const site = siteForTests();

const LARGE = { width: 390, height: 720 };
const SMALL = { width: 320, height: 568 };
/** The side of a cell at first. */
const CELL = 16;

class Phone {
  static async open(fragment, phone = LARGE) {
    return Object.assign(new Phone(), { explorer: await site.open(fragment, { phone }) });
  }

  async tap(...buttons) {
    for (const name of buttons) await this.explorer.button(name).tap();
  }

  /** Slides fingers between places, each an `[x, y]` from the middle of the canvas. With no `to` it taps. */
  async touch(from, to) {
    const box = await this.explorer.canvas.boundingBox();
    const at = (part) =>
      from.map(([x, y], id) => ({
        x: box.x + box.width / 2 + x + ((to?.[id][0] ?? x) - x) * part,
        y: box.y + box.height / 2 + y + ((to?.[id][1] ?? y) - y) * part,
      }));
    const moments = to ? Array.from({ length: 11 }, (_, step) => at(step / 10)) : [at(0)];
    await site.browser.touch(this.explorer.page, moments);
  }

  /** Whether the pixel at `[x, y]` from the middle of the canvas is a live cell's. */
  isLit(place) {
    return this.explorer.canvas.evaluate((canvas, [x, y]) => {
      const density = canvas.width / canvas.clientWidth;
      const [left, top] = [canvas.width / 2 + x * density, canvas.height / 2 + y * density];
      const [red, green] = canvas.getContext("2d").getImageData(left, top, 1, 1).data;
      return green > 200 && red < 150;
    }, place);
  }

  async view() {
    await this.explorer.caughtUp();
    return /view (\d+)x(\d+)/
      .exec(await this.explorer.header())
      .slice(1)
      .map(Number);
  }
}

for (const size of [LARGE, SMALL]) {
  test(`at ${size.width} pixels the view fills the screen, and the header and the buttons fit`, async () => {
    const { explorer } = await Phone.open("#pattern=glider-gun", size);
    const box = await explorer.canvas.boundingBox();
    assert.ok(box.width === size.width && box.height > 0.65 * size.height, JSON.stringify(box));
    await explorer.answer("Control+g", "1e9");
    await explorer.titled("gen 1000000000 ");
    assert.match(await explorer.header(), /^gen 1,000,000,000pop [\d,]+rule B3\/S2330\/s/);
    for (const name of ["Run", "Step", "Clear", "Undo", "Library", "Draw"]) await explorer.button(name).waitFor();
    const isCutOff = (all, { width, height }) =>
      all.filter((it) => {
        const box = it.getBoundingClientRect();
        return box.right > width || box.bottom > height || it.scrollWidth > it.clientWidth + 1;
      }).length;
    assert.equal(await explorer.element.locator(".header span, .bar .buttons button").evaluateAll(isCutOff, size), 0);
  });
}

test("a tap toggles a cell, a drag pans, and with the switch on it draws", async () => {
  const phone = await Phone.open(rle("!"));
  const { explorer } = phone;
  await phone.touch([[100, 100]]);
  await until(() => phone.isLit([100, 100]));
  await phone.touch([[0, 0]], [[-5 * CELL, 0]]);
  await explorer.titled("pop 1  at 5,0");
  await phone.tap("Draw");
  await explorer.says("Drag or tap to draw");
  await phone.touch([[-100, -100]], [[-100 + 9 * CELL, -100]]);
  await explorer.titled("pop 11  at 5,0");
  await phone.tap("Undo", "Step");
  await explorer.titled("gen 1  pop 0");
});

test("a pinch zooms where it is made", async () => {
  const phone = await Phone.open(rle("!"));
  const [x, y] = [100, 150];
  await phone.touch([[x, y]]);
  await until(() => phone.isLit([x, y]));
  const [before] = await phone.view();
  const apart = (gap) => [-gap, gap].map((dx) => [x + dx, y]);
  await phone.touch(apart(30), apart(60));
  assert.equal((await phone.view())[0], before >> 1);
  const near = [-CELL, 0, CELL].flatMap((dx) => [-CELL, 0, CELL].map((dy) => [x + dx, y + dy]));
  assert.ok((await Promise.all(near.map((place) => phone.isLit(place)))).includes(true));
});

test("a floating pattern is moved by a tap, and turned, timed and placed by buttons", async () => {
  const phone = await Phone.open(rle("!"));
  const { explorer } = phone;
  const float = () => explorer.element.evaluate((element) => element.send({ kind: "text", text: "3o!" }));
  await float();
  await phone.tap("Cancel");
  await explorer.button("Draw").waitFor();
  await float();
  await explorer.button("Turn").waitFor();
  await phone.touch([[100, 100]]);
  await phone.tap("Turn", "Later", "Earlier");
  await explorer.caughtUp();
  await explorer.titled("pop 0");
  await phone.tap("Place");
  await explorer.titled("pop 3");
  for (const dy of [-CELL, 0, CELL]) await until(() => phone.isLit([100, 100 + dy]));
});

test("the graph takes room of its own, and a tap on any cell stays in the present", async () => {
  const phone = await Phone.open("#pattern=blinker", SMALL);
  const { explorer } = phone;
  await explorer.answer("Control+g", "50");
  const [, before] = await phone.view();
  await explorer.choose("View", "Population graph");
  const [, rows] = await phone.view();
  assert.ok(rows < before - 5);
  const { height } = await explorer.canvas.boundingBox();
  await phone.touch([[-130, 10 + (rows - 0.5) * CELL - height / 2]]);
  await explorer.titled("gen 50  pop 4");
  await phone.touch([[-145, height / 2 - 30]]);
  await until(async () => (await explorer.generation()) < 5);
});

test("the keyboard waits for a tap where there is a list, and no dialog needs a key", async () => {
  const phone = await Phone.open("#pattern=glider");
  const { explorer } = phone;
  const typedIn = () =>
    explorer.element.evaluate((it) => Boolean(it.shadowRoot.activeElement?.matches("[type=text], textarea")));
  await phone.tap("Library");
  await explorer.element.getByRole("option").first().waitFor();
  await explorer.caughtUp();
  assert.equal(await typedIn(), false);
  await explorer.element.getByRole("dialog").getByRole("button", { name: "Cancel" }).tap();

  await explorer.choose("View", "Auto-pan");
  await phone.tap("OK", "Step", "Step", "Step", "Step");
  await explorer.titled("gen 4  pop 5  at 2,3");
  await phone.tap("Stop");

  await explorer.choose("Edit", "Type a picture or RLE");
  await until(typedIn);
  await explorer.element.getByRole("textbox").fill("OO\nOO");
  await phone.tap("OK");
  await explorer.says("Tap or drag to move it");
  await phone.tap("Cancel");

  await explorer.choose("View", "Bookmark this place");
  await explorer.choose("View", "Bookmarks…");
  await phone.tap("Remove");
  await explorer.says("Removed the bookmark");
});
