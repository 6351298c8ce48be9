// Forms drawn from the station's description of them, so that a new game needs no page of its own.

import { element } from "./dom.js";
import { _ } from "./language.js";
import { isFound } from "./words.js";

const FILTER_FROM = 16;

/**
 * The fields for `controls`. Each edit is written to `values`, and then `changed` is called.
 * @param {Api.Control[]} controls
 * @param {Api.Values} values
 * @param {(control: Api.Control) => void} [changed]
 */
export function fields(controls, values, changed = () => {}) {
  const drawn = controls.map((control) => {
    /** @param {Api.Value} value */
    const set = (value) => {
      values[control.name] = value;
      changed(control);
    };
    return DRAWERS[control.kind](control, values[control.name] ?? control.default, set);
  });
  return element("div", { className: "fields" }, ...drawn);
}

/**
 * A form whose lists depend on earlier picks: `describe` is asked again after each of those.
 * @param {(given: Api.Values) => Promise<Api.Control[]>} describe
 * @param {Api.Values} [values]
 */
export function liveForm(describe, values = {}) {
  const holder = element("div");
  /** @type {Api.Control[]} */
  let controls = [];
  let asked = 0;
  async function redraw() {
    const mine = ++asked;
    const described = await describe(given());
    if (mine !== asked || JSON.stringify(described) === JSON.stringify(controls)) return;
    controls = described;
    for (const control of controls) forgetWhatIsNotOffered(control, values);
    const focused = document.activeElement;
    holder.replaceChildren(fields(controls, values, ({ options }) => options && redraw()));
    if (!(focused instanceof HTMLInputElement || focused instanceof HTMLSelectElement)) return;
    const inputs = [...holder.querySelectorAll("input"), ...holder.querySelectorAll("select")];
    inputs.find(({ name, value }) => name === focused.name && value === focused.value)?.focus();
  }
  const given = () => Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
  return { holder, redraw, given };
}

/**
 * @param {Api.Control} control
 * @param {Api.Values} values
 */
function forgetWhatIsNotOffered({ name, options }, values) {
  const picked = values[name];
  if (!options || picked === undefined) return;
  /** @param {Api.Value} value */
  const offered = (value) => options.some(([option]) => option === value);
  if (Array.isArray(picked)) values[name] = picked.filter(offered);
  else if (!offered(picked)) delete values[name];
}

/**
 * @param {Child} label
 * @param {Properties<HTMLInputElement>} [properties]
 */
export function tick(label, properties) {
  return element("label", { className: "tick" }, element("input", { type: "checkbox", ...properties }), label);
}

/**
 * The values of the ticked boxes.
 * @param {Element} holder
 */
export const ticked = (holder) =>
  [...holder.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);

/**
 * @param {Api.Control} control
 * @param {HTMLElement} input
 * @param {string} [className]
 */
const labelled = ({ label }, input, className) => element("label", { className }, element("span", {}, label), input);

/** @type {Record<Api.Control["kind"], (control: Api.Control, value: Api.Value, set: (value: Api.Value) => void) => HTMLElement>} */
const DRAWERS = {
  number(control, value, set) {
    const { name, low, high, required } = control;
    const input = element("input", { type: "number", name, min: low, max: high, required, value: String(value ?? "") });
    input.oninput = () => set(input.value === "" ? null : Number(input.value));
    return labelled(control, input);
  },

  text(control, value, set) {
    const { name, required } = control;
    const input = element("input", { name, required, autocomplete: "off", value: String(value ?? "") });
    input.oninput = () => set(input.value || null);
    return labelled(control, input, "wide");
  },

  flag({ name, label }, value, set) {
    return tick(label, { name, checked: Boolean(value), onchange: ({ target }) => set(target.checked) });
  },

  one(control, value, set) {
    const { name, options, required } = control;
    const blank = options ? (required ? _("Choose…") : control.unset) : _("Choose the above first");
    const listed = [["", blank], ...(options ?? [])];
    const select = element(
      "select",
      { name, required, disabled: !options, onchange: ({ target }) => set(target.value || null) },
      ...listed.map(([option, label]) => element("option", { value: option, selected: option === value }, label)),
    );
    return labelled(control, select, "wide");
  },

  many({ name, label, options }, value, set) {
    const ticks = element("div", { className: "ticks" });
    const onchange = () => set(ticked(ticks));
    for (const [option, text] of options ?? []) {
      ticks.append(
        tick(text, { name, value: option, checked: Array.isArray(value) && value.includes(option), onchange }),
      );
    }
    const none =
      !options?.length &&
      element("p", { className: "muted" }, options ? _("None to pick.") : _("Choose the above first."));
    const filter = options && options.length >= FILTER_FROM && filterFor(ticks, _("Find in {list}", { list: label }));
    return element("fieldset", { className: "wide" }, element("legend", {}, label), filter, none || ticks);
  },
};

/**
 * A search box that hides the children of `list` which do not hold its text.
 * @param {Element} list
 * @param {string} label
 */
export function filterFor(list, label) {
  return element("input", {
    type: "search",
    placeholder: _("Find"),
    "aria-label": label,
    oninput({ target }) {
      for (const child of list.children) child.toggleAttribute("hidden", !isFound(target.value, child.textContent));
    },
  });
}
