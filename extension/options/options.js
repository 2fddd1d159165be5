import { ApiError } from "../api/client.js";
import { api, store } from "../api/extension.js";
import { storedKeys, storeKey } from "../api/http.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { messageOf } from "../ui/words.js";
import { parseServer, serverAddress } from "./server.js";
import { automaticSites, BIG_SITES, patternFor, switchOff, switchOn } from "./sites.js";

const [sites, verdict, form] = ["sites", "verdict", "connection"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const [address, key] = form.querySelectorAll("input");

// The site that the reader came from is offered, and one that is switched off stays in the list until the page closes.
const offered = new URLSearchParams(location.search).get("site") ?? "";
const listed = new Set(/^https?:\/\//.test(offered) && URL.canParse(offered) ? [patternFor(offered)] : []);

async function drawSites() {
  const automatic = await automaticSites();
  for (const pattern of automatic) if (!BIG_SITES.includes(pattern)) listed.add(pattern);

  /** @type {(name: string, detail: string, origins: string[]) => HTMLElement} */
  function row(name, detail, origins) {
    const checked = origins.some((pattern) => automatic.includes(pattern));
    const onchange = () => (checked ? switchOff(origins) : switchOn(origins)).finally(drawSites);
    const control = h("input", { type: "checkbox", role: "switch", "data-key": name, checked, onchange });
    return h("li", {}, h("label", {}, h("span", {}, h("b", {}, name), h("span", { class: "muted" }, detail)), control));
  }

  fill(
    sites,
    row("The big review sites", "Amazon, Booking.com, Google Maps, TripAdvisor, Trustpilot and Yelp", BIG_SITES),
    [...listed].map((pattern) => row(pattern.split("/")[2], "This site only", [pattern])),
  );
}

/** @type {(tone: "positive" | "warning" | "neutral", words: string) => void} */
function say(tone, words) {
  verdict.className = tone;
  fill(verdict, icon(tone === "positive" ? "check" : tone === "warning" ? "warning" : "info"), words);
}

async function drawServer() {
  address.value = await serverAddress();
  key.value = "";
  key.placeholder = (await storedKeys(store, address.value)).length ? "Stored; type here to replace it" : "None yet";
}

async function saveAndTest() {
  const server = parseServer(address.value);
  const typedKey = key.value.trim();
  if (!/^[!-~]*$/.test(typedKey)) throw new Error("That is not a key: a key has no spaces or accents. Paste it again.");
  if (!(await chrome.permissions.request({ origins: [patternFor(server)] }))) {
    throw new Error("Nothing was saved, as FacetLens was not allowed to reach that address.");
  }
  say("neutral", "Testing…");
  await store.set("server", server);
  if (typedKey) await storeKey(store, server, typedKey);
  await drawServer();
  await api.health();
  await api.shortlists();
  await drawServer();
  const [accepted] = await storedKeys(store, server);
  if (typedKey && accepted !== typedKey)
    say("warning", "The server did not accept that key, so another one is in use.");
  else say("positive", "Connected. The server is ready and accepts the key.");
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  saveAndTest().catch((error) => {
    const advice =
      error instanceof ApiError && error.status === 0
        ? " Start it with “facetlens serve”, or correct the address."
        : "";
    say("warning", messageOf(error) + advice);
  });
});

await Promise.all([drawSites(), drawServer()]);
