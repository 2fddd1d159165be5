/** @import {EntityInfo, Host, Shortlist} from "../api/types.js" */
import { holds, shortlistEntity, usualShortlist } from "../api/shortlist.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { messageOf } from "../ui/words.js";

/** "Add to shortlist", the choice of list, and the way to the comparison. */
export class Shortlisting {
  #controls = h("div", { class: "shortlisting" });
  #message = h("p", { class: "message muted", role: "status" });
  element = h("div", {}, this.#controls, this.#message);
  /** @type {EntityInfo | undefined} */
  #entity;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #host;

  /**
   * @param {Host} host
   * @param {AbortSignal} signal
   */
  constructor(host, signal) {
    this.#host = host;
    // Shortlists change in other tabs.
    addEventListener("focus", () => this.refresh(), { signal });
  }

  refresh() {
    if (this.#entity) this.#update();
  }

  /** @param {EntityInfo} entity */
  show(entity) {
    if (entity.id === this.#entity?.id) return;
    this.#entity = entity;
    this.#draw(entity, [], undefined);
    this.#update();
  }

  /**
   * Makes a change, if given one, and draws the lists as they then are. One at a time, or a double click makes two lists.
   * @param {() => Promise<unknown>} [change]
   */
  #update(change) {
    const { api, store } = this.#host;
    this.#queue = this.#queue.then(async () => {
      try {
        await change?.();
        const shortlists = await api.shortlists();
        const entity = this.#entity;
        if (!entity) return;
        const usual = await usualShortlist(store, shortlists, entity.kind);
        const holding = change ? undefined : [usual, ...shortlists].find((one) => one && holds(one, entity));
        this.#draw(entity, shortlists, holding ?? usual);
        fill(this.#message);
      } catch (error) {
        if (change) fill(this.#message, messageOf(error));
      }
    });
  }

  /**
   * @param {EntityInfo} entity
   * @param {Shortlist[]} shortlists
   * @param {Shortlist | undefined} current
   */
  #draw(entity, shortlists, current) {
    const { api, store, openComparison } = this.#host;
    const isOn = !!current && holds(current, entity);
    const toggle = () =>
      this.#update(() =>
        isOn ? api.removeFromShortlist(current.id, entity.id) : shortlistEntity(this.#host, entity, current),
      );
    const choose = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      this.#update(() => store.set(`shortlist:${entity.kind}`, target.value));
    const others = shortlists.filter((one) => one !== current);
    fill(
      this.#controls,
      others.length > 0 &&
        h(
          "select",
          { class: "field", "aria-label": "Shortlist", "data-key": "list", onchange: choose },
          h("option", { value: current?.id ?? "" }, current?.name ?? "A new shortlist"),
          others.map(({ id, name }) => h("option", { value: id }, name)),
        ),
      h(
        "button",
        {
          class: isOn ? "button" : "button primary",
          "data-key": "toggle",
          title: isOn ? "Click to remove it" : null,
          onclick: toggle,
        },
        icon(isOn ? "check" : "plus"),
        isOn ? "On your shortlist" : "Add to shortlist",
      ),
      h(
        "button",
        {
          class: isOn ? "button primary" : "button",
          "data-key": "compare",
          onclick: () => openComparison(current?.id),
        },
        "Compare",
        !!current?.entities.length && ` (${current.entities.length})`,
      ),
    );
  }
}
