// Plays the site as on a phone, and keeps the pictures for the listings and the README.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { toBeat } from "../support/link.mjs";
import { Phone } from "../support/phone.mjs";
import { ROOT, sleep, TODAY } from "../support/profile.mjs";

const LANGUAGES = { "en-US": "en", "ne-NP": "ne" };
const images = (locale) => path.join(ROOT, "fastlane/metadata/android", locale, "images");
const shot = (locale, name) => path.join(images(locale), "phoneScreenshots", `${name}.png`);
const convert = (...args) => execFileSync("convert", args);
/** A whole game on today's deal, as a fair player might play it. */
const PLAYED = fs.readFileSync(new URL("game.txt", import.meta.url), "utf8").split(" ")[3];

/** Five pictures, each to the file that `fileOf` gives for its name. */
async function takePictures(phone, language, fileOf) {
  // Buttons are found by their English names, so the language changes only for the picture.
  const keep = async (name, theme = "light") => {
    await phone.prefer({ language, theme });
    await sleep(2500);
    await phone.screenshot(fileOf(name));
    convert(fileOf(name), "+dither", "-colors", "256", "-strip", `PNG24:${fileOf(name)}`);
    await phone.prefer({ language: "en", theme: "light" });
    await phone.ready();
  };
  const [early, late] = [0.55, 0.85].map((share) => Math.floor(share * PLAYED.length));
  await phone.skip(PLAYED.slice(0, early));
  await keep("1-today");
  await phone.paste(toBeat(PLAYED.slice(0, -40), TODAY));
  await phone.skip(PLAYED.slice(0, late), { from: early });
  await keep("2-challenge", "dark");
  await phone.skip(PLAYED, { from: late });
  await keep("3-result");
  await phone.press("Review");
  await phone.sees("Where it was lost");
  await keep("4-review");
  await phone.visit(phone.site);
  await phone.press("Menu", "More games");
  await keep("5-more-games");
}

// The App Store has no listings in Nepali.
for (const [device, size, deviceScaleFactor] of [
  ["iphone", [440, 956], 3],
  ["ipad", [1032, 1376], 2],
]) {
  test(`the App Store's pictures of an ${device}`, async (t) => {
    const folder = path.join(ROOT, "fastlane/screenshots/en-US");
    fs.mkdirSync(folder, { recursive: true });
    const phone = await Phone.open(t, { size, deviceScaleFactor });
    await takePictures(phone, "en", (name) => path.join(folder, `${device}-${name}.png`));
  });
}

for (const [locale, language] of Object.entries(LANGUAGES)) {
  test(`the listing's pictures in ${locale}`, async (t) => {
    fs.rmSync(images(locale), { recursive: true, force: true });
    fs.mkdirSync(path.dirname(shot(locale, "")), { recursive: true });
    const phone = await Phone.open(t, { size: [405, 720], deviceScaleFactor: 8 / 3 });
    await takePictures(phone, language, (name) => shot(locale, name));

    const row = (names, height) =>
      names.flatMap((name) => [
        "(",
        shot(locale, name),
        "-resize",
        `x${height}`,
        "-bordercolor",
        "#c8102e",
        "-border",
        "12",
        ")",
      ]);
    const three = row(["1-today", "2-challenge", "3-result"], 440);
    const canvas = [
      "+append",
      "-background",
      "#c8102e",
      "-gravity",
      "center",
      "-extent",
      "1024x500",
    ];
    convert(...three, ...canvas, "-strip", `PNG24:${images(locale)}/featureGraphic.png`);
    fs.copyFileSync(path.join(ROOT, "public/web/maskable-512.png"), `${images(locale)}/icon.png`);
  });
}

function sideBySide(files, name) {
  const framed = ["-resize", "x720", "-bordercolor", "#d8d4ca", "-border", "8", "+append"];
  convert(
    ...files,
    ...framed,
    "+dither",
    "-colors",
    "256",
    "-strip",
    path.join(ROOT, "docs", name),
  );
}

test("the pictures of the README and the manual", async (t) => {
  const phone = await Phone.open(t, { size: [405, 720], deviceScaleFactor: 2 });
  const keep = async (name) => {
    const file = path.join(phone.profile.home, `${name}.png`);
    await sleep(1500);
    await phone.screenshot(file);
    return file;
  };
  await phone.press("Menu", "Race", "Start the race");
  await phone.keys("LDRD".repeat(30), 200);
  const race = await keep("race");
  await phone.press("Today’s game");
  await phone.skip(PLAYED);
  await phone.press("Menu", "Learn");
  const course = await keep("course");
  await phone.visit();
  await phone.press("Review", "Try it again", "Hint");
  await phone.sees("Autoplay");
  const hint = await keep("hint");
  const [today, result, review] = ["1-today", "3-result", "4-review"].map((it) =>
    shot("en-US", it),
  );
  sideBySide([today, result, review], "playing.png");
  sideBySide([course, hint, race], "learning.png");
  sideBySide([today, shot("ne-NP", "2-challenge"), result, review, race], "screenshot.png");
});
