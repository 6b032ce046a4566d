// The libraries that start-up does not need, and the requests that are waiting for them.
import { byId } from "../interface/dom.js";
import { panelKey } from "../interface/panel.js";
import { toast } from "../interface/status.js";
import { Downloads } from "./downloads.js";

const WAITING = "That part of the app is still downloading. It will follow in a moment.";
const MOVED_ON = "Not done: you left that screen before its download had finished.";
const FAILED = "Not done: that part of the app could not be downloaded. Check your connection and try again.";

/** @type {import("./interpreter.js").Archive | null} */
let archive = null;
/** @type {Promise<void> | null} */
let fetching = null;
/** @type {Map<unknown, {panel: unknown, send: () => void, fail: (message: string) => void}>} */
const waiting = new Map();

export const arrivedExtras = () => archive;

/** One download serves every caller. After a failure, the next call starts another. */
export function fetchExtras() {
  return (fetching ??= download().finally(() => archive || (fetching = null)));
}

async function download() {
  const { extras } = RUNTIME.packs;
  const stalled = new AbortController();
  const downloads = new Downloads([extras], [], { onProgress() {}, onStall: () => stalled.abort() });
  archive = await downloads.archive(extras, stalled.signal).finally(() => downloads.stop());
}

/**
 * Sends a request once the extras are here, if the panel that it was meant for still stands.
 * @param {string | undefined} action A later request for the same action takes its place.
 * @param {() => void} send
 * @param {(message: string) => void} fail
 */
export async function afterExtras(action, send, fail) {
  toast(WAITING);
  waiting.delete(action);
  waiting.set(action, { panel: panelKey(), send, fail });
  await fetchExtras().catch(console.warn);
  const held = [...waiting.values()];
  const panel = panelKey();
  waiting.clear();
  if (byId("toast").textContent === WAITING) byId("toast").hidden = true;
  for (const each of held) {
    if (!archive) each.fail(FAILED);
    else if (each.panel === panel) each.send();
    else toast(MOVED_ON);
  }
}
