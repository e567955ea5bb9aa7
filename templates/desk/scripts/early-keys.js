// A key that is pressed while one page gives way to the next does nothing, on either of them.
// The rest of that run of keys does nothing too: the end of a code or a name is somebody else's.

import { showFailure } from "./send.js";

const QUIET_MS = 1000;
const LONGEST_LOAD_MS = 5000; // A download starts as a new page does, and the old one stays.
const NOTE = "early keys";
let isLeaving = false;
let quietTimer;

export const isSending = () => Boolean(document.querySelector("form[aria-busy]"));

const tell = () => showFailure(document.getElementById("failure").dataset.early);

function awaitQuiet() {
  clearTimeout(quietTimer);
  document.documentElement.toggleAttribute("data-ignoring-keys", true);
  quietTimer = setTimeout(() => {
    if (isLeaving || isSending()) return awaitQuiet();
    document.documentElement.removeAttribute("data-ignoring-keys");
    sessionStorage.removeItem(NOTE);
  }, QUIET_MS);
}

function ignoreIfEarly(event) {
  const isText = event.key.length === 1 || /^Numpad\d$/.test(event.code);
  if (!(isText || event.key === "Enter") || event.ctrlKey || event.metaKey) return;
  const isHeld = event.repeat && event.key === "Enter" && !event.target.matches("textarea");
  if (!(isHeld || isLeaving || isSending() || sessionStorage.getItem(NOTE))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (isHeld) return;
  // One Enter too many loses nothing, so it needs no telling.
  if (isText || !sessionStorage.getItem(NOTE)) sessionStorage.setItem(NOTE, isText ? "text" : "enter");
  if (isText) tell();
  awaitQuiet();
  document.dispatchEvent(new CustomEvent("desk:too-early"));
}

addEventListener("keydown", ignoreIfEarly, { capture: true });

addEventListener("beforeunload", (event) => {
  isLeaving = true;
  setTimeout(() => (isLeaving &&= !event.defaultPrevented));
  setTimeout(() => (isLeaving = false), LONGEST_LOAD_MS);
});

addEventListener("pageshow", () => {
  isLeaving = false;
  if (sessionStorage.getItem(NOTE)) awaitQuiet();
  if (sessionStorage.getItem(NOTE) === "text") tell();
});
