// Brings each new stone out of the bag, and holds back what follows until it has landed.
// Python has already drawn and stored it. Only transform and opacity move, so nothing is laid out.
import { clack, rattle } from "../device/sound.js";
import { all, closest, one } from "./dom.js";
import { announce } from "./status.js";

const FLIGHT_MS = 720;
const SETTLE_MS = 260;
const BETWEEN_MS = 420;
// However many stones come at once, the last leaves the bag by then.
const LONGEST_RUN_MS = 2000;
const BEAT_MS = 260;
const PULL_PX = 36;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {Keyframe & {ms: number}} Pose How a stone looks this long after it starts to move. */

/** @type {Set<string>} The stones that were on the stage when it was last painted. */
let seen = new Set();
/** @type {Promise<unknown>} Settles when every stone so far has landed. */
let landed = Promise.resolve();
let said = "";
let painted = 0;

export const isOnStage = () => Boolean(one(".stage"));

/**
 * Call after each paint of the panel. `isLive` is false after a reload, when the stones already lie
 * there. An ending stays until the user leaves it.
 * @type {(isLive: boolean) => Promise<void>}
 */
export async function playStage(isLive) {
  const stage = one(".stage");
  const stones = stage ? all(".stone", stage) : [];
  const fresh = stones.filter(({ id }) => !seen.has(id));
  seen = new Set(stones.map(({ id }) => id));
  const turn = ++painted;
  if (!stage) return void ([landed, said] = [Promise.resolve(), ""]);
  if (fresh.length || !stones.length) announce("");

  const moves = isLive && !stage.matches(".at-once");
  if (fresh.length && moves) landed = Promise.all([landed, ...drop(fresh, stage)]);
  const isFlying = moves && stones.some((stone) => stone.getAnimations().length);
  const held = isFlying ? all("[data-after]", stage) : [];
  stage.classList.toggle("flying", isFlying);
  for (const element of held) element.inert = true;
  await landed;
  if (isFlying) await stage.animate(null, BEAT_MS).finished;
  if (turn !== painted) return;

  stage.classList.remove("flying");
  for (const element of held) element.inert = false;
  one("#stage-foot [autofocus]", stage)?.focus();
  const words = one("[data-say]", stage)?.textContent ?? "";
  if (words !== said) announce((said = words), { add: true });
}

/** @returns {boolean} Whether stones were in the air. They land at once. */
export function hurry() {
  const stones = all(".ended.flying .stone");
  for (const stone of stones) stone.getAnimations().forEach((motion) => motion.finish());
  return stones.length > 0;
}

/** A pull upwards on the bag is the same as a tap. */
export function listenToPulls() {
  document.addEventListener("pointerdown", (start) => {
    const bag = closest(start, "button#bag");
    if (!bag) return;
    bag.setPointerCapture(start.pointerId);
    const end = () => {
      bag.onpointermove = bag.onpointerup = bag.onpointercancel = null;
      bag.style.removeProperty("--pull");
    };
    bag.onpointerup = bag.onpointercancel = end;
    bag.onpointermove = ({ clientY }) => {
      const share = (start.clientY - clientY) / PULL_PX;
      bag.style.setProperty("--pull", String(Math.max(0, share)));
      if (share < 1) return;
      end();
      // The finger may come back down before it lifts, and that must not draw a second stone.
      const swallow = new AbortController();
      bag.click();
      addEventListener("click", (event) => event.stopPropagation(), { capture: true, signal: swallow.signal });
      addEventListener("pointerup", () => setTimeout(() => swallow.abort()), { signal: swallow.signal });
      addEventListener("pointercancel", () => swallow.abort(), { signal: swallow.signal });
    };
  });
}

/**
 * @param {HTMLElement[]} stones
 * @param {HTMLElement} stage
 */
function drop(stones, stage) {
  const hasSound = "sound" in stage.dataset;
  const mouth = /** @type {HTMLElement} */ (one("#bag", stage)).getBoundingClientRect();
  const boxes = stones.map((stone) => stone.getBoundingClientRect());
  const gap = Math.min(BETWEEN_MS, LONGEST_RUN_MS / stones.length);
  if (hasSound) rattle();
  if (!calm.matches) shake(stage, Math.ceil((stones.length * gap) / FLIGHT_MS));
  const duration = (stones.length - 1) * gap + FLIGHT_MS + SETTLE_MS;
  return stones.map(async (stone, index) => {
    const leaves = index * gap;
    const poses = calm.matches ? FADE : flight(boxes[index], mouth, index);
    const motion = stone.animate(keyframes(poses, leaves, duration), duration);
    stone.ariaHidden = "true";
    await reaching(motion, leaves + FLIGHT_MS);
    stone.ariaHidden = null;
    if (!stone.isConnected) return;
    const isWhite = stone.matches(".white");
    if (hasSound) clack(isWhite);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(isWhite ? 18 : 45);
    announce(`${stone.ariaLabel}.`, { add: true });
  });
}

