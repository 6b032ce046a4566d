// PyScript and Pyodide's loader, as one bundle apart from the page's own code. It is also the
// `interpreter` of pyscript.toml: PyScript imports it, and is given a Pyodide that the page started.
import { hooks } from "@pyscript/core";
import { loadPyodide as startPyodide, version } from "pyodide";
import { handOver } from "./handover.js";

/**
 * @typedef {object} Parts
 * @property {any} createModule Emscripten's half of Pyodide.
 * @property {WebAssembly.Module} module The other half.
 * @property {{ path: string, data: Uint8Array }[]} files Every Python module.
 */

// Left to py/main.py, these would make one long task of it.
const SLOW_IMPORTS = ["pydantic_core", "deathsdoor.table.game"];

/** @type {(pyodide: unknown) => void} */
let provide;
const provided = new Promise((resolve) => (provide = resolve));

export { version };
export const loadPyodide = () => provided;

/**
 * Starts Python, then lets PyScript run the script.
 * @param {HTMLScriptElement} script
 * @param {Parts} parts
 * @returns {Promise<unknown>}
 */
export function runMain(script, parts) {
  return new Promise((resolve, fail) => {
    script.addEventListener("py:done", resolve);
    // PyScript reports an exception to stderr, and then says "done" all the same.
    hooks.main.onReady.add((/** @type {any} */ { io }) => (io.stderr = fail));
    hooks.main.onBeforeRunAsync.add(yieldToPage);
    handOver({ module: parts.module, fail });
    boot(parts).then(provide, fail);
  });
}

/** @param {Parts} parts */
async function boot({ createModule, files }) {
  await yieldToPage();
  const pyodide = await startPyodide({
    indexURL: "./",
    createPyodideModule: createModule,
    lockFileContents: LOCK_FILE,
    env: { PYTHONPATH: "/lib/python3.14", PYDANTIC_DISABLE_PLUGINS: "__all__" },
    async fsInit(FS) {
      for (const { path, data } of files) {
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, data, /** @type {any} */ ({ canOwn: true }));
      }
      await yieldToPage();
    },
  });
  Object.assign(globalThis, { pyodide });
  for (const name of SLOW_IMPORTS) {
    await yieldToPage();
    pyodide.pyimport(name).destroy();
  }
  await yieldToPage();
  return pyodide;
}

/** Lets taps and paints through. Unlike a timer, a message is not delayed in a hidden tab. */
function yieldToPage() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
