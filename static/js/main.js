import { keepOffline } from "./offline.js";
import { startPython } from "./runtime.js";

const show = (tag, textContent) =>
  document.body.appendChild(Object.assign(document.createElement(tag), { textContent }));
globalThis.deathsdoor = { connect: (html) => document.body.insertAdjacentHTML("beforeend", html) };
startPython({ onProgress() {}, onStall() {} }).then(
  () => {
    document.documentElement.dataset.engine = "ready";
    keepOffline({
      onReady: () => show("p", "Ready to work offline"),
      onUpdate: (apply) => (show("button", "Update now").onclick = apply),
    });
  },
  (error) => {
    document.documentElement.dataset.engine = "failed";
    show("p", error.message);
  },
);
