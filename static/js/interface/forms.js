// Reads forms for Python, and puts its refusals where the input was entered.
import { all, make } from "./dom.js";

/** @type {HTMLInputElement | undefined} */
let invalid;

/**
 * A name with dots nests, and one that ends in [] is a list. Python checks every value.
 * @param {HTMLFormElement} form
 * @param {(name: string) => boolean} wanted
 */
export function valuesOf(form, wanted) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const input of /** @type {HTMLInputElement[]} */ (all("[name]", form))) {
    const { name, type, value, checked } = input;
    if (!wanted(name) || type === "file" || (type === "radio" && !checked)) continue;
    const path = name.split(".");
    const last = /** @type {string} */ (path.pop());
    const holder = path.reduce((outer, step) => (outer[step] ??= {}), values);
    if (last.endsWith("[]")) (holder[last.slice(0, -2)] ??= []).push(...(checked ? [value] : []));
    else holder[last] = type === "checkbox" ? checked : value;
  }
  return values;
}

export function clearError() {
  document.getElementById("error")?.remove();
  invalid?.removeAttribute("aria-invalid");
  invalid?.removeAttribute("aria-describedby");
  invalid = undefined;
}

/**
 * Beside the field that it names, or else beside the control that was used.
 * @param {{message: string, field: string}} error
 * @param {HTMLElement} source
 * @param {boolean} typing Whether the user is mid-way, and should keep their focus.
 */
export function showError({ message, field }, source, typing) {
  const scope = source.closest("form, dialog") ?? source;
  const inputs = /** @type {HTMLInputElement[]} */ (all("[name]", scope));
  const input = inputs.find(({ name }) => field && `${name}.`.startsWith(`${field}.`));
  const note = make("p", { id: "error", className: "error", role: "alert" }, message);
  const anchor = input ?? source;
  const beside = [".fields, .inline, .real-bag, .viewfinder", ".actions, .field, .choice, .switch, li"]
    .map((selector) => anchor.closest(selector))
    .find(Boolean);
  if (beside) beside.after(note);
  else anchor.prepend(note);
  invalid = input;
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-describedby", note.id);
  if (typing) return;
  input?.focus();
  note.scrollIntoView({ block: "nearest" });
}
