// Only under `make dev`: reloads the page when a file is saved, and shows script errors. It imports
// nothing, so it still runs when the app's own modules fail to load.

const changes = new EventSource(`changes?${document.documentElement.dataset.build}`);
changes.onmessage = () => location.reload();

addEventListener("error", showError, { capture: true });

/** @param {Event} event */
function showError(event) {
  const report = document.createElement("pre");
  if (event instanceof ErrorEvent) {
    report.textContent = `${event.message}\n${event.filename}, line ${event.lineno}`;
  } else if (event.target instanceof HTMLScriptElement) {
    report.textContent = `${event.target.src}, or a module that it imports, is missing.`;
  } else return;
  report.role = "alert";
  report.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 99; margin: 0; padding: 1em;
    white-space: pre-wrap; overflow-wrap: anywhere; background: white; color: darkred`;
  document.body.append(report);
}
