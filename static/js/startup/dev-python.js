// Takes the place of python.js under `make dev`. PyScript, as published, finds the script in
// index.html, reads pyscript.toml and starts Python by itself.
import { explain } from "./errors.js";

/** @type {typeof import("./python.js").startPython} */
export async function startPython() {
  try {
    const { hooks } = await import("@pyscript/core");
    await new Promise((resolve, fail) => {
      addEventListener("py:done", resolve);
      // PyScript reports an exception to stderr, and then says "done" all the same.
      hooks.main.onReady.add((/** @type {any} */ { interpreter, io }) => {
        Object.assign(globalThis, { pyodide: interpreter });
        io.stderr = fail;
      });
    });
  } catch (error) {
    console.error(error);
    throw explain(error);
  }
}
