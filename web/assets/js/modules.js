/** @param {string} name */
export function setting(name) {
  return document.querySelector(`meta[name="toolmerge-${name}"]`)?.getAttribute("content") ?? "";
}

/**
 * Fetches a module, or takes it from inside the offline copy.
 * @param {"module" | "servers-module"} name
 * @param {Promise<unknown>} parsed settles when the whole document is there
 */
export async function compileModule(name, parsed) {
  if (typeof WebAssembly !== "object") throw new Error("this browser has no WebAssembly, or has it turned off");
  const url = setting(name);
  if (!url) {
    await parsed;
    const text = atob(document.getElementById(name)?.textContent ?? "");
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return compileStream(new Blob([bytes]).stream());
  }
  if (location.protocol === "file:")
    throw new Error("this copy needs a web server; open toolmerge-offline.html instead");
  const response = await fetch(url).catch(() => {
    throw new Error(`${url} could not be fetched`);
  });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
  if (response.headers.get("Content-Type") === "application/wasm" && !url.includes(".gz")) {
    return WebAssembly.compileStreaming(response);
  }
  return compileStream(response.body ?? new Blob().stream());
}

/**
 * Compiles the module as it arrives. Some file servers unpack a .gz on the way and some do not, so the bytes decide.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 */
async function compileStream(stream) {
  try {
    const [start, whole] = stream.tee();
    const reader = start.getReader();
    const packed = (await reader.read()).value?.[0] === 0x1f;
    reader.cancel().catch(() => {}); // not awaited: it settles only with the tee's other half
    const body = packed ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
    return await WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
  } catch {
    throw new Error("its module is damaged or was cut short");
  }
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
