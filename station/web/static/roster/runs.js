// The archive of runs, and starting the next.

import { call, messageOf } from "../lib/api.js";
import { counted, tick } from "../lib/characters.js";
import { $, element, find } from "../lib/dom.js";
import { attempt } from "../lib/widgets.js";

const MOST_NAMED = 6;

/**
 * Returns a function that looks again.
 * @param {() => unknown} onBegun
 */
export function watchRuns(onBegun) {
  const look = async () => show(await call("/api/roster/runs"));
  const form = find($("run"), "form", HTMLFormElement);
  const refused = find(form, ".problem");
  attempt(look);

  $("new-run").onclick = () =>
    attempt(async () => {
      $("carried").replaceChildren(...choices(await look()));
      refused.textContent = "";
      $("run", HTMLDialogElement).showModal();
    });
  $("run-cancel").onclick = () => $("run", HTMLDialogElement).close();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const given = new FormData(form);
    try {
      show(
        await call("/api/roster/runs", {
          name: given.get("name"),
          roster: given.has("roster"),
          by_hand: given.getAll("by_hand"),
        }),
      );
    } catch (error) {
      refused.textContent = messageOf(error);
      return;
    }
    form.reset();
    $("run", HTMLDialogElement).close();
    attempt(onBegun);
  };
  return look;
}

/** @param {Api.Archive} archive */
function show(archive) {
  $("runs").replaceChildren(
    ...archive.runs.map(({ number, name, results, current }) =>
      element(
        "li",
        {},
        element(
          "div",
          { className: "spread" },
          element(
            "span",
            {},
            element("b", {}, `Run ${number}${name && `: ${name}`}`),
            element("span", { className: "muted" }, ` · ${counted(results, "result")}`),
          ),
          element("span", { className: `tag ${current ? "success" : "muted"}` }, current ? "in play" : "archived"),
        ),
      ),
    ),
  );
  return archive;
}

/** @param {Api.Archive} archive */
function choices({ by_hand }) {
  /** @param {string[]} names */
  const named = (names) =>
    names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");
  return [
    tick(
      { name: "roster", checked: true },
      "Keep the roster",
      element("small", {}, "As imported, with today's badges"),
    ),
    ...Object.entries(by_hand).map(([kind, names]) =>
      tick(
        { name: "by_hand", value: kind },
        `Keep the referee's edits to ${kind}s`,
        element("small", {}, named(names)),
      ),
    ),
  ];
}
