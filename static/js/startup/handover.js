// Pyodide's loader fetches its own files, and only logs a failure to use them. The page has them
// already, so within the engine's bundle the build puts these two functions in place of the globals.

const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);

/** @type {{ module: WebAssembly.Module, fail: (error: unknown) => void }} */
let given;

/** @param {typeof given} parts */
export function handOver(parts) {
  given = parts;
}

/** Answers for the zipped standard library, which is unpacked from an archive instead. */
async function fetchNothing() {
  return new Response(EMPTY_ZIP);
}

/**
 * @param {unknown} _response
 * @param {WebAssembly.Imports} imports
 */
async function instantiateGiven(_response, imports) {
  const { module, fail } = given;
  const instance = await WebAssembly.instantiate(module, imports).catch(fail);
  return { module, instance };
}

export { fetchNothing as fetch, instantiateGiven as "WebAssembly.instantiateStreaming" };
