// What the panel says when it has no results to show.

/** @import {Host} from "../api/types.js" */
/** @import {Child} from "../ui/dom.js" */
import { ApiError, CUT_OFF } from "../api/client.js";
import { button, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { messageOf } from "../ui/words.js";

/** @type {(symbol: "info" | "warning" | "check", title: string, words: Child[], actions?: Child[]) => HTMLElement} */
export const notice = (symbol, title, words, actions = []) =>
  h(
    "div",
    { class: `notice ${symbol}`, role: symbol === "warning" ? "alert" : "status" },
    icon(symbol),
    h("div", {}, h("h3", {}, title), h("p", { class: "muted" }, words), h("div", { class: "buttons" }, actions)),
  );

/**
 * @param {unknown} error
 * @param {Host} host
 * @param {() => unknown} retry
 */
export function failure(error, { openOptions }, retry) {
  const problem = error instanceof ApiError ? error.problem : "failed";
  const again = button("Try again", retry, "primary");
  const settings = openOptions && button("Settings", () => openOptions());
  const detail = messageOf(error);
  if (error instanceof ApiError && error.status === CUT_OFF) return notice("warning", "One more click", [detail]);
  if (problem === "offline") {
    const advice = [
      detail,
      " Start it with ",
      h("code", {}, "facetlens serve"),
      ", or check its address in the settings.",
    ];
    return notice("warning", "The FacetLens server is not running", advice, [again, settings]);
  }
  if (problem === "key")
    return notice("warning", "The server needs a key", [detail, " Enter it in the settings."], [settings, again]);
  if (problem === "refused") return notice("warning", "This could not be sent", [detail], [again]);
  return notice("warning", "The job failed", [detail, " If it fails again, the server’s log says more."], [again]);
}

/** @type {(retry: () => unknown, rateSelection: () => unknown) => HTMLElement} */
export const noReviews = (retry, rateSelection) =>
  notice(
    "info",
    "No reviews on this page",
    [
      "Scroll to the reviews or open them, and they are rated as they appear. You can also select any text and rate that.",
    ],
    [button("Rate selected text", rateSelection), button("Look again", retry)],
  );
