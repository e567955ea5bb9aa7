// Arrow keys among the cards, and short cuts in a division. The pages work without them.

import { refresh } from "./live.js";
import { deliver } from "./send.js";

const centre = (tile) => {
  const { x, y, width, height } = tile.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
};

function neighbour(tile, key) {
  const tiles = [...document.querySelectorAll("a.board-tile")];
  const along = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (along) return tiles[tiles.indexOf(tile) + along];
  const own = tile.closest("tr");
  const row = { ArrowUp: own.previousElementSibling, ArrowDown: own.nextElementSibling }[key];
  const distance = (other) => Math.abs(centre(other)[0] - centre(tile)[0]);
  return tiles.filter((other) => row?.contains(other)).sort((a, b) => distance(a) - distance(b))[0];
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  if (key === "Escape") document.querySelector("[data-escape]")?.click();
  let next = target.matches("a.board-tile") && neighbour(target, key);
  // Enter goes on to the next player, so that it never counts half the slips.
  if (key === "Enter" && target.matches(".division-slips input")) {
    const fields = [...target.form.querySelectorAll("td:first-of-type [inputmode], button.primary")];
    const row = target.closest("tr");
    next = fields[fields.findIndex((field) => row.contains(field)) + 1];
  }
  // The form's first button is not the one that counts.
  if (key === "Enter" && target.matches(".division [name=Override]")) next = target.form.querySelector("button.primary");
  if (!next) return;
  event.preventDefault();
  next.focus();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-all]");
  if (!button) return;
  for (const field of button.closest("tr").querySelectorAll("[inputmode]")) {
    field.value = field.parentElement.contains(button) ? button.dataset.all : 0;
  }
  button.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("input", ({ target }) => {
  target.closest(".division-slips tr")?.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
});

// Printing draws no new page, so that the umpire can go on typing.
document.addEventListener(
  "submit",
  async (event) => {
    if (!event.submitter?.matches("[data-in-place]")) return;
    event.preventDefault();
    const { status } = await deliver(event.submitter.formAction, new URLSearchParams());
    if (status === 204) refresh();
    else location.reload();
  },
  { capture: true },
);

// A count must not go by other stances than the ones that are showing.
document.addEventListener("change", ({ target }) => {
  const form = target.closest("[data-stances]");
  if (!form) return;
  const isUnsaved = [...form.querySelectorAll("[type=radio]")].some((one) => one.checked !== one.defaultChecked);
  for (const part of document.querySelectorAll("[data-after-stances]")) part.toggleAttribute("inert", isUnsaved);
});
