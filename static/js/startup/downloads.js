// Fetches Python's parts, counting bytes as they arrive and noticing when they stop.
import { parseTar } from "nanotar";
import { brokenDownload, missingFile } from "./errors.js";

const STALL_MS = 15_000;

/**
 * @typedef {object} Listeners
 * @property {(loadedBytes: number, totalBytes: number) => void} onProgress In compressed bytes.
 * @property {() => void} onStall Nothing has arrived for a while. The download may yet resume.
 */

export class Downloads {
  /** How much of each file has arrived, from 0 to 1. @type {Map<Download, number>} */
  #arrived;
  /** @type {Listeners | null} */
  #listeners;
  #stallTimer = 0;

  /**
   * @param {Download[]} files
   * @param {Listeners} listeners
   */
  constructor(files, listeners) {
    this.#arrived = new Map(files.map((file) => [file, 0]));
    this.#listeners = listeners;
    this.#report(files[0], 0);
  }

  /** Report nothing more. */
  stop() {
    clearTimeout(this.#stallTimer);
    this.#listeners = null;
  }

  /**
   * Imports a module. import() reports no progress, so it is counted when it has arrived.
   * @param {Download} file
   */
  async script(file) {
    try {
      const module = await import(new URL(file.url, document.baseURI).href);
      this.#report(file, 1);
      return module;
    } catch (cause) {
      await request(file); // Tells a missing file from a broken one, which import() does not.
      throw brokenDownload(file, cause);
    }
  }

  /**
   * WebAssembly, compiled while it downloads.
   * @param {Download} file
   */
  async wasm(file) {
    const response = await request(file);
    const whole = this.#count(file, response.clone());
    // Streaming needs this type. Use the original response if we can: its compiled code is cached.
    const type = "application/wasm";
    const source =
      response.headers.get("Content-Type") === type
        ? response
        : new Response(response.body, { headers: { "Content-Type": type } });
    const compiled = WebAssembly.compileStreaming(source);
    // A cut-off file also fails to compile, and the download is then the better explanation.
    await Promise.allSettled([compiled, whole]);
    await whole;
    return compiled;
  }

  /**
   * The files in a gzipped tar.
   * @param {Download & { folder: string }} file
   */
  async archive(file) {
    const response = await request(file);
    const whole = this.#count(file, response.clone());
    const tar = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
    const [buffer] = await Promise.all([tar.arrayBuffer(), whole]).catch((cause) => {
      throw brokenDownload(file, cause);
    });
    return parseTar(buffer).map(({ name, data }) => ({
      path: file.folder + name,
      data: data ?? new Uint8Array(),
    }));
  }

  /**
   * @param {Download} file
   * @param {Response} response
   */
  async #count(file, response) {
    let length = 0;
    const counter = new WritableStream({
      write: (chunk) => this.#report(file, (length += chunk.length) / file.size),
    });
    await response.body?.pipeTo(counter).catch((cause) => {
      throw brokenDownload(file, cause);
    });
    if (length !== file.size) throw brokenDownload(file);
  }

  /**
   * @param {Download} file
   * @param {number} share
   */
  #report(file, share) {
    if (!this.#listeners) return;
    this.#arrived.set(file, Math.min(share, 1));
    let loaded = 0;
    let total = 0;
    for (const [{ compressedSize }, arrived] of this.#arrived) {
      loaded += compressedSize * arrived;
      total += compressedSize;
    }
    clearTimeout(this.#stallTimer);
    this.#stallTimer = setTimeout(() => this.#listeners?.onStall(), STALL_MS);
    this.#listeners.onProgress(Math.round(loaded), total);
  }
}

/** @param {Download} file */
async function request(file) {
  const response = await fetch(file.url).catch((cause) => {
    throw brokenDownload(file, cause);
  });
  if (!response.ok) throw missingFile(file, response.status);
  return response;
}
