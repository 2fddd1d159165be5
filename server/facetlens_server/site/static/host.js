// What the extension's modules need from their surroundings, given by a plain web page.

import { Api } from "/extension/api/client.js";
import { httpTransport } from "/extension/api/http.js";

const store = {
  get: async (key) => JSON.parse(localStorage.getItem(key)) ?? undefined,
  set: async (key, value) => localStorage.setItem(key, JSON.stringify(value)),
};

export const comparisonUrl = (shortlist) => `/demo/compare${shortlist ? `?shortlist=${shortlist}` : ""}`;

export const host = {
  api: new Api(httpTransport(location.origin, store)),
  store,
  keep: true,
  openComparison: (shortlist) => location.assign(comparisonUrl(shortlist)),
};