/**
 * Every start and end of an animation wakes the main thread and costs frames. So a stone has just
 * one, as long as the whole run, and holds still in it before and after its turn.
 * @param {Pose[]} poses
 * @param {number} leaves
 * @param {number} duration
 * @returns {Keyframe[]}
 */
function keyframes(poses, leaves, duration) {
  const frames = poses.map(({ ms, ...look }) => ({ ...look, offset: Math.min(1, (leaves + ms) / duration) }));
  return [{ ...frames[0], offset: 0 }, ...frames, { ...frames.at(-1), offset: 1 }];
}

/**
 * Settles once the animation has played this far, is hurried to its end, or is cancelled.
 * @param {Animation} motion
 * @param {number} ms
 */
function reaching(motion, ms) {
  const wait = () => new Promise((resolve) => setTimeout(resolve, ms - Number(motion.currentTime)));
  // A paint may replace the stone in mid-flight, which cancels its animation.
  return Promise.race([motion.ready.then(wait), motion.finished]).catch(() => {});
}

/** @type {Pose[]} */
const FADE = [
  { ms: FLIGHT_MS / 2, opacity: 0 },
  { ms: FLIGHT_MS, opacity: 1 },
];

/**
 * From deep in the bag, up through its mouth, over its place, and down with a bounce.
 * @param {DOMRect} place
 * @param {DOMRect} bag
 * @param {number} index
 * @returns {Pose[]}
 */
function flight(place, bag, index) {
  const x = bag.x + bag.width / 2 - (place.x + place.width / 2);
  const y = bag.y + bag.height * 0.16 - (place.y + place.height / 2);
  const inBag = Math.min(1, (bag.width * 0.3) / place.width);
  const spin = index % 2 ? -1 : 1;
  /** @type {(x: number, y: number, size: number, turn: number) => string} */
  const at = (x, y, size, turn) => `translate(${x}px, ${y}px) scale(${size}) rotate(${turn * spin}deg)`;
  return [
    { ms: 0, transform: at(x, y + bag.height * 0.42, inBag, -70), opacity: 0 },
    { ms: 15, transform: at(x, y + bag.height * 0.4, inBag, -70), opacity: 1, easing: "ease-in-out" },
    { ms: FLIGHT_MS * 0.36, transform: at(x, y - 8, inBag, -45), easing: "cubic-bezier(.3, .1, .3, 1)" },
    { ms: FLIGHT_MS * 0.82, transform: at(x * 0.1, -34, 1.22, -8), easing: "cubic-bezier(.6, 0, 1, .6)" },
    { ms: FLIGHT_MS, transform: at(0, 0, 1, 0) },
    { ms: FLIGHT_MS + 15, transform: "translate(0, 5%) scale(1.09, 0.88)", easing: "ease-out" },
    { ms: FLIGHT_MS + SETTLE_MS * 0.35, transform: at(0, place.height * -0.07, 1, 0), easing: "ease-in-out" },
    { ms: FLIGHT_MS + SETTLE_MS, transform: at(0, 0, 1, 0), opacity: 1 },
  ];
}

/**
 * @param {HTMLElement} stage
 * @param {number} iterations
 */
function shake(stage, iterations) {
  const cloth = ["scale(1.07, 0.9) skewX(3deg)", "scale(0.94, 1.07) skewX(-4deg)", "scale(1.03, 0.97) skewX(2deg)"];
  for (const layer of all("#bag .bag", stage)) {
    const swing = layer.matches(".tassels") ? [" rotate(-3deg)", " rotate(4deg)", " rotate(-2deg)"] : [];
    const transform = ["none", ...cloth.map((pose, at) => pose + (swing[at] ?? "")), "none"];
    layer.animate({ transform }, { duration: FLIGHT_MS, iterations, easing: "ease-in-out" });
  }
}
