/**
 * Rejects as soon as the signal fires.
 * @type {(milliseconds: number, signal?: AbortSignal) => Promise<void>}
 */
export const pause = (milliseconds, signal) =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), { once: true });
    setTimeout(resolve, milliseconds);
  });
