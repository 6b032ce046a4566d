// Keeps whoever is acting in view.
import "./columns.js"; // A row must be in its column before it is scrolled to.
import { afterPaint, one } from "./dom.js";
import * as keypad from "./keypad.js";

export const actingRow = () => one("#main .row.acting");

/** Rows out of sight have only estimated heights, so a long scroll is corrected once it lands. */
export function showActor(corrections = 2) {
  if (keypad.isOpen()) return; // The target comes first.
  actingRow()?.scrollIntoView({ block: "nearest" });
  if (corrections) afterPaint(() => showActor(corrections - 1));
}
