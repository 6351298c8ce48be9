// Waiting, asking again, and keeping calls from overtaking each other.

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Call `refresh` at intervals, but not while the tab is out of sight.
 * @param {() => unknown} refresh
 * @param {number} ms
 */
export const poll = (refresh, ms) => setInterval(() => document.hidden || refresh(), ms);

/**
 * `refresh`, but never two at once. All the calls made meanwhile are answered by one more.
 * @param {() => Promise<void>} refresh
 */
export function oneAtATime(refresh) {
  /** @type {Promise<void> | null} */
  let running;
  /** @type {Promise<void> | null} */
  let next;
  const run = () => (running = refresh().finally(() => (running = null)));
  return () => {
    if (!running) return run();
    next ??= running
      .catch(() => {})
      .then(() => {
        next = null;
        return run();
      });
    return next;
  };
}

/**
 * `send`, but each call waits for the one before, so that quick presses arrive in their order.
 * @template {(...given: never[]) => Promise<unknown>} Send
 * @param {Send} send
 */
export function inOrder(send) {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return /** @type {Send} */ ((...given) => (last = last.catch(() => {}).then(() => send(...given))));
}
