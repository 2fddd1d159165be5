// Wording that the page and its exports share.

/** @import {Cell, Method} from "../api/types.js" */
/** @import {Filter} from "./desk.js" */
import { longDate } from "../ui/words.js";

/** @type {Record<Method, string>} */
export const METHODS = {
  default: "Meaning (recommended)",
  recomendr: "Keyword counts (Recomendr)",
  "recomendr-weighted": "Weighted keyword counts",
};

/** @typedef {{score: number | null, low: number | null, high: number | null}} Estimate From 0 to 10. */

/** @type {(estimate: Estimate) => string} */
export const likelyRange = ({ low, high }) =>
  low === null || high === null || low === high ? "" : `likely ${low.toFixed(1)} to ${high.toFixed(1)}`;

/** @type {(trend: NonNullable<Cell["trend"]>) => string} */
export const change = ({ since, before, after }) =>
  `Reviews since ${longDate(since)} score ${after.toFixed(1)}; earlier ones score ${before.toFixed(1)}.`;

/** @type {(filter: Filter) => string} */
export function period({ since, until }) {
  const bounds = [since && `from ${longDate(since)}`, until && `up to ${longDate(until)}`].filter(Boolean);
  return bounds.length ? `Only reviews dated ${bounds.join(" ")} are counted, in scores and in warnings.` : "";
}

/**
 * An address that is safe to link to. Those in a library come from pages and files, and may be anything.
 * @type {(url: string | null) => URL | null}
 */
export function webAddress(url) {
  const address = URL.parse(url ?? "");
  return address && /^https?:$/.test(address.protocol) ? address : null;
}

/** @type {(url: string | null) => string} */
export function siteOf(url) {
  const address = webAddress(url);
  return address?.origin === location.origin ? "demo page" : (address?.hostname.replace(/^www\./, "") ?? "");
}
