// Hands files and text to the user, by whatever means this browser has.
import { make, topDialog } from "../interface/dom.js";
import { toast } from "../interface/status.js";
import { browser } from "./browser.js";
import * as store from "./store.js";

/** @type {Record<string, string>} */
const TYPES = { json: "application/json", csv: "text/csv", md: "text/markdown" };

/**
 * Through the share sheet on a phone that has one, and otherwise as a download.
 * @param {{name: string, text: string}} file
 * @returns {Promise<"given" | "declined" | "unsure">} A browser inside an app may drop a download.
 */
export async function giveFile({ name, text }) {
  const files = [new File([text], name, { type: TYPES[name.split(".").at(-1) ?? ""] })];
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files })) {
    try {
      await navigator.share({ files });
      return "given";
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return "declined";
    }
  }
  const href = URL.createObjectURL(files[0]);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return browser === "in_app" ? "unsure" : "given";
}

/** Needs no Python: the stored keys as they are, which the app can import again. */
export function giveRawCopy() {
  const items = store.entries(store.keys("").filter((key) => !key.startsWith(store.SCREEN)));
  // Half an emoji in one damaged item would make the whole file unreadable.
  const text = JSON.stringify({ format: "deathsdoor-storage", items }, (_, value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );
  return giveFile({ name: "deathsdoor-storage.json", text });
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    // Plain http has no async clipboard.
    toast(copyBySelection(text) ? "Copied." : "This browser would not copy it.");
  }
}

/** @param {string} url */
export const share = (url) =>
  navigator.share({ url }).catch((error) => (error.name === "AbortError" ? undefined : copy(url)));

/** @param {string} value */
function copyBySelection(value) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const holder = /** @type {HTMLTextAreaElement} */ (
    make("textarea", { value, readOnly: true, className: "unseen" })
  );
  (topDialog() ?? document.body).append(holder);
  holder.select();
  holder.setSelectionRange(0, value.length); // iOS ignores select().
  const copied = document.execCommand("copy");
  holder.remove();
  focused.focus();
  return copied;
}
