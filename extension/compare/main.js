import { api, ask, store } from "../api/extension.js";
import { showComparison } from "./page.js";

showComparison({ api, store, openOptions: () => ask({ type: "open-options" }) });
