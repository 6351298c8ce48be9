// The overlay for a stream. It reads the public view and nothing else, and shows no menus.

import { chanceOf, headline, owed, paragraph, present, thrown, track, wanted } from "../lib/audience.js";
import { $, element, list } from "../lib/dom.js";
import { watch } from "../lib/feed.js";

const RESULT_MS = 20_000;

/** @type {Api.View | undefined} */
let view;
let result = "";
let fresh = false;
let fading = 0;

/** @param {Api.View} latest */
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

/** @param {Api.View} latest */
function show(latest) {
  view = latest;
  const onShow = fresh && (!view.booth || view.booth.showing === "result");
  const roll = view.question
    ? asking(view, view.question)
    : onShow && view.result
      ? [headline(view.result), thrown(view.thrown)]
      : [];
  const inFull = roll.length
    ? [paragraph("title", view.title), ...roll, track(view.picture), list("lines", view.lines.slice(-4))]
    : [];
  const parts = [...inFull, owed(view)].filter(Boolean);
  present($("card"), parts);
  $("card").dataset.tone = fresh ? view.result?.tone : "";
  $("card").hidden = !parts.length;
}

/**
 * @param {Api.View} view
 * @param {Api.Question} question
 */
function asking(view, question) {
  const { prompt, groups, options } = question;
  const chance = chanceOf(view);
  const odds = options.flatMap(({ name, label }) =>
    chanceOf(view, name) ? [`${label}: ${chanceOf(view, name)}`] : [],
  );
  return [
    element("h2", { className: "prompt" }, prompt),
    groups.length ? wanted(question) : thrown(view.thrown),
    list("chance", chance ? [chance] : odds),
  ];
}

// An audience needs no error message, and a roll that may be long over must not hang there.
watch(follow, () => {
  view = undefined;
  $("card").hidden = true;
});
