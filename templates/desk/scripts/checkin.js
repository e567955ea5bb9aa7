// The list narrows as one types, and Enter goes to the first person in it.

import { refresh } from "./live.js";

function narrow(form) {
  const address = `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
  history.replaceState(null, "", address);
  for (const region of document.querySelectorAll("#door-list, #door-count")) region.dataset.live = address;
  return refresh();
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("#door-search")) narrow(target.form);
});

document.addEventListener("submit", async (event) => {
  if (!event.target.matches("#door-search")) return;
  event.preventDefault();
  await narrow(event.target);
  const first = document.querySelector(".door-list li");
  (first?.querySelector("[value=here]") ?? first?.querySelector("a"))?.focus();
});
