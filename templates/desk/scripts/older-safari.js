// Stand-ins for what Safari 15 lacks. Each is installed only in a browser that needs it.

// Safari 15.4 has dialogs. Before it, the page around an open one is made inert by hand.
if (!window.HTMLDialogElement) {
  document.documentElement.classList.add("no-dialog");
  const outside = (element) => {
    if (element === document.body) return [];
    const siblings = [...element.parentElement.children].filter((other) => other !== element);
    return [...siblings, ...outside(element.parentElement)];
  };
  const shut = (element, isShut) => {
    element.toggleAttribute("inert", isShut);
    element.toggleAttribute("data-behind-dialog", isShut);
  };
  Object.assign(HTMLElement.prototype, {
    showModal() {
      this.opener = document.activeElement;
      this.setAttribute("open", "");
      for (const other of outside(this)) if (!other.hasAttribute("inert")) shut(other, true);
      this.querySelector("input:not([type=hidden]), select, textarea, button")?.focus();
    },
    close() {
      this.removeAttribute("open");
      for (const other of document.querySelectorAll("[data-behind-dialog]")) shut(other, false);
      this.opener?.focus();
    },
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && document.querySelector("dialog[open]")?.close());
  // A form in the dialog was answered with a new page, and the dialog has gone with the old one.
  document.addEventListener("desk:updated", () => {
    if (document.querySelector("dialog[open]")) return;
    for (const other of document.querySelectorAll("[data-behind-dialog]")) shut(other, false);
  });
}

// Safari 16 has this.
HTMLFormElement.prototype.requestSubmit ??= function () {
  if (this.reportValidity() && this.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }))) this.submit();
};

// Safari 15.5 heeds `inert`.
if (!("inert" in HTMLElement.prototype)) {
  const ignoreIfInert = (event) => {
    if (!event.target.closest("[inert]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const kind of ["click", "submit"]) addEventListener(kind, ignoreIfInert, { capture: true });
}

// Before Safari 15.4, a submit event does not say which button sent it. Enter in a field clicks a button too.
let clicked;
addEventListener(
  "click",
  ({ target }) => {
    clicked = target.closest("button");
    setTimeout(() => (clicked = null));
  },
  { capture: true },
);
addEventListener(
  "submit",
  (event) => {
    if (!event.submitter && clicked?.form === event.target) Object.defineProperty(event, "submitter", { value: clicked });
  },
  { capture: true },
);
