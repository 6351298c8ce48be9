// What goes on paper. A badge is worn in plain sight, so it holds a name and a number, and no more.

import { $, call, element, refereeSignedIn } from "../lib/api.js";
import { attempt } from "../lib/widgets.js";
import { statsInWords } from "../lib/characters.js";

const BADGES_A_PAGE = 10;
const LINES_A_PAGE = 18;

const paper = (className, ...children) => element("section", { className: `paper ${className}` }, ...children);
const cells = (tag, texts, properties) => texts.map((text) => element(tag, properties, text));

const table = (className, head, rows) =>
  element("table", { className }, element("thead", {}, ...head), element("tbody", {}, ...rows));
const headings = (...texts) => element("tr", {}, ...cells("th", texts, { scope: "col" }));
const line = (heading, texts) => element("tr", {}, element("th", { scope: "row" }, heading), ...cells("td", texts));

async function characters() {
  const found = (await call("/api/roster")).characters;
  if (!found.length) throw new Error("Nobody is aboard yet. Import a roster first.");
  return found;
}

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
    const rows = (await characters()).map(({ name, badge, stats }) => line(name, [badge ?? "", statsInWords(stats)]));
    return [paper("", element("h2", {}, "Crew list"), element("h3", {}, "For referees only"), table("crew", [headings("Name", "Badge", "Numbers")], rows))];
  },
};

function badge({ name, badge }) {
  const sized = (tag, text, most) => element(tag, { className: text.length > most ? "long" : "" }, text);
  const number = badge && element("p", {}, sized("code", badge, 9), /^\d+$/.test(badge) ? "At a station, key this number, then #" : "");
  return element("div", { className: "badge" }, sized("b", name, 26), number);
}

function oddsSheet({ title, chance, rows, columns, cells: odds, notes }) {
  const head = [
    element("tr", {}, element("th", { rowSpan: 2, scope: "col" }, rows.label), element("th", { colSpan: columns.values.length, scope: "colgroup" }, columns.label)),
    headings(...columns.values),
  ];
  const log = ["Time", "Who", "What for", "What came up", "Result"];
  const blank = () => element("tr", {}, ...cells("td", log.map(() => "")));
  return paper(
    "",
    element("h2", {}, title),
    element("ol", {}, ...cells("li", notes)),
    element("h3", {}, `The chance ${chance}`),
    table("odds", head, rows.values.map((value, index) => line(value, odds[index]))),
    element("h3", {}, "While the station is down, write each roll here"),
    table("log", [headings(...log)], Array.from({ length: Math.max(3, LINES_A_PAGE - rows.values.length) }, blank)),
  );
}

async function show() {
  const wanted = location.hash;
  const name = Object.hasOwn(PRINTS, wanted.slice(1)) ? wanted.slice(1) : "badges";
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  $("pages").replaceChildren();
  const pages = await PRINTS[name]();
  if (location.hash === wanted) $("pages").replaceChildren(...pages);
}

await refereeSignedIn();
$("print").onclick = () => print();
onhashchange = () => attempt(show);
attempt(show);
