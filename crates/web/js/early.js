// Runs before all else, to fill a slow line at once with whatever the first screen needs.

{
  const { src, dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);
  /** @type {(name: string) => Promise<Response>} */
  const get = (name) => fetch(new URL(name, src));
  /** @type {(names?: string) => Promise<unknown>} They are then in the browser's cache. */
  const warm = (names = "") =>
    Promise.all(names.split(" ").map(async (name) => (await get(name)).blob()));
  const fetchTheRest = () => warm(`${dataset.rest} ${dataset.link}`);

  const [ui, core] = ["dobbar-ui_bg.wasm", "core/dobbar-core_bg.wasm"].map(get);
  // No board is shown before a link can be followed, or the player would begin the wrong game.
  const link = location.hash.startsWith("#beat")
    ? warm(dataset.link)
    : /^#[a-z]/i.test(location.hash) && fetchTheRest();
  if (navigator.language.startsWith("ne")) warm("split_language_ne.wasm").catch(String);
  Object.assign(window, { dobbarCode: { ui, core, link, fetchTheRest } });
}
