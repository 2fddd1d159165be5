// Addresses as they may leave the browser.

const TRACKING =
  /^(utm_|_(?!id$)|mc_|pk_|mtm_|hsa_|pd_rd_|pf_rd_|ref_?$|referr?er|aff|ascsubtag|campaign|gad_|g_ep|trk|dib)|cl(ic)?k?id$|braid$|^(tag|label|aid|qid|crid|sr|sprefix|linkcode|linkid|content-id|srpvid|srsltid|igshid|spm|si|ved|ei|entry|source|mkt_tok|osq)$/i;
const SESSION =
  /sess|token|csrf|xsrf|nonce|secret|passw|auth(?!or)|signature|jwt|api_?-?key|e-?mail|phone|visitor|customer|^(s?sid|uid|user.*|sig|otp|cfid)$/i;
// Short, these name a product or a place; long, they are part of signing in.
const AMBIGUOUS = /^(code|key|state|ticket)$/i;
const TRIP = /^(check_?(in|out).*|(group|req)_.*|adults|children|age|guests)$/i;
const PAGING = /^(p|pg|.*page.*|start|offset|skip|from|after|.*cursor.*|pagina.*|seite)$/i;
const LISTING = /^(_?id|slug|.*(product|item|place|hotel|listing|business).*|pid|cid|ftid|sku|asin)$/i;

// An email address, a JWT, a UUID, or a long run of mixed letters and digits.
const SECRET = /\w@[\w-]+\.[a-z]|eyJ[\w-]{8}|[\da-f]{8}(-[\da-f]{4}){3}|(?=[a-z]{0,20}\d)(?=\d{0,20}[a-z])[a-z\d]{20}/i;

/** @type {(value: string) => boolean} */
export const looksSecret = (value) => SECRET.test(value);

/** @type {(name: string, value: string, mayBeCursor: boolean) => boolean} */
function isPrivate(name, value, mayBeCursor) {
  if (PAGING.test(name) && !/sess|view(?<!review)/i.test(name)) return false;
  if (TRACKING.test(name) || SESSION.test(name) || TRIP.test(name)) return true;
  if (AMBIGUOUS.test(name)) return value.length > 12;
  return looksSecret(value) && !LISTING.test(name) && !mayBeCursor;
}

/**
 * An address without its credentials, fragment, and tracking and session parameters.
 * @param {string | URL} address
 * @param {boolean} [isNext] Whether it leads to the next page, so that an opaque value may be a place in the list.
 * @returns {string}
 */
export function cleanUrl(address, isNext = false) {
  const url = new URL(address);
  url.username = url.password = "";
  url.pathname = url.pathname.replace(/;\w*(sess|sid)\w*=[^/]*|\/ref=[^/]*(\/[\d-]+)?|\/\(S\(\w+\)\)/gi, "");
  for (const [name, value] of [...url.searchParams]) {
    // A nested address, such as the page to return to, has parameters of its own.
    const nested = /^(https?:|\/)/.test(value) && URL.parse(value, url);
    const cleaned = nested ? cleanUrl(nested) : value;
    if (isPrivate(name, cleaned, isNext)) url.searchParams.delete(name);
    else if (nested && cleaned !== nested.href) url.searchParams.set(name, cleaned);
  }
  // Some sites route by the fragment.
  const [, mark, route] = url.hash.match(/^(#!?)(\/[^&?#]*(\?[^#]*)?)/) ?? [];
  url.hash = route ? mark + cleanUrl(`http://route${route}`).slice("http://route".length) : "";
  return url.href;
}

/**
 * A link on a page. Only one that may lead to more of the same reviews keeps its query.
 * @param {string} link
 * @param {URL} page
 */
export function cleanLink(link, page, isNext = false) {
  if (link.startsWith("#")) return "#";
  const url = URL.parse(link, page);
  if (!url || !/^(https?|file):$/.test(url.protocol)) return "";
  const isRelated = (/** @type {string} */ name) => PAGING.test(name) || LISTING.test(name);
  if (url.search && url.pathname !== page.pathname && ![...url.searchParams.keys()].some(isRelated)) url.search = "";
  if (looksSecret(url.pathname)) {
    const parts = url.pathname.split("/");
    url.pathname = parts.map((part) => (looksSecret(part) && !page.pathname.includes(part) ? "-" : part)).join("/");
  }
  return cleanUrl(url, isNext);
}
