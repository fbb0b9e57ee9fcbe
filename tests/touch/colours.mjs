// The tiles' colours, for every kind of colour vision.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "../support/phone.mjs";

// What each kind sees of linear red, green and blue (Machado, Oliveira and Fernandes, 2009).
const VISION = {
  usual: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protan: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deutan: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritan: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};
const TO_XYZ = [0.4339, 0.3762, 0.19, 0.213, 0.715, 0.072, 0.018, 0.109, 0.873];
/** In CIE76. About 2 can just be seen. */
const CLEARLY_DIFFERENT = 8;

const times = (matrix, [r, g, b]) =>
  [0, 3, 6].map((row) => Math.max(0, matrix[row] * r + matrix[row + 1] * g + matrix[row + 2] * b));

function linear(hex) {
  const channels = hex.match(/\w\w/g).map((pair) => Number.parseInt(pair, 16) / 255);
  return channels.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
}

function distance(one, other, vision) {
  const [a, b] = [one, other].map((hex) => {
    const xyz = times(TO_XYZ, times(vision, linear(hex)));
    const [x, y, z] = xyz.map((c) => (c > 0.008856 ? Math.cbrt(c) : 7.787 * c + 16 / 116));
    return [116 * y, 500 * (x - y), 200 * (y - z)];
  });
  return Math.hypot(...a.map((part, index) => part - b[index]));
}

function contrast(one, other) {
  const [a, b] = [one, other].map((hex) => times(TO_XYZ, linear(hex))[1] + 0.05);
  return Math.max(a / b, b / a);
}

for (const colorScheme of ["light", "dark"]) {
  test(`each ${colorScheme} tile can be read, and told from the next`, async (t) => {
    const phone = await Phone.open(t, { colorScheme });
    const tiles = await phone.run(() =>
      Array.from({ length: 17 }, (_, shade) => {
        const probe = document.body.appendChild(document.createElement("i"));
        probe.className = `shade-${shade}`;
        const read = (name) => getComputedStyle(probe).getPropertyValue(name);
        return {
          number: 2 << shade,
          tile: read("--tile"),
          label: read("--label"),
          rim: read("--rim"),
        };
      }),
    );
    const faults = tiles.filter(({ tile, label }) => contrast(tile, label) < 5.5);
    for (const [name, vision] of Object.entries(VISION)) {
      tiles.slice(1).forEach((next, index) => {
        const apart = (part) =>
          distance(tiles[index][part] || tiles[index].tile, next[part] || next.tile, vision);
        const most = Math.max(apart("tile"), apart("rim"), apart("label"));
        if (most < CLEARLY_DIFFERENT)
          faults.push(`${name}: ${next.number} is ${most} from the last`);
      });
    }
    assert.deepEqual(faults, []);
  });
}
