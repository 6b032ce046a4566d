// Bundles one entry point with esbuild: a JSON request on stdin, the files made on stdout.
import { basename } from "node:path";
import { json } from "node:stream/consumers";
import { build } from "esbuild";
import { patching } from "./patches.mjs";

const { entry, constants, pluginsOff } = await json(process.stdin);

// PyScript imports these only on demand, and this app never asks: the plugins that pyscript.toml
// turns off, the libraries behind them, the TOML and zip readers, and the list of Pyodide packages.
// PyScript loads the error plugin even when it is off, in order to silence it.
const leavingOutUnused = {
  name: "unused",
  setup({ onResolve }) {
    const plugins = pluginsOff.filter((name) => name !== "error");
    const filter = new RegExp(`/3rd-party/|/(${[...plugins, "pyodide_graph"].join("|")})\\.js$`);
    onResolve({ filter }, ({ kind }) => (kind === "dynamic-import" ? { external: true } : null));
  },
};

const interpreterOptions = {
  plugins: [patching(), leavingOutUnused],
  inject: ["static/js/startup/preloaded.js"],
  // Pyodide imports these only under Node.
  external: ["node:*", "ws"],
};

const result = await build({
  entryPoints: [entry],
  define: Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
  ),
  bundle: true,
  minify: true,
  // What the page imports on first use gets a file of its own.
  splitting: !pluginsOff,
  format: "esm",
  target: ["chrome112", "firefox121", "safari16.4"],
  charset: "utf8",
  legalComments: "none",
  loader: { ".woff2": "file", ".svg": "file", ".png": "file" },
  outdir: "assets",
  write: false,
  metafile: true,
  logLevel: "error",
  ...(pluginsOff && interpreterOptions),
}).catch(() => process.exit(1)); // esbuild has already printed why

const files = result.outputFiles.map(({ path, contents }) => [
  basename(path),
  Buffer.from(contents).toString("base64"),
]);
const inputs = Object.keys(result.metafile.inputs);
process.stdout.write(JSON.stringify({ files: Object.fromEntries(files), inputs }));
