// The switch that opens the station to phones, and the QR codes for them. It is the referee's.

import { call } from "../lib/api.js";
import { element } from "../lib/dom.js";
import { attempt, button, row } from "../lib/widgets.js";
import { liveCard, note } from "./live-card.js";

const IF_IT_FAILS =
  "The phone must be on the same Wi-Fi, and not a guest network. If this computer's firewall asks, allow Python.";

export function phonesCard() {
  const card = liveCard(
    "Phones",
    () => call("/api/network"),
    (network, show) => [...theSwitch(network, show), ...camera(network, show)],
  );
  return Object.assign(card, { id: "phones" });
}

/**
 * A link as a QR code or else, if no phone could open it, the reason and the remedy.
 * @param {Api.Link} link
 * @param {() => unknown} whenOpened Fetches the link afresh.
 */
export function linkForPhones(link, whenOpened) {
  if (!link.problem) return code(link);
  const open = () => call("/api/network", { open: true }).then(whenOpened);
  return element(
    "div",
    { className: "stack" },
    element("p", { className: "problem" }, link.problem),
    button("Open the station to phones", open, "primary"),
    element("a", { href: link.url, target: "_blank", className: "small" }, "Open the page on this computer"),
  );
}

/** @param {Api.Link} link */
const code = ({ url, qr }) =>
  element(
    "div",
    { className: "stack" },
    element("img", { src: qr, alt: "The link as a QR code", className: "qr" }),
    element("a", { href: url, target: "_blank", className: "small" }, url),
  );

/**
 * @param {Api.Network} network
 * @param {(network: Api.Network) => void} show
 */
function theSwitch({ link, always_open, address, addresses, camera_link }, show) {
  const isOpen = address !== null;
  /** @param {{ open: boolean, address?: string }} wanted */
  const turn = (wanted) => attempt(() => call("/api/network", wanted).then(show));
  const tick = element("input", { type: "checkbox", role: "switch", checked: isOpen, disabled: always_open });
  tick.onchange = async () => {
    if (!(await turn({ open: !isOpen }))) tick.checked = isOpen;
  };
  const others = element(
    "select",
    { "aria-label": "This computer's address", onchange: ({ target }) => turn({ open: true, address: target.value }) },
    ...addresses.map((each) => element("option", { selected: each === address }, each)),
  );
  return [
    element("label", { className: "tick" }, tick, "Open to phones on this network"),
    link.problem ? note(link.problem) : !camera_link && code(link), // Two codes side by side are hard to scan.
    isOpen && note(IF_IT_FAILS),
    isOpen && addresses.length > 1 && row(note("Or try another address:"), others),
  ];
}

/**
 * @param {Api.Network} network
 * @param {(network: Api.Network) => void} show
 */
function camera({ camera_fitted, camera_link, camera_sending }, show) {
  /** @param {boolean} paired */
  const pair = (paired) => () => call("/api/network/camera", { paired }).then(show);
  if (camera_fitted) return [];
  if (!camera_link) return [button("Use a phone as the camera", pair(true))];
  return [
    element("h2", {}, "A phone as the camera"),
    camera_sending
      ? element("p", { className: "success", role: "status" }, "The phone is watching the tray.")
      : element(
          "p",
          { role: "status" },
          "Scan this with the phone. It lets the phone send pictures, and nothing else.",
        ),
    !camera_sending && code(camera_link),
    button("Stop using the phone", pair(false), "quiet"),
  ];
}
