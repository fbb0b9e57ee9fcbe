// Writes a classic game's link as docs/formats.md describes it, apart from the app's own code.

import zlib from "node:zlib";

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** In as few characters as could hold any number below `limit`. */
function base62(number, limit) {
  let text = "";
  for (let place = 1n; place < limit; place *= 62n) text = DIGITS[(number / place) % 62n] + text;
  return text;
}

/** The fragment of a challenge to beat these moves. */
export function toBeat(moves, deal) {
  const group = (letters) => {
    const number = [...letters].reduce((sum, move) => sum * 4n + BigInt("LRUD".indexOf(move)), 0n);
    return base62(number, 4n ** BigInt(letters.length));
  };
  // A gzip file ends with its CRC-32 and its length.
  const packed = zlib.gzipSync(`dobbar1 classic ${deal} ${moves} [${moves.length}]`);
  const check = base62(BigInt(packed.readUInt32LE(packed.length - 8)), 2n ** 32n);
  const groups = moves.match(/.{1,29}/g).map(group);
  return `#beat1/classic/${deal}/${moves.length}/${groups.join("")}${check}`;
}
