// The phone's Back button closes what is open: there is one history entry for each layer.
let wanted = 0;
let travelling = false;

const here = () => Number(history.state?.layers ?? 0);

/** @param {number} layers */
export function matchHistory(layers) {
  wanted = layers;
  if (travelling) return;
  while (here() < wanted) history.pushState({ layers: here() + 1 }, "");
  if (here() > wanted) {
    travelling = true;
    history.go(wanted - here());
  }
}

/** @param {() => void} closeTop */
export function listenToBack(closeTop) {
  // Entries from before a reload stand for layers that are gone.
  if (here()) history.replaceState(null, "");
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    // A share link pasted into the address bar also lands here, and is no Back.
    const byUser = !travelling && !location.hash;
    travelling = false;
    if (byUser && here() < wanted) closeTop();
    else if (!location.hash) matchHistory(wanted);
  });
}
