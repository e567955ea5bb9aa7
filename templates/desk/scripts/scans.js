// Files are sent as soon as they are chosen, or dropped anywhere on the page.

const form = () => document.getElementById("scan-drop");

function send() {
  const files = [...form().querySelectorAll("input")].flatMap((input) => [...input.files]);
  const isTooLarge = files.reduce((sum, file) => sum + file.size, 0) > form().dataset.most * 2 ** 20;
  document.getElementById("scan-error").textContent = isTooLarge ? form().dataset.tooLarge : "";
  if (files.length && !isTooLarge) form().requestSubmit();
  form().reset();
}

document.addEventListener("change", ({ target }) => target.type === "file" && send());

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    event.preventDefault();
    form().classList.toggle("is-over", name === "dragover");
    if (name !== "drop") return;
    if (form().hasAttribute("aria-busy")) return void (document.getElementById("scan-error").textContent = form().dataset.busyText);
    form().querySelector("input").files = event.dataTransfer.files;
    send();
  });
}
