// A secret shows only when it is asked for, so Back, Forward and Reload must find it covered.

const covered = new URL(location.href);
for (const name of document.querySelector("[data-uncovered-by]").dataset.uncoveredBy.split(" ")) {
  covered.searchParams.delete(name);
}
// Without this, Hide could lead to the same address, and the browser would only scroll.
covered.searchParams.set("covered", "yes");
history.replaceState(null, "", covered);

// The browser may keep the page itself in its memory.
addEventListener("pagehide", () => document.querySelector("main").replaceChildren());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
