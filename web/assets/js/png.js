import { saveFile } from "./files.js";

/**
 * Saves a figure at twice its size, or as large as every browser's canvas can be.
 * @param {string} name
 * @param {Blob} svg
 */
export async function savePNG(name, svg) {
  const mostPixels = 16_000_000;
  const longestSide = 16_000;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await svg.text())}`;
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(2, Math.sqrt(mostPixels / (width * height)), longestSide / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("the browser could not draw it");
  saveFile(name, [png]);
}
