// The field for each kind of setting. A value that is undefined is one that the file leaves out.

import { element } from "../lib/dom.js";
import { tick } from "../lib/forms.js";
import { languageName } from "./language.js";
import { spelt, wordsFor } from "./words.js";

/**
 * Where a field's value lives. `saved` is what the station has, and `get()` what is on the page.
 * @typedef {{ path: string[], saved: unknown, get: () => unknown, set: (value: unknown) => void }} Slot
 */

/** @param {unknown} value */
export const keysOf = (value) => /** @type {Api.Keys} */ (value ?? {});

/**
 * The slot of one key in a section.
 * @param {Slot} section
 * @param {string} name
 * @returns {Slot}
 */
export function inside(section, name) {
  return {
    path: [...section.path, name],
    saved: keysOf(section.saved)[name],
    get: () => keysOf(section.get())[name],
    set(value) {
      const keys = { ...keysOf(section.get()), [name]: value };
      if (value === undefined) delete keys[name];
      section.set(keys);
    },
  };
}

/**
 * @param {Api.Setting} setting
 * @param {Slot} slot
 * @returns {HTMLElement}
 */
export function field(setting, slot) {
  /** @param {unknown} value Changed back to the default, a key stays out of the file. */
  const set = (value) => slot.set(slot.saved === undefined && same(value, setting.default) ? undefined : value);
  const shown = slot.get() === undefined ? setting.default : slot.get();
  const drawer = DRAWERS[setting.kind];
  return drawer ? drawer(setting, { ...slot, set }, shown) : element("div");
}

/**
 * The fields of these keys of a section.
 * @param {Api.Setting[]} parts
 * @param {Slot} section
 */
export const fieldsOf = (parts, section) =>
  element("div", { className: "fields" }, ...parts.map((part) => field(part, inside(section, part.name))));

/**
 * Whether two values hold the same, in whatever order their keys are.
 * @param {unknown} one
 * @param {unknown} other
 * @returns {boolean}
 */
export function same(one, other) {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return one === other;
  return Object.keys({ ...one, ...other }).every((key) => same(keysOf(one)[key], keysOf(other)[key]));
}

/**
 * @param {string[]} path
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {boolean} [wide]
 */
function labelled(path, input, wide) {
  const [label, hint] = wordsFor(path);
  input.name = path.join(".");
  input.ariaLabel = label;
  const className = wide || (hint?.length ?? 0) > 20 ? "wide" : "";
  return element("label", { className }, element("span", {}, label), input, hint && element("small", {}, hint));
}

/**
 * @param {string[]} path
 * @param {boolean} checked
 * @param {(checked: boolean) => void} set
 */
function ticked(path, checked, set) {
  const [label, hint] = wordsFor(path);
  const made = tick("", { name: path.join("."), checked, onchange: ({ target }) => set(target.checked) });
  made.append(element("span", {}, label, hint && element("small", {}, hint)));
  made.classList.toggle("wide", Boolean(hint) || label.length > 12);
  return made;
}

/**
 * An emptied field has its default again, unless it can be set to nothing.
 * @param {Api.Setting} setting
 */
const emptied = ({ optional }) => (optional ? null : undefined);

/**
 * @param {Api.Setting} setting
 * @param {unknown} shown
 * @param {(text: string) => void} typed
 * @param {Properties<HTMLInputElement>} [properties]
 */
function input({ optional, default: usual }, shown, typed, properties) {
  return element("input", {
    value: String(shown ?? ""),
    placeholder: optional ? "" : String(usual ?? ""),
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: false,
    oninput: ({ target }) => typed(target.value.trim()),
    ...properties,
  });
}

