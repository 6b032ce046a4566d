// Actions entered before Python is up. Each waits under a key of its own, which Python removes
// in the same transaction that stores the result, so none is lost or applied twice.
import { byId, make, randomToken, smallButton } from "./dom.js";
import * as store from "../device/store.js";

/** @typedef {{label: string, intent: object}} Pending */

const PENDING = "pending/";
/** @type {Map<string, Pending>} Those that storage would not take. */
const unstored = new Map();
let latest = 0;

/**
 * @param {string} label
 * @param {object} intent
 */
export function queue(label, intent) {
  latest = Math.max(Date.now(), latest + 1);
  const key = `${PENDING}${latest}-${randomToken()}`;
  if (!store.set(key, JSON.stringify({ label, intent }))) unstored.set(key, { label, intent });
  showPending();
}

/** @returns {[string, Pending][]} Oldest first, each stored one with its ticket. */
export function waiting() {
  const stored = store.keys(PENDING).map((ticket) => {
    const { label, intent } = store.getJson(ticket) ?? {};
    return /** @type {[string, Pending]} */ ([
      ticket,
      { label: label ?? "An unreadable action", intent: { ...intent, ticket } },
    ]);
  });
  return [...stored, ...unstored].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** @param {string} key */
export function cancel(key) {
  unstored.delete(key);
  store.remove(key);
}

export function showPending(shown = waiting()) {
  const items = shown.map(([key, { label }]) => {
    const button = smallButton("Cancel", () => {
      cancel(key);
      showPending();
    });
    return make("li", { className: "notice" }, make("p", {}, `Pending: ${label}`), button);
  });
  byId("pending").replaceChildren(...items);
}
