// FacetLens on one page. It uses no extension API, so the server's demo pages run it too.

/** @import {Host} from "../api/types.js" */
import { OWN_TAGS } from "../page/survey.js";
import { Frame } from "../panel/frame.js";
import { notice } from "../panel/notices.js";
import { Results } from "../panel/results.js";
import { rateSelection } from "../panel/selection.js";
import { button, fill } from "../ui/dom.js";
import { Reading } from "./reading.js";

const TAKEOVER = "facetlens-start";

export class Lens {
  #life = new AbortController();
  /** @type {Reading | undefined} */
  #reading;
  /** @type {Results | undefined} */
  #results;
  #host;
  #frame;

  /**
   * Sends nothing by itself.
   * @param {Host} host
   */
  constructor(host) {
    this.#host = host;
    // A demo page has its own copy, and an update of the extension leaves the old one behind.
    document.dispatchEvent(new Event(TAKEOVER));
    for (const leftover of document.querySelectorAll(OWN_TAGS.join())) leftover.remove();
    document.addEventListener(TAKEOVER, () => this.stop(), { signal: this.#life.signal });
    this.#frame = new Frame(host, () => this.stop());
  }

  get isStopped() {
    return this.#life.signal.aborted;
  }

  /** Reads the page and opens the panel. Once it shows results, folds or unfolds it. */
  toggle(takeFocus = true) {
    const reading = this.#startReading();
    const hasResults = reading.cards.length > 0 && !reading.error;
    if (hasResults && this.#frame.isOpen) return this.#frame.fold();
    fill(this.#frame.aside);
    this.#frame.open(takeFocus);
    if (!hasResults && !reading.job) reading.read();
  }

  /** Rates the page if it has reviews, and shows nothing if it has none. */
  rateAutomatically() {
    if (!this.#reading) this.#startReading().readUnasked();
  }

  rateSelection(text = String(getSelection() ?? "")) {
    this.#frame.open(true);
    return rateSelection(this.#host, this.#frame.aside, text);
  }

  /** @param {Announcement} announcement */
  announce({ symbol, title, words, shortlist }) {
    const compare = !!shortlist && button("Compare", () => this.#host.openComparison(shortlist));
    this.#frame.open();
    fill(this.#frame.aside, notice(symbol, title, [words], [compare]));
    this.#results?.refreshShortlists();
  }

  stop() {
    this.#life.abort();
    this.#frame.remove();
  }

  #startReading() {
    if (this.#reading) return this.#reading;
    const [host, frame, signal] = [this.#host, this.#frame, this.#life.signal];
    const draw = () => {
      if (signal.aborted) return;
      this.#results?.draw();
      if (reading.error || reading.analysis?.reviews.length) frame.attach();
    };
    const reading = new Reading(host, draw, signal);
    this.#results = new Results({ host, frame, reading, signal, rateSelection: () => this.rateSelection() });
    return (this.#reading = reading);
  }
}

/** @typedef {{symbol: "info" | "warning" | "check", title: string, words: string, shortlist?: string}} Announcement */

/**
 * Rates the page and opens the panel.
 * @param {Host} host
 */
export function start(host) {
  const lens = new Lens(host);
  lens.toggle(false);
  return lens;
}
