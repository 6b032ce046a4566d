import { keepOffline } from "./offline.js";
import { startPython } from "./runtime.js";

globalThis.deathsdoor = { connect: (html) => document.body.insertAdjacentHTML("beforeend", html) };
startPython({ onProgress() {}, onStall() {} }).then(
  () => {
    document.documentElement.dataset.engine = "ready";
    keepOffline({ onReady() {}, onUpdate() {} });
  },
  () => (document.documentElement.dataset.engine = "failed"),
);
