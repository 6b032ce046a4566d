// Times the draw, whose result is already stored. The style sheet moves it, with no layout.
import { all, byId, one } from "./dom.js";
import { announce } from "./status.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("draw"));
const SHAKE_MS = 380;
const LAST_STONE_MS = 950;
const READING_MS = 1800;
// The second half of a double tap must not skip the draw that the first began.
const DEAF_MS = 350;

let timer = 0;
let [openedAt, settled, words] = [0, false, ""];

export const isDrawing = () => dialog.open;

/**
 * @param {string} html
 * @param {string} told The outcome in words, each stone included.
 */
export function showDraw(html, told) {
  clearTimeout(timer);
  byId("draw-content").innerHTML = html;
  for (const handful of all(".stones", dialog)) {
    const stones = all(".stone", handful);
    stones.forEach((stone, index) => {
      // A beat passes before the last.
      const early = SHAKE_MS + (index * 300) / stones.length;
      stone.style.setProperty("--at", `${index + 1 < stones.length ? early : LAST_STONE_MS}ms`);
    });
  }
  [openedAt, settled, words] = [performance.now(), false, told];
  one(".verdict", dialog)?.addEventListener("animationend", settle);
  if (!dialog.open) dialog.showModal();
}

export function closeDraw() {
  clearTimeout(timer);
  dialog.close();
  if (!settled) announce(words);
  settled = true;
}

function settle() {
  if (settled) return;
  settled = true;
  announce(words);
  if (navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(one(".passed", dialog) ? [20, 60, 20] : 70);
  }
  const reading = READING_MS + 600 * all(".verdict", dialog).length;
  timer = window.setTimeout(() => dialog.dispatchEvent(new Event("cancel")), reading);
}

/** @param {() => void} onClosed */
export function listenToDraw(onClosed) {
  const close = () => {
    closeDraw();
    onClosed();
  };
  dialog.addEventListener("cancel", close);
  dialog.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement || settled) close();
    else if (performance.now() - openedAt > DEAF_MS) {
      for (const motion of dialog.getAnimations({ subtree: true })) motion.finish();
    }
  });
}
