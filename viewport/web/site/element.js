// <coord-life>: an explorer in a page. It shows what its worker sends, and passes on what the user does.

import { Bar } from "./bar.js";
import { DialogView } from "./dialog.js";
import { make } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { listenForPointers } from "./pointer.js";
import { Strip } from "./strip.js";
import { Tab } from "./tab.js";
import { Transfers } from "./transfers.js";

const beside = (name) => new URL(name, import.meta.url);
const MEGABYTE = 1 << 20;
/** A finer canvas would cost a phone more than it shows. */
const MAX_DENSITY = 2;
const MAX_SIDE = 8192;
/** The smallest module that has a vector type. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

/** All the explorers of a page share it. */
let program;

async function compile() {
  if (!globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) {
    throw new Error("coordlife needs a browser with WebAssembly SIMD, which this one does not support.");
  }
  const response = await fetch(beside("coordlife.wasm"));
  if (!response.ok) throw new Error(`coordlife.wasm could not be loaded: ${response.status}.`);
  return WebAssembly.compile(await response.arrayBuffer());
}

class CoordLife extends HTMLElement {
  /** The newest of each part that the worker has sent. */
  state = {};
  /** How many events the worker has been sent. */
  events = 0;
  #worker;
  #run;
  /** Only the explorer that is the whole page has it. */
  #tab;
  #canvas = make("canvas", { role: "img", ariaLabel: "The cells" });
  #header = make("div", { className: "header" });
  #hint = make("div", { className: "hint", role: "status" });
  #failure = make("p", { className: "failure", role: "alert", hidden: true });
  #view = make("div", { className: "view" }, this.#canvas);
  #transfers = new Transfers(this);
  #bar = new Bar(this, this.#transfers);
  #strip = new Strip(this);
  #dialog = new DialogView(this, this.#transfers);
  #isStyled;
  #shown = Promise.resolve();

