// The one dialog in which Python's top sheet is shown.
import { all, byId, one, parse } from "./dom.js";
import { morph } from "./screen.js";

export const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
const content = byId("sheet-content");

/** @type {Set<string>} Fields that the user has touched, which a repaint leaves alone. */
export const touched = new Set();
/** @type {{does?: string, scroll: number}[]} Where the user was in each sheet below this one. */
const below = [];
let key = "";
let html = "";

/**
 * @param {{key: string, html: string} | null} sheet Its key starts with its depth.
 * @param {boolean} reset Whether the fields should go back to what Python says.
 */
export function showSheet(sheet, reset) {
  if (!sheet) return close();
  if (reset || sheet.key !== key) touched.clear();
  if (sheet.key !== key) open(sheet);
  else if (reset || sheet.html !== html) {
    const old = /** @type {Element} */ (content.firstElementChild);
    morph(old, parse(sheet.html), (attribute, node) => {
      if (attribute === "open") return false;
      const typed = attribute === "value" || attribute === "checked";
      return !(typed && touched.has(node.getAttribute("name") ?? ""));
    });
    if (!dialog.contains(document.activeElement)) focusFirst();
  }
  ({ key, html } = sheet);
}

export function focusFirst() {
  // With templates on offer, a keyboard would only cover them.
  const field = one(".stamps", content) ? null : one("[data-first-field]", content);
  (one("[autofocus]", content) ?? field ?? byId("sheet-title")).focus();
}

/** @param {{key: string, html: string}} sheet */
function open(sheet) {
  const [was, depth] = [parseInt(key) || 0, parseInt(sheet.key)];
  const body = () => one(".sheet-body", content) ?? content;
  if (depth > was) {
    const does = /** @type {HTMLElement} */ (document.activeElement)?.dataset.do;
    below[was] = { does, scroll: body().scrollTop };
  }
  content.replaceChildren(parse(sheet.html));
  if (!dialog.open) dialog.showModal();
  focusFirst();
  if (depth < was && below[depth]) {
    const { does, scroll } = below[depth];
    body().scrollTop = scroll;
    all("[data-do]", content)
      .find((control) => control.dataset.do === does)
      ?.focus();
  }
}

function close() {
  if (!key) return;
  key = html = "";
  dialog.close();
  content.replaceChildren();
}
