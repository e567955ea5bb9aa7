// A clicker's keys turn the slides, and long wording shrinks until it fits.
const TURNS = { ArrowRight: "next", ArrowDown: "next", PageDown: "next", " ": "next", ArrowLeft: "prev", ArrowUp: "prev", PageUp: "prev" };
const slides = [...document.querySelectorAll("section")];

document.addEventListener("keydown", (event) => {
  if (!TURNS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const shown = document.querySelector("section:target") ?? slides[0];
  shown.querySelector(`[rel=${TURNS[event.key]}]`)?.click();
});

function fit() {
  for (const words of document.querySelectorAll(".opening-words")) {
    let size = 100;
    do words.style.fontSize = `${size}%`;
    while (words.offsetHeight > innerHeight * 0.84 && (size -= 5) > 40);
  }
}
addEventListener("resize", fit);
document.fonts.ready.then(fit);
