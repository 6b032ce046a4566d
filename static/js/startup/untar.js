// Reads the plain tar archives that the build writes: regular files with short names, nothing else.

const BLOCK = 512;

/** @typedef {{ path: string, data: Uint8Array }} Entry */

/**
 * @param {Uint8Array} tar
 * @param {string} folder Goes before each path.
 * @returns {Entry[]}
 */
export function untar(tar, folder) {
  const decoder = new TextDecoder();
  /** @type {(start: number, length: number) => string} */
  const field = (start, length) =>
    decoder.decode(tar.subarray(start, start + length)).split("\0", 1)[0];

  const entries = [];
  for (let header = 0; tar[header]; ) {
    const start = header + BLOCK;
    const size = parseInt(field(header + 124, 12), 8);
    entries.push({ path: folder + field(header, 100), data: tar.subarray(start, start + size) });
    header = start + Math.ceil(size / BLOCK) * BLOCK;
  }
  return entries;
}
