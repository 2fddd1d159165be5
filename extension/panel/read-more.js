/** @import {Analysis, Host} from "../api/types.js" */
/** @import {Reading} from "../content/reading.js" */
import { collect } from "../collect/collect.js";
import { fill, h } from "../ui/dom.js";
import { counted, messageOf } from "../ui/words.js";

const CHOICES = [1, 3, 5, 10, 20, 50];

/** The control for following a listing's next-page links. */
export class ReadMore {
  #pages = h(
    "select",
    { class: "field", "aria-label": "Most pages to read" },
    CHOICES.map((pages) => h("option", { value: pages, selected: pages === 5 }, `Up to ${counted(pages, "page")}`)),
  );
  #controls = h("div", { class: "line" });
  #message = h("p", { class: "message muted", role: "status" });
  element = h("div", {}, this.#controls, this.#message);
  /** The open page's next link, and the furthest page reached from it. */
  #start = /** @type {string | null} */ (null);
  #reached = /** @type {Analysis | null} */ (null);
  #running = new AbortController();
  #host;
  #reading;

  /**
   * @param {Host} host
   * @param {Reading} reading
   * @param {AbortSignal} signal
   */
  constructor(host, reading, signal) {
    this.#host = host;
    this.#reading = reading;
    signal.addEventListener("abort", () => this.#running.abort());
  }

  /** @param {Analysis} analysis */
  show(analysis) {
    if (this.#reached && analysis.next_url === this.#start && analysis.entity?.id === this.#reached.entity?.id) return;
    this.#running.abort();
    this.#running = new AbortController();
    this.#start = analysis.next_url;
    this.#reached = analysis;
    this.#offer("");
  }

  /** @param {string} message */
  #offer(message) {
    const from = this.#reached;
    const go =
      from?.next_url &&
      h("button", { class: "button", "data-key": "go", onclick: () => this.#run(from) }, "Read more reviews");
    fill(this.#controls, go ? [go, this.#pages] : []);
    fill(this.#message, message);
  }

  /** @param {Analysis} from */
  async #run(from) {
    const running = (this.#running = new AbortController());
    const pages = Number(this.#pages.value);
    const progress = h("progress", { max: pages, value: 0, "aria-label": "Pages read" });
    fill(
      this.#controls,
      progress,
      h("button", { class: "button", "data-key": "go", onclick: () => running.abort() }, "Cancel"),
    );
    fill(this.#message, "Opening the next page…");
    const message = await collect({
      api: this.#host.api,
      from,
      pages,
      dimensions: this.#reading.dimensions,
      signal: running.signal,
      onProgress: ({ pages: read, reviews, last }) => {
        progress.value = read;
        fill(this.#message, `Page ${read} of up to ${pages}: ${counted(reviews, "more review")}`);
        this.#reached = last;
        this.#reading.include(last);
      },
    }).then((outcome) => outcome.message, messageOf);
    if (running === this.#running) this.#offer(message);
  }
}
