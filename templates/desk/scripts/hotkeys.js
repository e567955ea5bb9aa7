// A key presses the control that has it as data-key, unless something is being typed.

// The pad's digits count with Num Lock off too.
export const keyOf = (event) => /^Numpad(\d)$/.exec(event.code)?.[1] ?? event.key;

export const isTyping = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=radio], [type=file]), textarea, select");

document.addEventListener("keydown", (event) => {
  const control = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === keyOf(event));
  if (!control || event.repeat || isTyping(event)) return;
  event.preventDefault();
  control.click();
});
