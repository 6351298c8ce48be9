// What goes on paper. A badge is worn in plain sight, so it holds a name and a number, and no more.

import { call } from "../lib/api.js";
import { $, element, find } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { refereeSignedIn } from "../lib/sign-in.js";
import { attempt } from "../lib/widgets.js";

const BADGES_A_PAGE = 10;
const LINES_A_PAGE = 18;

/**
 * @param {string} className
 * @param {...Child} children
 */
const paper = (className, ...children) => element("section", { className: `paper ${className}` }, ...children);
/**
 * @param {"th" | "td" | "li"} tag
 * @param {Child[]} texts
 * @param {{ scope?: string }} [properties]
 */
const cells = (tag, texts, properties) => texts.map((text) => element(tag, properties, text));

/**
 * @param {string} className
 * @param {Child[]} head
 * @param {Child[]} rows
 */
const table = (className, head, rows) =>
  element("table", { className }, element("thead", {}, ...head), element("tbody", {}, ...rows));
/** @param {...Child} texts */
const headings = (...texts) => element("tr", {}, ...cells("th", texts, { scope: "col" }));
/**
 * @param {Child} heading
 * @param {Child[]} texts
 */
const line = (heading, texts) => element("tr", {}, element("th", { scope: "row" }, heading), ...cells("td", texts));

async function characters() {
  const found = (await call("/api/roster")).characters;
  if (!found.length) throw new Error("Nobody is aboard yet. Import a roster first.");
  return found;
}

/** @type {Record<string, () => Promise<HTMLElement[]>>} */
const PRINTS = {
  async badges() {
    const all = (await characters()).map(badge);
    const pages = [];
    while (all.length) pages.push(paper("badges", ...all.splice(0, BADGES_A_PAGE)));
    return pages;
  },

  async odds() {
    const tables = await call("/api/roster/odds");
    if (!tables.length) throw new Error("None of this station's games has an odds_sheet.");
    return tables.map(oddsSheet);
  },

  async crew() {
    const rows = (await characters()).map((each) => line(each.name, [each.badge ?? "", each.stats_in_words]));
    return [
      paper(
        "",
        element("h2", {}, "Crew list"),
        element("h3", {}, "For referees only"),
        table("crew", [headings("Name", "Badge", "Numbers")], rows),
      ),
    ];
  },
};

/** @param {Api.Character} character */
function badge({ name, badge }) {
  /**
   * @param {"b" | "code"} tag
   * @param {string} text
   * @param {number} most
   */
  const sized = (tag, text, most) => element(tag, { className: text.length > most ? "long" : "" }, text);
  const number =
    badge &&
    element("p", {}, sized("code", badge, 9), /^\d+$/.test(badge) ? _("At a station, key this number, then #") : "");
  return element("div", { className: "badge" }, sized("b", name, 26), number);
}

/** @param {Api.OddsTable} table */
function oddsSheet({ title, chance, rows, columns, cells: odds, notes }) {
  const head = [
    element(
      "tr",
      {},
      element("th", { rowSpan: 2, scope: "col" }, rows.label),
      element("th", { colSpan: columns.values.length, scope: "colgroup" }, columns.label),
    ),
    headings(...columns.values),
  ];
  const log = ["Time", "Who", "What for", "What came up", "Result"];
  const blank = () =>
    element(
      "tr",
      {},
      ...cells(
        "td",
        log.map(() => ""),
      ),
    );
  return paper(
    "",
    element("h2", {}, title),
    element("ol", {}, ...cells("li", notes)),
    element("h3", {}, `The chance ${chance}`),
    table(
      "odds",
      head,
      rows.values.map((value, index) => line(value, odds[index])),
    ),
    element("h3", {}, "While the station is down, write each roll here"),
    table("log", [headings(...log)], Array.from({ length: Math.max(3, LINES_A_PAGE - rows.values.length) }, blank)),
  );
}

async function show() {
  const wanted = location.hash;
  const name = Object.hasOwn(PRINTS, wanted.slice(1)) ? wanted.slice(1) : "badges";
  for (const link of find(document, "nav").querySelectorAll("a"))
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  $("pages").replaceChildren();
  const pages = await PRINTS[name]();
  if (location.hash === wanted) $("pages").replaceChildren(...pages);
}

$("print").onclick = () => print();
await refereeSignedIn();
addEventListener("hashchange", () => attempt(show));
attempt(show);
