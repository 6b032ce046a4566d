// What the build changes in PyScript's source. Each patch must find its text, or the build fails.
const CORE = "@pyscript/core/src";
const WHOLE_FILE = /^[\s\S]+$/;

/** @type {{ why: string, file: string, find: string | RegExp, put: string }[]} */
export const PATCHES = [
  {
    why: "Hooks for workers, which we do not use, are all that needs 'unsafe-eval'.",
    file: `${CORE}/hooks.js`,
    find: "return Function(`return(w,x)=>(${cb})(w,x,...[${a}])`)();",
    put: "return;",
  },
  {
    why: "The code for those workers is half of PyScript's download.",
    file: "polyscript/esm/worker/class.js",
    find: WHOLE_FILE,
    put: `export default () => () => { throw new Error("This build has no workers."); };`,
  },
  {
    why: "The pyscript package ships as bytecode, so it need not be written out and compiled.",
    file: `${CORE}/stdlib.js`,
    find: WHOLE_FILE,
    put: `export const stdlib = "__import__('pyscript')", optional = "";`,
  },
  {
    why: "Editors, terminals and error banners are megabytes that the app never shows.",
    file: `${CORE}/plugins.js`,
    find: WHOLE_FILE,
    put: "export default {};",
  },
  {
    why: "The same.",
    file: `${CORE}/core.js`,
    find: /import codemirror from .+\n.+|export const donkey = [^;]+;/g,
    put: "",
  },
  {
    why: "The build has already parsed pyscript.toml, and no package is installed at run time.",
    file: "polyscript/esm/3rd-party.js",
    find: WHOLE_FILE,
    put: "export const toml = null, zip = null;",
  },
  {
    why: "The package cache stays empty, yet opening IndexedDB for it fails if site data is blocked.",
    file: "polyscript/esm/interpreter/pyodide.js",
    find: "new IDBMapSync(`${indexURL}@${version}`)",
    put: "{ sync() {}, clear() {}, close() {} }",
  },
  {
    why: "Watching the page for new scripts and py-* attributes would slow every render.",
    file: "polyscript/esm/index.js",
    find: "addAllListeners(observe(document));",
    put: "",
  },
  {
    why: "The same, for the one search of the page at start.",
    file: "polyscript/esm/custom.js",
    find: "if (!dontBother) addAllListeners(document);",
    put: "",
  },
];

/** An esbuild plugin that applies the patches as their files are read. */
export function patching(readText) {
  const unused = new Set(PATCHES);
  const problem = ({ file, why }) => ({ text: `A patch no longer fits ${file}. ${why}` });
  return {
    name: "patches",
    setup(build) {
      build.onLoad({ filter: /(pyscript|polyscript).+\.js$/ }, ({ path }) => {
        let contents = readText(path);
        for (const patch of PATCHES) {
          if (!path.replaceAll("\\", "/").endsWith(patch.file)) continue;
          const patched = contents.replace(patch.find, () => patch.put);
          if (patched !== contents) unused.delete(patch);
          contents = patched;
        }
        return { contents };
      });
      build.onEnd(() => ({ errors: [...unused].map(problem) }));
    },
  };
}
