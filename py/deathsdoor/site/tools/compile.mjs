// Runs compiler.py in the same Pyodide that ships: a JSON request on stdin, its answer on stdout.
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

// Tracebacks keep their line numbers and lose only the columns, which are a tenth of the download.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" } });
pyodide.runPython(readFileSync(new URL("compiler.py", import.meta.url), "utf8"));
try {
  process.stdout.write(pyodide.globals.get("answer")(await text(process.stdin)));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
