// Runs before all else, to fill a slow line at once with whatever the first board needs.

{
  const { src, dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);
  /** @type {(name: string) => Promise<Response>} */
  const get = (name) => fetch(new URL(name, src));
  /** @type {(names?: string) => Promise<unknown>} They are then in the browser's cache. */
  const warm = (names = "") =>
    Promise.allSettled(names.split(" ").map(async (name) => (await get(name)).blob()));

  const [ui, core] = ["dobbar-ui_bg.wasm", "core/dobbar-core_bg.wasm"].map(get);
  if (location.hash.startsWith("#beat")) warm(dataset.link);
  if (navigator.language.startsWith("ne")) warm("split_language_ne.wasm");
  Object.assign(window, { dobbarCode: { ui, core, fetchTheRest: () => warm(dataset.rest) } });
}
