// The stopwatch. It runs in every page under test, before the page's own scripts.
const PATIENCE_MS = 60_000;

/** Resolves once the first frame in which `isShown` holds has been painted. */
function painted(isShown = () => true) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now(), port1.close());
    // A message sent from a frame's callback is delivered after its layout and paint.
    const look = () => (isShown() ? port2.postMessage(null) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
}

const patiently = (start) =>
  new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("The page never answered.")), PATIENCE_MS);
    start(resolve, reject);
  });

function timeStart(resolve, reject) {
  const times = { longestTask: 0 };
  const note = (tasks) =>
    (times.longestTask = Math.max(times.longestTask, ...tasks.map((task) => task.duration)));
  const tasks = new PerformanceObserver((list) => note(list.getEntries()));
  tasks.observe({ type: "longtask" });

  addEventListener("DOMContentLoaded", async () => {
    if (!document.querySelector("#main [data-pick]")) return;
    times.fight = await painted();
    if (sessionStorage.tapAtOnce) times.tookTap = takesTap();
  });
  new MutationObserver(async () => {
    const { engine } = document.documentElement.dataset;
    if (engine === "failed") reject(new Error("Python failed to start."));
    if (engine !== "ready") return;
    times.ready = performance.now();
    await painted();
    note(tasks.takeRecords());
    tasks.disconnect();
    times.firstPaint = performance.getEntriesByName("first-contentful-paint")[0]?.startTime;
    resolve(times);
  }).observe(document, { subtree: true, attributeFilter: ["data-engine"] });
}

function takesTap() {
  document.querySelector("#main [data-pick]").click();
  const opened = !document.getElementById("keypad").hidden;
  document.querySelector("[data-pad=close]").click();
  return opened;
}

const probe = (globalThis.probe = {
  painted,
  started: location.href === "about:blank" ? null : patiently(timeStart),

  /** The length of each long task from now on. Freezes are read from it. */
  watchFreezes() {
    probe.freezes = [0];
    const note = (list) => probe.freezes.push(...list.getEntries().map((task) => task.duration));
    new PerformanceObserver(note).observe({ type: "longtask" });
  },

  timeNextTap(isShown) {
    const once = { capture: true, once: true };
    probe.tap = patiently((resolve) => {
      let lifted;
      addEventListener("pointerup", (event) => (lifted = event.timeStamp), once);
      addEventListener("click", async () => resolve((await painted(isShown)) - lifted), once);
    });
  },
});
