// One key settles a mark and goes on to the next. After the last comes Save.

import { isTyping, keyOf } from "./hotkeys.js";

const steps = () => [...document.querySelectorAll("[data-step]")];
const goOn = (step) => steps()[steps().indexOf(step) + 1].focus();
const unsettled = () => steps().find((step) => step.matches("fieldset") && !step.querySelector(":checked"));

document.addEventListener("keydown", (event) => {
  const step = event.target.closest("[data-step]");
  const key = keyOf(event);
  if (key === "Enter" && step && !step.matches("button")) {
    event.preventDefault();
    goOn(step);
  } else if (isTyping(event) || event.repeat) {
    return;
  } else if (key === "-" && step) {
    event.preventDefault();
    steps()[steps().indexOf(step) - 1]?.focus();
  } else if (key === "1" || key === "0") {
    const mark = step?.matches("fieldset") ? step : unsettled();
    if (!mark) return;
    event.preventDefault();
    mark.querySelector(`[value="${key}"]`).checked = true;
    goOn(mark);
  }
});

steps()[0].focus();
