// Once only: a double tap, or a second try after a lost reply, is one act.
//
// A second tap that lands on whatever the first one put under the finger is dropped here. One that
// repeats the request goes out with the same Idempotency-Key, and the station does not act on it.

import { around } from "./dom.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 24;
/** For this long after its reply, the same request is a double tap. */
const REPEAT_MS = 500;
/** For this long after its reply was lost, the same request is a second try. */
const RETRY_MS = 300_000;

/** POSTs that only ask, or stream. They have no key, since an earlier reply would be out of date. */
const NOT_ACTS = [
  "/api/console/form",
  "/api/console/preview",
  "/api/play/form",
  "/api/player/form",
  "/api/tray/frame",
  "/api/settings/join/preview",
];
/** Acts that people repeat quickly on purpose, such as keying 6 and 6. */
const REPEATED_ON_PURPOSE = ["/api/key", "/api/console/party/nudge", "/api/tray/correct", "/api/tray/undo"];

/** @typedef {{ path: string, body: string | Blob, key: string, sameUntil: number }} Act */

/**
 * Only the last act can be repeated, so that doing A, B and A again is three acts.
 * @type {Act | undefined}
 */
let last;
addEventListener("hashchange", () => (last = undefined));

/**
 * Run `send` with the headers that make this POST count once. It must reject only if no reply came.
 * @template Reply
 * @param {string} path
 * @param {string | Blob} body
 * @param {(headers: Record<string, string>) => Promise<Reply>} send
 */
export async function sendOnce(path, body, send) {
  if (NOT_ACTS.includes(path)) return send({});
  const earlier = last?.path === path && last.body === body && performance.now() < last.sameUntil ? last : null;
  const onPurpose = REPEATED_ON_PURPOSE.includes(path);
  const key = earlier && !isSafetyStop(path, body) ? earlier.key : randomKey();
  const act = { path, body, key, sameUntil: onPurpose ? 0 : Infinity };
  last = act;
  try {
    const reply = await send({ "Idempotency-Key": key });
    act.sameUntil = onPurpose ? 0 : performance.now() + REPEAT_MS;
    return reply;
  } catch (error) {
    act.sameUntil = performance.now() + RETRY_MS;
    throw error;
  }
}

/**
 * Pausing twice does no harm, and a pause that was taken for a repeat would.
 * @param {string} path
 * @param {string | Blob} body
 */
const isSafetyStop = (path, body) => path === "/api/console/pause" || body === JSON.stringify({ key: "pause" });

// Browsers keep crypto.randomUUID from pages on plain HTTP.
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

let byTouch = false;
/** @type {{ click: MouseEvent, pad: HTMLElement | null } | undefined} */
let firstTap;

/**
 * A browser counts a mouse's clicks in `detail`. Not every phone counts taps, so those are timed.
 * @param {MouseEvent} click
 */
function isSecondTap(click) {
  if (click.detail !== 1) return click.detail > 1;
  if (!byTouch || !firstTap) return false;
  const { timeStamp, clientX, clientY } = firstTap.click;
  const isNear = Math.hypot(click.clientX - clientX, click.clientY - clientY) < DOUBLE_TAP_PIXELS;
  return isNear && click.timeStamp - timeStamp < DOUBLE_TAP_MS;
}

/**
 * A pad marked `data-repeats` takes both taps, since its buttons stay put. One marked `data-once` does not.
 * @param {MouseEvent} click
 */
function dropSecondTap(click) {
  const pad = around(click, "[data-once]") ? null : around(click, "[data-repeats]");
  if (!isSecondTap(click)) firstTap = { click, pad };
  else if (around(click, "button, a") && !(pad && pad === firstTap?.pad)) {
    click.preventDefault();
    click.stopPropagation();
    if (document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  }
}

document.addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType !== "mouse"), { capture: true });
document.addEventListener("click", dropSecondTap, { capture: true });
