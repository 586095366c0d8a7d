// Asking the site for something on a poor signal, and keeping its time.
const PATIENCE_MS = 8000;
const CLOCK = "site-clock";
let aheadBy = null; // How far the site's clock is ahead of this phone's, in milliseconds.

try {
  aheadBy = JSON.parse(localStorage.getItem(CLOCK));
} catch {
  // The first answer will say.
}

function setTheClock(response) {
  // The header is cut down to a whole second, so the middle of that second is the best guess.
  const ahead = Date.parse(response.headers.get("Date")) + 500 - Date.now();
  if (Number.isNaN(ahead) || (aheadBy !== null && Math.abs(ahead - aheadBy) < 1500)) return;
  aheadBy = ahead;
  try {
    localStorage.setItem(CLOCK, ahead);
  } catch {
    // It holds for as long as the page is open.
  }
}

// Returns the time by the site's clock, or null if that has never been heard.
export const siteTime = () => (aheadBy === null ? null : Date.now() + aheadBy);

// Returns the answer. One with a `trouble` in words did not get through, and may be tried again.
export async function ask(url, { headers, controller = new AbortController(), ...options }) {
  const csrf = document.cookie.match(/csrftoken=(\w+)/)?.[1];
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    controller.abort();
  }, PATIENCE_MS);
  try {
    const response = await fetch(url, {
      ...options,
      headers: { ...headers, "HX-Request": "true", "X-CSRFToken": csrf },
      signal: controller.signal,
    });
    setTheClock(response);
    const { status } = response;
    const html = await response.text();
    // These would befall any tap alike, so none is to blame.
    const cause = response.headers.get("Not-Saved") ?? (status === 429 ? "The site is busy." : null);
    if (cause) return { trouble: cause, befallsAll: true };
    if (status >= 500 || status === 403 || status === 408) {
      return { trouble: `The site did not take it (${status}). Reloading may help.`, status };
    }
    return { status, html, next: response.headers.get("HX-Redirect") };
  } catch {
    return { trouble: isLate ? "No answer: the signal is weak, or the site is busy." : "No signal." };
  } finally {
    clearTimeout(timer);
  }
}
