// Starts the interface, or says plainly that this web view is too old for it.

/** @returns {Promise<void>} */
async function start() {
  if (!CSS.supports("container-type", "size")) throw new Error("no container queries");
  const glue = "/dobbar-ui.js";
  // Side by side. Text that is laid out before its fonts arrive has to be laid out twice.
  /** @type {[WebAssembly.Module, { default: (options: object) => Promise<unknown> }, unknown]} */
  const [wasm, ui] = await Promise.all([
    WebAssembly.compileStreaming(fetch("/dobbar-ui_bg.wasm")),
    import(glue),
    Promise.allSettled(Array.from(document.fonts, (font) => font.load())),
  ]);
  await ui.default({ module_or_path: wasm });
}

start().catch((/** @type {unknown} */ error) => {
  console.error(error);
  const notice = document.getElementById("cannot-start");
  if (notice !== null) notice.hidden = false;
});
