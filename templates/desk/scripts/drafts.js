// Sending one form draws the page again. What was typed into its other forms is carried over.

const NOTE = "drafts";
const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const stateOf = (field) => (isTick(field) ? field.checked : field.value);

function asServed(field) {
  if (!field.matches("select")) return isTick(field) ? field.defaultChecked : field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

// A field is the same one only while its form is about the same thing, and it was served the same.
function* fieldsByName(except) {
  for (const form of document.querySelectorAll("form[method=post]")) {
    if (form === except || form.closest("dialog:not([open])")) continue;
    const about = [...form.querySelectorAll("[type=hidden]:not([name=id])")].map(({ name, value }) => [name, value]);
    const fields = form.querySelectorAll("input:not([type=hidden], [type=file]), textarea, select");
    for (const [at, field] of fields.entries()) {
      yield [JSON.stringify([location.pathname, form.getAttribute("action"), about, at, field.name, asServed(field)]), field];
    }
  }
}

export function keepDrafts(sent) {
  const typed = [...fieldsByName(sent)].filter(([, field]) => stateOf(field) !== asServed(field));
  sessionStorage.setItem(NOTE, JSON.stringify(Object.fromEntries(typed.map(([name, field]) => [name, stateOf(field)]))));
}

export function restoreDrafts() {
  const drafts = JSON.parse(sessionStorage.getItem(NOTE) ?? "{}");
  sessionStorage.removeItem(NOTE);
  for (const [name, field] of fieldsByName()) {
    if (!(name in drafts)) continue;
    field[isTick(field) ? "checked" : "value"] = drafts[name];
    for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
    field.closest("details")?.setAttribute("open", "");
  }
}
