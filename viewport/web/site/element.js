// <coord-life>: an explorer in a page. It shows what its worker sends, and passes on what the user does.

import { Buttons } from "./buttons.js";
import { DialogView } from "./dialog.js";
import { button, make } from "./dom.js";
import { Header } from "./header.js";
import { Helpers } from "./helpers.js";
import { listenForKeys } from "./keys.js";
import { Menus } from "./menus.js";
import { listenForPointers } from "./pointer.js";
import { beside, compiled, startWorker } from "./program.js";
import { IS_TOUCH, layOut, watchSize } from "./screen.js";
import { Strip } from "./strip.js";
import { Tab } from "./tab.js";
import { Transfers } from "./transfers.js";

const MEGABYTE = 1 << 20;

class CoordLife extends HTMLElement {
  /** The newest of each part that the worker has sent. */
  state = {};
  /** How many events the worker has been sent. */
  events = 0;
  #worker;
  #helpers;
  #run;
  /** Only the explorer that is the whole page has it. */
  #tab;
  #canvas = make("canvas", { role: "img", ariaLabel: "The cells" });
  #frame = make("div", { className: IS_TOUCH ? "frame touch" : "frame" });
  #stop = button({ hidden: true, onclick: () => this.send({ kind: "stop" }) }, "Stop");
  #hint = make("div", { className: "hint", role: "status" });
  #failure = make("p", { className: "failure", role: "alert", hidden: true });
  #view = make("div", { className: "view" }, this.#canvas);
  #transfers = new Transfers(this);
  #menus = new Menus(this, this.#transfers);
  #buttons = new Buttons(this, this.#transfers);
  #header = new Header(this);
  #strip = new Strip(this);
  #dialog = new DialogView(this, this.#transfers);
  #isStyled;
  #shown = Promise.resolve();

  constructor() {
    super();
    const style = make("link", { rel: "stylesheet", href: beside("style.css") });
    this.#isStyled = new Promise((resolve) => (style.onload = style.onerror = resolve));
    const bar = make("div", { className: "bar" }, this.#menus.titles, this.#buttons.element);
    const top = make("div", { className: "top" }, this.#menus.opener, this.#header.element);
    const foot = make("div", { className: "foot" }, this.#hint, this.#stop);
    const overlays = [this.#menus.list, this.#dialog.element, this.#transfers.picker, this.#failure];
    this.#frame.append(bar, this.#strip.element, top, this.#view, foot, ...overlays);
    this.attachShadow({ mode: "open" }).append(style, this.#frame);
    listenForKeys(this, this.#dialog, this.#transfers);
    listenForPointers(this, this.#canvas);
  }

  get isPage() {
    return this.hasAttribute("page");
  }

  get hasFocus() {
    // `:focus-within` would not see into a dialog in the top layer.
    return this.getRootNode().activeElement === this;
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
    this.#stopWorkers();
  }

  #stopWorkers() {
    this.#helpers?.stopAll();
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
    this.#menus.closeOnClicksElsewhere(signal);
    const seen = this.#watchVisibility(signal);
    const [module] = await Promise.all([compiled(), this.#isStyled, seen]);
    // This comes last, so that there is a worker to tell of every later change to the stored files.
    const { bytes, ...ofTab } = (await this.#tab?.load()) ?? {};
    if (signal.aborted) return;

    this.#worker = startWorker();
    this.#worker.onmessage = ({ data }) => this.#obey(data);
    this.#worker.onerror = () => this.#fail("coordlife's worker could not be loaded.");
    this.#helpers = new Helpers(module, (helper, bytes) => {
      this.#worker?.postMessage({ event: { kind: "report", helper }, bytes });
    });
    const size = () => layOut(this.#frame, this.#view);
    const event = {
      size: size(),
      seed: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER),
      maxMemory: (IS_TOUCH || !this.isPage ? 256 : 1024) * MEGABYTE,
      cores: navigator.hardwareConcurrency || 1,
      address: this.#tab?.address ?? beside("index.html").href,
      link: "",
      // The indent is the page's, and not the pattern's.
      text: this.textContent.replace(/^[ \t]+/gm, ""),
      isRunning: this.hasAttribute("running"),
      engine: this.getAttribute("engine") ?? "auto",
      isTouch: IS_TOUCH,
      isEmbedded: !this.isPage,
      ...ofTab,
    };
    this.events = 0;
    this.#worker.postMessage({ module, event, bytes });
    watchSize(this.#view, () => this.send({ kind: "resize", ...size() }), signal);
    this.#tab?.keepForOffline();
  }

  /** An embedded explorer rests, and gives up the keys, while it cannot be seen. It resolves when it first can. */
  async #watchVisibility(signal) {
    if (this.isPage) return;
    if (document.readyState === "loading") {
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
    }
    // A dialog lies over the whole page, wherever its explorer is.
    const onScreen = new Set();
    const report = () => this.#worker?.postMessage({ rests: onScreen.size === 0 || document.hidden });
    document.addEventListener("visibilitychange", report, { signal });
    await new Promise((resolve) => {
      const observer = new IntersectionObserver((entries) => {
        for (const { target, isIntersecting } of entries) onScreen[isIntersecting ? "add" : "delete"](target);
        report();
        if (onScreen.size > 0) resolve();
        else (this.shadowRoot.activeElement ?? this).blur();
      });
      observer.observe(this);
      observer.observe(this.#dialog.element);
      signal.addEventListener("abort", () => observer.disconnect());
    });
  }

  #obey({ message, bytes }) {
    switch (message.kind) {
      case "frame":
        return this.#show(message, bytes);
      case "toHelper":
        return this.#helpers.send(message.helper, bytes);
      case "stopHelper":
        return this.#helpers.stop(message.helper);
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
    this.#frame.classList.toggle("bare", !this.state.hasBar);
    this.#stop.hidden = !this.state.canStop;
    if (changes.hint) {
      this.#hint.textContent = changes.hint.text;
      this.#hint.style.color = changes.hint.colour;
    }
    for (const part of [this.#header, this.#buttons, this.#strip, this.#menus, this.#dialog, this.#tab]) {
      part?.update(changes);
    }
  }

  async #toggleFullScreen() {
    try {
      await (document.fullscreenElement ? document.exitFullscreen() : this.requestFullscreen());
    } catch {
      this.send({ kind: "problem", text: "the browser does not allow the full screen here" });
    }
  }

  #fail(text) {
    this.#stopWorkers();
    this.#failure.textContent ||= text;
    this.#failure.hidden = false;
  }
}

if (!customElements.get("coord-life")) customElements.define("coord-life", CoordLife);
