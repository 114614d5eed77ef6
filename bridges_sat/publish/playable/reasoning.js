// From a position to the next bridge or cross, with only the moves that it rests on.

import { moveAt, movesOf } from "./techniques.js";

const CHAIN_LIMITS = [6, 30, 200];
const CHAINS_COMPARED = 8;

const draws = (pos, move) => move.changes.some(({ lane, low }) => low > pos.low[lane]);
/** A closing is never worth a hint of its own. A hard-won cross is. */
const shows = (pos, move) => draws(pos, move) || (move.chain && move.changes[0].high === 0);

/** Moves, of which the last can be drawn. Nothing, if there are none or `isLate()` comes first. */
export function nextMoves(start, near, isLate) {
  const moves = [];
  let pos = start;
  while (!isLate()) {
    const move = easiest(pos, near) ?? byContradiction(pos, isLate);
    if (!move) break;
    moves.push(move);
    if (shows(pos, move)) return trimmed(moves, (fewer) => toMark(start, fewer), isLate);
    pos = pos.after(move.changes);
  }
  return null;
}

/** The moves that lead from an assumed change to a conflict, or nothing. */
export function refutation(pos, assumed, isLate) {
  const supposed = pos.after([assumed]);
  const chain = followed(supposed, CHAIN_LIMITS.at(-1), isLate);
  return chain && trimmed(chain, (fewer) => toConflict(supposed, fewer), isLate);
}

/** Of the counts, one with no choice comes first, and then one near the player's last move. */
function easiest(pos, [row, column]) {
  const moves = [...movesOf(pos)];
  const cost = ({ site }) => {
    const { cell } = pos.puzzle.islands[site];
    const choice = pos.roomAt(site) > pos.needs(site) ? 1000 : 0;
    return choice + Math.abs(cell[0] - row) + Math.abs(cell[1] - column);
  };
  const counts = moves.filter(({ technique }) => technique === "count");
  if (counts.length) return counts.sort((a, b) => cost(a) - cost(b))[0];
  const small = ({ technique, site }) =>
    technique === "wayOut" && pos.group[site].members.length < 6;
  return moves.find(small) ?? moves[0];
}

/** What to assume of a lane, each with what holds if that fails. */
function* assumptions(pos, lane) {
  const [low, high, room] = [pos.low[lane], pos.high[lane], pos.room[lane]];
  const split = (count) => [
    { lane, low: count, high },
    { lane, low, high: count - 1 },
  ];
  if (room) yield* [split(low + 1), split(low + 1).reverse()];
  if (room > 1) yield split(low + room);
}

function byContradiction(pos, isLate) {
  for (const limit of CHAIN_LIMITS) {
    const found = [];
    for (let site = 0; site < pos.low.length && !isLate(); site++) {
      if (found.length >= 4 * CHAINS_COMPARED) break;
      for (const [assumed, proved] of assumptions(pos, site)) {
        const chain = followed(pos.after([assumed]), limit, isLate);
        if (chain)
          found.push({ technique: "contradiction", site, changes: [proved], assumed, chain });
      }
    }
    const cost = (move) =>
      move.chain.length + (shows(pos, move) ? 0 : 3) - (draws(pos, move) ? 0.5 : 0);
    const best = found.sort((a, b) => cost(a) - cost(b)).slice(0, CHAINS_COMPARED);
    for (const move of best) {
      const supposed = pos.after([move.assumed]);
      move.chain = trimmed(move.chain, (fewer) => toConflict(supposed, fewer), isLate);
    }
    if (best.length) return best.sort((a, b) => cost(a) - cost(b))[0];
  }
  return null;
}

function followed(start, limit, isLate) {
  const chain = [];
  for (let pos = start; !pos.conflict(); pos = pos.after(chain.at(-1).changes)) {
    const move = movesOf(pos).next().value;
    if (!move || chain.length >= limit || isLate()) return null;
    chain.push(move);
  }
  return chain;
}

/** What a move comes to in another position. */
function reapplied(pos, move) {
  if (!move.chain) return moveAt(pos, move.technique, move.site);
  const isSame = ([{ low, high }]) => low === move.assumed.low && high === move.assumed.high;
  const pair = [...assumptions(pos, move.site)].find(isSame);
  const chain = pair && toConflict(pos.after([move.assumed]), move.chain);
  return chain && { ...move, changes: [pair[1]], chain };
}

/** Those of the moves that still work, until `isDone(before, move, after)`. Else nothing. */
function replayed(start, moves, isDone) {
  const made = [];
  let pos = start;
  for (const old of moves) {
    const move = reapplied(pos, old);
    if (!move) continue;
    made.push(move);
    const next = pos.after(move.changes);
    if (isDone(pos, move, next)) return made;
    pos = next;
  }
  return null;
}

const toMark = (pos, moves) => replayed(pos, moves, shows);
const toConflict = (pos, moves) =>
  pos.conflict() ? [] : replayed(pos, moves, (_before, _move, after) => after.conflict());

/** Leave out each move that `reach` can do without. Long stretches go first, to save time. */
function trimmed(all, reach, isLate) {
  let moves = all;
  for (let stretch = moves.length; stretch >= 1; stretch = Math.floor(stretch / 2))
    for (let end = moves.length - 1; end > 0 && !isLate(); end -= stretch)
      moves = reach([...moves.slice(0, Math.max(0, end - stretch)), ...moves.slice(end)]) ?? moves;
  return moves;
}
