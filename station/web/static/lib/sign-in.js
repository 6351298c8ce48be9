// Signing the referee in.

import { call } from "./api.js";
import { element, find } from "./dom.js";

/** Resolves once the referee is signed in. Until then, a form for the PIN stands in for `main`. */
export async function refereeSignedIn() {
  if ((await call("/api/me")).referee) return;
  const pin = element("input", {
    name: "pin",
    type: "password",
    placeholder: "PIN",
    required: true,
    autocomplete: "current-password",
    "aria-label": "Referee's PIN",
  });
  const refused = element("p", { className: "problem", role: "alert" });
  const form = element(
    "form",
    { id: "sign-in", className: "card sign-in" },
    element("h2", {}, "This page is the referee's"),
    refused, // Above the box, where a phone's keyboard cannot cover it.
    element("div", { className: "row" }, pin, element("button", { className: "primary" }, "Sign in")),
  );
  const main = find(document, "main");
  main.hidden = true;
  main.before(form);
  pin.focus();
  await new Promise((signedIn) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      call("/api/sign-in", { pin: pin.value }).then(signedIn, (error) => {
        refused.textContent = error.message;
        pin.value = "";
        pin.focus();
      });
    };
  });
  form.remove();
  main.hidden = false;
}
