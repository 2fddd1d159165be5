// Runs on the sites that the reader has switched on. A content script cannot itself be a module.
import(chrome.runtime.getURL("content/main.js")).then(({ commands }) => commands.rateAutomatically());
