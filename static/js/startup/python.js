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
  const { engine, emscripten, wasm, archives } = RUNTIME;
  const downloads = new Downloads([engine, emscripten, wasm, ...archives], listeners);
  try {
    // PyScript looks for its script when it is imported, so that comes first.
    const script = addMainScript();
    const [{ runMain }, { default: createModule }, module, ...files] = await Promise.all([
      downloads.script(engine),
      downloads.script(emscripten),
      downloads.wasm(wasm),
      ...archives.map((archive) => downloads.archive(archive)),
    ]);
    downloads.stop();
    await runMain(script, { createModule, module, files: files.flat() });
  } catch (error) {
    downloads.stop();
    throw explain(error);
  }
}

function addMainScript() {
  const script = document.createElement("script");
  const config = { ...RUNTIME.config, interpreter: RUNTIME.engine.url };
  script.type = "py";
  script.textContent = RUNTIME.main;
  script.setAttribute("config", JSON.stringify(config));
  // Without a target for display(), PyScript would add an element to the page.
  script.setAttribute("target", "title");
  document.head.append(script);
  return script;
}
