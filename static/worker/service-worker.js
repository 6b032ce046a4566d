// Keeps one whole version of the site for offline use. Each version has a cache of its own, which
// serves nothing until it is complete and the user has chosen it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

// Caches belong to the origin, so the scope keeps two copies of the app apart.
const PREFIX = `deathsdoor ${scope} `;
const CACHE = PREFIX + BUILD;

worker.addEventListener("install", (event) => event.waitUntil(cacheAllFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", ({ data }) => data === "apply" && worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  if (path === "index.html" || Object.hasOwn(FILES, path)) {
    const kept = caches.match(path, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
    event.respondWith(kept.then((response) => response ?? fetch(event.request)));
  }
});

async function cacheAllFiles() {
  const cache = await caches.open(CACHE);
  await Promise.all([
    fetchPage().then((page) => cache.put("index.html", page)),
    ...Object.keys(FILES).map(async (path) => cache.put(path, await fetchFile(path))),
  ]);
}

/** Checks the page by its data-build and not by a hash, because some hosts add to HTML. */
async function fetchPage() {
  const html = await (await fetch("index.html", { cache: "no-cache" })).text();
  if (!html.includes(`data-build="${BUILD}"`) || !html.includes("</html>")) {
    throw new Error("The host is between two versions.");
  }
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/**
 * An asset is named after its contents, so any copy that is already here will do.
 * @param {string} path
 */
async function fetchFile(path) {
  const integrity = FILES[path];
  const afresh = () => fetch(path, { integrity, cache: "reload" });
  if (!path.startsWith("assets/")) return afresh();
  const kept = await caches.match(path, { ignoreVary: true });
  return kept ?? fetch(path, { integrity, cache: "force-cache" }).catch(afresh);
}

async function activate() {
  // A still newer version may be filling its cache. If so, it will delete the old ones.
  const { installing, waiting } = worker.registration;
  if (!installing && !waiting) {
    const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
  }
  await worker.clients.claim();
}
