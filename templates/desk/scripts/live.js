// Keeps each element with data-live and an id as the desk would now draw it.

import { OWN_EVENT, reasonIn, showConnected, showFailure, timeout } from "./send.js";

const EVERY_MS = 1500;
const WHILE_BUSY_MS = 400;
const PATIENCE_MS = 6000;
const tags = new Map();
let timer;
let turn = 0;

const isLeaving = () => Boolean(document.querySelector("form[aria-busy]"));

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Changes only what differs, so that the focus, what is typed and what is unfolded all stay.
export function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh) || old.matches("dialog[open], input[name=id], [aria-busy]")) return;
  const typed = old.matches("input, textarea, select") && isTouched(old) ? old.value : null;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
  if (typed !== null && old.value !== typed) old.value = typed;
}

function isTouched(field) {
  if (field.matches("[type=file], [type=checkbox], [type=radio], [type=hidden]")) return false;
  return field.matches("select") || field.value !== field.defaultValue;
}

function patchChildren(old, fresh) {
  const name = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
  const spare = new Map();
  for (const node of [...old.childNodes].reverse()) {
    if (!spare.has(name(node))) spare.set(name(node), []);
    spare.get(name(node)).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(name(node))?.pop(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  let next = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept) patch(kept, node);
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? node, next);
  }
}

// What pressing it would send, apart from what is typed.
function meaningOf(button) {
  if (!button?.matches("form button")) return "";
  const fields = [button, ...button.form.querySelectorAll("[type=hidden]:not([name=id])")];
  return JSON.stringify([button.form.getAttribute("action"), fields.map(({ name, value }) => [name, value])]);
}

// A button that has come to mean something else loses the focus, so that Enter does nothing.
export function keepingFocus(change) {
  const focused = document.activeElement;
  const meant = meaningOf(focused);
  change();
  if (meaningOf(focused) !== meant) focused.blur();
  else if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

async function update(url, regions, own) {
  const headers = { "X-Live": "1", ...OWN_EVENT, ...(tags.has(url) && { "If-None-Match": tags.get(url) }) };
  const response = await fetch(url, { headers, cache: "no-store", signal: timeout(PATIENCE_MS) });
  showConnected(response.status !== 502 && response.status !== 504);
  if (response.headers.has("X-Event") && !isLeaving()) {
    return document.body.matches(".room") ? location.reload() : showFailure(reasonIn(await response.text()));
  }
  if (response.status !== 200) return;
  const fresh = parse(await response.text());
  if (own !== turn) return;
  tags.set(url, response.headers.get("ETag"));
  for (const region of regions) {
    const found = fresh.getElementById(region.getAttribute("id"));
    if (found) keepingFocus(() => patch(region, found));
  }
  document.dispatchEvent(new CustomEvent("desk:updated"));
}

// data-live may name the address to ask. By default it is the page's own.
export async function refresh() {
  clearTimeout(timer);
  if (document.querySelector("[data-stopped]")) {
    document.body.classList.add("stopped");
    return showConnected(true);
  }
  const own = ++turn;
  const byUrl = new Map();
  for (const region of document.querySelectorAll("[data-live]")) {
    const url = region.dataset.live || location.href;
    byUrl.set(url, [...(byUrl.get(url) ?? []), region]);
  }
  // The frame's own regions are not worth a whole page.
  if (!document.querySelector("[data-live='']:not(#problem-count, #problem-banner)")) {
    const page = location.href;
    if (byUrl.has(page)) byUrl.set("/pulse", byUrl.get(page));
    byUrl.delete(page);
  }
  // A tag says that a region is as that address last drew it, which another address has undone.
  for (const url of tags.keys()) if (!byUrl.has(url)) tags.delete(url);
  try {
    if (!document.hidden) await Promise.all([...byUrl].map(([url, regions]) => update(url, regions, own)));
  } catch {
    showConnected(false);
  }
  if (own === turn) timer = setTimeout(refresh, document.querySelector("[data-busy]") ? WHILE_BUSY_MS : EVERY_MS);
}

export function startPolling() {
  tags.clear();
  turn += 1;
  clearTimeout(timer);
  timer = setTimeout(refresh, WHILE_BUSY_MS);
}

document.addEventListener("visibilitychange", refresh);
