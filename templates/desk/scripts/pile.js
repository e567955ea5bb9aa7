// The ballots that this browser has typed. Each is kept on its disk until the desk has it, and is sent in turn.

import { newId, pause, send, showFailure } from "./send.js";

const RETRY_MS = 3000;

export class Pile {
  items = [];
  #isSending = false;
  #lastTime = 0;

  // answered is told of each item once the desk has stored or refused it.
  constructor(event, answered) {
    this.prefix = `${event}/`;
    this.answered = answered;
    const names = Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
    const unsent = names.map((name) => JSON.parse(localStorage[name]));
    // The tab remembers the rest. A difference may have been settled since.
    const stored = JSON.parse(sessionStorage[this.prefix] ?? "[]");
    for (const item of stored) if (item.outcome === "differs") item.outcome = "differed";
    this.items = [...stored, ...unsent].sort((one, other) => one.time - other.time);
    const undos = unsent.filter((item) => item.route === "undo").map((item) => item.body.ballot);
    for (const item of this.items) item.isUndone ||= undos.includes(item.body.id);
    addEventListener("pagehide", () => {
      const isStored = ({ route, outcome }) => route === "ballot" && !["waiting", "refused"].includes(outcome);
      sessionStorage[this.prefix] = JSON.stringify(this.items.filter(isStored));
    });
    this.#sendAll();
  }

  add(route, body, name) {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const item = { route, body: { id: newId(), ...body }, name, time: this.#lastTime, outcome: "waiting" };
    this.items.push(item);
    this.#keep(item);
    this.#sendAll();
    return item;
  }

  takeBack(item) {
    item.isUndone = true;
    if (item.outcome === "refused") localStorage.removeItem(this.prefix + item.body.id);
    else this.add("undo", { poll: item.body.poll, ballot: item.body.id }, item.name);
  }

  #keep(item) {
    localStorage[this.prefix + item.body.id] = JSON.stringify(item);
  }

  async #sendAll() {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let item; (item = this.items.find((one) => one.outcome === "waiting")); ) {
      const { ok, status, data } = await send(`/keypad/${item.route}`, item.body);
      const why = data.why ?? data.problems?.map((problem) => problem.message).join(" ");
      // A full disk or a withdrawn key is no fault of the ballot's.
      if (!ok && ![400, 404, 413, 422].includes(status)) {
        showFailure(why);
        await pause(RETRY_MS);
        continue;
      }
      showFailure("");
      Object.assign(item, { outcome: ok ? data.outcome : "refused", why });
      if (ok || item.isUndone || item.route === "undo") localStorage.removeItem(this.prefix + item.body.id);
      else this.#keep(item);
      const undone = this.items.find((one) => one.body.id === item.body.ballot);
      if (undone) Object.assign(undone, { isUndone: ok, remains: item.outcome === "remains" });
      this.answered(item);
    }
    this.#isSending = false;
  }
}
