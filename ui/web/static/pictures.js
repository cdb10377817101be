// Pictures need the token, so they are fetched and shown from memory.

import { ask, isWorthRepeating, pause } from "./link.js";

const AT_ONCE = 3; // a browser allows six connections, and taps must not wait behind pictures
const KEPT = 300;
const LARGEST_PX = 1400;

const fetched = new Map(); // promises of addresses, by path
const waiting = [];
let fetching = 0;

export function forgetPictures() {
  for (const path of [...fetched.keys()]) forget(path);
}

function forget(path) {
  fetched.get(path)?.then((address) => address && URL.revokeObjectURL(address));
  fetched.delete(path);
}

async function fetchPicture(path) {
  if (fetching >= AT_ONCE) await new Promise((resolve) => waiting.push(resolve));
  else fetching += 1;
  let answer;
  while (isWorthRepeating((answer = await ask(path)))) await pause(1000);
  if (waiting.length) waiting.shift()();
  else fetching -= 1;
  return answer.status === 200 ? URL.createObjectURL(answer.value) : null;
}

// Sizes go up in steps, so that keys of nearly the same size share one picture.
function stepped(px) {
  return Math.min(LARGEST_PX, Math.ceil(1.3 ** Math.ceil(Math.log(px) / Math.log(1.3))));
}

export async function show(image, node, width, height, designPx) {
  const density = Math.min(devicePixelRatio, 3, LARGEST_PX / Math.max(width, height));
  const [w, h] = [width, height].map((side) => Math.max(1, Math.round(side * density)));
  const side = stepped(Math.max(w, h));
  let room = `?w=${side}&h=${side}`;
  if (!node.shape) room = `?w=${w}&h=${h}&scale=${(designPx * density).toFixed(2)}`;
  const path = `api/pictures/${node.picture}${node.kind === "picture" ? "" : room}`;
  const address = fetched.get(path) ?? fetchPicture(path);
  fetched.delete(path);
  fetched.set(path, address);
  if (fetched.size > KEPT) forget(fetched.keys().next().value);
  if (image.wanted === address) return;
  if (image.number !== node.picture) image.removeAttribute("src");
  Object.assign(image, { wanted: address, number: node.picture });
  const source = await address;
  if (source && image.wanted === address) image.src = source;
}