/** @type {Partial<Record<Api.Setting["kind"], (setting: Api.Setting, slot: Slot, shown: unknown) => HTMLElement>>} */
const DRAWERS = {
  text: (setting, { path, set }, shown) =>
    labelled(
      path,
      input(setting, shown, (text) => set(text || emptied(setting))),
    ),

  number(setting, { path, set }, shown) {
    const limits = { type: "number", step: "any", min: setting.low, max: setting.high };
    return labelled(
      path,
      input(setting, shown, (text) => set(text ? Number(text) : emptied(setting)), limits),
    );
  },

  list(setting, { path, set }, shown) {
    /** @param {string} text */
    function typed(text) {
      const items = text.split(",").map((item) => item.trim());
      set(text ? items.filter(Boolean).map((item) => (/^[1-9]\d*$/.test(item) ? Number(item) : item)) : undefined);
    }
    return labelled(path, input(setting, Array.isArray(shown) ? shown.join(", ") : "", typed));
  },

  secret({ optional }, { path, saved, set }, shown) {
    const box = element("input", { type: "password", autocomplete: "new-password" });
    box.value = shown === saved ? "" : String(shown ?? "");
    box.placeholder = saved ? "Saved. Type here to replace it" : "";
    box.oninput = () => set(box.value || saved);
    const made = labelled(path, box, Boolean(saved));
    if (!(saved && optional)) return made;
    const forget = tick("Forget the saved one", {
      onchange({ target }) {
        [box.disabled, box.value] = [target.checked, ""];
        set(target.checked ? undefined : saved);
      },
    });
    return element("div", { className: "wide part" }, made, forget);
  },

  // A flag may hold a file's name, as `tls` can. Ticked again, it is that name again.
  flag: (_, { path, saved, set }, shown) => ticked(path, Boolean(shown), (checked) => set(checked && (saved || true))),

  one({ options }, { path, set }, shown) {
    const named = path.join() === "language" ? languageName : spelt;
    const listed = options.map((each) => element("option", { selected: each === shown }, named(String(each))));
    const select = element("select", { onchange: ({ target }) => set(options[target.selectedIndex]) }, ...listed);
    if (!options.some((each) => each === shown)) select.selectedIndex = -1;
    return labelled(path, select);
  },

  section(setting, slot) {
    const keys = { ...slot, set: (/** @type {unknown} */ value) => slot.set(unlessEmpty(setting, slot, value)) };
    return part(setting, slot, () => fieldsOf(setting.parts, keys));
  },

  named: (setting, slot) => part(setting, slot, () => entries(setting.parts[0], slot)),
};

/**
 * A section that is always there stays out of the file while it sets nothing.
 * @param {Api.Setting} setting
 * @param {Slot} slot
 * @param {unknown} value
 */
const unlessEmpty = ({ optional }, { saved }, value) =>
  !optional && saved === undefined && same(value, {}) ? undefined : value;

/**
 * A section, under a switch if it can be left out. Switched off and on, it is as it was.
 * @param {Api.Setting} setting
 * @param {Slot} slot
 * @param {() => HTMLElement} draw
 */
function part({ optional }, slot, draw) {
  const fault = element("p", { className: "problem", "data-fault": slot.path.join(".") });
  const body = element("div", { className: "inside" });
  let kept = slot.get() ?? slot.saved ?? {};
  /** @param {boolean} on */
  function show(on) {
    body.hidden = !on;
    body.replaceChildren(...(on ? [fault, draw()] : []));
  }
  /** @param {boolean} on */
  function turn(on) {
    if (!on) kept = slot.get() ?? kept;
    slot.set(on ? kept : undefined);
    show(on);
  }
  show(!optional || Boolean(slot.get()));
  const heading = optional ? ticked(slot.path, !body.hidden, turn) : element("b", {}, wordsFor(slot.path)[0]);
  return element("div", { className: "wide part" }, heading, body);
}

/**
 * Entries that the organiser names: a row for each, and a button to add one.
 * @param {Api.Setting} setting What every entry holds.
 * @param {Slot} slot
 */
function entries(setting, slot) {
  /** @typedef {{ name: HTMLInputElement, value: unknown }} Entry */
  /** @type {Set<Entry>} */
  const rows = new Set();
  const holder = element("div", { className: "entries" });

  function store() {
    const names = [...rows].map(({ name }) => name.value.trim());
    for (const [index, { name }] of [...rows].entries()) {
      name.setCustomValidity(names.indexOf(names[index]) < index ? "Two of these have the same name." : "");
    }
    slot.set(Object.fromEntries([...rows].map(({ value }, index) => [names[index], value ?? null])));
  }

  /**
   * @param {string} called
   * @param {unknown} value
   */
  function add(called, value) {
    const name = element("input", { value: called, required: true, autocomplete: "off", oninput: store });
    const entry = { name, value };
    /** @type {Slot} */
    const own = {
      path: [...slot.path, "*"],
      saved: keysOf(slot.saved)[called],
      get: () => entry.value,
      set(changed) {
        entry.value = changed;
        store();
      },
    };
    const fields = fieldsOf(setting.parts, own);
    if (setting.kind !== "section") fields.append(field(setting, own));
    fields.prepend(labelled([...slot.path, "name"], name));
    function remove() {
      rows.delete(entry);
      row.remove();
      store();
    }
    const removal = element("button", { type: "button", className: "quiet", onclick: remove }, "Remove");
    const row = element("div", { className: "entry" }, fields, removal);
    rows.add(entry);
    holder.append(row);
    return name;
  }

  for (const [called, value] of Object.entries(keysOf(slot.get()))) add(called, value);
  const more = element("button", { type: "button", onclick: () => add("", undefined).focus() }, "Add one");
  return element("div", { className: "fields" }, element("div", { className: "wide named" }, holder, more));
}
