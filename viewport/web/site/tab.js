// What only the explorer that is the whole page has: the title, the address, and stored files.

const STORE = "files";
/** Under this key a tab remembers its own work, across a reload. */
const WORK = "coordlife-work";

function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open("coordlife", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
  return outcome(request);
}

export class Tab {
  address = location.href.split("#")[0];
  #explorer;
  #database = openDatabase();
  /** The changes to the stored files are made in order, and this is the last of them. */
  #writing = Promise.resolve();

  constructor(explorer, signal) {
    this.#explorer = explorer;
    addEventListener("hashchange", () => explorer.send({ kind: "link", link: location.hash }), { signal });
  }

  /** The stored files, and which of them to restore. A browser that stores nothing has none. */
  async load() {
    try {
      const stored = await outcome((await this.#database).transaction(STORE).objectStore(STORE).getAll());
      const work = JSON.parse(sessionStorage.getItem(WORK));
      return {
        files: stored.map(({ path, date, bytes }) => ({ path, date, length: bytes.byteLength })),
        bytes: await new Blob(stored.map((file) => file.bytes)).arrayBuffer(),
        restore: work?.link === location.hash ? work.path : null,
      };
    } catch {
      // The first write will fail too, and say so.
      return {};
    }
  }

  keep(path, bytes) {
    this.#change((store) => store.put({ path, bytes, date: Date.now() }));
  }

  forget(path) {
    this.#change((store) => store.delete(path));
  }

  update(changes) {
    if (changes.title) document.title = changes.title;
    if ("recoveryFile" in changes) this.#rememberWork();
  }

  /** If `text` is a link to this page, it becomes the address. */
  showLink(text) {
    if (text.startsWith(`${this.address}#`)) {
      history.replaceState(null, "", text);
      this.#rememberWork();
    }
  }

  #rememberWork() {
    const work = JSON.stringify({ link: location.hash, path: this.#explorer.state.recoveryFile });
    this.#inTurn(() => sessionStorage.setItem(WORK, work));
  }

  #change(edit) {
    this.#inTurn(async () => {
      const transaction = (await this.#database).transaction(STORE, "readwrite");
      edit(transaction.objectStore(STORE));
      await outcome(transaction);
    });
  }

  #inTurn(write) {
    this.#writing = this.#writing.then(write).catch((error) => {
      const text = `this browser will not keep settings or unsaved work: ${error?.message}`;
      this.#explorer.send({ kind: "problem", text });
    });
  }
}
