// Starts the interface, or says plainly that this web view is too old for it.

/** @returns {Promise<void>} */
async function start() {
  if (!CSS.supports("container-type", "size")) throw new Error("no container queries");
  const glue = "/dobbar-ui.js";
  /** @type {{ default: () => Promise<unknown> }} */
  const ui = await import(glue);
  await ui.default();
}

start().catch((/** @type {unknown} */ error) => {
  console.error(error);
  const notice = document.getElementById("cannot-start");
  if (notice !== null) notice.hidden = false;
});
