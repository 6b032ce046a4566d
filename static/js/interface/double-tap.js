// Nothing acts on a tap that was not meant. For a moment after each tap an unseen shield lies over
// it, and takes the second half of a double tap, whatever has appeared or moved beneath.
import { closest, make, topDialog } from "./dom.js";

const DOUBLE_TAP_MS = 350;
// How far the second tap may stray from the first.
const SLOP_PX = 48;

const shield = make("div", { id: "shield", ariaHidden: "true", hidden: true });
let timer = 0;
/** @type {DOMRect | null} */
let lastTap = null;

export function guardAgainstDoubleTaps() {
  document.body.append(shield);
  // Last of all listeners, so that the page is as the tap has left it.
  addEventListener("click", onTap);
  // A form does its work after the click.
  addEventListener("submit", () => lastTap && raise(lastTap, SLOP_PX));
  // Nor may the shield take the focus from a field.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  addEventListener("keydown", (event) => {
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld && !closest(event, "textarea, [data-repeats]")) event.preventDefault();
  });
}

/** For a change that no tap asked for: a finger may be on its way to what was there before. */
export const guardEverything = () => raise(new DOMRect(0, 0, innerWidth, innerHeight));

/** @param {MouseEvent} event */
function onTap(event) {
  const { clientX: x, clientY: y } = event;
  const byFinger = event.detail > 0;
  if (!byFinger || event.target === shield || closest(event, ".field")) return;
  const control = closest(event, "button, input, a, summary");
  lastTap = new DOMRect(x, y);
  shield.hidden = true;
  // Asking what is at a point lays the page out, which a control that is plainly gone can spare.
  const isGone = !control?.isConnected || control.closest("[hidden]");
  const stayed = !isGone && control.contains(document.elementFromPoint(x, y));
  // If nothing has moved, only this control is covered, so its neighbours take quick taps.
  if (!control || !stayed) raise(lastTap, SLOP_PX);
  else if (!("repeats" in control.dataset)) raise(control.getBoundingClientRect());
}

/**
 * @param {DOMRect} box
 * @param {number} margin
 */
function raise({ x, y, width, height }, margin = 0) {
  // All that is outside an open dialog is inert, and would let the tap through.
  const holder = topDialog() ?? document.body;
  if (shield.parentNode !== holder) holder.append(shield);
  Object.assign(shield.style, {
    left: `${x - margin}px`,
    top: `${y - margin}px`,
    width: `${width + 2 * margin}px`,
    height: `${height + 2 * margin}px`,
  });
  shield.hidden = false;
  clearTimeout(timer);
  timer = window.setTimeout(() => ([shield.hidden, lastTap] = [true, null]), DOUBLE_TAP_MS);
}
