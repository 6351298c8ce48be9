// Making, finding and redrawing elements. Users' text only ever becomes text nodes, never markup.

/**
 * The first match of `selector`. It is a fault in the page if there is none, or it is of another kind.
 * @template {HTMLElement} [E=HTMLElement]
 * @param {ParentNode} holder
 * @param {string} selector
 * @param {new () => E} [kind]
 */
export function find(holder, selector, kind) {
  const found = holder.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`This page has no ${selector}.`);
  return /** @type {E} */ (found);
}

/**
 * The element with this id.
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [kind]
 */
export const $ = (id, kind) => find(document, `#${id}`, kind);

/**
 * The nearest element around an event's target that matches `selector`.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const around = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * An element with properties and children. Names with a dash, and `role`, become attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...Child} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (value === undefined || value === null) continue;
    if (name.includes("-") || name === "role") made.setAttribute(name, String(value));
    else Object.assign(made, { [name]: value });
  }
  const present = children.filter((child) => child !== null && child !== undefined && child !== false);
  made.append(...present.map((child) => (typeof child === "number" ? String(child) : child)));
  return made;
}

/**
 * Replace what `holder` holds. Every falsy child is left out.
 * @param {Element} holder
 * @param {Child[]} children
 */
export function fill(holder, children) {
  holder.replaceChildren(...element("div", {}, ...children.filter(Boolean)).childNodes);
}

/**
 * A list of texts, or null if there are none.
 * @param {string} className
 * @param {string[]} [texts]
 */
export const list = (className, texts) =>
  texts?.length ? element("ul", { className }, ...texts.map((text) => element("li", {}, text))) : null;

/**
 * A paragraph, or null if it would be empty.
 * @param {string} className
 * @param {...Child} children
 */
export const paragraph = (className, ...children) =>
  children.some(Boolean) ? element("p", { className }, ...children) : null;

const drawnFrom = new WeakMap();

/**
 * Fill `holder` only when `what` has changed, so that typing, focus and scrolling survive. Returns whether it did.
 * @param {Element} holder
 * @param {unknown} what
 * @param {() => Child[]} draw
 */
export function redraw(holder, what, draw) {
  const snapshot = JSON.stringify(what);
  if (drawnFrom.get(holder) === snapshot) return false;
  drawnFrom.set(holder, snapshot);
  const hadFocus = holder.contains(document.activeElement);
  fill(holder, draw());
  if (hadFocus) holder.querySelector("button")?.focus({ preventScroll: true });
  return true;
}

/**
 * A form's `onsubmit`, which calls `work` and stays on the page.
 * @param {(event: SubmitEvent) => unknown} work
 * @returns {(event: SubmitEvent) => void}
 */
export const submitting = (work) => (event) => {
  event.preventDefault();
  work(event);
};

/**
 * Lay `part` over a box of the picture that holds it.
 * @param {HTMLElement} part
 * @param {Api.Box} box
 */
export function layOver(part, [left, top, right, bottom]) {
  part.style.inset = [top, 1 - right, 1 - bottom, left].map((edge) => `${100 * edge}%`).join(" ");
}
