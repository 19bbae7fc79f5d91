// What only the explorer that is the whole page has: the title, the address, and stored files.

import { beside } from "./program.js";
import { Store } from "./store.js";

/** Under this key a tab remembers its own work, across a reload. */
const WORK = "coordlife-work";
/** The most recovery files that are remembered while none of them is known to be stored. */
const MAX_WORK = 200;

export class Tab {
  address = location.href.split("#")[0];
  #explorer;
  #store;
  /**
   * What was on screen, newest first: a recovery file's `path`, the `viewpoint`, and the `link` that was in the
   * address. The page may be left before the newest file is stored, so the earlier ones are remembered until it is.
   */
  #work = [];
  /** The document that each of those files is a version of. */
  #documents = new Map();

  constructor(explorer, signal) {
    this.#explorer = explorer;
    this.#store = new Store(({ stored, bytes }) => explorer.send({ kind: "stored", ...stored }, bytes), signal);
    addEventListener("hashchange", () => explorer.send({ kind: "link", link: location.hash }), { signal });
    // A page that the browser has kept for its Back button has given up its locks, and missed other tabs' changes.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload(), { signal });
  }

  /** The stored files, the work to restore, and the link to try first. A browser that stores nothing has only a link. */
  async load() {
    try {
      const files = await this.#store.load();
      // Release 1.1 remembered one file, and not a list.
      this.#work = [JSON.parse(sessionStorage.getItem(WORK)) ?? []].flat();
      const work = this.#work.find(({ path }) => this.#store.has(path));
      return { ...files, work, link: work?.link === location.hash ? "" : location.hash };
    } catch {
      // The first write will fail too, and say so.
      return { link: location.hash };
    }
  }

  /** Takes one of the worker's messages about stored files. */
  obey({ kind, path, date, ...onScreen }, bytes) {
    switch (kind) {
      case "keep":
      case "lock":
        return this.#store.keep({ path, date, isLock: kind === "lock" }, bytes);
      case "forget":
        return this.#store.forget(path);
      case "read":
        return this.#store.noteRead(path, date);
      case "commit":
        return this.#commit(path, onScreen);
    }
  }

  /** Only a page that is served securely, or from this machine, may have a service worker. */
  keepForOffline() {
    navigator.serviceWorker?.register(beside("offline.js")).catch(console.warn);
  }

  update(changes) {
    if (changes.title) document.title = changes.title;
  }

  /** If `text` is a link to this page, it becomes the address. */
  showLink(text) {
    if (text.startsWith(`${this.address}#`)) {
      history.replaceState(null, "", text);
      this.#remember(this.#work.map((work) => ({ ...work, link: location.hash })));
    }
  }

  /** After a failure, a reload must not run into it again on the way to the same generation. */
  forgetViewpoint() {
    this.#remember(this.#work.map(({ path, link }) => ({ path, link })));
  }

  /** Notes that the file at `path` is of the `document` on screen. */
  #noteWork(path, { document, viewpoint }) {
    const [newest] = this.#work;
    if (path === newest?.path && viewpoint === newest.viewpoint && this.#documents.has(path)) return;
    const link = path === newest?.path ? newest.link : location.hash;
    const all = [{ path, link }, ...this.#work.filter((work) => work.path !== path)].slice(0, MAX_WORK);
    const documentOf = (work) => (work.path === path ? document : this.#documents.get(work.path));
    this.#documents = new Map(all.map((work) => [work.path, documentOf(work)]));
    this.#remember(all.map((work) => (documentOf(work) === document ? { ...work, viewpoint } : work)));
  }

  async #commit(path, onScreen) {
    if (path) this.#noteWork(path, onScreen);
    try {
      if (await this.#store.commit()) this.#remember(this.#work.slice(0, 1));
    } catch (error) {
      const text = `this browser will not keep settings or unsaved work: ${error?.message}`;
      this.#explorer.send({ kind: "problem", text });
    }
  }

  #remember(work) {
    this.#work = work;
    try {
      sessionStorage.setItem(WORK, JSON.stringify(work));
    } catch {
      // A browser that refuses this refuses the database too, and that is reported.
    }
  }
}
