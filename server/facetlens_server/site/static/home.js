import { storeKey } from "/extension/api/http.js";
import { fill } from "/extension/ui/dom.js";
import { icon } from "/extension/ui/icons.js";
import { host } from "./host.js";

const RETRY_MS = 2000;

const health = document.getElementById("health");
const keyForm = document.getElementById("key");

function say(well, message) {
  // A screen reader would repeat the message at every retry.
  if (health.textContent === message) return;
  health.className = `health ${well ? "positive" : "warning"}`;
  fill(health, icon(well ? "check" : "warning"), message);
}

async function checkHealth() {
  try {
    await host.api.health();
  } catch (error) {
    say(
      false,
      error.status ? `Not ready. ${error.message}` : "The server has stopped. Start it with “facetlens serve”.",
    );
    setTimeout(checkHealth, RETRY_MS);
    return;
  }
  say(true, "All is well. The server is ready.");
  await checkKey();
}

async function checkKey() {
  keyForm.hidden = await host.api.shortlists().then(
    () => true,
    (error) => error.problem !== "key",
  );
}

keyForm.addEventListener("input", () => keyForm.key.setCustomValidity(""));
keyForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  await storeKey(host.store, location.origin, keyForm.key.value.trim());
  await checkKey();
  if (keyForm.hidden) return;
  keyForm.key.setCustomValidity("The server does not know that key.");
  keyForm.reportValidity();
});

document.getElementById("address")?.append(location.origin);
checkHealth();
