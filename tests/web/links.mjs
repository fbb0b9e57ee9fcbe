// Links to a challenge, a game and a page, and what Back, Forward and reload do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startHost } from "../support/host.mjs";
import { Phone } from "../support/phone.mjs";
import { cli, GAMES, MOVES, movesOf, replay, until } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

const OTHER = GAMES.find(({ record }) => record.includes(" classic seed/"));
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function shared(phone, ...presses) {
  await phone.run(() => navigator.clipboard.writeText(""));
  await phone.press(...presses);
  return until(() => phone.run(() => navigator.clipboard.readText()));
}

const linkIn = (message) => message.split("\n").at(-1);

test("a second person opens a challenge and a game, as a chat app has left them", async (t) => {
  const host = await startHost(t);
  const sender = await Phone.open(t, { site: host.address, ...CLIPBOARD });
  await sender.paste(OTHER.record);
  const challenge = await shared(sender, "Share", "Skip");
  const message = await shared(sender, "Close", "Send the replay");
  assert.match(challenge, /\nCan you beat [\d,]+ with the same luck\?\nhttp/);
  assert.ok(linkIn(message).startsWith(`${host.address}#game1/`));
  assert.deepEqual(cli(["replay"], message).cells, OTHER.cells);

  const friend = await Phone.launch(t, { site: host.address });
  await friend.visit(`${linkIn(challenge).replace("#", "?fbclid=IwAR0#")}).`);
  await friend.sees("Practice");
  assert.doesNotMatch(await friend.text(), /Open in/);
  const game = await friend.play(movesOf(OTHER).slice(0, 6), { deal: OTHER.record.split(" ")[2] });
  await friend.hasSaved(6);
  await friend.reload();
  await friend.shows(game);

  await friend.visit(`${linkIn(message)}?utm_source=chat`);
  await friend.sees(`After move ${OTHER.moves}`);
  assert.ok(!host.asked.some((address) => address.includes("game1")));

  const app = await Window.open(t);
  await app.paste(message);
  await app.sees(`After move ${OTHER.moves}`);
});

test("a link to today's game asks first, and a cut or altered one is refused with the cause", async (t) => {
  const sender = await Phone.open(t, CLIPBOARD);
  await sender.skip(MOVES);
  const presses = ["Menu", "History", "Games", "Today’s game", "Send the replay"];
  const link = linkIn(await shared(sender, ...presses));

  const friend = await Phone.launch(t, { site: sender.site });
  for (const [broken, cause] of [
    [link.slice(0, -9), "was cut short"],
    [link.replace("12-25", "12-24"), "was changed"],
    [link.replace("game1", "game2"), "from a newer Dobbar"],
    [`${sender.site}#gam`, "was cut short"],
  ]) {
    await friend.visit(broken);
    await friend.sees(cause);
    await friend.press("Go to the game");
    await until(() => friend.run(() => history.state === null));
  }
  await friend.visit(link);
  await friend.press("Play first");
  await friend.shows(replay(""));
  assert.equal((await friend.view()).game.ranked, true);
});

test("a page has a link, stays through a reload, and follows Back and Forward", async (t) => {
  const phone = await Phone.open(t, CLIPBOARD);
  const link = linkIn(await shared(phone, "Menu", "More games", "Why 2048 must end", "Share"));
  assert.deepEqual([link, phone.page.url()], Array(2).fill(`${phone.site}#page1/making-change`));
  await phone.reload();
  await phone.sees("Binary ones");

  const friend = await Phone.launch(t, { site: phone.site });
  await friend.visit(`${link}.`);
  await friend.sees("Binary ones");
  await friend.page.goBack();
  await friend.shows(replay(""));
  assert.equal(friend.page.url(), phone.site);
  await friend.page.goForward();
  await friend.sees("Binary ones");
});

test("sharing uses the share sheet, and where nothing works the text is shown to copy", async (t) => {
  const phone = await Phone.open(t);
  await phone.run(() => {
    navigator.share = async ({ text }) => Object.assign(window, { sent: text }) && undefined;
  });
  await phone.press("Menu", "More games", "Share");
  await phone.sees("Shared.");
  const sent = await phone.run(() => {
    navigator.share = undefined;
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
    return window.sent;
  });
  await phone.press("Share");
  assert.equal(await phone.page.getByLabel("Copy it").inputValue(), sent);
});
