// The one dialog in which Python's top sheet is shown.
import { byId, one, parse } from "./dom.js";
import { morph } from "./screen.js";

export const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
const content = byId("sheet-content");

/** @type {Set<string>} Fields that the user has touched, which a repaint leaves alone. */
export const touched = new Set();
/**
 * Each sheet under this one, as the user left it.
 * @type {{key: string, element: Element, typed: string[], focus: Element | null, scroll: number}[]}
 */
const below = [];
let key = "";
let html = "";

/**
 * @param {{key: string, html: string} | null} sheet Its key starts with its depth.
 * @param {boolean} reset Whether the fields should go back to what Python says.
 */
export function showSheet(sheet, reset) {
  if (!sheet) return close();
  if (sheet.key !== key) open(sheet);
  else if (reset || sheet.html !== html) update(sheet.html, reset);
  ({ key, html } = sheet);
}

export function focusFirst() {
  // With templates on offer, a keyboard would only cover them.
  const field = one(".stamps", content) ? null : one("[data-first-field]", content);
  (one("[autofocus]", content) ?? field ?? byId("sheet-title")).focus();
}

/** @param {string} wanted */
function update(wanted, reset = false) {
  if (reset) touched.clear();
  morph(content.children[0], parse(wanted), { reset, mayUpdate });
  if (!dialog.contains(document.activeElement)) focusFirst();
}

/**
 * What the user has unfolded or typed stays.
 * @param {string} attribute
 * @param {Element} node
 */
function mayUpdate(attribute, node) {
  if (attribute === "open") return false;
  const typed = attribute === "value" || attribute === "checked";
  return !(typed && touched.has(node.getAttribute("name") ?? ""));
}

/** @param {{key: string, html: string}} sheet */
function open(sheet) {
  const [was, depth] = [parseInt(key) || 0, parseInt(sheet.key)];
  const body = () => one(".sheet-body", content) ?? content;
  if (was && depth > was) {
    const [element, focus] = [content.children[0], document.activeElement];
    below[was] = { key, element, typed: [...touched], focus, scroll: body().scrollTop };
  }
  const left = depth < was && below[depth]?.key === sheet.key ? below[depth] : null;
  below.length = depth;
  touched.clear();
  content.replaceChildren(left?.element ?? parse(sheet.html));
  if (!dialog.open) dialog.showModal();
  if (!left) return focusFirst();
  for (const name of left.typed) touched.add(name);
  if (left.focus instanceof HTMLElement) left.focus.focus();
  update(sheet.html);
  body().scrollTop = left.scroll;
}

function close() {
  if (!key) return;
  key = html = "";
  below.length = 0;
  byId("status").append(byId("toast"));
  dialog.close();
  content.replaceChildren();
}
