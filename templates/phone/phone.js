// Comforts for the phone pages. Every page works without them.
(function () {
  const byId = (id) => document.getElementById(id);
  const RETRY_MS = 2000;
  const PATIENCE_MS = 10000;
  let lookForNextVote = () => {};

  // A browser may refuse storage, and then only the draft is lost.
  function stored(action, ...given) {
    try { return localStorage[action](...given); } catch (refused) { return null; }
  }

  function folded(text) {
    return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  }

  // Resolves to the answer and its text, or to nothing if they do not come in time.
  async function ask(address, options) {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
    try {
      const answer = await fetch(address, { ...options, signal: controller.signal });
      return { answer, text: await answer.text() };
    } catch (lost) {
      return {};
    } finally {
      clearTimeout(timer);
    }
  }

  function keepDraft(form, fields) {
    const draft = JSON.parse(stored("getItem", "draft") || "{}");
    const isBox = fields[0].type === "checkbox";
    const isNewer = !("filled" in form.dataset) || draft.page === location.href;
    if (draft.of === form.dataset.draft && isNewer) {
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

  // Typed wording is put back only into the statement that it was typed over, as that stood then.
  function keepStatements(form) {
    const typed = JSON.parse(stored("getItem", "statements") || "{}");
    for (const field of form.querySelectorAll("textarea, input:not([type=hidden])")) {
      const about = [form.elements.owner, ...field.closest(".card").querySelectorAll("[type=hidden]")];
      const name = JSON.stringify([field.name, ...about.map(({ value }) => value)]);
      if (name in typed) field.value = typed[name];
      field.addEventListener("input", () => {
        typed[name] = field.value;
        stored("setItem", "statements", JSON.stringify(typed));
      });
    }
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

  // The answer is drawn in place. A reload then asks for the page afresh, and sends nothing again.
  function showAnswer(answer, text) {
    const page = new DOMParser().parseFromString(text, "text/html");
    if (answer.status !== 422) history.replaceState(null, "", answer.url);
    document.title = page.title;
    document.body.replaceWith(page.body);
    scrollTo(0, 0);
    Object.assign(document.querySelector("main > .notice") || document.body, { tabIndex: -1 }).focus();
    start();
  }

  // Without a signal, a plain form would trade what was typed for the browser's error page.
  function sendUntilAnswered(form) {
    async function attempt(body) {
      const { answer, text } = await ask(form.action, { method: "POST", body });
      if (answer && answer.status < 500 && text.includes("<main>")) {
        if (answer.redirected) stored("removeItem", form.id === "ballot" ? "draft" : "statements");
        return showAnswer(answer, text);
      }
      const isDeskAtFault = Boolean(answer) && answer.status !== 502 && answer.status !== 504;
      byId("offline").hidden = isDeskAtFault;
      byId("held-up").hidden = !isDeskAtFault;
      setTimeout(attempt, RETRY_MS, body);
    }
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const body = new URLSearchParams(new FormData(form));
      form.setAttribute("aria-busy", "true");
      // What is on the screen must stay what is being sent.
      for (const control of form.elements) control.disabled = true;
      for (const button of form.querySelectorAll("button:not([type=button])")) button.textContent = form.dataset.sending;
      attempt(body);
    });
  }

  function awaitNextVote(marker) {
    lookForNextVote = async () => {
      const { answer, text } = document.hidden ? {} : await ask(marker.dataset.ask);
      // A key that has been replaced is told so at once, not at the next vote.
      if (answer && (answer.ok ? text !== marker.dataset.now : answer.status === 401)) location.assign(marker.dataset.go);
    };
    setInterval(lookForNextVote, 1000 * marker.dataset.every * (1 + Math.random() / 2));
  }

  function start() {
    const [ballot, statements] = [byId("ballot"), byId("statements")];
    if (ballot) {
      const fields = [...ballot.querySelectorAll("[name=vote]")];
      keepDraft(ballot, fields);
      if (byId("count")) {
        count(ballot, fields);
        ballot.addEventListener("change", () => count(ballot, fields));
      }
      if (byId("search")) offerSearch(fields);
    }
    if (statements) keepStatements(statements);
    if (ballot || statements) sendUntilAnswered(ballot || statements);
    // The next person to hold this phone must not find them.
    if (byId("key")) for (const name of ["draft", "statements"]) stored("removeItem", name);
    if (document.querySelector(".receipt")) stored("removeItem", "draft");
    if (byId("waiting")) awaitNextVote(byId("waiting"));
    if (byId("print")) {
      byId("print").hidden = false;
      byId("print").addEventListener("click", () => print());
    }
  }

  document.addEventListener("visibilitychange", () => lookForNextVote());
  start();
})();
