// The link to the table: joining it, and requests that outlast a bad network.

const PATIENCE_MS = 11000; // a little more than the server holds a request for a screen
const TOKEN = "quartermaster-token";

let token = stored();

function stored() {
  try {
    return localStorage.getItem(TOKEN);
  } catch {
    return null; // the browser keeps nothing, so a reload joins afresh
  }
}

export function randomName() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

// Make one request and read its answer. The status is 0 if no whole answer came.
export async function ask(path, { body, secret = token, patience = PATIENCE_MS, stop } = {}) {
  const control = stop ?? new AbortController();
  const timer = setTimeout(() => control.abort(), patience);
  try {
    const response = await fetch(path, {
      method: body === undefined ? "GET" : "POST",
      headers: { Authorization: `Bearer ${secret}` },
      body,
      cache: "no-store",
      signal: control.signal,
    });
    const isJson = response.headers.get("Content-Type") === "application/json";
    return { status: response.status, value: await (isJson ? response.json() : response.blob()) };
  } catch {
    return { status: 0, value: {} };
  } finally {
    clearTimeout(timer);
  }
}

export function isWorthRepeating(answer) {
  return [0, 408, 429, 503].includes(answer.status);
}

export function hasJoined() {
  return token !== null;
}

const joining = randomName();

// Swap the invitation's key for a token of this phone's own.
export async function join() {
  const secret = encodeURIComponent(location.hash.slice(1));
  const answer = await ask("api/phones", { body: JSON.stringify({ id: joining }), secret });
  if (answer.status === 200) {
    token = answer.value.token;
    try {
      localStorage.setItem(TOKEN, token);
    } catch {
      // The token then lasts as long as this page.
    }
  }
  return answer;
}
