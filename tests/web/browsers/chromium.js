// Chromium, through Playwright.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { chromium } from "playwright-core";

export class Chromium {
  #browser;
  #requests = [];

  async start() {
    const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--no-proxy-server"];
    this.#browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args });
  }

  stop() {
    return this.#browser.close();
  }

  /** Closes every page, and fails if any asked for something from another machine. */
  async tidy() {
    await Promise.all(this.#browser.contexts().map((context) => context.close()));
    const isForeign = (address) => address.startsWith("http") && new URL(address).hostname !== "127.0.0.1";
    assert.deepEqual(this.#requests.splice(0).filter(isForeign), []);
  }

  async newPage({ phone, cancelsDownloads }) {
    const context = await this.#browser.newContext({
      viewport: phone ?? { width: 1180, height: 740 },
      permissions: ["clipboard-read", "clipboard-write"],
      acceptDownloads: !cancelsDownloads,
      ...(phone && { deviceScaleFactor: 3, hasTouch: true, isMobile: true }),
    });
    context.setDefaultTimeout(30_000);
    context.on("request", (request) => this.#requests.push(request.url()));
    return context.newPage();
  }

  newTab(page) {
    return page.context().newPage();
  }

  async download(page, action) {
    const [download] = await Promise.all([page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async pick(page, name, text, action) {
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), action()]);
    await picker.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  }

  readClipboard(page) {
    return page.evaluate(() => navigator.clipboard.readText());
  }

  writeClipboard(page, text) {
    return page.evaluate((text) => navigator.clipboard.writeText(text), text);
  }

  /** Each of `moments` has the place of every finger. */
  async touch(page, moments) {
    const session = await page.context().newCDPSession(page);
    for (const [step, fingers] of moments.entries()) {
      const touchPoints = fingers.map((place, id) => ({ id, ...place }));
      await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
    }
    // A finger that is still moving would fling, and the next tap would only end that.
    if (moments.length > 1) await page.waitForTimeout(150);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
}
