// On a station that has never been set up, one line that offers the first choices. Play needs none of them.

import { call } from "../lib/api.js";
import { element, find } from "../lib/dom.js";

const { new: isNew } = await call("/api/settings/welcome").catch(() => ({ new: false }));
if (isNew) {
  const dismiss = () => call("/api/settings/welcome", {}).finally(() => offer.remove());
  const offer = element(
    "aside",
    { className: "sections", "aria-label": "Setting up" },
    element("span", { className: "muted" }, "New here? Play straight away, or"),
    element("a", { href: "/settings" }, element("u", {}, "Set up this station")),
    element("button", { className: "quiet small", onclick: dismiss }, "No thanks"),
  );
  find(document, "header.top").after(offer);
}
