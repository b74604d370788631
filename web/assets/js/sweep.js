import { reason, startEngine } from "./bridge.js";

/** The page's side of the sweep: a worker, and the CSV that it has sent. */
export class Sweeper {
  /** @type {Blob[]} */
  rows = [];
  /** @type {Worker | undefined} */
  #worker;
  #scriptURL;

  /** @param {HTMLScriptElement} script this very script, which is the worker's too */
  constructor(script) {
    this.#scriptURL = script.src || URL.createObjectURL(new Blob([script.text], { type: "text/javascript" }));
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {string} runFile
   * @param {Send} send
   */
  start(module, runFile, send) {
    this.stop();
    this.rows = [];
    /** @param {string} value */
    const fail = (value) => send({ action: "sweep-failed", value });
    try {
      this.#worker = new Worker(this.#scriptURL);
      this.#worker.onerror = (event) => fail(event.message || "the worker could not start.");
      this.#worker.onmessage = ({ data }) => {
        if (data.error) return fail(data.error);
        this.rows.push(new Blob([data.csv]));
        send({ action: "sweep-report", value: data.report });
      };
      this.#worker.postMessage({ module, runFile });
    } catch (error) {
      fail(reason(error));
    }
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

/** The worker's side. */
export function serveSweep() {
  self.onmessage = async ({ data }) => {
    try {
      const engine = await startEngine(data.module);
      for (let value = data.runFile, finished = false; !finished; value = "") {
        const response = engine({ action: "work", value });
        self.postMessage(response);
        finished = response.finished ?? false;
      }
    } catch (error) {
      self.postMessage({ error: reason(error) });
    }
  };
}
