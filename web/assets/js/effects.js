import { ownFile, saveFile } from "./files.js";
import { held, hold } from "./held.js";
import { startJob, stopJob } from "./jobs.js";
import { reason } from "./modules.js";
import { savePNG } from "./png.js";
import { writeStorage } from "./storage.js";

/** @typedef {import("./engine.js").Engine} Engine */

/**
 * What each kind of effect in a response does. engine is the one that answered.
 * @type {Record<string, (effect: Required<Effect>, engine: Engine, lab: Engine, servers: Engine) => unknown>}
 */
export const effects = {
  download: ({ name, files }) =>
    saveFile(
      name,
      files.flatMap((id) => held.get(id) ?? []),
    ),
  "own-file": ({ name }, engine) =>
    ownFile().then(
      async (file) => engine.send({ action: name, files: await hold([file]) }),
      (error) => engine.send({ action: "problem", value: `The offline copy could not be fetched: ${reason(error)}.` }),
    ),
  "download-png": ({ name, files }, engine) =>
    savePNG(name, new Blob(files.flatMap((id) => held.get(id) ?? []))).catch(() =>
      engine.send({ action: "problem", value: "The browser could not make the PNG. Download the SVG instead." }),
    ),
  store: ({ value }, engine) => writeStorage(value) || engine.send({ action: "store-failed" }),
  // A page on plain http has no clipboard; being async turns that into a rejection.
  copy: ({ name = "copy-failed", value }, engine) =>
    (async () => navigator.clipboard.writeText(value))().catch(() => engine.send({ action: name, value })),
  "start-job": ({ name, value }, engine) => startJob(engine, name, value),
  "stop-job": ({ name }, engine) => stopJob(engine, name),
  "to-lab": ({ name, value, files = [] }, _, lab) =>
    lab.send({ action: name, value, files: files.map((id) => ({ id, name: "", size: 0 })) }),
  // Files that were dropped on one module, and are for the other.
  "import-in-lab": ({ value }, _, lab) => lab.send({ action: "import", files: JSON.parse(value) }),
  "import-in-servers": ({ name, value }, _, __, servers) =>
    servers.send({ action: "import-from-lab", value: name, files: JSON.parse(value) }),
};
