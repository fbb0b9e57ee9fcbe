// Games whose moves are known in advance, so that a test can wait for the last one.

import { replay, until } from "./profile.mjs";

const [RULES, DEAL] = ["8x8:powers-of-two", "seed/0000000000000001"];

/** Round and round, skipping any swipe that moves nothing, until the game or the rounds end. */
export function roundAndRound(rounds, deal, rules = "classic") {
  let moves = "LURD".repeat(rounds);
  for (;;) {
    try {
      replay(moves, deal, rules);
      return moves;
    } catch (error) {
      const number = Number(String(error.stderr).match(/move (\d+) moves nothing/)[1]);
      const before = moves.slice(0, number - 1);
      if (replay(before, deal, rules).over) return before;
      moves = before + moves.slice(number);
    }
  }
}

/** Plays some rounds of the new classic game that has just been dealt, whatever its luck. */
export async function playTheNewGame(app, rounds) {
  const { game } = await app.profile.hasSaved(0, "new/classic");
  const deal = game.record.split(" ")[2];
  const moves = roundAndRound(rounds, deal);
  const played = await app.play(moves, { deal });
  await app.profile.hasSaved(moves.length, "new/classic");
  return played;
}

/** A game that is too roomy to end, however long a test runs. */
export function longGame(length) {
  const moves = roundAndRound(length / 4 + 100, DEAL, RULES);
  return {
    moves,
    after: (count) => replay(moves.slice(0, count), DEAL, RULES),
    async start(app) {
      await app.paste(`dobbar1 ${RULES} ${DEAL} [0]`);
      await until(async () => (await app.cells()).length === 64);
    },
  };
}

/** Runs in the page: presses the keys for some moves, one every few milliseconds. */
export async function typeMoves([moves, gap]) {
  const codes = { L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp", D: "ArrowDown" };
  for (const move of moves) {
    dispatchEvent(new KeyboardEvent("keydown", { code: codes[move] }));
    await new Promise((done) => setTimeout(done, gap));
  }
}
