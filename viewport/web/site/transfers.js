// Files and the clipboard, on their way in and out.

import { make } from "./dom.js";

/** A larger file could not be read within the memory limit. */
const MAX_FILE_BYTES = 256 << 20;
/** The milliseconds for which a download's bytes stay to be had. */
const DOWNLOAD_TIME = 60_000;

export class Transfers {
  picker = make("input", { type: "file", hidden: true });
  #explorer;
  /** Gives its text to the copy that is expected, and waits for the browser to take it. */
  #finishCopy;
  #fetching;

  constructor(explorer) {
    this.#explorer = explorer;
    this.picker.onchange = () => {
      this.#open(this.picker.files[0]);
      this.picker.value = "";
    };
    explorer.addEventListener("dragover", (event) => event.preventDefault());
    explorer.addEventListener("drop", (event) => {
      event.preventDefault();
      explorer.takeFocus();
      this.#receive(event.dataTransfer);
    });
    // A browser may give a paste to the body, when what has the focus is not for typing in.
    document.addEventListener("paste", (event) => {
      if (explorer.hasFocus && !event.composedPath()[0].matches?.("input, textarea")) {
        event.preventDefault();
        this.#receive(event.clipboardData);
      }
    });
  }

  #receive(data) {
    const text = data.getData("text/plain");
    if (data.files.length > 0 && !text) this.#openAll([...data.files]);
    else if (text) this.#explorer.send({ kind: "text", text });
  }

  async #openAll(files) {
    for (const file of files) await this.#open(file);
  }

  async #open(file) {
    if (!file) return;
    try {
      if (file.size > MAX_FILE_BYTES) throw new Error("the file is larger than the limit of 256 MiB");
      this.#explorer.send({ kind: "file", name: file.name }, await file.arrayBuffer());
    } catch (error) {
      this.#complain(`${file.name}: ${error.message}`);
    }
  }

  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
  }

  /** Safari lets only a gesture use the clipboard, so each gesture begins the `use` that its command will have. */
  expect(use) {
    if (use === "copy") this.#beginCopy();
    if (use === "open") this.#fetching = this.fetch();
  }

  /** It writes a promise, which `copy` keeps. */
  #beginCopy() {
    if (!globalThis.ClipboardItem || !navigator.clipboard) return;
    let keep;
    const promised = new Promise((resolve) => (keep = resolve));
    const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": promised })]);
    // There may be nothing to copy, and then the next copy cancels this one.
    written.catch(() => {});
    this.#finishCopy = (text) => (keep(new Blob([text], { type: "text/plain" })), written);
  }

  async copy(text) {
    const write = () => navigator.clipboard.writeText(text);
    const finish = this.#finishCopy;
    this.#finishCopy = undefined;
    try {
      await (finish?.(text).catch(write) ?? write());
    } catch {
      this.#complain(
        "the browser blocked the copy to its clipboard. Paste, in the Edit menu, still works within this page",
      );
    }
  }

  /** The clipboard's text, if the browser gives it. */
  async fetch() {
    return navigator.clipboard?.readText().catch(() => undefined);
  }

  async openClipboard() {
    const fetching = this.#fetching ?? this.fetch();
    this.#fetching = undefined;
    const text = await fetching;
    if (text) this.#explorer.send({ kind: "openText", text });
    else this.#complain("the browser gave no text from its clipboard. Open a new tab, and paste there");
  }

  #complain(text) {
    this.#explorer.send({ kind: "problem", text });
  }
}
