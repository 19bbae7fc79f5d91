// The other tabs that share the stored files: which of them are open, and what they have changed.
//
// An open tab holds a Web Lock, which the browser releases however the tab ends. A page that is not
// a secure context has no Web Locks. There a tab counts as open for as long as it answers the others.

const NAME = "coordlife";
const LOCK_PREFIX = `${NAME}-tab-`;
/** As it is left, a page puts this and its id in `localStorage`. A reloaded page sees that before the lock is free. */
const LEFT_PREFIX = `${NAME}-left-`;
const ROLL_CALL_MS = 4000;

const hasLeft = (id) => localStorage.getItem(LEFT_PREFIX + id) !== null;

export class Tabs {
  id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
  #channel = new BroadcastChannel(NAME);
  #open = new Set();
  /** The tabs that have said farewell. Firefox may show their mark in `localStorage` only later. */
  #gone = new Set();
  /** The open tabs that have not answered the last roll call. */
  #silent = new Set();
  #onChange;

  /** `onChange` gets the paths that another tab has changed, or nothing if any may have changed. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Makes this tab known to the others, until it is left or `signal` aborts. */
  async join(signal) {
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    const left = new Promise((resolve) => {
      const leave = () => {
        this.#say("farewell");
        this.#channel?.close();
        this.#channel = undefined;
        resolve();
        localStorage.setItem(LEFT_PREFIX + this.id, "");
      };
      addEventListener("pagehide", leave, { signal });
      signal.addEventListener("abort", leave);
    });
    if (navigator.locks) {
      await new Promise((resolve, reject) => {
        navigator.locks.request(LOCK_PREFIX + this.id, () => (resolve(), left)).catch(reject);
      });
      for (const { name } of (await navigator.locks.query()).held) {
        if (name.startsWith(LOCK_PREFIX)) this.#noteOpen(name.slice(LOCK_PREFIX.length));
      }
    } else {
      const timer = setInterval(() => this.#callRoll(), ROLL_CALL_MS);
      left.then(() => clearInterval(timer));
    }
    this.#say("greeting");
  }

  announce(paths) {
    this.#say("change", paths);
  }

  /** Whether `id` is another tab, and is open. */
  isOpen(id) {
    return this.#open.has(id);
  }

  /** Without Web Locks, a tab that has neither spoken nor left may only be asleep. */
  isSurelyClosed(id) {
    return hasLeft(id) || this.#gone.has(id) || (Boolean(navigator.locks) && !this.isOpen(id));
  }

  /** Forgets the tabs that have left, except for these `ids`. */
  forgetAllBut(ids) {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(LEFT_PREFIX) && !ids.has(key.slice(LEFT_PREFIX.length))) localStorage.removeItem(key);
    }
  }

  #say(kind, paths = []) {
    this.#channel?.postMessage({ kind, id: this.id, paths });
  }

  /** Counts a tab as closed if it has stopped answering. A tab that crashes says no farewell. */
  #callRoll() {
    for (const id of this.#silent) this.#noteClosed(id);
    this.#silent = new Set(this.#open);
    if (this.#silent.size > 0) this.#say("greeting");
  }

  #hear({ kind, id, paths }) {
    this.#silent.delete(id);
    if (kind === "farewell") {
      this.#gone.add(id);
      return this.#noteClosed(id);
    }
    if (kind === "greeting") this.#say("answer");
    this.#noteOpen(id);
    this.#onChange(paths);
  }

  #noteOpen(id) {
    if (id === this.id || this.isOpen(id) || hasLeft(id)) return;
    this.#open.add(id);
    navigator.locks?.request(LOCK_PREFIX + id, { mode: "shared" }, () => this.#noteClosed(id));
  }

  /** A tab may have had no time to announce its last change. */
  #noteClosed(id) {
    this.#open.delete(id);
    this.#onChange();
  }
}
