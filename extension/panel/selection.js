/** @import {Host} from "../api/types.js" */
import { rememberedDimensions } from "../api/shortlist.js";
import { Badges } from "../badges/badges.js";
import { fill, h } from "../ui/dom.js";
import { failure, notice } from "./notices.js";
import { section } from "./summary.js";

/**
 * Rates a piece of text as one review. Only the text is sent, and the server keeps nothing.
 * @param {Host} host
 * @param {Element} slot
 * @param {string} text
 */
export async function rateSelection(host, slot, text) {
  if (!text.trim())
    return fill(slot, notice("info", "Nothing is selected", ["Select a review’s words on the page first."]));
  const words = h("blockquote", { class: "selected", tabindex: 0 }, text);
  const result = h("div", { role: "status" }, h("p", { class: "muted" }, "Rating…"));
  fill(slot, section("Selected text", result, words));
  try {
    const dimensions = await rememberedDimensions(host.store, (await host.store.get("kind")) ?? "other");
    const { reviews } = await host.api.analyse({ reviews: [{ text: text.toWellFormed() }], dimensions, keep: false });
    const badges = new Badges(words, reviews[0]);
    badges.show(reviews[0], dimensions);
    fill(result, badges.element);
  } catch (error) {
    if (result.isConnected)
      fill(
        slot,
        failure(error, host, () => rateSelection(host, slot, text)),
      );
  }
}
