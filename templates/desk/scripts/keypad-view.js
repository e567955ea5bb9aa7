// Drawing the keypad. Its words are in the page.

const MOST_LISTED = 8;
const TONES = { saved: "good", agrees: "good", corrected: "warn", own: "warn", remains: "warn", void: "warn", differs: "warn", refused: "bad" };

export const part = (name) => document.getElementById(`pad-${name}`);

export const words = (name, values = {}) =>
  part("words").content.getElementById(name).textContent.replace(/\{(\w+)\}/g, (_, value) => values[value]);

export const nameOf = (voter) => (voter.name && voter.code ? `${voter.name} (${voter.code})` : voter.name || voter.code);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function echo(text, tone = "") {
  Object.assign(part("echo"), { textContent: text, className: tone });
  part("input").setAttribute("aria-invalid", tone === "bad");
}

// Each line is what leads it, a code and its wording.
function drawLines(lines, kind) {
  part("lines").dataset.kind = kind;
  part("lines").replaceChildren(
    ...lines.map(([lead, code, text]) =>
      element("li", "", element(kind === "votes" ? "small" : "kbd", "", lead), element("b", "", code), element("span", "", text)),
    ),
  );
}

export function drawHand({ step, voter, votes, choices, isSecond, isCorrection }, sheet) {
  const isFull = step === "vote" && votes.length >= sheet.most;
  part("name").textContent = voter ? voter.name || voter.code : words("next");
  part("name").classList.toggle("muted", !voter);
  const about = voter ? [voter.name && voter.code, voter.group, isSecond && words("second"), isCorrection && part("final") && words("correction")] : [];
  part("about").textContent = about.filter(Boolean).join(" · ");
  part("tally").hidden = !voter;
  const [count, most] = part("tally").querySelectorAll("span");
  [count.textContent, most.textContent] = [votes.length, sheet.most];
  part("label").textContent = words(`ask-${step}`);
  part("how").hidden = step !== "voter";
  const enter = document.querySelector("[data-command=enter]");
  const action = { reason: "void", undo: "undo" }[step] ?? (isFull ? "save" : "take");
  enter.lastChild.textContent = words(`enter-${action}`);
  enter.classList.toggle("primary", action !== "take");
  part("legend").replaceChildren();
  if (choices) return drawLines(choices.map(({ code = "", label }, at) => [at + 1, code, label]), "choices");
  const blanks = voter ? Array(Math.max(0, Math.min(sheet.most, 20) - votes.length)).fill({ code: "", text: "" }) : [];
  drawLines([...votes, ...blanks].map(({ code, text }, at) => [at + 1, code, text]), "votes");
  // Letters are not on the pad, so each is shown with the number that stands for it.
  const lettered = voter ? sheet.lists[voter.scope].filter((option) => !/\d/.test(option.code) && option.pad) : [];
  part("legend").replaceChildren(
    ...lettered.map(({ pad, code, text }) => element("li", "", element("kbd", "", pad), element("b", "", code), element("span", "", text))),
  );
}

export function drawPile(items, mend) {
  const ballots = items.filter((item) => item.route === "ballot");
  const standing = ballots.filter((item) => !item.isUndone && item.outcome !== "own");
  const needsMending = (item) => item.outcome === "refused" && !item.isUndone;
  const shown = ballots.filter((item, at) => at >= ballots.length - MOST_LISTED || needsMending(item));
  const rows = shown.reverse().map((item) => {
    const outcome = item.isUndone ? (item.remains ? "remains" : "undone") : item.outcome;
    const row = element("li", "", element("span", "", item.name), element("span", `tag ${TONES[outcome] ?? ""}`, words(outcome)));
    if (item.why && !item.isUndone) row.append(element("small", "muted", item.why));
    if (needsMending(item)) row.append(Object.assign(element("button", "small", words("mend")), { onclick: () => mend(item) }));
    return row;
  });
  part("pile").replaceChildren(...(rows.length ? rows : [element("li", "muted small", words("empty-pile"))]));
  part("typed").textContent = standing.length ? words("typed", { count: standing.length }) : "";
}
