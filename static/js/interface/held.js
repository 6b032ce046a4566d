// The one tap that waits while Python starts. Unlike a pending action it names no target or amount,
// and means something only on the screen that it was made on, so it is never stored.
import { actingRow } from "./actor.js";
import { all, byId, make, one, smallButton, topDialog } from "./dom.js";
import { guardEverything } from "./double-tap.js";
import * as keypad from "./keypad.js";
import { waiting } from "./pending.js";
import { stampShown } from "./screen.js";
import { alertOf, announce, toast } from "./status.js";

/**
 * @typedef {object} Tap
 * @property {string} label
 * @property {string} meaning What its control would send.
 * @property {string | undefined} actor
 * @property {import("./screen.js").Stamp | null} stamp
 * @property {string[]} after The keys of the pending actions that came before it.
 * @property {HTMLElement} [control]
 * @property {() => void} [act] For a key that has no control.
 */

/** @type {Tap | null} */
let held = null;

export const isHolding = () => held !== null;

/** @param {HTMLElement} control */
export const holdTap = (control) => hold({ label: labelOf(control), meaning: meaningOf(control), control });

/** @type {(label: string, act: () => void) => void} */
export const holdKey = (label, act) => hold({ label, meaning: label, act });

export function dropHeld() {
  held?.control?.removeAttribute("aria-busy");
  held = null;
  byId("held").replaceChildren();
}

/**
 * Call once Python has painted, and before anything else has changed.
 * @returns {{after: string[], finish: (isInOrder: boolean) => void} | null} Call `finish` when the
 * pending actions under `after` have been sent, with whether they were all applied.
 */
export function takeHeld() {
  const tap = held;
  if (!tap) return null;
  dropHeld();
  const isSameState = stateOf(tap.stamp) === stateOf(stampShown());
  return { after: tap.after, finish: (isInOrder) => finish(tap, isSameState && isInOrder) };
}

/** @param {Pick<Tap, "label" | "meaning" | "control" | "act">} tap */
function hold(tap) {
  if (document.documentElement.dataset.engine === "failed") {
    return toast("That needs the rules, which could not be loaded.");
  }
  const replaced = held && held.meaning !== tap.meaning ? held.label : "";
  dropHeld();
  held = { ...tap, actor: actingRow()?.id, stamp: stampShown(), after: waiting().map(([key]) => key) };
  tap.control?.setAttribute("aria-busy", "true");
  const words = `Waiting: ${tap.label}${replaced && `, instead of ${replaced}`}`;
  const note = make("div", { className: "notice" }, make("p", {}, words), smallButton("Cancel", dropHeld));
  byId("held").replaceChildren(note);
  announce(words);
}

/** @type {(tap: Tap, mayStand: boolean) => void} */
function finish({ label, meaning, actor, act }, mayStand) {
  // Python's paint may have made the control anew.
  const control = all("button:enabled", topDialog() ?? document).find(
    (each) => meaningOf(each) === meaning && each.offsetParent,
  );
  const carryOut = act ?? (control && (() => control.click()));
  if (mayStand && carryOut && actor === actingRow()?.id) {
    carryOut();
    guardEverything();
  } else alertOf("not-done", `Not done: ${label}. The screen changed while it waited.`);
}

/** @param {Tap["stamp"]} stamp The first screen has none, and stands for nothing being stored. */
const stateOf = (stamp) => (stamp?.rev ? JSON.stringify([stamp.campaign, stamp.rev, stamp.look]) : "");

/** @param {HTMLElement} control */
function meaningOf(control) {
  const { dataset, form } = /** @type {HTMLButtonElement} */ (control);
  const targets = dataset.sends && keypad.typed().targets;
  return JSON.stringify([dataset.do, dataset.sends, targets, form?.dataset.do, dataset.then]);
}

/** @param {HTMLElement} control Its name, without the small print. */
function labelOf(control) {
  const named = one(":scope > [aria-label], b, .name", control) ?? control;
  return (control.ariaLabel ?? named.ariaLabel ?? named.textContent ?? "").trim();
}
