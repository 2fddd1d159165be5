const SIGN_IN_PATH = /\/(log|sign)[-_]?(in|on)(\.\w+)?(\/|$)/i;
const SIGN_IN_FORM = 'input[type="password"], input[autocomplete~="username"]';
const CHALLENGE_PATH = /captcha|\/challenge(\/|$)/i;
const CHALLENGE_FORM = [
  ...["id", "class", "action"].map((attribute) => `[${attribute}*="captcha" i]:not(script)`),
  'iframe[src*="captcha" i]',
  "#challenge-form",
  "#challenge-container",
  ".cf-turnstile",
].join();
const CHALLENGE_WORDS = /captcha|challenge-platform|not a robot|are (you )?(a )?human/i;

/**
 * Whether a page asks the reader to sign in or to answer a CAPTCHA. Pages of reviews hold such forms too,
 * so a wall that is not `certain` counts only where the page turns out to have no reviews.
 * @param {Response} response
 * @param {Document} page
 * @returns {{kind: "login" | "captcha", certain: boolean} | null}
 */
export function wallIn(response, page) {
  const diversion = response.redirected ? new URL(response.url).pathname : "";
  if (response.status === 401 || SIGN_IN_PATH.test(diversion)) return { kind: "login", certain: true };
  if (CHALLENGE_PATH.test(diversion)) return { kind: "captcha", certain: true };

  const certain = !response.ok;
  if (page.querySelector(SIGN_IN_FORM)) return { kind: "login", certain };
  if (page.querySelector(CHALLENGE_FORM)) return { kind: "captcha", certain };
  // A bot check that comes with an error status is often nothing but a script.
  const checked = certain && response.status !== 404 && CHALLENGE_WORDS.test(page.documentElement.outerHTML);
  return checked ? { kind: "captcha", certain } : null;
}
