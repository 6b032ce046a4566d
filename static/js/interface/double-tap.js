// The second half of a double tap must do nothing, even when the first half has opened or closed
// a sheet and left another button under the finger.
import { all } from "./dom.js";

const DOUBLE_TAP_MS = 350;
let timer = 0;

export const isGuarded = () => timer !== 0;

export function guardTaps() {
  mark("true");
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    timer = 0;
    mark(null);
  }, DOUBLE_TAP_MS);
}

/** @param {string | null} disabled */
function mark(disabled) {
  const controls = [...all("#dock button"), ...all("#sheet button:is([data-do], [data-once])")];
  for (const control of controls) control.ariaDisabled = disabled;
}
