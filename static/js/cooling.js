// The second half of a double tap must cost no Strike and no turn, even when the first half has
// closed a sheet and left the dock under the finger.
import { all } from "./dom.js";

const DOUBLE_TAP_MS = 350;
let timer = 0;

export const isCooling = () => timer !== 0;

export function cool() {
  mark("true");
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    timer = 0;
    mark(null);
  }, DOUBLE_TAP_MS);
}

/** @param {string | null} disabled */
function mark(disabled) {
  const controls = [...all("#dock button"), ...all("#sheet [data-once]")];
  for (const control of controls) control.ariaDisabled = disabled;
}
