// The phone's Back button closes what is open: there is one history entry for each layer.
let wanted = 0;
let travelling = false;
let fragment = "";

const here = () => Number(history.state?.layers ?? 0);

/** @param {number} layers */
export function matchHistory(layers) {
  wanted = layers;
  if (travelling) return;
  fragment = location.hash;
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
    // Going to another fragment, such as a share link, also lands here, and is no Back.
    const isLink = location.hash.startsWith("#share");
    const byUser = !travelling && location.hash === fragment;
    [travelling, fragment] = [false, location.hash];
    if (isLink) return;
    if (byUser && here() < wanted) closeTop();
    else matchHistory(wanted);
  });
}
