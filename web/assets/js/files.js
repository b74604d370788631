import { setting } from "./modules.js";

const maxFilesInFolder = 5000;

/**
 * Lists what was dropped. A file inside a folder is named by its path from that folder on.
 * @param {DataTransfer} transfer
 * @returns {Promise<File[]>}
 */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files];
  const files = [];
  for (const entry of entries) {
    if (files.length > maxFilesInFolder) break;
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    if (entry.isDirectory) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @returns {Promise<FileSystemEntry[]>} */
      const more = () => new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
      for (let batch = await more(); batch.length > 0; batch = await more()) entries.push(...batch);
    } else {
      /** @type {File | undefined} */
      const file = await new Promise((resolve) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(undefined)),
      );
      files.push(new File(file ? [file] : [], entry.fullPath.slice(1)));
    }
  }
  return files.sort((a, b) => (a.name < b.name ? -1 : 1));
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

/** The page as one file, from which the engine makes a copy or a class page. */
export async function ownFile() {
  if (!setting("module")) return new File([document.documentElement.outerHTML], "");
  const response = await fetch("toolmerge-offline.html");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new File([await response.blob()], "");
}
