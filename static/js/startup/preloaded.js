// Gives Pyodide's loader the files that the page downloads itself. Within the interpreter's
// bundle only, the build puts these two functions in place of the globals. Without them the loader:
// - asks for its WebAssembly and its standard library by itself, uncompressed;
// - hangs, with only a console warning, if memory runs out.

const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);

/** @type {{ module: Promise<WebAssembly.Module>, fail: (error: unknown) => void }} */
let preloaded;

/** @param {typeof preloaded} parts */
export function usePreloaded(parts) {
  preloaded = parts;
}

/** An empty zip stands in for the standard library. The WebAssembly response is never read. */
async function fetchEmptyZip() {
  return new Response(EMPTY_ZIP);
}

/**
 * @param {unknown} _response
 * @param {WebAssembly.Imports} imports
 */
async function instantiatePreloaded(_response, imports) {
  const module = await preloaded.module;
  const instance = await WebAssembly.instantiate(module, imports).catch(preloaded.fail);
  return { module, instance };
}

export { fetchEmptyZip as fetch, instantiatePreloaded as "WebAssembly.instantiateStreaming" };
