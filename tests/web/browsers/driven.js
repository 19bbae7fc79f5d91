// Firefox or WebKit, with the same methods as `Chromium`.
//
// WebDriver cannot reach the system's file dialogs, so a download is caught, and cancelled, as it leaves the page,
// and a file is put straight into the picker. Neither engine can act as a phone, so the page is given a phone's size.

import { execFile, execFileSync } from "node:child_process";
import { promisify } from "node:util";
import { until } from "../until.js";
import { Page } from "./page.js";

/** It runs in each page before the page's own scripts. */
function prepare(phone) {
  HTMLAnchorElement.prototype.click = function () {
    window.caught = { name: this.download, blob: window.lastBlob };
  };
  const createObjectURL = URL.createObjectURL;
  URL.createObjectURL = (blob) => createObjectURL((window.lastBlob = blob));
  HTMLInputElement.prototype.click = function () {
    window.picker = this;
  };
  if (!phone) return;
  const match = matchMedia.bind(window);
  window.matchMedia = (query) => match(query.replace("(pointer: coarse)", "all"));
  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = `coord-life { width: ${phone.width}px; height: ${phone.height}px }`;
}

export class Driven {
  #session;
  #first;
  #current;
  #queue = Promise.resolve();

  /** Only Firefox's driver `hasFingers`. */
  constructor(session, hasFingers) {
    this.#session = session;
    this.hasFingers = hasFingers;
  }

  async start() {
    await this.#session.start();
    [this.#first] = await this.#session.send("windows");
  }

  stop() {
    return this.#session.stop();
  }

  /** A session has one current window, so commands take turns. */
  send(handle, command, parameters) {
    const result = this.#queue.then(async () => {
      if (this.#current !== handle) await this.#session.send("switch", { handle });
      this.#current = handle;
      return this.#session.send(command, parameters);
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  async tidy() {
    for (const handle of await this.send(this.#first, "windows")) {
      if (handle !== this.#first) await this.send(handle, "close");
    }
  }

  script({ phone }) {
    return `(${prepare})(${JSON.stringify(phone)})`;
  }

  /** Each page has a window, since a tab that is hidden draws no frames. */
  async newPage() {
    const { handle } = await this.send(this.#first, "open", { type: "window" });
    await this.send(handle, "resize", { width: 1180, height: 880 });
    return new Page(this, handle);
  }

  newTab() {
    return this.newPage();
  }

  async download(page, action) {
    await page.evaluate(() => delete window.caught);
    await action();
    await until(() => page.evaluate(() => "caught" in window));
    const read = async () => [window.caught.name, [...new Uint8Array(await window.caught.blob.arrayBuffer())]];
    const [name, bytes] = await page.evaluate(read);
    return { name, bytes: Buffer.from(bytes) };
  }

  async pick(page, name, text, action) {
    await page.evaluate(() => delete window.picker);
    await action();
    await until(() => page.evaluate(() => "picker" in window));
    const give = ([name, text]) => {
      const data = new DataTransfer();
      data.items.add(new File([text], name));
      window.picker.files = data.files;
      window.picker.dispatchEvent(new Event("change"));
    };
    await page.evaluate(give, [name, text]);
  }

  async readClipboard() {
    const reading = promisify(execFile)("xclip", ["-o", "-selection", "clipboard"], { env: this.#session.env });
    return (await reading.catch(() => ({ stdout: "" }))).stdout;
  }

  writeClipboard(_, input, selection = "clipboard") {
    execFileSync("xclip", ["-selection", selection], {
      env: this.#session.env,
      input,
      stdio: ["pipe", "ignore", "ignore"],
    });
  }

  /** Each of `moments` has the place of every finger. */
  touch(page, moments) {
    if (!this.hasFingers) return page.evaluate(imitateFingers, moments);
    const finger = (_, id) => {
      const move = ({ [id]: { x, y } }) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
      const [first, ...rest] = moments.map(move);
      const actions = [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }];
      return { type: "pointer", id: `finger ${id}`, parameters: { pointerType: "touch" }, actions };
    };
    return this.send(page.handle, "act", { actions: moments[0].map(finger) });
  }
}

function imitateFingers(moments) {
  const [{ x, y }] = moments[0];
  const target = document.querySelector("coord-life").shadowRoot.elementFromPoint(x, y);
  const fire = (type, fingers) =>
    fingers.forEach(({ x: clientX, y: clientY }, id) => {
      const options = { pointerId: id + 2, pointerType: "touch", clientX, clientY, bubbles: true, composed: true };
      target.dispatchEvent(new PointerEvent(type, options));
    });
  moments.forEach((fingers, step) => fire(step ? "pointermove" : "pointerdown", fingers));
  fire("pointerup", moments.at(-1));
}
