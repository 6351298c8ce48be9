// The public view, kept up to date.

const SILENCE_MS = 25_000;
/** @type {{ onView: (view: Api.View) => void, onLost: () => void }[]} */
const watchers = [];
/** @type {Api.View} */
let latest;
/** @type {EventSource | undefined} */
let source;
let silence = 0;

/**
 * Call `onView` with each public view, and `onLost` when they stop. It reconnects by itself.
 * @param {(view: Api.View) => void} onView
 * @param {() => void} [onLost]
 */
export function watch(onView, onLost = () => {}) {
  watchers.push({ onView, onLost });
  if (latest) onView(latest);
  if (!source) connect();
}

function connect() {
  source?.close();
  source = new EventSource("/api/events");
  expectAView();
  source.onerror = lost;
  source.onmessage = ({ data }) => {
    expectAView();
    latest = JSON.parse(data);
    for (const { onView } of watchers) onView(latest);
  };
}

function lost() {
  for (const { onLost } of watchers) onLost();
}

// A pulled plug closes no connection, so silence is the only sign of it.
function expectAView() {
  clearTimeout(silence);
  silence = setTimeout(() => {
    lost();
    connect();
  }, SILENCE_MS);
}
