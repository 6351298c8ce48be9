// Moving a Pi to another network. The move cuts this page off, so it says first what will happen.

import { call } from "../lib/api.js";
import { ask, dialog } from "../lib/dialog.js";
import { $, element, fill, redraw } from "../lib/dom.js";
import { attempt, button, row } from "../lib/widgets.js";

const POLL_MS = 3000;
const state = element("div", { className: "stack", role: "status" });
const nearby = element("div", { className: "tiles" });
const searched = element("p", { className: "muted" });
/** @type {Api.Wifi} */
let wifi;
let nextLook = 0;

/** @param {Api.Wifi} latest */
function show(latest) {
  wifi = latest;
  const { network, hotspot, on_hotspot, moving_to, problem, address } = wifi;
  const now = on_hotspot ? `on its own hotspot, ${hotspot}` : network ? `on ${network}` : "on no Wi-Fi";
  redraw(state, wifi, () => [
    problem && element("p", { className: "problem" }, problem),
    moving_to
      ? element(
          "p",
          {},
          `The box is moving to ${moving_to}. Join that network yourself, then open `,
          element("a", { href: `${address}/settings` }, address),
          ". If it cannot get on, it is back here in a minute or two.",
        )
      : element("p", {}, `The box is ${now}.`),
    hotspot && !on_hotspot && !moving_to && row(button("Go back to the hotspot…", confirmHotspot)),
  ]);
  clearTimeout(nextLook);
  if (moving_to) keepLooking();
}

function keepLooking() {
  nextLook = setTimeout(() => call("/api/wifi").then(show, keepLooking), POLL_MS);
}

function confirmHotspot() {
  ask("Go to the hotspot", [], () => call("/api/wifi/hotspot", {}).then(show), {
    note: `Every phone and station on ${wifi.network ?? "this network"} will lose the box.`,
  });
}

/** @param {{ name: string, locked: boolean }} [network] None, for one whose name is to be typed. */
function askToJoin(network) {
  /** @type {Api.Control[]} */
  const controls = [];
  if (!network) controls.push({ kind: "text", name: "name", label: "The network's name", required: true });
  if (network?.locked !== false) {
    controls.push({ kind: "text", name: "password", label: "Its password", required: Boolean(network) });
  }
  /** @param {Api.Values} typed */
  const join = ({ name, password }) => call("/api/wifi/join", { name, password: password ?? "" }).then(show);
  ask(network ? `Join ${network.name}` : "Join", controls, join, {
    note: `This page will lose the box. Join the same network, and open ${wifi.address}. If the box cannot get on, it comes back here.`,
    values: { name: network?.name },
  });
  // A phone would give a password a capital letter.
  for (const input of dialog.querySelectorAll("input")) input.autocapitalize = "none";
}

async function search() {
  searched.textContent = "Looking for networks…";
  const found = await call("/api/wifi/nearby").catch(() => []);
  searched.textContent = found.length ? "" : "It sees no network from here, which is usual on the hotspot.";
  searched.hidden = found.length > 0;
  fill(
    nearby,
    found.map((each) =>
      element(
        "button",
        { type: "button", onclick: () => askToJoin(each) },
        element("b", {}, each.name),
        element("small", {}, `Signal ${each.signal}%${each.locked ? "" : ", no password"}`),
      ),
    ),
  );
}

export function showWifi() {
  const others = row(
    button("Type a network's name…", () => askToJoin()),
    button("Look again", search, "quiet"),
  );
  return attempt(async () => {
    fill($("wifi"), [element("h2", {}, "Wi-Fi"), state]);
    show(await call("/api/wifi"));
    $("wifi").append(nearby, searched, others);
    await search();
  });
}
