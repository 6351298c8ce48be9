// The overlay for a stream. It reads the public view and nothing else, and shows no menus.

import { $, element, watch } from "../lib/api.js";
import { chanceOf, headline, list, owed, paragraph, redraw, thrown, track, wanted } from "../lib/audience.js";

const RESULT_MS = 20_000;

let view;
let result = "";
let fresh = false;
let fading;

function follow(latest) {
  const now = latest.result ? `${latest.result.id} ${latest.result.headline}` : "";
  if (now !== result) {
    result = now;
    fresh = Boolean(now);
    clearTimeout(fading);
    fading = setTimeout(() => {
      fresh = false;
      if (view) show(view);
    }, RESULT_MS);
  }
  show(latest);
}

function show(latest) {
  view = latest;
  const onShow = fresh && (!view.booth || view.booth.showing === "result");
  const roll = view.question ? asking() : onShow ? [headline(view.result), thrown(view.thrown)] : [];
  const telling = roll.length ? [paragraph("title", view.title), ...roll, track(view.picture), list("lines", view.lines.slice(-4))] : [];
  const parts = [...telling, owed(view)].filter(Boolean);
  redraw($("card"), parts);
  $("card").dataset.tone = fresh ? view.result.tone : "";
  $("card").hidden = !parts.length;
}

function asking() {
  const { prompt, groups, options } = view.question;
  const odds = options.flatMap(({ name, label }) => (chanceOf(view, name) ? [`${label}: ${chanceOf(view, name)}`] : []));
  return [
    element("h2", { className: "prompt" }, prompt),
    groups.length ? wanted(view.question) : thrown(view.thrown),
    list("chance", chanceOf(view) ? [chanceOf(view)] : odds),
  ];
}

// An audience needs no error message, and a roll that may be long over must not hang there.
watch(follow, () => {
  view = undefined;
  $("card").hidden = true;
});
