/** @import {Analysis, Host, Summary} from "../api/types.js" */
/** @import {Reading} from "../content/reading.js" */
/** @import {Frame} from "./frame.js" */
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted } from "../ui/words.js";
import { Dimensions } from "./dimensions.js";
import { failure, noReviews } from "./notices.js";
import { ReadMore } from "./read-more.js";
import { Shortlisting } from "./shortlisting.js";
import { Stepper } from "./stepper.js";
import { facets, oddities, overview, phrases, warnings } from "./summary.js";

/** @type {Record<string, string>} */
const STAGES = {
  extracting: "Finding the reviews…",
  language: "Checking languages…",
  patterns: "Finding opinions…",
  rating: "Rating the reviews…",
  summarising: "Summing up…",
};

/** Draws the state of a reading into the panel. */
export class Results {
  #notice = h("div");
  #above = h("div");
  #below = h("div");
  /** @type {unknown[]} */
  #drawn = [];
  #stepper;
  #dimensions;
  #shortlisting;
  #readMore;
  #context;

  /** @param {{host: Host, frame: Frame, reading: Reading, rateSelection: () => unknown, signal: AbortSignal}} context */
  constructor(context) {
    const { host, frame, reading, signal } = context;
    this.#context = context;
    this.#stepper = new Stepper(() => reading.cards);
    this.#dimensions = new Dimensions(reading, this.#stepper);
    this.#shortlisting = new Shortlisting(host, signal);
    this.#readMore = new ReadMore(host, reading, signal);
    fill(frame.content, this.#notice, this.#above, this.#dimensions.element, this.#below);
    const library = host.keep
      ? [this.#shortlisting.element, this.#readMore.element]
      : h("p", { class: "muted" }, "Private window: nothing is kept.");
    fill(frame.footer, this.#stepper.element, library);
    signal.addEventListener("abort", () => this.#stepper.stop());
  }

  refreshShortlists() {
    this.#shortlisting.refresh();
  }

  draw() {
    const { host, frame, reading, rateSelection } = this.#context;
    const { analysis, dimensions, error, job } = reading;
    const stage = STAGES[job?.stage ?? ""] ?? "Reading the page…";
    const meter = h("progress", { value: job?.progress || null, "aria-label": "Progress" });
    // Once there are results, the bar alone says that they are being brought up to date.
    fill(frame.progress, job && [meter, h("span", { class: analysis ? "visually-hidden" : "muted" }, stage)]);

    const state = [analysis, dimensions, error];
    if (this.#drawn.length && state.every((part, index) => part === this.#drawn[index])) return;
    this.#drawn = state;

    const summary = analysis?.reviews.length ? analysis.summary : null;
    const retry = () => reading.read();
    fill(this.#notice, error ? failure(error, host, retry) : analysis && !summary && noReviews(retry, rateSelection));
    fill(frame.title, (frame.title.title = analysis?.entity?.name || "FacetLens"));
    const hasWarnings = !!error || !!summary?.cautions.warnings.length;
    fill(
      frame.gist,
      summary?.overall && h("b", {}, summary.overall.score.toFixed(1)),
      hasWarnings && [icon("warning"), h("span", { class: "visually-hidden" }, "with a warning")],
    );
    frame.footer.hidden = this.#above.hidden = this.#below.hidden = !summary;
    this.#dimensions.element.hidden = !summary?.read;
    if (analysis && summary) this.#drawSummary(analysis, summary);
    else this.#stepper.stop();
  }

  /**
   * @param {Analysis} analysis
   * @param {Summary} summary
   */
  #drawSummary(analysis, summary) {
    const unplaced = analysis.reviews.filter((review) => !review.locator).length;
    fill(this.#above, overview(summary), warnings(summary.cautions));
    this.#dimensions.show(summary);
    fill(
      this.#below,
      facets(summary, (name, label) => this.#stepper.step(label, (review) => review.facets[name])),
      phrases("Praised", "positive", summary.praise),
      phrases("Criticised", "negative", summary.complaints),
      oddities(summary.cautions),
      unplaced > 0 &&
        h("section", { class: "muted" }, `The page holds ${counted(unplaced, "review")} that it does not show.`),
    );
    if (!this.#context.host.keep || !analysis.entity) return;
    this.#shortlisting.show(analysis.entity);
    this.#readMore.show(analysis);
  }
}
