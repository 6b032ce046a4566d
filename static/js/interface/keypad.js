// Picking targets and typing an amount, which both work before Python is up.
import { all, byId, make, one } from "./dom.js";

/**
 * @typedef {{about: string, verbs: Record<string, string[]>, each: string[][]}} Previews
 * @typedef {{targets: string[], amount: number | null, wounding: boolean}} Typed
 */

const MOST_DIGITS = 5; // One more than is allowed, so that Python can say what the limit is.
const pad = byId("keypad");
const woundingKey = /** @type {HTMLElement} */ (one("[data-pad=wounding]"));

/** @type {Set<string>} */
const picked = new Set();
let digits = "";
/** @type {boolean | null} Null leaves the mark to the house rule. */
let marked = null;
/** @type {(typed: Typed) => Previews | null} */
let preview = () => null;

// As the keypad grows it takes room from the list, which must keep the last target in view.
new ResizeObserver(() => {
  if (isOpen()) pickerOf([...picked].at(-1) ?? "")?.scrollIntoView({ block: "nearest" });
}).observe(pad);

/** @param {typeof preview} source */
export function previewWith(source) {
  preview = source;
}

export const isOpen = () => picked.size > 0;

/** @returns {Typed} */
export const typed = () => ({
  targets: [...picked],
  amount: digits ? Number(digits) : null,
  wounding: marked ?? "wounding" in byId("screen").dataset,
});

export const names = () => [...picked].map((id) => pickerOf(id)?.dataset.name).join(", ");

/** @param {string} id */
export const pickerOf = (id) => one(`[data-pick="${id}"][data-name]`);

/** @param {HTMLElement} control A row, a member's mark, or a squad's name. */
export function toggle(control) {
  const ids = idsOf(control);
  const unpick = ids.every((id) => picked.has(id));
  for (const id of ids) picked[unpick ? "delete" : "add"](id);
  refresh();
  control.scrollIntoView({ block: "nearest" });
}

/** @param {string} key A digit, or what a key's `data-pad` says. */
export function press(key) {
  if (key === "close") return close();
  if (key === "foe" || key === "ally") return pickSide(key);
  if (key === "wounding") marked = !typed().wounding;
  else if (key === "delete") digits = digits.slice(0, -1);
  else digits = String(Number(digits + key)).slice(0, MOST_DIGITS);
  showPreviews();
}

export function close() {
  const [first] = picked;
  const hadFocus = pad.contains(document.activeElement);
  picked.clear();
  refresh();
  if (hadFocus) pickerOf(first)?.focus({ preventScroll: true });
}

/** @param {string} message */
export function showError(message) {
  byId("pad-about").replaceChildren(make("span", { className: "error", role: "alert" }, message));
}

/** Call after each paint, which forgets the marks and may have removed a target. */
export function refresh() {
  for (const id of picked) if (!pickerOf(id)) picked.delete(id);
  if (!isOpen() && pad.hidden) return;
  for (const control of all("[data-pick]")) {
    const pressed = String(idsOf(control).every((id) => picked.has(id)));
    if (control.ariaPressed !== pressed) control.setAttribute("aria-pressed", pressed);
  }
  pad.hidden = !isOpen();
  document.body.classList.toggle("picking", isOpen());
  if (isOpen()) {
    byId("pad-targets").textContent = picked.size > 2 ? `${picked.size} targets` : names();
    showPreviews();
  } else [digits, marked] = ["", null];
}

/** @param {HTMLElement} control */
const idsOf = (control) => (control.dataset.pick ?? "").split(" ");

/** @param {string} side The Dead are left out (R6). */
function pickSide(side) {
  const living = all(`[data-pick][data-name].${side}:not(.dead)`).flatMap(idsOf);
  if (!living.length) return showError(`No ${side} is alive here.`);
  picked.clear();
  for (const id of living) picked.add(id);
  refresh();
}

function showPreviews() {
  const now = typed();
  const shown = preview(now);
  write(byId("pad-amount"), digits);
  write(byId("pad-about"), shown?.about ?? "Outcomes show once the rules have loaded.");
  woundingKey.setAttribute("aria-pressed", String(now.wounding));
  for (const verb of all("[data-verb]", pad)) {
    const [result = "", cost = "", status = ""] = shown?.verbs[verb.dataset.verb ?? ""] ?? [];
    write(verb.children[1], result);
    write(verb.children[2], cost);
    if (verb.dataset.status !== status) verb.dataset.status = status;
  }
  showEach(shown?.each ?? []);
}

/** @param {string[][]} table Its first row and first column are headings. */
function showEach(table) {
  const holder = byId("pad-each");
  const rows = table.map((cells, y) =>
    make("tr", {}, ...cells.map((text, x) => make(x && y ? "td" : "th", {}, text))),
  );
  if (rows.length || !holder.hidden) holder.replaceChildren(make("table", {}, ...rows));
  holder.hidden = !rows.length;
}

/**
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
