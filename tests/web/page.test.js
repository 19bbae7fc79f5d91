// The explorer as a whole page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { BROWSER, desktop, GLIDER, onlyChromiumCan, rle, siteForTests, TYPE_A_GLIDER, until } from "./site.js";

const site = siteForTests();

test("a glider is typed, and is still there after panning away and back", async () => {
  const explorer = await site.open();
  await explorer.titled("Acorn");
  await explorer.press(`j ${TYPE_A_GLIDER}`);
  await explorer.shows(GLIDER);
  await explorer.press("Shift+ArrowRight");
  await explorer.shows("");
  await explorer.press("Shift+ArrowLeft n n n n");
  await explorer.shows("2,-1 3,0 1,1 2,1 3,1");
  assert.match(await explorer.page.title(), /gen 4 pop 5 at 0,0/);
  await explorer.press("b b b b");
  await explorer.shows(GLIDER);
});

test("the gun runs to generation 10^18", async () => {
  const explorer = await site.open("#pattern=glider-gun");
  await explorer.answer("Control+g", "1e18");
  const [, population] = /"population":(\d+)/.exec(desktop(["run", "glider-gun", "--gens", "1e18", "--json"]));
  await explorer.titled(`gen 1000000000000000000  pop ${population} `);
});

test("a link brings back the pattern, its rule, the generation and the view, here and on the desktop", async () => {
  const first = await site.open(rle("x = 3, y = 3, rule = B36/S23\nb2o$2o$bo!"));
  await first.press("l n n n n n ArrowRight ArrowDown o");
  await first.titled("gen 5");
  await first.choose("File", "Copy a link");
  await first.says("Copied a link");
  const link = await first.hasCopied(/^http/);
  assert.equal(await first.address(), link);

  const second = await site.open(new URL(link).hash);
  assert.match(await second.header(), /view 19\dx\d+.*B36\/S23/);
  assert.equal(await second.title(), await first.title());
  const { rule, generation } = JSON.parse(desktop(["run", link, "--json"]));
  assert.deepEqual([rule, generation], ["B36/S23", 5]);

  await second.page.evaluate(() => (location.hash = "#pattern=soup:1000x1000"));
  await second.titled("soup:1000x1000");
  await second.press("Alt+k");
  await second.says("too large for a link");
});

test("a stranger's link stays text, and keeps to the limits", async () => {
  const markup = "<img src=//elsewhere/ onerror=alert(1)>";
  const explorer = await site.open(rle(`#N ${markup}\n#C ${markup}\n3o!`));
  await explorer.press("F2");
  await explorer.element.getByRole("dialog").getByText(markup).first().waitFor();
  assert.equal(await explorer.page.locator("img").count(), 0);
  await (await site.open("#pattern=soup:900000x900000")).says("memory limit");
  await (await site.open("#life=H4sIAAAA")).says("the link");
});

test("a link shows the cells that its sender saw, whatever the screen", async () => {
  const sight = async (explorer) =>
    /view (\d+)x(\d+)/
      .exec(await explorer.header())
      .slice(1)
      .map(Number);
  for (const screen of ["h", "k"]) {
    const sender = await site.open("#pattern=glider-gun");
    await sender.press(`${screen} Alt+k`);
    await sender.says("Copied a link");
    const [width, height] = await sight(sender);
    const [across, down] = await sight(await site.open(new URL(await sender.address()).hash));
    assert.ok(across >= width && down >= height && down < 1.5 * height, `${width}x${height} is ${across}x${down}`);
  }
});

test("a link that was damaged on its way gives its pattern or a message", async () => {
  const packed = gzipSync("3o!").toString("base64url");
  for (const fragment of [`#life%3D${packed}`, `#life=${packed})`]) await (await site.open(fragment)).titled("pop 3 ");
  const explorer = await site.open("#life");
  await explorer.says("cut short");
  await explorer.titled("pop 0 ");
});

