// Sharing and files. A browser allows these only on the page, and only soon after a tap.

/**
 * @param {string} text
 * @returns {Promise<"Sent" | "Cancelled" | "Copied">}
 */
export async function share(text) {
  try {
    await navigator.share({ text });
    return "Sent";
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return "Cancelled";
    // This browser has no share sheet, or will not show it.
    await navigator.clipboard.writeText(text);
    return "Copied";
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari asks the player first, and reads the file only then.
  setTimeout(() => URL.revokeObjectURL(href), 10 * 60_000);
}

/**
 * @param {number} mostBytes
 * @returns {Promise<Uint8Array | undefined>} Nothing if the player picks no file.
 */
export async function openFile(mostBytes) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  // Safari sends no events to an input that is outside the document.
  document.body.append(input);
  try {
    await new Promise((done) => {
      input.onchange = done;
      input.oncancel = done;
      input.showPicker();
    });
    const file = input.files?.[0];
    return file && new TextEncoder().encode(await readText(file.slice(0, mostBytes)));
  } finally {
    input.remove();
  }
}

/**
 * Unlike `Blob.text`, this also reads the UTF-16 that Notepad may have saved.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

export function vibrate() {
  // Before the first touch has ended, a browser refuses and complains.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(8);
}
