// Visits every screen, calling `look` with a name at each.

import { GAMES, MOVES } from "./profile.mjs";
import { signIn } from "./server.mjs";

export async function tour(app, look) {
  const visit = async (name, presses, words) => {
    await app.press(...presses);
    await app.sees(words);
    await look(name);
  };
  await visit("help-elsewhere", ["Hint"], "Try hints on another deal?");
  await app.press("Cancel");
  await app.skip(MOVES.slice(0, 110));
  await visit("game", [], "1,152");
  await visit("consent", ["Undo"], "Carry on as practice?");
  await visit("help", ["Cancel", "How to play"], "Four words");
  await app.press("Back");
  await app.paste(GAMES[0].record);
  await visit("would-be-help", [], "counts as help");
  await app.press("Play first");
  await app.stopsSeeing("Paste a friend");
  await app.skip(MOVES, { from: 110 });
  await visit("result", [], "your games");
  await app.press("Close");
  await visit("share", ["Share"], "Challenge a friend");
  await visit("review", ["Close", "Review"], "Turning points");
  await visit("hint", ["Try from here", "Hint"], "Autoplay");
  await visit("menu", ["Menu"], "Preferences");
  await visit("preferences", ["Preferences"], "Theme");
  await visit("calendar", ["Back", "History"], "Longest streak");
  await visit("day", ["Friday 25 December"], "Daily game");
  await visit("games", ["Close", "Games"], "1,404");
  await visit("replay", ["Daily game"], "Move 150 of 150");
  await visit("statistics", ["Back", "Statistics"], "Top tiles");
  await visit("paste", ["Back", "Paste a game", "Open"], "no game in that text");
  await visit("backup", ["Back", "Backup"], "never erases");
  await visit("gallery", ["Back", "More games"], "Numberwang");
  await visit("own", ["Your own"], "Columns");
  await visit("free", ["Back", "The free game", "Drop a 1"], "Total 1");
  await visit("change", ["Back", "Making change"], "Largest total");
  await visit("directions", ["Back", "5D"], "Q and E");
  await visit("5d", ["Got it"], "2048 · 5D");
  await visit("fibonacci", ["Menu", "More games", "Fibonacci"], "Deal again");
  await visit("variant-help", ["How to play"], "upper bound");
  await app.press("Back", "Today’s game");
  await visit("practice", ["Practice try"], "Today’s result");
  await app.press("Menu", "Account");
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
