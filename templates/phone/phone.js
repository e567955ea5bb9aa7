// Comforts for the phone pages. Every page works without them.
(function () {
  const byId = (id) => document.getElementById(id);
  const RETRY = 2000;

  // A browser may refuse storage, and then only the draft is lost.
  function stored(action, ...given) {
    try { return localStorage[action](...given); } catch (refused) { return null; }
  }

  function folded(text) {
    return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  }

  function keepDraft(form, fields) {
    const draft = JSON.parse(stored("getItem", "draft") || "{}");
    const isBox = fields[0].type === "checkbox";
    const isNewer = !("filled" in form.dataset) || draft.page === location.href;
    if (draft.of === form.dataset.draft && isNewer && !document.querySelector("main > .bad")) {
      fields.forEach((field, at) => {
        if (isBox) field.checked = draft.votes.includes(field.value);
        else field.value = draft.votes[at] || "";
      });
    }
    form.addEventListener("change", () => {
      const votes = fields.filter((field) => field.checked || !isBox).map((field) => field.value);
      stored("setItem", "draft", JSON.stringify({ of: form.dataset.draft, page: location.href, votes }));
    });
  }

  function count(form, boxes) {
    const [left, own] = [byId("left"), byId("own")];
    const chosen = boxes.filter((box) => box.checked);
    const spare = form.dataset.most - chosen.length;
    const words = left.dataset[spare > 0 ? "left" : spare < 0 ? "over" : "full"];
    left.textContent = words.replace("#", Math.abs(spare));
    left.classList.toggle("over", spare < 0);
    if (own) {
      const number = chosen.filter((box) => box.parentElement.className === "own").length;
      own.textContent = own.dataset.words.replace("#", number);
      own.classList.toggle("over", number > form.dataset.mostOwn);
    }
    byId("count").hidden = false;
  }

  function offerSearch(boxes) {
    const [search, chosen] = [byId("search"), byId("chosen")];
    const texts = boxes.map((box) => folded(box.parentElement.textContent));
    function show(onlyChosen) {
      const words = folded(search.value).split(/\s+/);
      chosen.setAttribute("aria-pressed", onlyChosen);
      boxes.forEach((box, at) => {
        const matches = onlyChosen ? box.checked : words.every((word) => texts[at].includes(word));
        box.parentElement.hidden = !matches;
      });
      byId("nothing").hidden = boxes.some((box) => !box.parentElement.hidden);
      if (search.form.getBoundingClientRect().top < 0) scrollBy(0, search.form.getBoundingClientRect().top);
    }
    search.addEventListener("input", () => show(false));
    search.addEventListener("keydown", (event) => {
      if (event.key === "Enter") { event.preventDefault(); search.blur(); }
    });
    chosen.addEventListener("click", () => {
      search.value = "";
      show(chosen.getAttribute("aria-pressed") === "false");
    });
    search.parentElement.hidden = false;
  }

  // Without a signal, a plain form would trade the ballot for the browser's error page.
  function sendWhenConnected(form) {
    async function attempt() {
      try {
        const body = new URLSearchParams(new FormData(form));
        const answer = await fetch(form.action, { method: "POST", body, headers: { "X-Sent-By-Script": "1" } });
        // What was not counted goes again as a plain form, whose answer is the page that says why.
        if (answer.status === 204) location.assign(answer.headers.get("Location"));
        else form.submit();
      } catch (lost) {
        byId("offline").hidden = false;
        setTimeout(attempt, RETRY);
      }
    }
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (form.hasAttribute("aria-busy")) return;
      form.setAttribute("aria-busy", "true");
      attempt();
    });
    // Back may bring the page out of the browser's memory just as it was left.
    addEventListener("pageshow", () => form.removeAttribute("aria-busy"));
  }

  function awaitNextVote(marker) {
    async function look() {
      const answer = document.hidden ? null : await fetch(marker.dataset.ask).catch(() => null);
      if (answer && answer.ok && (await answer.text()) !== marker.dataset.now) location.assign(marker.dataset.go);
    }
    setInterval(look, 1000 * marker.dataset.every * (1 + Math.random() / 2));
    document.addEventListener("visibilitychange", look);
  }

  const form = byId("ballot");
  if (form) {
    const fields = [...form.querySelectorAll("[name=vote]")];
    keepDraft(form, fields);
    if (byId("count")) {
      count(form, fields);
      form.addEventListener("change", () => count(form, fields));
    }
    if (byId("search")) offerSearch(fields);
    sendWhenConnected(form);
  }
  if (document.querySelector(".receipt") || byId("key")) stored("removeItem", "draft");
  if (byId("waiting")) awaitNextVote(byId("waiting"));
  if (byId("print")) {
    byId("print").hidden = false;
    byId("print").addEventListener("click", () => print());
  }
})();
