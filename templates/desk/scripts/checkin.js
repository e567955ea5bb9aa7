// The list narrows as one types. When one person is left, Enter twice checks them in.

import { refresh } from "./live.js";

const byId = (id) => document.getElementById(id);
let presses = 0; // Of Enter, while the list is not yet the one for what is typed.

function narrow(form) {
  const address = `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
  history.replaceState(null, "", address);
  for (const region of document.querySelectorAll("#door-list, #door-count")) region.dataset.live = address;
  refresh();
}

function goToList() {
  if (!presses || byId("door-list").dataset.find !== byId("f-find").value) return;
  const [first, second] = document.querySelectorAll(".door-list li");
  const button = second ? null : first?.querySelector("[value=here]");
  byId("door-search").removeAttribute("aria-busy");
  (button ?? document.querySelector(".door-list"))?.focus();
  if (presses > 1) button?.click();
  if (!first) byId("f-find").select();
  presses = 0;
}

document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("#door-search")) return;
  presses = 0;
  narrow(target.form);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("#door-search")) return;
  event.preventDefault();
  presses += 1;
  if (presses > 1) event.target.setAttribute("aria-busy", "true");
  narrow(event.target);
  goToList();
});

// A name that is typed while the focus is in the list is a new search, not a press on the old one.
document.addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
  if (!target.closest(".door-list") || !/^\S$/u.test(key) || ctrlKey || metaKey) return;
  byId("f-find").focus();
  byId("f-find").select();
});

document.addEventListener("desk:updated", goToList);
