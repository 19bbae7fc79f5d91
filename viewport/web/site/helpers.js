// The workers that take long work off the explorer's own. Each runs a further copy of the program.

import { startWorker } from "./program.js";

export class Helpers {
  #workers = new Map();
  #module;
  #onReport;

  /** `onReport` gets a helper's number, and the bytes of its report. One that has died has none. */
  constructor(module, onReport) {
    this.#module = module;
    this.#onReport = onReport;
  }

  send(helper, bytes) {
    const module = this.#workers.has(helper) ? undefined : this.#start(helper);
    this.#workers.get(helper).postMessage({ module, isHelper: true, event: null, bytes }, [bytes]);
  }

  #start(helper) {
    const worker = startWorker();
    worker.onmessage = ({ data }) => this.#onReport(helper, data.message.kind === "report" ? data.bytes : undefined);
    worker.onerror = () => this.#onReport(helper);
    this.#workers.set(helper, worker);
    return this.#module;
  }

  stop(helper) {
    this.#workers.get(helper)?.terminate();
    this.#workers.delete(helper);
  }

  stopAll() {
    [...this.#workers.keys()].forEach((helper) => this.stop(helper));
  }
}
