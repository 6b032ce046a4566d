// Prints where a browser finds each npm dependency, so that `make dev` needs no bundler.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("../../../..", import.meta.url));
const { dependencies } = JSON.parse(readFileSync(`${root}/package.json`, "utf8"));
const imports = {};

// esbuild only resolves here, so each name means the same file as it does in the build.
const resolver = {
  name: "resolver",
  setup({ onStart, resolve }) {
    onStart(async () => {
      for (const name of Object.keys(dependencies)) {
        const folder = `./node_modules/${name}/`;
        const { path } = await resolve(name, { kind: "import-statement", resolveDir: root });
        const file = path.replaceAll("\\", "/").split(folder.slice(1)).at(-1);
        imports[`${name}/`] = folder;
        if (file) imports[name] = folder + file;
      }
    });
  },
};
await build({ stdin: { contents: "" }, write: false, logLevel: "silent", plugins: [resolver] });

// The build bundles PyScript's source. This is its published bundle.
imports["@pyscript/core"] = "./node_modules/@pyscript/core/dist/core.js";
process.stdout.write(JSON.stringify(imports));
