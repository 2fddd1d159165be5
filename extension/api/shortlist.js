/** @import {EntityInfo, Kind, Shortlist, Store} from "./types.js" */
/** @import {Api} from "./client.js" */

/** @type {Record<Kind, string>} */
export const FIRST_NAMES = { hotel: "Hotels", restaurant: "Restaurants", product: "Products", other: "Shortlist" };

/** @type {(shortlist: Shortlist, entity: EntityInfo) => boolean} */
export const holds = (shortlist, { id }) =>
  shortlist.entities.some((entity) => entity.id === id || entity.merged.some((part) => part.id === id));

/** @type {(store: Store, kind: Kind) => Promise<string[]>} */
export const rememberedDimensions = async (store, kind) => (await store.get(`dimensions:${kind}`)) ?? [];

/**
 * The shortlist that this kind of entity last went on.
 * @type {(store: Store, shortlists: Shortlist[], kind: Kind) => Promise<Shortlist | undefined>}
 */
export async function usualShortlist(store, shortlists, kind) {
  const id = await store.get(`shortlist:${kind}`);
  return shortlists.find((one) => one.id === id) ?? shortlists.find((one) => one.name === FIRST_NAMES[kind]);
}

/**
 * Adds an entity to a shortlist: the given one, else the usual one, else a new one.
 * A shortlist without dimensions takes those that the reader has typed for this kind.
 * @param {{api: Api, store: Store}} host
 * @param {EntityInfo} entity
 * @param {Shortlist} [chosen]
 */
export async function shortlistEntity({ api, store }, { id, kind }, chosen) {
  const shortlist =
    chosen ??
    (await usualShortlist(store, await api.shortlists(), kind)) ??
    (await api.createShortlist(FIRST_NAMES[kind]));
  await api.addToShortlist(shortlist.id, id);
  await store.set(`shortlist:${kind}`, shortlist.id);
  const dimensions = (await rememberedDimensions(store, kind)).map((text) => ({ text, weight: 1 }));
  if (dimensions.length && !shortlist.dimensions.length) await api.updateShortlist(shortlist.id, { dimensions });
  return shortlist;
}
