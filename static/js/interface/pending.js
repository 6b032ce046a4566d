// Actions entered before Python is up. Each waits under a key of its own, which Python removes
// in the same transaction that stores the result, so none is lost or applied twice.
import * as store from "../device/store.js";
import { byId, make, randomToken, smallButton } from "./dom.js";

/** @typedef {{label: string, request: import("./requests.js").Request}} Pending */

// The format whose PendingAction this file writes. Python migrates it like any other document.
const VERSION = 2;
const QUEUED = "queued/";
const FORMAT_1 = "pending/";
/** @type {Map<string, Pending>} Those that storage would not take. */
const unstored = new Map();
let latest = 0;
let campaign = store.openCampaign();

/** @param {string} shown The campaign on screen, which another tab may since have closed. */
export function queueFor(shown) {
  campaign = shown;
}

/**
 * @param {string} label
 * @param {import("./requests.js").Request} request
 */
export function queue(label, { action, arguments: given }) {
  latest = Math.max(Date.now(), latest + 1);
  const key = `${QUEUED}${latest}-${randomToken()}`;
  const request = { action, arguments: given };
  const text = JSON.stringify({ version: VERSION, label, campaign, ...request });
  if (!store.set(key, text)) unstored.set(key, { label, request });
  showPending();
}

/** @returns {[string, Pending][]} Oldest first. Python reads a stored one by its ticket. */
export function waiting() {
  const stored = store.keys(FORMAT_1, QUEUED).map((ticket) => {
    const label = store.getJson(ticket)?.label ?? "An unreadable action";
    return /** @type {[string, Pending]} */ ([ticket, { label, request: { ticket } }]);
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
