// Sharing and files. A browser allows these only on the page, and only soon after a tap.

/**
 * @param {string} name
 * @param {string} base64
 * @returns {File}
 */
function png(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  return new File([bytes], name, { type: "image/png" });
}

/**
 * @param {string} text
 * @param {string | undefined} picture A PNG in base 64.
 * @returns {Promise<"Sent" | "SentAndCopied" | "Cancelled" | "Copied">}
 */
export async function share(text, picture) {
  const files = picture ? [png("dobbar.png", picture)] : [];
  const hasPicture = files.length > 0 && navigator.canShare?.({ files });
  // Chat apps may drop the text that comes with a picture, and Firefox on Android may drop any.
  const mayLoseText = hasPicture || /Android.*Firefox/.test(navigator.userAgent);
  // Begun first and not waited for, since the sheet must open while the tap is fresh.
  const copied =
    mayLoseText &&
    navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
  try {
    await navigator.share(hasPicture ? { text, files } : { text });
    return (await copied) ? "SentAndCopied" : "Sent";
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return "Cancelled";
    // This browser has no share sheet, or will not show it.
    await navigator.clipboard.writeText(text);
    return "Copied";
  }
}

/** @type {(name: string, contents: BlobPart, type: string) => void} */
export const saveFile = (name, contents, type) => save(new File([contents], name, { type }));

/** @type {(name: string, base64: string) => void} */
export const savePicture = (name, base64) => save(png(name, base64));

/** @param {File} file */
function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  // Safari asks the player first, and reads the file only then.
  setTimeout(() => URL.revokeObjectURL(href), 10 * 60_000);
}

/** @returns {Promise<File | undefined>} Nothing if the player picks no file. */
export async function pickFile() {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  // Safari sends no events to an input that is outside the document.
  document.body.append(input);
  try {
    await new Promise((done) => {
      input.onchange = done;
      input.oncancel = done;
      input.showPicker();
    });
    return input.files?.[0];
  } finally {
    input.remove();
  }
}

/**
 * As the engine's `text::decode`: a byte-order mark outranks the encoding that is named here.
 * @param {File} file
 * @param {number} bytes
 * @returns {Promise<unknown>}
 */
export function readText(file, bytes) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file.slice(0, bytes), /\.vrs$/i.test(file.name) ? "latin1" : "utf-8");
  });
}

export function vibrate() {
  // Before the first touch has ended, a browser refuses and complains.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(8);
}
