import { reason } from "./bridge.js";

// The engine cannot recover from running out of memory.
const maxMegabytes = 16;

/**
 * Reads files as bytes, and leaves their encoding to the engine.
 * @param {Iterable<File>} files
 * @returns {Promise<EngineFile[]>}
 */
export function readFiles(files) {
  return Promise.all(
    [...files].map(async (file) => {
      try {
        if (file.size > maxMegabytes * 1e6) throw new Error(`it is over ${maxMegabytes} MB; use toolmerge verify`);
        return { name: file.name, data: await asBase64(file) };
      } catch (error) {
        return { name: file.name, error: reason(error) };
      }
    }),
  );
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function asBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("the browser could not read it; is it a folder?"));
    reader.readAsDataURL(file);
  });
}

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 */
export function saveFile(name, parts) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} ownSource the offline copy's own HTML, or nothing on a served page
 */
export async function saveOfflineCopy(ownSource) {
  const name = "toolmerge-offline.html";
  if (ownSource) return saveFile(name, [ownSource]);
  const response = await fetch(name);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  saveFile(name, [await response.blob()]);
}
