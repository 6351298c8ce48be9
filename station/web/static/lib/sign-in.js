// Signing the referee in.

import { call } from "./api.js";
import { $, element, find, submitting } from "./dom.js";

/** Resolves once the referee is signed in. Until then, a form for the PIN stands in for `main`. */
export async function refereeSignedIn() {
  if ((await call("/api/me")).referee) return;
  const main = find(document, "main");
  main.hidden = true;
  await new Promise((signedIn) => {
    main.before(pinForm("This page is the referee's", "card sign-in", signedIn));
    find(document, "#sign-in input").focus();
  });
  $("sign-in").remove();
  main.hidden = false;
}

/**
 * The form for a page that anyone may watch.
 * @param {string} className
 */
export const signInToPlay = (className) => pinForm("Sign in to play", className, () => location.reload());

/**
 * @param {string} title
 * @param {string} className
 * @param {(reply: unknown) => void} onSignedIn
 */
function pinForm(title, className, onSignedIn) {
  const pin = element("input", {
    name: "pin",
    type: "password",
    placeholder: "PIN",
    required: true,
    autocomplete: "current-password",
    "aria-label": "Referee's PIN",
  });
  const refused = element("p", { className: "problem", role: "alert" });
  const signIn = () =>
    call("/api/sign-in", { pin: pin.value }).then(onSignedIn, (error) => {
      refused.textContent = error.message;
      pin.value = "";
      pin.focus();
    });
  return element(
    "form",
    { id: "sign-in", className, onsubmit: submitting(signIn) },
    element("h2", {}, title),
    element("p", { className: "muted" }, "Open the link that the terminal printed, or enter the referee's PIN."),
    refused, // Above the box, where a phone's keyboard cannot cover it.
    element("div", { className: "row" }, pin, element("button", { className: "primary" }, "Sign in")),
  );
}