  constructor() {
    super();
    const style = make("link", { rel: "stylesheet", href: beside("style.css") });
    this.#isStyled = new Promise((resolve) => (style.onload = style.onerror = resolve));
    const parts = [this.#bar.element, this.#strip.element, this.#header, this.#view, this.#hint, this.#bar.menu];
    const overlays = [this.#dialog.element, this.#transfers.picker, this.#failure];
    this.attachShadow({ mode: "open" }).append(style, ...parts, ...overlays);
    listenForKeys(this, this.#dialog);
    listenForPointers(this, this.#canvas);
  }

  get isPage() {
    return this.hasAttribute("page");
  }

  get hasFocus() {
    return this.matches(":focus-within");
  }

  takeFocus() {
    if (!this.hasFocus) this.focus({ preventScroll: true });
  }

  connectedCallback() {
    this.tabIndex = 0;
    this.#run = new AbortController();
    this.#start(this.#run.signal).catch((error) => this.#fail(error.message));
  }

  disconnectedCallback() {
    this.#run.abort();
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** Tells the worker of an event, which may come with `bytes`. */
  send(event, bytes) {
    if (!this.#worker) return;
    this.events += 1;
    this.#worker.postMessage({ event, bytes }, bytes ? [bytes] : []);
  }

  async #start(signal) {
    if (this.isPage) {
      this.#tab = new Tab(this, signal);
      this.takeFocus();
    }
    const seen = this.#watchVisibility(signal);
    const [module] = await Promise.all([(program ??= compile()), this.#isStyled, seen]);
    // This comes last, so that there is a worker to tell of every later change to the stored files.
    const { bytes, ...ofTab } = (await this.#tab?.load()) ?? {};
    if (signal.aborted) return;

    this.#worker = new Worker(beside("worker.js"), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#obey(data);
    this.#worker.onerror = () => this.#fail("coordlife's worker could not be loaded.");
    const isTouch = matchMedia("(pointer: coarse)").matches;
    const event = {
      size: this.#size(),
      seed: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER),
      maxMemory: (isTouch || !this.isPage ? 256 : 1024) * MEGABYTE,
      address: this.#tab?.address ?? beside("index.html").href,
      link: "",
      // The indent is the page's, and not the pattern's.
      text: this.textContent.replace(/^[ \t]+/gm, ""),
      isRunning: this.hasAttribute("running"),
      engine: this.getAttribute("engine") ?? "auto",
      isTouch,
      isEmbedded: !this.isPage,
      ...ofTab,
    };
    this.events = 0;
    this.#worker.postMessage({ module, event, bytes });
    const resizes = new ResizeObserver(() => this.send({ kind: "resize", ...this.#size() }));
    resizes.observe(this.#view);
    signal.onabort = () => resizes.disconnect();
  }

  /** An embedded explorer rests, and gives up the keys, while it cannot be seen. It resolves when it first can. */
  async #watchVisibility(signal) {
    if (this.isPage) return;
    if (document.readyState === "loading") {
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
    }
    let isOnScreen = false;
    const report = () => this.#worker?.postMessage({ rests: !isOnScreen || document.hidden });
    document.addEventListener("visibilitychange", report, { signal });
    await new Promise((resolve) => {
      const observer = new IntersectionObserver((entries) => {
        isOnScreen = entries.at(-1).isIntersecting;
        report();
        if (isOnScreen) resolve();
        else (this.shadowRoot.activeElement ?? this).blur();
      });
      observer.observe(this);
      signal.addEventListener("abort", () => observer.disconnect());
    });
  }

  #size() {
    const density = Math.min(devicePixelRatio, MAX_DENSITY);
    const pixels = (length) => Math.min(Math.max(1, Math.round(length * density)), MAX_SIDE);
    return { width: pixels(this.#view.clientWidth), height: pixels(this.#view.clientHeight), density };
  }

  #obey({ message, bytes }) {
    switch (message.kind) {
      case "frame":
        return this.#show(message, bytes);
      case "copy":
        this.#tab?.showLink(message.text);
        return this.#transfers.copy(message.text);
      case "openClipboard":
        return this.#transfers.openClipboard();
      case "fullScreen":
        return this.#toggleFullScreen();
      case "download":
        return this.#transfers.download(message.name, bytes);
      case "failure":
        this.#tab?.forgetViewpoint();
        return this.#fail(message.text);
      default:
        return this.#tab?.obey(message, bytes);
    }
  }

  #show({ width, height, changes }, bytes) {
    if (this.#canvas.width !== width || this.#canvas.height !== height) {
      Object.assign(this.#canvas, { width, height });
    }
    const pixels = new ImageData(new Uint8ClampedArray(bytes), width, height);
    this.#canvas.getContext("2d", { alpha: false }).putImageData(pixels, 0, 0);
    // One answer for each of the screen's frames keeps the worker to that pace.
    this.#shown = this.#shown
      .then(() => new Promise(requestAnimationFrame))
      .then(() => this.#worker?.postMessage({ event: { kind: "shown" } }));

    Object.assign(this.state, changes);
    for (const [name, colour] of Object.entries(changes.colours ?? {})) {
      this.style.setProperty(`--coordlife-${name}`, colour);
    }
    if (changes.header) this.#showHeader(changes.header);
    if (changes.hint) {
      this.#hint.textContent = changes.hint.text;
      this.#hint.style.color = changes.hint.colour;
    }
    this.#bar.update(changes);
    this.#strip.update(changes);
    this.#dialog.update(changes);
    this.#tab?.update(changes);
  }

  /** The items keep their elements, so that the pointer stays on one while the pattern runs. */
  #showHeader(items) {
    while (this.#header.children.length > items.length) this.#header.lastChild.remove();
    items.forEach(([label, value], index) => {
      const item = this.#header.children[index] ?? this.#header.appendChild(this.#headerItem(index));
      [item.firstChild.textContent, item.lastChild.textContent] = [label, value];
    });
  }

  #headerItem(index) {
    const point = (isClick) => () => this.send({ kind: "topic", topic: this.state.header[index]?.[2], isClick });
    const onpointerleave = () => this.send({ kind: "topic", isClick: false });
    const handlers = { onpointerenter: point(false), onclick: point(true), onpointerleave };
    return make("span", handlers, make("i"), make("b"));
  }

  async #toggleFullScreen() {
    try {
      await (document.fullscreenElement ? document.exitFullscreen() : this.requestFullscreen());
    } catch {
      this.send({ kind: "problem", text: "the browser does not allow the full screen here" });
    }
  }

  #fail(text) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#failure.textContent ||= text;
    this.#failure.hidden = false;
  }
}

if (!customElements.get("coord-life")) customElements.define("coord-life", CoordLife);