test("a file that was picked is freed once it has been read", onlyChromiumCan("look into a worker"), async () => {
  await site.beforeWorker("globalThis.memoryBytes = () => program.memory.buffer.byteLength");
  const explorer = await site.open(rle("!"));
  const padding = " ".repeat(2 << 20);
  const sizes = [];
  for (let cells = 1; cells <= 8; cells++) {
    await explorer.pick(`${cells}.rle`, `x = 9, y = 1\n${cells}o!\n${padding}`);
    await explorer.titled(`pop ${cells} `);
    sizes.push(await explorer.page.workers()[0].evaluate(() => globalThis.memoryBytes()));
  }
  assert.ok(sizes[7] - sizes[1] < 3 * padding.length, String(sizes));
});

test(
  "the Back button steps once for a click, and rewinds while it is held",
  onlyChromiumCan("stop the clock"),
  async () => {
    const explorer = await site.open("#pattern=glider");
    await explorer.answer("Control+g", "100");
    await explorer.titled("gen 100 ");
    await explorer.page.clock.install({ time: 0 });
    await explorer.page.clock.pauseAt(3_600_000);
    const presses = await explorer.element.evaluateHandle((element) => {
      const presses = [];
      const send = element.send.bind(element);
      element.send = (event) => (event.kind === "button" && presses.push(event), send(event));
      return presses;
    });
    const { x, y } = await explorer.element.getByRole("button", { name: "Back" }).boundingBox();
    const { mouse, clock } = explorer.page;
    const passTimeUntil = (isSo) => until(() => clock.runFor(40).then(isSo));
    await mouse.click(x + 5, y + 5);
    await passTimeUntil(async () => (await explorer.generation()) === 99);
    await mouse.down();
    await passTimeUntil(async () => (await explorer.generation()) < 90);
    const count = await presses.evaluate((presses) => presses.length);
    await mouse.up();
    await clock.runFor(1000);
    assert.equal(await presses.evaluate((presses) => presses.length), count);
  },
);

test("while a menu is open, pointing at another opens that one", async () => {
  const explorer = await site.open("#pattern=glider");
  const title = (name) => explorer.element.getByRole("menuitem", { name, exact: true });
  await title("Edit").hover();
  await explorer.caughtUp();
  assert.equal(await explorer.element.getByRole("menu").count(), 0);
  await title("File").click();
  await explorer.element.getByText("Save settings").waitFor();
  await title("Time").hover();
  await explorer.element.getByText("Go to a generation…").waitFor();
});

test("files are picked, dropped and downloaded, and the clipboard works both ways", async () => {
  const explorer = await site.open();
  await explorer.pick("blinker.cells", "OOO\n");
  await explorer.titled("gen 0  pop 3");

  await explorer.element.evaluate((element) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["x = 3, y = 1, rule = WireWorld\nABC!"], "wire.rle"));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await explorer.says("wire.rle");
  const saved = await explorer.download(() => explorer.answer("Control+Shift+s", "mine"));
  assert.equal(saved.name, "mine.rle");
  assert.match(saved.bytes.toString(), /rule = WireWorld\nABC!/);

  await explorer.choose("File", "Export a PNG…");
  const picture = await explorer.download(() => explorer.press("Enter Enter"));
  assert.equal(picture.bytes.subarray(1, 4).toString(), "PNG");

  await explorer.press("Control+a Control+c");
  await explorer.says("Copied 3 cells");
  await explorer.hasCopied(/ABC!/);
  await explorer.setClipboard("x = 5, y = 1, rule = WireWorld\n5C!");
  await explorer.press("j Control+v");
  await explorer.says("puts it down");
  await explorer.press("Enter");
  await explorer.titled("pop 5");
});

test("it identifies, takes a census and searches soups, and the help has the browser's keys", async () => {
  const explorer = await site.open("#pattern=xq4_153");
  await explorer.press("d");
  await explorer.says("glider");
  await explorer.press("j Shift+R c");
  await explorer.element.getByRole("option", { name: "6 × glider" }).waitFor();
  await explorer.press("Escape F6");
  await explorer.element.getByRole("option", { name: "× pulsar" }).waitFor();
  await explorer.press("Escape Shift+F6 ?");
  await explorer.element.getByRole("option", { name: "Topology… Alt+P" }).waitFor();
  assert.equal(await explorer.element.getByRole("option", { name: "Quit" }).count(), 0);
});

