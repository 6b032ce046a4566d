// Reordering by dragging a row's grip. Only the drop is sent to Python.
import { send } from "./bridge.js";
import { all, closest } from "./dom.js";
import * as requests from "./requests.js";

export function listenToDrags() {
  document.addEventListener("pointerdown", (start) => {
    const grip = closest(start, ".grip");
    const row = grip?.parentElement;
    if (!grip || !row) return;
    const middles = all(".order > li")
      .filter((other) => other !== row)
      .map((other) => other.getBoundingClientRect())
      .map(({ top, height }) => top + height / 2);
    grip.setPointerCapture(start.pointerId);
    row.classList.add("dragged");
    grip.onpointermove = ({ clientY }) => (row.style.translate = `0 ${clientY - start.clientY}px`);
    grip.onpointerup = grip.onpointercancel = ({ type, clientY }) => {
      grip.onpointermove = grip.onpointerup = grip.onpointercancel = null;
      row.classList.remove("dragged");
      row.removeAttribute("style");
      const to = middles.filter((middle) => middle < clientY).length;
      if (type === "pointerup") send(requests.move(row.dataset.row, to));
    };
  });
}
