import { held } from "./held.js";

/** The page's end of a worker that runs an engine. It takes one request at a time. */
export class Thread {
  /** This very script, which is the workers' too. */
  static scriptURL = "";

  #worker = new Worker(Thread.scriptURL);
  #first;
  /** @type {(error: Error) => void} */
  #fail = () => {};

  /**
   * @param {WebAssembly.Module} module
   * @param {Record<string, string>} env for Go's runtime
   */
  constructor(module, env) {
    this.#first = /** @type {Partial<ToWorker>} */ ({ module, env });
  }

  /**
   * It rejects if the engine is dead or was ended.
   * @param {EngineRequest} request
   * @param {(post: EnginePost) => void} onPost
   * @returns {Promise<EngineResponse>}
   */
  ask(request, onPost) {
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      this.#worker.onerror = (event) => reject(new Error(event.message || "its worker could not start"));
      /** @param {MessageEvent<FromWorker>} event */
      this.#worker.onmessage = ({ data: { made, post, response, death } }) => {
        for (const [id, file] of made) held.set(id, file);
        if (post) onPost(post);
        else if (response) resolve(response);
        else reject(new Error(death));
      };
      const files = request.files || this.#first.module ? held : undefined;
      this.#worker.postMessage({ ...this.#first, request, files });
      this.#first = {};
    });
  }

  /** @param {Error} why */
  end(why = new Error("ended")) {
    this.#worker.terminate();
    this.#worker.onmessage = null;
    this.#fail(why);
  }
}
