// The keyboard. Most keys press whichever visible control names them in `data-key`.
import { inTurn } from "../device/tabs.js";
import { closeTop, countLayers, isReady, send } from "./bridge.js";
import { all, byId, closest, one, topDialog } from "./dom.js";
import * as keypad from "./keypad.js";
import { queue } from "./pending.js";
import * as requests from "./requests.js";

const SCROLLING = /^(arrow|page)(up|down)$/;
const TAKES_TYPING = "textarea, select, input:not([type=checkbox], [type=radio], [type=file])";

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    if (closest(event, TAKES_TYPING) || !act(event)) return;
    event.preventDefault();
    countLayers();
  });
}

/**
 * @param {KeyboardEvent} event
 * @returns {unknown} Truthy if the key did something.
 */
function act(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    return (key === "z" || key === "y") && press(key === "z" && !event.shiftKey ? "u" : "y");
  }
  if (!topDialog() && actOnFight(key, event)) return true;
  // A long panel opens with the focus on its title, which is outside the part that scrolls.
  if (SCROLLING.test(key) && closest(event, "#panel-title")) one(".panel-body[tabindex]")?.focus();
  // A held key must not run through the Actions.
  return !event.altKey && !event.repeat && key.length === 1 && press(key);
}

/**
 * @param {string} key
 * @param {KeyboardEvent} event
 */
function actOnFight(key, event) {
  const row = closest(event, "[data-row]");
  const focused = closest(event, "[data-pick]") ?? (row && one("[data-pick]", row));
  const step = { arrowup: -1, arrowdown: 1 }[key];
  if (step && closest(event, "#aside, #notices")) return false;
  if (key === "arrowleft" && row) one("button.turn", row)?.focus();
  else if (key === "arrowright" && row) focused?.focus();
  else if (step && event.altKey) moveRow(focused, step);
  else if (step) moveFocus(focused, step);
  else if (key === "escape") closeTop();
  else if (key === "?") showKeys();
  else if (key === "f" || key === "p") keypad.press(key === "f" ? "foe" : "ally");
  else if (/^\d$/.test(key) && (keypad.isOpen() || focused)) {
    if (focused && !keypad.isOpen()) keypad.toggle(focused);
    type(key, event);
  } else if (key === "backspace" && keypad.isOpen()) type("delete", event);
  else if ((key === "i" || key === "c") && focused && !keypad.isOpen()) {
    keypad.toggle(focused);
    press(key);
  } else if (key === "enter" && keypad.typed().amount !== null && !isOnOtherControl(event)) {
    if (keypad.isForHealing()) one("[data-verb=minor]")?.focus();
    else press("d");
  } else return false;
  return true;
}

function showKeys() {
  const { help } = byId("screen").dataset;
  if (help && isReady()) send(JSON.parse(help));
  else if (help) queue("Keyboard shortcuts", JSON.parse(help));
}

/**
 * Typing takes the focus to a target, so that Enter then does what the rows are previewing.
 * @param {string} key
 * @param {KeyboardEvent} event
 */
function type(key, event) {
  keypad.press(key);
  if (!isOnOtherControl(event) || closest(event, "[data-verb]")) return;
  const target = "[data-pick][aria-pressed=true]";
  (one(target, closest(event, "[data-row]") ?? document) ?? one(target))?.focus();
}

/** @param {KeyboardEvent} event Enter presses what has the focus, unless that picked or typed. */
function isOnOtherControl(event) {
  const control = closest(event, "button, a");
  return control && !control.matches("[data-pick], .pad-digits [data-repeats]");
}

/** @param {string} key */
function press(key) {
  const named = all(`[data-key="${CSS.escape(key)}"]`, topDialog() ?? document);
  const control = named.find((each) => each.offsetParent && !each.inert);
  control?.click();
  return control;
}

/**
 * @param {HTMLElement | null} focused
 * @param {number} step
 */
function moveFocus(focused, step) {
  const controls = all("[data-pick]");
  const from = focused ? controls.indexOf(focused) : Math.min(0, -step);
  controls.at((from + step) % controls.length)?.focus();
}

/**
 * @param {HTMLElement | null} focused
 * @param {number} step
 */
function moveRow(focused, step) {
  const row = /** @type {HTMLElement | undefined} */ (
    focused?.closest("[data-view=fight] [data-row]")
  );
  if (!row) return;
  const to = Math.max(0, all("#main [data-row]").indexOf(row) + step);
  const request = requests.move(row.dataset.row, to);
  if (!isReady()) return queue(`Move ${one(".name", row)?.textContent} to place ${to + 1}`, request);
  inTurn(() => {
    send(request);
    one(`#${row.id} [data-pick]`)?.focus();
  });
}
