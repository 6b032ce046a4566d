// What is asked of the device: its theme, and a screen that stays on.
import { listenToInstalling } from "./browser.js";
import * as store from "./store.js";

const root = document.documentElement;
const prefersLight = matchMedia("(prefers-color-scheme: light)");
export const wide = matchMedia("(min-width: 46rem), (orientation: landscape) and (min-width: 35rem)");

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
  if (fighting && !document.hidden) lock ??= takeLock();
  else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

/** The system may take it back, as when the battery runs low. The next tap then asks again. */
function takeLock() {
  const forget = () => (lock === taken ? (lock = null) : null);
  /** @type {typeof lock} */
  const taken = navigator.wakeLock?.request().then((held) => {
    held.addEventListener("release", forget);
    return held;
  }, forget);
  return taken;
}

export function listenToDevice() {
  showTheme(store.getJson("device")?.theme);
  root.classList.toggle("can-share", "share" in navigator);
  prefersLight.addEventListener("change", () => showTheme());
  document.addEventListener("visibilitychange", () => stayAwake());
  document.addEventListener("click", () => stayAwake());
  listenToInstalling();
}
