// This copy's share of localStorage. Two copies under one origin differ in their paths.
const PREFIX = `deathsdoor:${new URL(".", location.href).pathname}:`;
export const SCREEN = "screen/";

const storage = (() => {
  try {
    localStorage.getItem(PREFIX);
    return localStorage;
  } catch {
    return null;
  }
})();

export const blocked = storage === null;

/** @param {string} key */
export const get = (key) => storage?.getItem(PREFIX + key) ?? null;

/**
 * @param {string} key
 * @returns {any} Null when it is missing or unreadable.
 */
export function getJson(key) {
  try {
    return JSON.parse(get(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * The cached screen is only a copy, so it gives way when room runs out.
 * @param {string} key
 * @param {string} value
 * @returns {boolean} Whether the write took.
 */
export function set(key, value) {
  if (attempt((s) => s.setItem(PREFIX + key, value))) return true;
  keys(SCREEN).forEach(remove);
  return !key.startsWith(SCREEN) && attempt((s) => s.setItem(PREFIX + key, value));
}

/** @param {string} key */
export const remove = (key) => attempt((s) => s.removeItem(PREFIX + key));

/** @param {string[]} prefixes */
export function keys(...prefixes) {
  const wanted = prefixes.map((prefix) => PREFIX + prefix);
  return Object.keys(storage ?? {})
    .filter((key) => wanted.some((prefix) => key.startsWith(prefix)))
    .map((key) => key.slice(PREFIX.length));
}

/** @param {string[]} names */
export const entries = (names) => Object.fromEntries(names.map((key) => [key, get(key)]));

/** @param {string[]} prefixes Python takes many keys in one crossing, as JSON. */
export const dump = (...prefixes) => JSON.stringify(entries(keys(...prefixes)));

/** @param {(key: string | null) => void} listener Told of other tabs' writes; null is a clear. */
export function watch(listener) {
  addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(PREFIX)) listener(key && key.slice(PREFIX.length));
  });
}

/** @param {(storage: Storage) => void} write */
function attempt(write) {
  try {
    if (storage) write(storage);
    return !blocked;
  } catch {
    return false;
  }
}
