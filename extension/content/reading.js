// The open page's reviews: read once on request, then kept up to date.

/** @import {Analysis, Host, Job, Kind} from "../api/types.js" */
/** @import {Card} from "../page/cards.js" */
import { rememberedDimensions } from "../api/shortlist.js";
import { BadgeLayer } from "../badges/layer.js";
import { cleanUrl } from "../page/address.js";
import { isPersonalPage } from "../page/personal.js";
import { prune } from "../page/prune.js";
import { hasReviewMarks, Tracker } from "../page/tracker.js";
import { Watcher } from "../page/watch.js";

/** @type {Analysis} */
const NOTHING = { entity: null, reviews: [], summary: null, next_url: null, reason: null };

export class Reading {
  /** @type {Analysis | null} */
  analysis = null;
  /**
   * The job in progress.
   * @type {Pick<Job, "stage" | "progress"> | null}
   */
  job = null;
  /** @type {unknown} */
  error = null;
  /** @type {string[]} */
  dimensions = [];
  /** @type {Card[]} */
  cards = [];
  /** @type {Kind | undefined} */
  #kind;
  /** The address that the reader last asked about. */
  #asked = "";
  #address = location.href;
  #running = new AbortController();
  #layer = new BadgeLayer();
  #host;
  #tracker;
  #onChange;

  /**
   * @param {Host} host
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(host, onChange, signal) {
    this.#host = host;
    this.#onChange = onChange;
    this.#tracker = new Tracker(new Watcher(() => this.#follow(), signal));
    // The reader may be coming back from starting the server.
    addEventListener("focus", () => this.error && !this.job && this.readUnasked(), { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#layer.recolour(), { signal });
    signal.addEventListener("abort", () => {
      this.#running.abort();
      this.#layer.show([], []);
    });
  }

  /** Reads the page because the reader asked. */
  read() {
    this.#asked = location.href;
    return this.#run();
  }

  /** Reads the page by itself, unless it is one that nobody would expect to be sent. */
  async readUnasked() {
    if (location.href === this.#asked) return this.#run();
    const survey = this.#tracker.mark();
    if (!isPersonalPage() && (this.cards.length || hasReviewMarks(document.documentElement, survey)))
      return this.#run();
    this.analysis &&= NOTHING;
    this.#onChange();
  }

  /** @param {string[]} dimensions */
  async setDimensions(dimensions) {
    const isNew = dimensions.some((text) => !this.dimensions.includes(text));
    this.dimensions = dimensions;
    this.#show();
    await Promise.all([isNew && this.read(), this.#host.store.set(`dimensions:${this.#kind}`, dimensions)]);
  }

  /**
   * Takes the totals that another page of the listing brought.
   * @param {Analysis} other
   */
  include({ entity, summary }) {
    if (this.analysis && entity && entity.id === this.analysis.entity?.id)
      this.analysis = { ...this.analysis, entity, summary };
    this.#onChange();
  }

  /** @returns {Promise<void>} */
  async #run() {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    const onProgress = (/** @type {Pick<Job, "stage" | "progress">} */ job) => {
      this.job = job;
      this.#onChange();
    };
    this.error = null;
    onProgress({ stage: null, progress: 0 });
    try {
      // The kind is not known until the page has been read, and is most often the last one.
      if (!this.#kind) await this.#useKind((await this.#host.store.get("kind")) ?? "other");
      signal.throwIfAborted();
      const { html, elements } = prune(document.documentElement, location.href);
      const request = { url: cleanUrl(location.href), html, dimensions: this.dimensions, keep: this.#host.keep };
      const result = this.#host.api.analyse(request, { signal, onProgress });
      this.#tracker.mark();
      const analysis = await result;
      const kind = analysis.entity?.kind ?? this.#kind;
      const isOtherKind = kind && kind !== this.#kind;
      if (isOtherKind) await this.#useKind(kind);
      signal.throwIfAborted();
      this.analysis = analysis;
      this.#tracker.bind(analysis.reviews, elements);
      this.job = null;
      this.#follow(isOtherKind && this.dimensions.length > 0);
    } catch (error) {
      if (signal.aborted) return;
      this.error = error;
      this.job = null;
      this.#onChange();
    }
  }

  /** @param {Kind} kind */
  async #useKind(kind) {
    this.dimensions = await rememberedDimensions(this.#host.store, kind);
    this.#kind = kind;
    await this.#host.store.set("kind", kind);
  }

  #follow(mustRead = false) {
    if (this.job) {
      this.#tracker.dropStale();
      return this.#show();
    }
    if (location.href !== this.#address) this.#tracker.forgetCleared();
    this.#address = location.href;
    const haveChanged = this.#tracker.follow();
    this.#show();
    if (haveChanged || mustRead) this.readUnasked();
  }

  #show() {
    this.cards = this.#tracker.inView();
    this.#layer.show(this.cards, this.dimensions);
    this.#onChange();
  }
}
