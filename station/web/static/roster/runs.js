// The archive of runs, and starting the next.

import { $, call, element } from "../lib/api.js";
import { attempt } from "../lib/widgets.js";
import { counted, tick } from "../lib/characters.js";

const MOST_NAMED = 6;

/** Returns a function that looks again. */
export function watchRuns(onBegun) {
  const look = async () => show(await call("/api/roster/runs"));
  const form = $("run").querySelector("form");
  const refused = form.querySelector(".problem");
  attempt(look);

  $("new-run").onclick = () =>
    attempt(async () => {
      $("carried").replaceChildren(...choices(await look()));
      refused.textContent = "";
      $("run").showModal();
    });
  $("run-cancel").onclick = () => $("run").close();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const given = new FormData(form);
    try {
      show(await call("/api/roster/runs", { name: given.get("name"), roster: given.has("roster"), by_hand: given.getAll("by_hand") }));
    } catch (error) {
      refused.textContent = error.message;
      return;
    }
    form.reset();
    $("run").close();
    attempt(onBegun);
  };
  return look;
}

function show(archive) {
  $("runs").replaceChildren(
    ...archive.runs.map(({ number, name, results, current }) =>
      element(
        "li",
        {},
        element(
          "div",
          { className: "spread" },
          element("span", {}, element("b", {}, `Run ${number}${name && `: ${name}`}`), element("span", { className: "muted" }, ` · ${counted(results, "result")}`)),
          element("span", { className: `tag ${current ? "success" : "muted"}` }, current ? "in play" : "archived"),
        ),
      ),
    ),
  );
  return archive;
}

function choices({ by_hand }) {
  const named = (names) => names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");
  return [
    tick({ name: "roster", checked: true }, "Keep the roster", element("small", {}, "As imported, with today's badges")),
    ...Object.entries(by_hand).map(([kind, names]) =>
      tick({ name: "by_hand", value: kind }, `Keep the referee's edits to ${kind}s`, element("small", {}, named(names))),
    ),
  ];
}