test("a list's own keys work while its search field has the focus", async () => {
  const explorer = await site.open("#pattern=glider");
  const pressInField = async (keys) => {
    await until(() => explorer.element.evaluate((it) => it.shadowRoot.activeElement?.matches("input")));
    await explorer.caughtUp();
    await explorer.press(keys);
  };
  await explorer.press("Control+d ArrowRight Control+d '");
  await until(async () => (await explorer.element.getByRole("option").count()) === 2);
  await pressInField("Control+d");
  await explorer.says("Removed the bookmark");
  await explorer.press("Escape F6");
  await explorer.element.getByText("The search continues").waitFor();
  await pressInField("Shift+F6");
  await explorer.element.getByText("The search has stopped").waitFor();
});

test("the arrows choose in a dialog that also has text fields", async () => {
  const explorer = await site.open("#pattern=glider");
  await explorer.press("Alt+p");
  await explorer.element.getByRole("radio", { name: "Klein" }).waitFor();
  await explorer.press("ArrowRight ArrowRight ArrowRight ArrowRight ArrowRight");
  await until(() => explorer.element.getByRole("radio", { name: "Klein" }).isChecked());
});

test("an event that cannot be read is a message, and is counted like any other", async () => {
  const explorer = await site.open("#pattern=glider");
  await explorer.element.evaluate((element) => element.send({ kind: "nonsense" }));
  await explorer.says("nonsense");
  await explorer.caughtUp();
});

test("a browser without SIMD is told so", async () => {
  const page = await site.blank({ script: "WebAssembly.validate = () => false" });
  await page.goto(site.address);
  await page.getByText("needs a browser with WebAssembly SIMD").waitFor();
});

test("with the menu bar hidden, a button still opens the menus", async () => {
  const explorer = await site.open("#pattern=glider");
  assert.equal(await explorer.button("Menus").count(), 0);
  await explorer.choose("View", "Menu bar ✔");
  await explorer.button("Menus").waitFor();
  assert.equal(await explorer.button("Run").count(), 0);
  await explorer.button("Menus").click();
  await explorer.element.getByRole("menuitem", { name: "View" }).hover();
  await explorer.element.getByRole("menuitem", { name: "Menu bar" }).click();
  await until(async () => (await explorer.button("Menus").count()) === 0);
  await explorer.button("Run").waitFor();
});

test("messages name no folder, since the user has none here", async () => {
  const explorer = await site.open("#pattern=glider");
  const problems = [
    ["bad.rle", "x = 1, y = 1\n3o$?!"],
    ["strange.rle", "x = 1, y = 1, rule = Unheard\nA!"],
    ["settings.toml", "speed = ["],
  ];
  for (const [name, text] of problems) {
    await explorer.pick(name, text);
    const said = async () => (await explorer.element.locator(".error").textContent()) + (await explorer.hint());
    await until(async () => (await said()).includes(name), said);
    assert.doesNotMatch(await said(), /(^|[ "(])[/~.][\w./]|\.rule in|--/);
    await explorer.press("Escape");
  }
});

const startsOffline = { skip: BROWSER === "webkit" && "under its driver, WebKitGTK fails one such start in twenty" };
test("once it has loaded, it starts with no network", startsOffline, async () => {
  const explorer = await site.open("#pattern=glider", { isKeptOffline: true });
  await explorer.page.evaluate(async () => void (await navigator.serviceWorker.ready));
  site.disconnect();
  await explorer.page.goto("about:blank");
  await explorer.page.goto(`${site.address}#pattern=pulsar`);
  await (await explorer.titled("Pulsar")).press("c");
  await explorer.says("Already settled");
});

test("it can be installed", onlyChromiumCan("read a manifest"), async () => {
  const { page } = await site.open();
  const { errors, manifest } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.display], [[], "kStandalone"]);
  for (const { url } of manifest.icons) assert.ok((await fetch(url)).ok, url);
});
