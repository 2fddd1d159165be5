// The comparison page's state: the reader's shortlists, the open one, and its ranking.

/** @import {Comparison, Dimension, Method, Shortlist} from "../api/types.js" */
import { pause } from "../ui/pause.js";

// Dragging a weight passes through values that nobody wants ranked.
const SETTLE_MS = 80;

/** @typedef {{since: string | null, until: string | null, method: Method}} Filter */
/** @typedef {Comparison & Filter & {dimensions: Dimension[]}} Result A ranking, with the question that it answers. */

export class Desk {
  /**
   * Null until the server has answered.
   * @type {Shortlist[] | null}
   */
  shortlists = null;
  /** @type {Shortlist | undefined} */
  shortlist;
  /** @type {Filter} */
  filter = { since: null, until: null, method: "default" };
  /** @type {Result | null} */
  result = null;
  /** @type {unknown} */
  error = null;
  isRanking = false;

  #wanted;
  #onChange;
  #ranking = new AbortController();
  /** @type {Promise<unknown>} */
  #saving = Promise.resolve();
  /** @type {Map<string, Dimension[]>} */
  #unsaved = new Map();
  #edits = 0;

  /**
   * @param {import("../api/client.js").Api} api
   * @param {string | null} wanted The shortlist to open.
   * @param {() => void} onChange
   */
  constructor(api, wanted, onChange) {
    this.api = api;
    this.#wanted = wanted;
    this.#onChange = onChange;
  }

  /** @param {string} id */
  open(id) {
    this.#wanted = id;
    return this.refresh();
  }

  /**
   * Catches up with the server, where other tabs add to the shortlists.
   * @returns {Promise<void>}
   */
  async refresh() {
    const edits = this.#edits;
    const shortlists = await this.#save().then(this.api.shortlists).catch(this.#fail);
    if (!shortlists) return;
    // The reader has changed a dimension meanwhile, so this answer is already old.
    if (edits !== this.#edits) return this.refresh();

    const shortlist = shortlists.find(({ id }) => id === this.#wanted) ?? shortlists[0];
    const isSame = JSON.stringify([shortlist, shortlists]) === JSON.stringify([this.shortlist, this.shortlists]);
    if (isSame && !this.error) return;
    if (shortlist?.id !== this.shortlist?.id) this.result = null;
    this.shortlists = shortlists;
    this.shortlist = shortlist;
    this.#wanted = shortlist?.id ?? null;
    void this.#rank();
  }

  /** @param {Dimension[]} dimensions */
  setDimensions(dimensions) {
    const { shortlist } = this;
    if (!shortlist) return;
    shortlist.dimensions = dimensions;
    this.#edits += 1;
    this.#unsaved.set(shortlist.id, dimensions);
    this.#save().catch(this.#fail);
    void this.#rank();
  }

  /** @param {Partial<Filter>} changes */
  setFilter(changes) {
    this.filter = { ...this.filter, ...changes };
    void this.#rank();
  }

  /** In turn, so that the last change stays. What was typed while the server was away waits for its return. */
  #save() {
    const send = async () => {
      for (const [id, dimensions] of this.#unsaved) {
        this.#unsaved.delete(id);
        await this.api.updateShortlist(id, { dimensions }).catch((error) => {
          if (error.problem === "offline" && !this.#unsaved.has(id)) this.#unsaved.set(id, dimensions);
          throw error;
        });
      }
    };
    return (this.#saving = this.#saving.then(send, send));
  }

  async #rank() {
    this.#ranking.abort();
    const { signal } = (this.#ranking = new AbortController());
    const entities = this.shortlist?.entities.map(({ id }) => id) ?? [];
    const question = { dimensions: this.shortlist?.dimensions ?? [], ...this.filter };
    this.error = null;
    this.isRanking = entities.length > 0;
    if (!entities.length) this.result = null;
    this.#onChange();
    if (!entities.length) return;
    try {
      await pause(SETTLE_MS, signal);
      this.result = { ...(await this.api.compare({ entities, ...question }, { signal })), ...question };
      this.isRanking = false;
      this.#onChange();
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** An old ranking beside new controls would mislead, so it goes. */
  #fail = (/** @type {unknown} */ error) => {
    this.#ranking.abort();
    this.error = error;
    this.result = null;
    this.isRanking = false;
    this.#onChange();
  };
}
