// Registers the service worker, and tells the page when it can work offline or be updated.

const CHECK_EVERY_MS = 30 * 60_000;

/**
 * Does nothing where there are no service workers, as over plain http://.
 * @param {object} listeners
 * @param {(firstTime: boolean) => void} listeners.onReady Every file is kept on this device.
 * @param {() => void} listeners.onLost That is no longer so.
 * @param {(apply: () => void) => void} listeners.onUpdate A new version is here, whole.
 */
export async function keepOffline({ onReady, onLost, onUpdate }) {
  const registration = await register();
  if (!registration) return;

  let kept = Boolean(registration.active);

  // Another app on this origin can clear our cache at any time. Asking makes the worker refill it.
  const checkCache = () => {
    if (!kept) return;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: isWhole }) => (isWhole ? onReady(false) : onLost());
    registration.active?.postMessage("check", [port2]);
  };
  checkCache();

  /** @param {ServiceWorker | null} worker */
  function follow(worker) {
    const report = () => {
      if (kept && worker?.state === "installed") onUpdate(() => apply(registration));
      if (!kept && worker?.state === "activated") onReady((kept = true));
    };
    worker?.addEventListener("statechange", report);
    report();
  }
  follow(registration.waiting);
  follow(registration.installing);
  registration.addEventListener("updatefound", () => follow(registration.installing));

  // A browser forgets a first registration whose download broke off, so that one starts over.
  const check = () => {
    if (document.hidden) return;
    checkCache();
    if (kept) registration.update().catch(() => {}); // No signal: the next check will do.
    else if (!registration.installing && !registration.active) restart();
  };
  const checks = new AbortController();
  const timer = setInterval(check, CHECK_EVERY_MS);
  addEventListener("online", check, { signal: checks.signal });
  document.addEventListener("visibilitychange", check, { signal: checks.signal });
  // A panel that opens may be the one that says "Works with no signal".
  document.addEventListener("toggle", checkCache, { capture: true, signal: checks.signal });

  function restart() {
    checks.abort();
    clearInterval(timer);
    keepOffline({ onReady, onLost, onUpdate });
  }
}

async function register() {
  try {
    return await navigator.serviceWorker.register("service-worker.js");
  } catch {
    return undefined; // Absent, or blocked along with the rest of the site's data.
  }
}

/**
 * Reloads this tab into the new version. Other tabs carry on until their user chooses.
 * @param {ServiceWorkerRegistration | undefined} registration
 */
function apply(registration) {
  const worker = registration?.waiting;
  if (!worker) return location.reload(); // Another tab has already switched.
  worker.addEventListener("statechange", () => worker.state === "activated" && location.reload());
  worker.postMessage("apply");
}
