// A result's fanfare on the TV: the dice land, light bursts out, and a few notes may play.

import { $, element } from "../lib/dom.js";

const LANDING_MS = 2200;
const SPARKS = 28;
/** The notes wait for the headline, which roll.css holds back while the dice land. */
const HEADLINE_SECONDS = 0.5;
/** @type {Record<Api.Tone, { wave: OscillatorType, step: number, hertz: number[] }>} */
const TUNES = {
  success: { wave: "triangle", step: 0.09, hertz: [523, 659, 784, 1047] },
  failure: { wave: "triangle", step: 0.2, hertz: [294, 262, 196] },
  alarm: { wave: "sawtooth", step: 0.15, hertz: [440, 311, 440, 311] },
  neutral: { wave: "sine", step: 0.1, hertz: [587, 880] },
};

/** @type {AudioContext | undefined} */
let speaker;
let ending = 0;

/**
 * A browser keeps a page silent until someone has touched it, so a button asks for that touch.
 * @param {boolean} wanted
 */
export function useSound(wanted) {
  if (wanted === Boolean(speaker)) return;
  speaker?.close();
  speaker = wanted ? new AudioContext() : undefined;
  const offer = () => ($("sound").hidden = speaker?.state !== "suspended");
  speaker?.addEventListener("statechange", offer);
  offer();
}

/** @param {Api.Tone} tone */
export function fanfare(tone) {
  const sparks = Array.from({ length: tone === "success" ? SPARKS : 0 }, (_, at) => {
    const spark = element("i");
    spark.style.setProperty("--turn", `${at / SPARKS}turn`);
    spark.style.setProperty("--reach", `${14 + ((at * 7) % 11)}em`);
    return spark;
  });
  $("burst").replaceChildren(element("b"), ...sparks);
  $("stage").classList.add("landing");
  clearTimeout(ending);
  ending = setTimeout(() => {
    $("burst").replaceChildren();
    $("stage").classList.remove("landing");
  }, LANDING_MS);
  if (speaker?.state === "running") play(speaker, tone);
}

/**
 * @param {AudioContext} context
 * @param {Api.Tone} tone
 */
function play(context, tone) {
  const { wave, step, hertz } = TUNES[tone];
  for (const [at, frequency] of hertz.entries()) {
    const start = context.currentTime + HEADLINE_SECONDS + at * step;
    const end = start + (at === hertz.length - 1 ? 1 : 2.5 * step);
    const note = new OscillatorNode(context, { type: wave, frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.2, start + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(end);
  }
}

for (const touch of ["click", "keydown"]) document.addEventListener(touch, () => speaker?.resume());
