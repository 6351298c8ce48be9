// The Rolls tab: every procedure, and its form. A roll is begun now, or called for from a group.

import { act, call } from "../lib/api.js";
import { $, element, submitting } from "../lib/dom.js";
import { filterFor, liveForm, tick, ticked } from "../lib/forms.js";
import { formulaBuilder } from "../lib/formula-builder.js";
import { attempt, row } from "../lib/widgets.js";

/** @param {string} name */
export async function showPlay(name) {
  const games = await call("/api/console/games");
  const procedure = games.flatMap((game) => game.procedures).find((each) => each.name === name);
  const menus = element("div", { className: "stack games" }, ...games.map(menu));
  $("play").replaceChildren(...(procedure ? await formFor(procedure) : [await anyDice(), menus]));
}

async function anyDice() {
  const secret = tick("In secret");
  const { favourites, builder, refresh } = formulaBuilder({
    tablesOnly: true,
    inSecret: () => ticked(secret).length > 0,
    onBegun: () => (location.hash = "now"),
  });
  await refresh();
  return element(
    "div",
    { className: "card any-dice" },
    element("h2", {}, "Any dice"),
    favourites,
    builder,
    row(secret),
  );
}

/**
 * @param {Api.Game} game
 * @param {number} index
 */
function menu({ title, procedures }, index) {
  /** @param {Api.Procedure} procedure */
  const link = (procedure) => element("a", { className: "button", href: `#play/${procedure.name}` }, procedure.title);
  return element(
    "details",
    { className: "card game", name: "game", open: title === (sessionStorage.game ?? (index ? "" : title)) },
    element("summary", { onclick: () => (sessionStorage.game = title) }, element("b", {}, title)),
    row(...procedures.map(link)),
  );
}

/** @param {Api.Procedure} procedure */
async function formFor({ name, title, rolled }) {
  const who = element("div", { className: "ticks" });
  /** @type {Api.Control | undefined} */
  let actor;
  // Whoever rolls is ticked and not chosen, since there may be several. The first shapes the form.
  /** @param {Api.Values} given */
  const withActor = (given) => (actor && ticked(who).length ? { ...given, [actor.name]: ticked(who)[0] } : given);
  const live = liveForm(async (given) => {
    const controls = await call("/api/console/form", { procedure: name, given: withActor(given) });
    if (rolled) actor = controls.shift();
    return controls;
  });
  await live.redraw();

  const secret = tick("In secret");
  const begin = element("button", { className: "primary" }, "Begin");
  const owe = rolled && element("button", {}, "Call for it");
  function onchange() {
    begin.hidden = ticked(who).length > 1;
    if (owe) owe.textContent = ticked(who).length > 1 ? `Call for it from ${ticked(who).length}` : "Call for it";
    attempt(live.redraw);
  }
  who.append(...(actor?.options ?? []).map(([value, label]) => tick(label, { value, onchange })));

  /** @param {"begin" | "call"} how */
  async function send(how) {
    const asked = { procedure: name, hidden: ticked(secret).length > 0 };
    if (how === "call" && !ticked(who).length) throw new Error("Tick who is to roll.");
    if (how === "call" || begin.hidden)
      await act("/api/console/call", { ...asked, given: live.given(), who: ticked(who) });
    else await act("/api/begin", { ...asked, given: withActor(live.given()) });
    location.hash = "now";
  }
  const onsubmit = submitting(({ submitter }) => attempt(() => send(submitter === owe ? "call" : "begin")));
  const legend = actor && element("legend", {}, `${actor.label}: tick one, or a group`);
  const filter = who.children.length > 12 && filterFor(who, "Find a character");
  const form = element(
    "form",
    { className: "card", onsubmit },
    element("h2", {}, title),
    actor && element("div", { className: "fields" }, element("fieldset", { className: "wide" }, legend, filter, who)),
    live.holder,
    row(begin, owe, secret),
  );
  return [element("a", { href: "#play" }, "‹ Every roll"), form];
}
