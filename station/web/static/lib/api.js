// What every page shares. Users' text only ever becomes text nodes, never markup.

export const $ = (id) => document.getElementById(id);

/** An element with properties and children. Names with a dash, and `role`, become attributes. */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.includes("-") || name === "role") made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children.filter((child) => child !== null && child !== undefined && child !== false));
  return made;
}

// The first click of a double click may change the page, so the second would press a button that
// nobody chose. It counts only within one `data-repeats`, such as a keypad, whose buttons stay put.
let repeating;
document.addEventListener("click", (event) => {
  const within = event.target.closest("[data-repeats]");
  if (event.detail < 2) repeating = within;
  else if (event.target.closest("button") && !(within && within === repeating)) {
    event.preventDefault();
    event.stopPropagation();
    document.activeElement.closest("button")?.blur();
  }
}, { capture: true });

/** Headers sent with every call. A player's page puts its key here. */
export const credentials = {};

/** GET, or POST a JSON value or a Blob. Throws an Error that carries the station's own message. */
export async function call(path, body) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    headers: { ...credentials, "Content-Type": isJson ? "application/json" : "application/octet-stream" },
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new Error("The station is not answering.");
  });
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

/** Resolves once the referee is signed in. Until then, a form for the PIN stands in for `main`. */
export async function refereeSignedIn() {
  if ((await call("/api/me")).referee) return;
  const pin = element("input", {
    name: "pin", type: "password", placeholder: "PIN", required: true,
    autocomplete: "current-password", "aria-label": "Referee's PIN",
  });
  const refused = element("p", { className: "problem", role: "alert" });
  const form = element(
    "form",
    { id: "sign-in", className: "card sign-in" },
    element("h2", {}, "This page is the referee's"),
    element("div", { className: "row" }, pin, element("button", { className: "primary" }, "Sign in")),
    refused,
  );
  const main = document.querySelector("main");
  main.hidden = true;
  main.before(form);
  pin.focus();
  await new Promise((signedIn) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      call("/api/sign-in", { pin: pin.value }).then(signedIn, (error) => (refused.textContent = error.message));
    };
  });
  form.remove();
  main.hidden = false;
}

const SILENCE_MS = 25_000;
const watchers = [];
let latest, source, silence;

/** Call `onView` with each public view, and `onLost` when they stop. It reconnects by itself. */
export function watch(onView, onLost = () => {}) {
  watchers.push({ onView, onLost });
  if (latest) onView(latest);
  if (!source) connect();
}

function connect() {
  source?.close();
  source = new EventSource("/api/events");
  expectAView();
  source.onerror = () => watchers.forEach(({ onLost }) => onLost());
  source.onmessage = ({ data }) => {
    expectAView();
    latest = JSON.parse(data);
    watchers.forEach(({ onView }) => onView(latest));
  };
}

// A pulled plug closes no connection, so silence is the only sign of it.
function expectAView() {
  clearTimeout(silence);
  silence = setTimeout(() => {
    watchers.forEach(({ onLost }) => onLost());
    connect();
  }, SILENCE_MS);
}
