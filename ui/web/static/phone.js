// A phone at the table. It draws the screens that it is sent, sends taps back, and decides nothing.

import { draw, isUpright } from "./draw.js";
import { ask, hasJoined, isWorthRepeating, join, pause, randomName } from "./link.js";
import { forgetPictures } from "./pictures.js";
import { callOut, unlockVoice } from "./speech.js";

const RETRY_MS = 1000;
const TAP_PATIENCE_MS = 3000;
const PHOTO_PATIENCE_MS = 90000;
const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PX = 24;
const REFUSAL_MS = 6000;

const [page, status, refusal, camera] = ["page", "status", "refusal", "camera"].map((id) =>
  document.getElementById(id),
);

let words = JSON.parse(document.body.dataset.words);
let screen = null;
let listening = new AbortController();
let inTouch = false; // false until the table has answered, so that it answers at once
let outbox = Promise.resolve();
let lastTap = null;
let refusalTimer;
const troubles = { link: null, sending: null }; // codes of `words`

function trouble(source, code) {
  troubles[source] = code;
  const shown = troubles.link ?? troubles.sending;
  const sentence = shown ? (words[shown] ?? words["failed"]) : "";
  if (status.textContent !== sentence) status.textContent = sentence;
  status.classList.toggle("calm", ["joining", "sending-photo"].includes(shown));
  document.body.classList.toggle("out-of-touch", Boolean(shown));
  page.inert = Boolean(shown);
}

function refuse(sentence) {
  clearTimeout(refusalTimer);
  refusal.textContent = sentence;
  refusalTimer = setTimeout(() => (refusal.textContent = ""), REFUSAL_MS);
}

function take(next) {
  const before = screen;
  [screen, words] = [next, next.words];
  document.documentElement.lang = next.language;
  document.title = words.title;
  if (before?.run !== next.run || before.language !== next.language) forgetPictures();
  const turned = before && before.page_id !== next.page_id;
  Object.assign(page.dataset, { page: next.page, revision: next.revision });
  draw(next.root, next.large_type);
  if (turned) {
    page.focus({ preventScroll: true }); // so that a screen reader begins at the top
    scrollTo(0, 0);
  }
  if (page.querySelector('[data-name="notice"]')?.textContent === refusal.textContent) refuse("");
  callOut(next, before);
}

// Ask for each screen as it comes. The server holds the request until there is one.
async function listen() {
  for (;;) {
    listening = new AbortController();
    const since = inTouch ? `&run=${screen.run}&after=${screen.revision}` : "";
    let answer = { status: 401 };
    if (hasJoined()) {
      answer = await ask(`api/screen?upright=${isUpright()}${since}`, { stop: listening });
    }
    if (answer.status === 401) {
      if ((answer = await join()).status === 200) continue;
    } else if (answer.status === 200 || answer.status === 204) {
      inTouch = true;
      trouble("link", null);
      if (answer.status === 200) take(answer.value);
      continue;
    }
    inTouch = false;
    if (listening.signal.reason === "again") continue;
    trouble("link", answer.value.code ?? "out-of-touch");
    if (answer.status === 401) {
      page.replaceChildren();
      screen = null;
      return;
    }
    await pause(RETRY_MS);
  }
}

function listenAgain() {
  listening.abort("again");
}

// Send things in order, each until it is answered. Its id keeps it from counting twice.
function send(path, body, patience, meanwhile = null) {
  outbox = outbox.then(async () => {
    let answer;
    trouble("sending", meanwhile);
    while (isWorthRepeating((answer = await ask(path, { body, patience })))) {
      trouble("sending", answer.value.code ?? "out-of-touch");
      await pause(RETRY_MS);
    }
    trouble("sending", null);
    const { code, reason } = answer.value;
    const shown = page.querySelector('[data-name="notice"]')?.textContent;
    if (reason && reason !== shown && code !== "too-soon") refuse(words[code] ?? reason);
  });
}

function sendInput(kind, fields) {
  const input = { page_id: screen.page_id, serial: screen.serial, ...fields };
  const message = { id: randomName(), run: screen.run, [kind]: input };
  refuse("");
  send("api/inputs", JSON.stringify(message), TAP_PATIENCE_MS);
}

// The second half of a double tap would land on whatever has replaced the first key.
function isEcho(event, node) {
  const last = lastTap;
  lastTap = node.repeats || !event.detail ? null : event;
  return (
    last !== null &&
    event.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_PX
  );
}

page.addEventListener("click", (event) => {
  const element = event.target.closest("button") ?? event.target.closest(".picture");
  const node = element?.node;
  if (screen?.speaks || node?.name === "speak") unlockVoice();
  if (node?.kind === "photo") camera.click();
  if (!node?.target || isEcho(event, node)) return;
  const tap = { target: node.target };
  if (node.kind === "picture") {
    const { left, top, width, height } = element.firstChild.getBoundingClientRect();
    tap.point = [(event.clientX - left) / width, (event.clientY - top) / height];
    if (tap.point.some((share) => share < 0 || share > 1)) return;
  }
  sendInput("tap", tap);
});

page.addEventListener("input", ({ target }) => {
  sendInput("typed", { text: target.value, whole: true });
});

camera.addEventListener("change", async () => {
  const [file] = camera.files;
  if (!file || !screen) return;
  const tooBig = file.size > screen.photo_bytes;
  const label = `id=${randomName()}&run=${screen.run}&page_id=${screen.page_id}`;
  // A copy, as the browser may drop its file while the photo waits for the network.
  const photo = tooBig ? null : await file.arrayBuffer().catch(() => null);
  camera.value = "";
  refuse(photo ? "" : words[tooBig ? "too-big" : "photo-lost"]);
  if (photo) send(`api/photos?${label}`, photo, PHOTO_PATIENCE_MS, "sending-photo");
});

let upright = isUpright();
function redraw() {
  if (screen) draw(screen.root, screen.large_type);
  if (upright !== isUpright()) listenAgain();
  upright = isUpright();
}

addEventListener("resize", redraw);
document.fonts.addEventListener("loadingdone", redraw);
addEventListener("hashchange", () => location.reload());
addEventListener("online", listenAgain);
addEventListener("offline", listenAgain);
document.addEventListener("visibilitychange", () => document.hidden || listenAgain());
refusal.addEventListener("click", () => refuse(""));

trouble("link", "joining");
listen();
