// What is asked of the device: its theme, a screen that stays on, and storage that lasts.
import * as store from "./store.js";

const root = document.documentElement;
const prefersLight = matchMedia("(prefers-color-scheme: light)");
export const wide = matchMedia("(min-width: 56rem) and (min-height: 32rem)");

let theme = "system";
let fighting = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** @param {string} [chosen] */
export function showTheme(chosen = theme) {
  theme = chosen;
  const shown = theme === "light" || (theme !== "dark" && prefersLight.matches) ? "light" : "dark";
  if (root.dataset.theme === shown) return;
  root.dataset.theme = shown;
  const bars = document.querySelector("meta[name=theme-color]");
  bars?.setAttribute("content", shown === "light" ? "#f5eee1" : "#16120f");
}

/** @param {boolean} [wanted] */
export function stayAwake(wanted = fighting) {
  fighting = wanted;
  // Safari refuses until there has been a tap, so a refusal is forgotten and asked again.
  if (fighting && !document.hidden)
    lock ??= navigator.wakeLock?.request().catch(() => (lock = null));
  else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

/** Once only, since some browsers ask the user each time. */
export function askToPersist() {
  if (store.get("asked-to-persist") || !navigator.storage?.persist) return;
  if (store.set("asked-to-persist", "1")) navigator.storage.persist().catch(() => {});
}

export function listenToDevice() {
  showTheme(store.getJson("device")?.theme);
  root.classList.toggle("can-share", "share" in navigator);
  prefersLight.addEventListener("change", () => showTheme());
  document.addEventListener("visibilitychange", () => stayAwake());
}
