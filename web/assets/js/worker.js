import { newFileID } from "./held.js";
import { reason } from "./modules.js";

const protocolVersion = 1;
const millisecondsPerProgress = 100;

/** Runs one engine, in a Web Worker. The first message brings its module. */
export function serveEngine() {
  /** @type {Map<string, Blob>} */
  let files = new Map();
  /** @type {[string, Blob][]} those that the page has not been given yet */
  const made = [];
  let lastProgress = { doing: "", at: 0 };
  /** @param {Partial<FromWorker>} message */
  const tell = (message) => self.postMessage({ ...message, made: made.splice(0) });

  self.toolmergeBrowser = {
    read: (id) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(/** @type {Blob} */ (files.get(id)))),
    hold(bytes) {
      const [id, file] = [newFileID(), new Blob([bytes])];
      files.set(id, file);
      made.push([id, file]);
      return id;
    },
    post(text) {
      const post = JSON.parse(text);
      const isRepeat =
        post.doing === lastProgress.doing && performance.now() - lastProgress.at < millisecondsPerProgress;
      if (!post.report && isRepeat) return;
      lastProgress = { doing: post.doing, at: performance.now() };
      tell({ post });
    },
  };

  /** @param {MessageEvent<ToWorker>} event */
  self.onmessage = async ({ data }) => {
    try {
      if (data.module) {
        const go = new Go();
        go.env = data.env ?? {};
        go.run(await WebAssembly.instantiate(data.module, go.importObject));
      }
      files = data.files ?? files;
      const answer = toolmerge(JSON.stringify({ ...data.request, version: protocolVersion }));
      if (typeof answer !== "string") throw new Error("it may have run out of memory");
      const endOfJSON = answer.indexOf("\n");
      tell({ response: { ...JSON.parse(answer.slice(0, endOfJSON)), html: answer.slice(endOfJSON + 1) } });
    } catch (error) {
      tell({ death: reason(error) });
    }
  };
}
