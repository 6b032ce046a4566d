// Starts Python: downloads its parts side by side, then runs py/main.py through PyScript.
import { Downloads } from "./downloads.js";
import { explain, StartError } from "./errors.js";

/**
 * Resolves when py/main.py has finished, or rejects with a message fit to show the user.
 * @param {import("./downloads.js").Listeners} listeners
 * @returns {Promise<void>}
 */
export async function startPython(listeners) {
  if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
    throw new StartError(
      "This browser cannot run the rules, which need WebAssembly. " +
        "Update it, turn off Lockdown Mode for this site, or try another browser.",
    );
  }
  const { interpreter, emscripten, wasm, archives, stdlibFolder, startupImports } = RUNTIME;
  const downloads = new Downloads([interpreter, emscripten, wasm, ...archives], listeners);
  try {
    const [{ runMain }, { default: createModule }, module, ...files] = await Promise.all([
      downloads.script(interpreter),
      downloads.script(emscripten),
      downloads.wasm(wasm),
      ...archives.map((archive) => downloads.archive(archive)),
    ]);
    downloads.stop();
    await runMain({ createModule, module, files: files.flat(), stdlibFolder, startupImports });
  } catch (error) {
    downloads.stop();
    throw explain(error);
  }
}
