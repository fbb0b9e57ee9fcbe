// Five people, eight days, and nothing between them but the links in a chat.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playOut, sent } from "../support/chat.mjs";
import { startHost } from "../support/host.mjs";
import { Phone } from "../support/phone.mjs";
import { cli, Profile } from "../support/profile.mjs";

const NEPALI = { size: [360, 640], locale: "ne-NP", timezoneId: "Asia/Kathmandu" };
const ENGLISH = { timezoneId: "Asia/Kathmandu" };
const WORDS = {
  en: { name: "Your name", join: "Join the group", send: "Send to Family" },
  ne: { name: "तपाईंको नाम", join: "समूहमा जोडिने", send: "Family मा पठाउने" },
};
const FAMILY = [
  { name: "Dai", options: ENGLISH, words: WORDS.en },
  { name: "आमा", options: NEPALI, words: WORDS.ne },
  { name: "बुबा", options: NEPALI, words: WORDS.ne, misses: [2, 3, 4] },
  { name: "Didi", options: ENGLISH, words: WORDS.en, losesStorageOn: 5 },
  { name: "Kaka", options: { timezoneId: "Asia/Qatar" }, words: WORDS.en },
];

/** Day 0 is Sunday. Each begins at 21:15 in Qatar, so this is a quarter of an hour into it. */
const startOf = (day) => `2026-12-${19 + day}T18:30:00Z`;

// Runs in the page.
async function readTables() {
  const ask = (command, request) => dobbarShell.invoke(command, { request });
  const group = (await ask("friends", null)).groups[0].group.key;
  const tables = [0, 1].map(async (days_back) => {
    const { week } = await ask("group", { group, days_back });
    return week.map(({ person, wins, total, days }) => ({ name: person.name, wins, total, days }));
  });
  return Promise.all(tables);
}

test("a family plays eight days through links alone, and all end with one table", async (t) => {
  const site = (await startHost(t)).address;
  const launch = (member, day) =>
    Phone.launch(t, { site, profile: new Profile(startOf(day)), ...member.options });
  const [chat, scores] = [[], []];
  for (let day = 0; day < 8; day += 1) {
    scores.push([]);
    for (const [place, member] of FAMILY.entries()) {
      if (member.misses?.includes(day)) continue;
      if (member.losesStorageOn === day) member.phone = await member.phone.close();
      member.phone ??= await launch(member, day);
      const { phone, words, name } = member;
      phone.profile.setClock(startOf(day));
      await phone.page.goto("about:blank");
      await phone.visit(chat.at(-1)?.link);

      if (member.losesStorageOn === day) await phone.press(`I’m ${name}`);
      if (day === 0 && place > 0) {
        await phone.type(words.name, name);
        await phone.press(words.join);
      }
      if (place > 0) await phone.page.locator(".rival").waitFor();
      else if (day > 0) await phone.sees(`That link is from ${19 + day} December.`);
      scores[day].push({ name, score: await playOut(phone, 10 * day + place) });
      if (name === "Kaka") await phone.sees("Next game at 21:15");
      if (day === 7 && name === "Dai") await phone.sees("Last week’s winner");

      if (chat.length === 0) {
        await phone.press("Start a group");
        await phone.type(words.name, name);
      }
      chat.push(await sent(phone, () => phone.press(chat.length > 0 ? words.send : "Start it")));
      await phone.hasSaved((await phone.view()).game.moves);
    }
  }

  const tables = [];
  for (const { phone } of FAMILY) {
    await phone.visit(chat.at(-1).link);
    await phone.page.locator(".group-week").waitFor();
    assert.equal(await phone.page.locator(".layer .remark").count(), 0);
    tables.push(await phone.run(readTables));
  }
  for (const table of tables) assert.deepEqual(table, tables[0]);

  const best = (day) => Math.max(...day.map(({ score }) => score));
  for (const { name, wins, total } of tables[0][1]) {
    const own = scores.slice(0, 7).map((day) => day.find((it) => it.name === name)?.score ?? 0);
    assert.equal(
      total,
      own.reduce((sum, score) => sum + score),
    );
    assert.equal(wins, own.filter((score, day) => score === best(scores[day])).length);
  }
  const ranked = scores.map((day) => day.map(({ score }) => score).sort((a, b) => b - a));
  const { days } = cli(["table"], chat.map(({ text }) => text).join("\nWell played!\n"));
  assert.deepEqual(
    days.map(({ results }) => results.map(({ score }) => score)),
    ranked,
  );
  assert.ok(chat.at(-1).text.includes(` · ${ranked[7][0].toLocaleString("en")}\n2. `));
  t.diagnostic(`links: ${chat.map(({ link }) => link.length).join(" ")}`);
});
