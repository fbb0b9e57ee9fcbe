// Visits every screen, calling `look` with a name at each.

import { toBeat } from "./link.mjs";
import { roundAndRound } from "./long-game.mjs";
import { GAMES, MOVES } from "./profile.mjs";
import { signIn } from "./server.mjs";

export async function tour(app, look) {
  const visit = async (name, presses, words) => {
    await app.press(...presses);
    await app.sees(words);
    await look(name);
  };
  await visit("first", [], "Every tile slides");
  const [, , deal, theirs] = GAMES[3].record.split(" ");
  await app.paste(toBeat(theirs, deal));
  await visit("challenge", [], "Beat 1,368");
  await app.skip(roundAndRound(150, deal), { deal });
  await visit("who-won", [], "your games");
  await app.page.locator(".banner .bare").press("Enter");
  await app.paste(toBeat(theirs, deal));
  await visit("side-by-side", [], "played this one already");
  await visit("help-elsewhere", ["Back", "Back", "Back", "Today’s game", "Hint"], "another deal?");
  await app.press("Cancel");
  await app.skip(MOVES.slice(0, 110));
  await visit("game", [], "1,152");
  await visit("consent", ["Undo"], "Carry on as practice?");
  await visit("help", ["Cancel", "How to play"], "20,480");
  await app.press("Back");
  await app.paste(GAMES[0].record);
  await visit("would-be-help", [], "counts as help");
  await app.press("Close", "Back", "Back");
  await app.skip(MOVES, { from: 110 });
  await visit("result", [], "Your first score");
  await visit("share", ["Share"], "Save the picture");
  await visit("review", ["Close", "Review"], "Turning points");
  await visit("hint", ["Try from here", "Hint"], "Autoplay");
  await visit("menu", ["Menu"], "Settings");
  await visit("settings", ["Settings"], "Theme");
  await visit("calendar", ["Back", "History"], "Longest streak");
  await visit("day", ["Friday 25 December"], "Daily game");
  await visit("games", ["Close", "Games"], "1,404");
  await visit("replay", ["Daily game"], "Move 150 of 150");
  await visit("statistics", ["Back", "Statistics"], "Top tiles");
  await visit("paste", ["Back", "Paste a game", "Open"], "no game in that text");
  await visit("backup", ["Back", "Settings", "Backup"], "never erases");
  await visit("gallery", ["Back", "Back", "More games"], "Numberwang");
  await visit("own", ["Your own"], "Columns");
  await visit("free", ["Back", "The free game", "Drop a 1"], "Total 1");
  await visit("change", ["Back", "Making change"], "Largest total");
  await visit("directions", ["Back", "5D"], "two halves");
  await visit("5d", ["Got it"], "2048 · 5D");
  await visit("fibonacci", ["Menu", "More games", "Fibonacci"], "Start again");
  await visit("variant-help", ["How to play"], "upper bound");
  await app.press("Back", "Today’s game");
  await visit("dismissed", ["Close"], "See the result");
  await visit("practice", ["Start again"], "Today’s result");
  await app.press("Menu", "Settings", "Account");
  await signIn(app, "sample", "Sign up");
  await visit("recovery-code", [], "shown only once");
  await app.press("I have written it down");
  await app.sees("Up to date");
  await visit("account", [], "Players");
  await visit("new-code", ["New recovery code"], "The old code");
  await visit("sign-in", ["Close", "Sign out"], "Change the server");
  await signIn(app, "another", "Sign up");
  await visit("whose-games", ["I have written it down"], "Add this device’s games?");
}
