// Choosing a photograph, or dropping one on the page.

import { element } from "./dom.js";
import { _ } from "./language.js";

const LARGEST_UPLOAD = 25_000_000;

/**
 * A button that chooses a photograph. One dropped on `zone` counts too.
 * @param {HTMLElement} zone
 * @param {(photo: File) => void} onPhoto
 * @param {(message: string) => void} onProblem
 */
export function photoButton(zone, onPhoto, onProblem) {
  /** @param {File | undefined} file */
  const take = (file) => {
    if (!file) return;
    if (file.size > LARGEST_UPLOAD) onProblem(_("That file is larger than the limit of 25 MB."));
    else onPhoto(file);
  };
  const input = element("input", { type: "file", accept: "image/*", hidden: true });
  input.onchange = () => {
    take(input.files?.[0]);
    input.value = "";
  };
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("dropping");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("dropping");
    take(event.dataTransfer?.files[0]);
  });
  return element("span", {}, element("button", { onclick: () => input.click() }, _("Choose a photograph")), input);
}
