/** A file that Python needs in order to start. */
interface Download {
  url: string;
  /** Its length in bytes. */
  size: number;
  /** Its length compressed, as it crosses the network. */
  weight: number;
}

/** Written in by the build: see py/deathsdoor/site/build.py. */
declare const RUNTIME: {
  engine: Download;
  emscripten: Download;
  wasm: Download;
  archives: (Download & { folder: string })[];
  /** The rest of pyscript.toml. */
  config: object;
  /** The text of py/main.py. */
  main: string;
};

declare const LOCK_FILE: import("pyodide").Lockfile;
