// What the tests do to an explorer, and ask of it.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { until } from "./until.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** What the desktop program prints. `COORDLIFE` says where that is. */
export function desktop(args, input) {
  const program = process.env.COORDLIFE ?? join(ROOT, "target/debug/coordlife");
  return execFileSync(program, args, { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** One `<coord-life>` of a page. */
export class Explorer {
  constructor(site, page, index) {
    this.site = site;
    this.page = page;
    this.element = page.locator("coord-life").nth(index);
    this.canvas = this.element.locator(".view canvas");
  }

  title() {
    return this.element.evaluate((element) => element.state?.title ?? "");
  }

  async titled(words) {
    await until(
      async () => (await this.title()).includes(words),
      async () => `${await this.title()} lacks ${words}`,
    );
    return this;
  }

  hint() {
    return this.element.locator(".hint").textContent();
  }

  async says(words) {
    await until(
      async () => (await this.hint()).includes(words),
      async () => `${await this.hint()} lacks ${words}`,
    );
  }

  async generation() {
    return Number(/gen (\d+)/.exec(await this.title())[1]);
  }

  async press(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** Opens a dialog with `key`, and answers it without waiting for it. */
  async answer(key, text) {
    await this.press(key);
    await this.page.keyboard.type(text);
    await this.press("Enter");
  }

  button(name) {
    return this.element.getByRole("button", { name, exact: true });
  }

  async choose(menu, row) {
    const opener = this.button("Menus");
    if ((await opener.count()) > 0) await opener.click();
    await this.element.getByRole("menuitem", { name: menu, exact: true }).click();
    await this.element.locator(".menu").getByText(row, { exact: true }).click();
  }

  /** The name and the bytes of the download that `action` starts. */
  download(action) {
    return this.site.browser.download(this.page, action);
  }

  pick(name, text) {
    return this.site.browser.pick(this.page, name, text, () => this.press("Control+o"));
  }

  /** Waits for the clipboard to match `pattern`, and returns its text. */
  async hasCopied(pattern) {
    const read = () => this.site.browser.readClipboard(this.page);
    await until(async () => pattern.test(await read()), read);
    return read();
  }

  setClipboard(text) {
    return this.site.browser.writeClipboard(this.page, text);
  }

  address() {
    return this.page.evaluate(() => location.href);
  }

  /** Changes one of the preferences. */
  async prefer(label) {
    await this.press(",");
    await this.element.getByLabel(label).click();
    await this.element.getByRole("button", { name: "OK" }).click();
  }

  isAmber() {
    return until(() => this.element.evaluate((element) => element.state.colours.alive.startsWith("#ff")));
  }

  header() {
    return this.element.locator(".header").textContent();
  }

  /** Waits for a frame that comes after every event so far. */
  caughtUp() {
    return until(() => this.element.evaluate((element) => element.state.events === element.events));
  }

  async reload() {
    await this.page.reload();
    return this.titled("gen");
  }

  /** A new tab of the same user's. `script` runs before the page's own. */
  newTab(fragment = "", script = "") {
    return this.site.newTab(this.page, fragment, script);
  }

  /** A browser's "Duplicate tab" copies the address and the `sessionStorage`. */
  async duplicate() {
    const [fragment, items] = await this.page.evaluate(() => [location.hash, JSON.stringify({ ...sessionStorage })]);
    return this.newTab(fragment, `if (sessionStorage.length === 0) Object.assign(sessionStorage, ${items})`);
  }

  /** The text of each file that the browser has stored so far, by path. */
  stored() {
    return this.page.evaluate(async () => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("coordlife"));
      const files = await result(database.transaction("files").objectStore("files").getAll());
      database.close();
      return Object.fromEntries(files.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)]));
    });
  }

  recoveryFile() {
    return this.page.evaluate(() => JSON.parse(sessionStorage.getItem("coordlife-work"))?.[0]?.path);
  }

  /** Waits until this generation and population are on screen, and in the tab's stored recovery file. */
  async hasKept(generation, population) {
    await this.titled(`gen ${generation}  pop ${population} `);
    await until(async () => {
      const text = (await this.stored())[await this.recoveryFile()];
      const kept = text && JSON.parse(desktop(["run", "-", "--json"], text));
      return kept?.generation === generation && kept.population === population;
    });
  }

  /** The cells that are lit in the 96×48 window, as `x,y` from the cursor. */
  litCells() {
    return this.canvas.evaluate((canvas) => {
      const { width, height } = canvas;
      const margin = 20 * Math.min(devicePixelRatio, 2);
      const size = Math.floor(Math.min((width - margin) / 96, (height - margin) / 48));
      const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
      const cells = [];
      for (let cell = 0; cell < 96 * 48; cell++) {
        const [column, row] = [cell % 96, Math.floor(cell / 96)];
        const x = Math.floor(width / 2 + (column - 47.5) * size);
        const y = Math.floor(height / 2 + (row - 23.5) * size);
        if (data[4 * (y * width + x) + 1] > 200) cells.push(`${column - 48},${row - 26}`);
      }
      return cells.join(" ");
    });
  }

  async shows(cells) {
    await until(
      async () => (await this.litCells()) === cells,
      async () => `it shows ${await this.litCells()}`,
    );
  }
}
