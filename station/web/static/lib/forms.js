// Forms drawn from the station's description of them, so that a new game needs no page of its own.

import { element } from "./api.js";

const FILTER_FROM = 16;

/** The fields for `controls`. Each edit is written to `values`, and then `changed` is called. */
export function fields(controls, values, changed = () => {}) {
  const drawn = controls.map((control) => {
    const set = (value) => {
      values[control.name] = value;
      changed(control);
    };
    return DRAWERS[control.kind](control, values[control.name] ?? control.default, set);
  });
  return element("div", { className: "fields" }, ...drawn);
}

/** A form whose lists depend on earlier picks: `describe` is asked again after each of those. */
export function liveForm(describe, values = {}) {
  const holder = element("div");
  let controls = [];
  let asked = 0;
  async function redraw() {
    const mine = ++asked;
    const described = await describe(given());
    if (mine !== asked || JSON.stringify(described) === JSON.stringify(controls)) return;
    controls = described;
    controls.forEach((control) => forgetWhatIsNotOffered(control, values));
    const focused = document.activeElement;
    holder.replaceChildren(fields(controls, values, ({ options }) => options && redraw()));
    const same = (input) => input.name === focused.name && input.value === focused.value;
    [...holder.querySelectorAll("input, select")].find(same)?.focus();
  }
  const given = () => Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
  return { holder, redraw, given };
}

function forgetWhatIsNotOffered({ name, kind, options }, values) {
  if (!options || values[name] === undefined) return;
  const offered = (value) => options.some(([option]) => option === value);
  if (kind === "many") values[name] = values[name].filter(offered);
  else if (!offered(values[name])) delete values[name];
}

export function tick(label, properties) {
  return element("label", { className: "tick" }, element("input", { type: "checkbox", ...properties }), label);
}

const labelled = ({ label }, input, className) => element("label", { className }, element("span", {}, label), input);

const DRAWERS = {
  number(control, value, set) {
    const { name, low, high, required } = control;
    const oninput = ({ target }) => set(target.value === "" ? null : Number(target.value));
    const properties = { type: "number", name, min: low, max: high, required, value, oninput };
    return labelled(control, element("input", properties));
  },

  text(control, value, set) {
    const oninput = ({ target }) => set(target.value || null);
    const properties = { name: control.name, required: control.required, autocomplete: "off", value, oninput };
    return labelled(control, element("input", properties), "wide");
  },

  flag({ name, label }, value, set) {
    return tick(label, { name, checked: Boolean(value), onchange: ({ target }) => set(target.checked) });
  },

  one(control, value, set) {
    const { name, options, required } = control;
    const blank = options ? (required ? "Choose…" : control.unset) : "Choose the above first";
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
    const onchange = () => set([...ticks.querySelectorAll(":checked")].map((box) => box.value));
    for (const [option, text] of options ?? []) {
      ticks.append(tick(text, { name, value: option, checked: (value ?? []).includes(option), onchange }));
    }
    const none = !options?.length && element("p", { className: "muted" }, options ? "None to pick." : "Choose the above first.");
    const filter = options?.length >= FILTER_FROM && filterFor(ticks, `Find in ${label}`);
    return element("fieldset", { className: "wide" }, element("legend", {}, label), filter, none || ticks);
  },
};

/** A search box that hides the children of `list` which do not hold its text. */
export function filterFor(list, label) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return element("input", {
    type: "search",
    placeholder: "Find",
    "aria-label": label,
    oninput({ target }) {
      for (const child of list.children) child.hidden = !plain(child.textContent).includes(plain(target.value));
    },
  });
}
