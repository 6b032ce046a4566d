// Bundles one entry point with esbuild: a JSON request on stdin, the files made on stdout.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { json } from "node:stream/consumers";
import { build } from "esbuild";
import { patching } from "./patches.mjs";

const { entry, constants, engine } = await json(process.stdin);

const engineOptions = {
  plugins: [patching((path) => readFileSync(path, "utf8"))],
  inject: ["static/js/startup/handover.js"],
  // Pyodide reaches for these only under Node.
  external: ["node:*", "ws"],
};

const result = await build({
  entryPoints: [entry],
  define: Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
  ),
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome112", "firefox121", "safari16.4"],
  charset: "utf8",
  legalComments: "none",
  loader: { ".woff2": "file", ".svg": "file", ".png": "file" },
  outdir: "assets",
  write: false,
  metafile: true,
  logLevel: "error",
  ...(engine && engineOptions),
}).catch(() => process.exit(1)); // esbuild has already printed why

const files = result.outputFiles.map(({ path, contents }) => [
  basename(path),
  Buffer.from(contents).toString("base64"),
]);
const inputs = Object.keys(result.metafile.inputs);
process.stdout.write(JSON.stringify({ files: Object.fromEntries(files), inputs }));
