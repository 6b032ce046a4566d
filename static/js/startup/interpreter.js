// PyScript and Pyodide's loader, as one bundle apart from the page's own code. The build also
// makes it PyScript's `interpreter`: PyScript imports it, and gets a Pyodide that the page started.
import { hooks } from "@pyscript/core";
import { loadPyodide as startPyodide, version } from "pyodide";
import { usePreloaded } from "./preloaded.js";

/**
 * @typedef {object} Parts
 * @property {any} createModule Pyodide's JavaScript.
 * @property {WebAssembly.Module} module Pyodide's WebAssembly, compiled.
 * @property {{ path: string, data: Uint8Array }[]} files Every Python module.
 * @property {string} stdlibFolder
 * @property {string[]} startupImports
 */

const LONGEST_TASK_MS = 50;

// PyScript compiles its hooks for workers with eval, which our policy forbids. We have no workers.
hooks.worker.onBeforeRunAsync.clear();

/** @type {(pyodide: unknown) => void} */
let provide;
const provided = new Promise((resolve) => (provide = resolve));

export { version };
export const loadPyodide = () => provided;

/**
 * Starts Python, then lets PyScript run py/main.py.
 * @param {Parts} parts
 * @returns {Promise<unknown>}
 */
export function runMain(parts) {
  return new Promise((resolve, fail) => {
    addEventListener("py:done", resolve);
    // PyScript reports an exception to stderr, and then says "done" all the same.
    hooks.main.onReady.add((/** @type {any} */ { io }) => (io.stderr = fail));
    hooks.main.onBeforeRunAsync.add(yieldToPage);
    usePreloaded({ module: parts.module, fail });
    boot(parts).then(provide, fail);
  });
}

/** @param {Parts} parts */
async function boot({ createModule, files, stdlibFolder, startupImports }) {
  await yieldToPage();
  const pyodide = await startPyodide({
    indexURL: "./",
    createPyodideModule: createModule,
    lockFileContents: LOCK_FILE,
    env: { PYTHONPATH: stdlibFolder, PYDANTIC_DISABLE_PLUGINS: "__all__" },
    async fsInit(FS) {
      for (const { path, data } of files) {
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, data, /** @type {any} */ ({ canOwn: true }));
      }
      await yieldToPage();
    },
  });
  Object.assign(globalThis, { pyodide });
  // Start-up makes many lasting objects and little garbage, so collecting then only costs time.
  pyodide.runPython("import gc; gc.disable()");
  addEventListener("py:done", () => pyodide.runPython("import gc; gc.freeze(); gc.enable()"));
  // Left to py/main.py, these imports would be one long task, during which taps would wait.
  let yieldAt = 0;
  for (const name of startupImports) {
    if (performance.now() >= yieldAt) {
      await yieldToPage();
      yieldAt = performance.now() + LONGEST_TASK_MS;
    }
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
