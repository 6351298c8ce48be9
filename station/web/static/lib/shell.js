// Fills in a page's `<header class="top">`: the event's logo and name, and links to the other pages.
// A header with `data-no-links` gets no links, for a page that is one person's own.

import { around, element, find } from "./dom.js";
import { followLook } from "./look.js";

const PAGES = [
  ["/", "Play", "Pick a roll, and throw"],
  ["/console", "Referee", "The party, secrets and the log"],
  ["/tv", "TV", "Full screen, for the room"],
  ["/overlay", "Overlay", "Transparent, for a stream"],
  ["/roster", "Roster", "Import characters, print badges"],
  ["/jobs", "Jobs", "Write and steer a LARP's story"],
  ["/camera", "Camera", "Aim it, and teach it your dice"],
  ["/event", "Event", "Every station at a glance"],
  ["/afterwards", "Afterwards", "Exports, backups and fairness"],
  ["/settings", "Settings", "Name, theme, games, PIN, Wi-Fi and more"],
  ["/box", "The box", "Its displays and keys, for builders"],
];
/** This many of the pages are always in sight on a wide screen. */
const IN_THE_BAR = 3;

/**
 * @param {string} href
 * @param {...Child} children
 */
const link = (href, ...children) =>
  element("a", { href, ariaCurrent: href === location.pathname ? "page" : null }, ...children);

function navigation() {
  const all = PAGES.map(([href, name, about]) => link(href, name, element("small", {}, about)));
  const summary = element("summary", {}, "Pages");
  const menu = element("details", {}, summary, element("div", { className: "card all-pages" }, ...all));
  document.addEventListener("click", (event) => {
    if (around(event, "details") !== menu) menu.open = false;
  });
  menu.onkeydown = (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    event.stopPropagation(); // On some pages, Escape is also the station's Back key.
    menu.open = false;
    summary.focus();
  };
  const inTheBar = PAGES.slice(0, IN_THE_BAR).map(([href, name]) => link(href, name));
  return element("nav", { "aria-label": "Pages" }, ...inTheBar, menu);
}

const header = find(document, "header.top");
const logo = element("img", { className: "logo", src: "/look/logo", alt: "" });
const eventName = element("p", { className: "event" });
header.prepend(logo, element("div", { className: "titles" }, eventName, find(header, "h1")));
if (!header.hasAttribute("data-no-links")) header.append(navigation());

followLook((look) => {
  logo.src = look.logo;
  eventName.textContent = look.event;
});
