// The built site on loopback, in the browser that `TEST_BROWSER` names: chromium, firefox or webkit.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { after, afterEach, before } from "node:test";
import { Chromium } from "./browsers/chromium.js";
import { Driven } from "./browsers/driven.js";
import { FirefoxSession, WebKitSession } from "./browsers/sessions.js";
import { Explorer, ROOT } from "./explorer.js";

export { desktop, Explorer } from "./explorer.js";
export { until } from "./until.js";

export const FOLDER = join(ROOT, "target/web");
export const BROWSER = process.env.TEST_BROWSER ?? "chromium";
const BROWSERS = {
  chromium: () => new Chromium(),
  firefox: () => new Driven(new FirefoxSession(), true),
  webkit: () => new Driven(new WebKitSession(), false),
};
/** The options of a test that only Chromium's driver can run, since it alone can do `what`. */
export const onlyChromiumCan = (what) => ({ skip: BROWSER !== "chromium" && `only Chromium's driver can ${what}` });

/** A plain server may know no type for WebAssembly. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
export const TYPE_A_GLIDER = "w z x ArrowRight a z ArrowLeft";
export const GLIDER = "1,-2 2,-1 0,0 1,0 2,0";
export const rle = (text) => `#rle=${encodeURIComponent(text)}`;

function reportFaults() {
  const report = (fault) => navigator.sendBeacon("fault", String(fault));
  addEventListener("error", ({ message }) => report(message));
  addEventListener("unhandledrejection", ({ reason }) => report(reason));
}

/** A site that lasts for a file's tests, and is tidied after each. */
export function siteForTests() {
  const site = new Site();
  before(() => site.start());
  afterEach(() => site.tidy());
  after(() => site.stop());
  return site;
}

export class Site {
  browser = BROWSERS[BROWSER]();
  #servers = [];
  /** Files that a test adds, by name. */
  #files = new Map();
  /** The scripts of single tabs. A tab's query is its place here. */
  #scripts = [];
  #faults = [];

  start() {
    return this.browser.start();
  }

  stop() {
    this.disconnect();
    return this.browser.stop();
  }

  /** Closes every page, and fails if any had an error. */
  async tidy() {
    await this.browser.tidy().finally(() => {
      this.disconnect();
      this.#files.clear();
    });
    assert.deepEqual(this.#faults.splice(0), []);
  }

  disconnect() {
    this.#servers.splice(0).forEach((server) => server.close().closeAllConnections());
  }

  /** Serves the site at a new origin, and returns its address. `script` runs before each page's own. */
  async serve({ script = "", headers = {}, isKeptOffline = false } = {}) {
    const server = createServer(async (request, response) => {
      const { pathname, search } = new URL(request.url, "http://site");
      const name = basename(pathname) || "index.html";
      let body = this.#files.get(name) ?? (await readFile(join(FOLDER, name)).catch(() => undefined));
      if (name === "fault") this.#faults.push(await text(request));
      if (name === "before.js") body = [`(${reportFaults})()`, script, this.#scripts[search.slice(1)]].join(";");
      // Storing the whole site would slow every test.
      if (name === "offline.js" && !isKeptOffline) body = " ";
      if (name.endsWith(".html"))
        body = String(body).replace("<script", `<script src="before.js${search}"></script>$&`);
      response.writeHead(body ? 200 : 404, {
        "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
        ...headers,
      });
      response.end(body);
    });
    this.#servers.push(server);
    await once(server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${server.address().port}/`;
  }

  /** A page of a new user's, which has not yet been loaded. That user's site is at `address`. */
  async blank({ script = "", ...options } = {}) {
    this.address = await this.serve({ ...options, script: `${this.browser.script?.(options)};${script}` });
    return this.browser.newPage(options);
  }

  async open(fragment = "", options) {
    const page = await this.blank(options);
    await page.goto(this.address + fragment);
    return this.explorer(page).titled("gen");
  }

  explorer(page, index = 0) {
    return new Explorer(this, page, index);
  }

  /** A new tab of the user who has `page`. `script` runs before its own. */
  async newTab(page, fragment, script) {
    const origin = await page.evaluate(() => location.origin);
    const tab = await this.browser.newTab(page);
    await tab.goto(`${origin}/${script ? `?${this.#scripts.push(script) - 1}` : ""}${fragment}`);
    return this.explorer(tab).titled("gen");
  }

  /** Runs `code` before the worker's own, until the next `tidy`. */
  async beforeWorker(code) {
    this.#files.set("worker.js", `${code};${await readFile(join(FOLDER, "worker.js"))}`);
  }

  /** A page of someone else's with this `body`, which takes the explorer from the site at `source`. */
  async embed(body, source = "") {
    const head = `<!doctype html><link rel="icon" href="data:,"><script src="${source}coord-life.js"></script>`;
    this.#files.set("embed.html", head + body);
    const page = await this.blank();
    await page.goto(`${this.address}embed.html`);
    return page;
  }
}
