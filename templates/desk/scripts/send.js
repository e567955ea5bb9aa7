// Talking to the desk. What is sent is kept, and sent again under the same id, until it is answered.

const RETRY_MS = 1500;
const PATIENCE_MS = 20000;
let unanswered = 0;

// The desk refuses a page of an event that it has closed since, so nothing is saved into the wrong one.
export const OWN_EVENT = { "X-Event": document.querySelector("meta[name=event]").content };

export const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

// AbortSignal.timeout needs Safari 16.
export function timeout(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

// crypto.randomUUID exists only over HTTPS.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function showConnected(connected) {
  document.getElementById("offline").hidden = connected;
}

export function showFailure(message) {
  const failure = document.getElementById("failure");
  failure.textContent = message ?? failure.dataset.otherwise;
  failure.hidden = message === "";
}

// What a refusal says, if it is one of the desk's.
export function reasonIn(text) {
  try {
    return JSON.parse(text).problems.map((problem) => problem.message).join(" ");
  } catch {
    return undefined;
  }
}

// Resolves to {status, headers, text}. A file is tried only once, as the desk may have hung up on its size.
export async function deliver(url, body, headers = {}) {
  const isUpload = body instanceof FormData;
  unanswered += 1;
  try {
    for (;;) {
      try {
        const response = await fetch(url, {
          method: "POST",
          body,
          headers: { "X-Sent-By-Script": "1", ...OWN_EVENT, ...headers },
          signal: isUpload ? null : timeout(PATIENCE_MS),
        });
        const text = await response.text();
        if (response.status !== 502 && response.status !== 504) {
          showConnected(true);
          return { status: response.status, headers: response.headers, text };
        }
      } catch {
        if (isUpload) return { status: 0, headers: new Headers(), text: "" };
      }
      showConnected(false);
      await pause(RETRY_MS);
    }
  } finally {
    unanswered -= 1;
  }
}

// Posts JSON under a new id. Resolves to {ok, status, data}.
export async function send(url, data) {
  const body = JSON.stringify({ id: newId(), ...data });
  const { status, text } = await deliver(url, body, { "Content-Type": "application/json" });
  let answer = {};
  try {
    answer = JSON.parse(text);
  } catch {
    // An empty answer.
  }
  return { ok: status >= 200 && status < 300, status, data: answer };
}

addEventListener("beforeunload", (event) => {
  if (unanswered) event.preventDefault();
});
