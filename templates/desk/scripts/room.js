// Shows each new edition of the published screen once it has loaded, and keeps the last one if the desk drops out.

import { timeout } from "./send.js";

const EVERY_MS = 400;
const ON_A_PHONE_MS = 3000;
const PATIENCE_MS = 6000;
const TOOLS_MS = 3000;
const stage = document.getElementById("room-stage");
const phone = matchMedia("(max-width: 46rem)");
let edition = "";
let resting;

async function look() {
  const headers = edition ? { "If-None-Match": edition } : {};
  const response = await fetch(stage.dataset.address, { method: "HEAD", headers, cache: "no-store", signal: timeout(PATIENCE_MS) });
  if (response.status !== 200) return;
  const frame = Object.assign(document.createElement("iframe"), { title: stage.dataset.title, sandbox: "allow-scripts", src: stage.dataset.address });
  await new Promise((resolve) => {
    frame.addEventListener("load", resolve);
    stage.append(frame);
  });
  const old = stage.querySelector("iframe.shown");
  // The arrow keys turn its slides.
  const takesKeys = [document.body, old].includes(document.activeElement) && !phone.matches;
  frame.className = "shown";
  old?.remove();
  if (takesKeys) frame.focus();
  edition = response.headers.get("ETag");
}

async function keepLooking() {
  await look().catch(() => {});
  setTimeout(keepLooking, phone.matches ? ON_A_PHONE_MS : EVERY_MS);
}

function wake() {
  document.body.classList.remove("resting");
  clearTimeout(resting);
  resting = setTimeout(() => document.body.classList.add("resting"), TOOLS_MS);
}

document.getElementById("room-full").addEventListener("click", ({ currentTarget }) => {
  // Safari has these without a prefix from 16.4.
  const page = document.documentElement;
  if (document.fullscreenElement ?? document.webkitFullscreenElement) (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
  else (page.requestFullscreen ?? page.webkitRequestFullscreen)?.call(page);
  currentTarget.blur();
  stage.querySelector("iframe.shown")?.focus();
});
document.addEventListener("pointermove", wake);
wake();
keepLooking();
