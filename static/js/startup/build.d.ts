/** A file that Python needs in order to start. */
interface Download {
  url: string;
  /** Its length in bytes. */
  size: number;
  /** Its length compressed, as it crosses the network. */
  compressedSize: number;
}

/** Written in by the build: see py/deathsdoor/site/build.py. */
declare const RUNTIME: {
  interpreter: Download;
  emscripten: Download;
  wasm: Download;
  archives: (Download & { folder: string })[];
  stdlibFolder: string;
  /** The modules that py/main.py needs, each after those that it imports. */
  startupImports: string[];
};

declare const LOCK_FILE: import("pyodide").Lockfile;
