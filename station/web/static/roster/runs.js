// The archive of runs, and starting the next.

import { call, messageOf } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { $, element, find, submitting } from "../lib/dom.js";
import { attempt, button } from "../lib/widgets.js";
import { counted } from "../lib/words.js";
import { tickBox } from "./parts.js";

const MOST_NAMED = 6;

/**
 * Returns a function that refreshes it.
 * @param {() => unknown} onBegun
 */
export function watchRuns(onBegun) {
  const refresh = async () => show(await call("/api/roster/runs"), onBegun);
  const form = find($("run"), "form", HTMLFormElement);
  const refused = find(form, ".problem");

  $("new-run").onclick = () =>
    attempt(async () => {
      $("carried").replaceChildren(...choices(await refresh()));
      refused.textContent = "";
      $("run", HTMLDialogElement).showModal();
    });
  $("run-cancel").onclick = () => $("run", HTMLDialogElement).close();
  form.onsubmit = submitting(async () => {
    const given = new FormData(form);
    try {
      show(
        await call("/api/roster/runs", {
          name: given.get("name"),
          roster: given.has("roster"),
          added: given.has("added") || !form.elements.namedItem("added"),
          by_hand: given.getAll("by_hand"),
        }),
        onBegun,
      );
    } catch (error) {
      refused.textContent = messageOf(error);
      return;
    }
    form.reset();
    $("run", HTMLDialogElement).close();
    attempt(onBegun);
  });
  return refresh;
}

/**
 * @param {Api.Archive} archive
 * @param {() => unknown} onBegun
 */
function show(archive, onBegun) {
  /** @param {number} number */
  function bringBack(number) {
    const note = `The run in play goes to the archive. Every station plays on from the sheets and jobs that run ${number} ended with, under a new number.`;
    const work = async () => {
      show(await call("/api/roster/runs/bring-back", { number }), onBegun);
      attempt(onBegun);
    };
    ask("Bring back", [], work, { note });
  }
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
          current
            ? element("span", { className: "tag success" }, "in play")
            : button("Bring back…", () => bringBack(number), "quiet"),
        ),
      ),
    ),
  );
  return archive;
}

/** @param {Api.Archive} archive */
function choices({ added, by_hand }) {
  /** @param {string[]} names */
  const named = (names) =>
    names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");
  return [
    tickBox(
      { name: "roster", checked: true },
      "Keep the roster",
      element("small", {}, "As imported, with today's badges"),
    ),
    ...(added.length
      ? [tickBox({ name: "added", checked: true }, "Keep what the referee added", element("small", {}, named(added)))]
      : []),
    ...Object.entries(by_hand).map(([kind, names]) =>
      tickBox(
        { name: "by_hand", value: kind },
        `Keep the referee's edits to ${kind}s`,
        element("small", {}, `Left unticked, the edits to these are dropped: ${named(names)}`),
      ),
    ),
  ];
}
