// Waiting, and asking again for what the station's view does not hold.

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Call `refresh` at intervals, but not while the tab is out of sight.
 * @param {() => unknown} refresh
 * @param {number} ms
 */
export const poll = (refresh, ms) => setInterval(() => document.hidden || refresh(), ms);
