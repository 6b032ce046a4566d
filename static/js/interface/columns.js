// Gives a long fight a second column where there is width for one, and fills the first one first.
// CSS columns could do this, but would move a row across whenever another grew by a line.
import { byId, one } from "./dom.js";

const TWO_COLUMNS_REM = 44;
const GAP_PX = 3;
const root = document.documentElement;
const firstColumn = new CSSStyleSheet();
document.adoptedStyleSheets = [firstColumn];
let counted = 0;

const list = () => one("[data-view=fight] #page > .rows");

new MutationObserver(() => {
  if ((list()?.childElementCount ?? 0) !== counted) arrange();
}).observe(document.body, { childList: true, subtree: true });
addEventListener("resize", arrange);

function arrange() {
  const rows = list();
  counted = rows?.childElementCount ?? 0;
  const fitting = rows ? rowsInSight(rows) : Infinity;
  root.classList.toggle("two-columns", counted > fitting);
  const length = counted > fitting ? Math.max(fitting, Math.ceil(counted / 2)) : 0;
  // A rule, since a paint would wipe a mark off the rows themselves.
  const rule = `#page > .rows > :nth-child(-n + ${length}) { float: left; clear: left; margin-left: 0 }`;
  if (length || firstColumn.cssRules.length) firstColumn.replaceSync(length ? rule : "");
}

/**
 * @param {HTMLElement} rows
 * @returns {number} How many fit in a column, or Infinity if there is no width for a second.
 */
function rowsInSight(rows) {
  const leastWidth = TWO_COLUMNS_REM * parseFloat(getComputedStyle(root).fontSize);
  // The window is asked first, which spares a phone a layout.
  if (innerWidth < leastWidth || byId("main").clientWidth < leastWidth) return Infinity;
  const height = parseFloat(getComputedStyle(rows).getPropertyValue("--row")) + GAP_PX;
  // Half a row is kept spare, as a row in trouble grows by a line.
  return Math.floor((byId("main").clientHeight - rows.offsetTop) / height - 0.5);
}
