// A cell is [row, column], and a place is the same with fractions. A lane is {from, to}, where
// `from` is the upper or left cell.

const REACH = 0.42; // how near to a lane or an island a place must be, in cells

export const same = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];
export const laneName = ({ from, to }) => `${from} ${to}`;
export const isAcross = ({ from, to }) => from[0] === to[0];
export const laneLength = ({ from, to }) => to[0] - from[0] + to[1] - from[1];
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const islandIn = ({ islands }, cell) => islands.find((island) => same(island.cell, cell));

/** The board's cell that is nearest to a place. */
export const cellNear = ([row, column], { height, width }) => [
  Math.max(0, Math.min(height - 1, Math.round(row))),
  Math.max(0, Math.min(width - 1, Math.round(column))),
];

export const isOnIsland = (place, board) => Boolean(islandNear(place, board, REACH));

/** The cell of the nearest island within `reach` cells of a place, if there is one. */
export function islandNear(place, { islands }, reach) {
  const cells = islands.map(({ cell }) => cell).filter((cell) => distance(place, cell) < reach);
  return cells.sort((a, b) => distance(place, a) - distance(place, b))[0];
}

/** The lane that leaves a cell in a direction such as [0, 1]. */
export function laneFrom(cell, [down, right], lanes) {
  const near = down + right > 0 ? "from" : "to";
  return lanes.find((lane) => same(lane[near], cell) && isAcross(lane) === (down === 0));
}

/** The nearest of the lanes that run under a place. */
export function laneUnder([row, column], lanes) {
  const off = ({ from, to }) => {
    if (from[0] === to[0])
      return column > from[1] && column < to[1] ? Math.abs(row - from[0]) : Infinity;
    return row > from[0] && row < to[0] ? Math.abs(column - from[1]) : Infinity;
  };
  return lanes.filter((lane) => off(lane) < REACH).sort((a, b) => off(a) - off(b))[0];
}

/** The lane that a stroke means: the one that leaves the island near its start. A stroke that
 * starts on a lane and only arrives at that island means the lane that it runs along. */
export function laneStroked(start, end, board, reach) {
  const axis = Math.abs(end[1] - start[1]) > Math.abs(end[0] - start[0]) ? 1 : 0;
  const sign = Math.sign(end[axis] - start[axis]);
  const island = islandNear(start, board, reach);
  const past = (place) => (place[axis] - island[axis]) * sign;
  if (island && (past(start) > -0.6 || past(end) > 0.5))
    return laneFrom(island, axis ? [0, sign] : [sign, 0], board.lanes);
  return laneUnder(
    start,
    board.lanes.filter((lane) => isAcross(lane) === (axis === 1)),
  );
}

/** The cells of the islands whose clues these bridges meet. */
export function finishedBy(bridges, islands) {
  const totals = new Map();
  for (const { from, to, count } of bridges)
    for (const end of [String(from), String(to)]) totals.set(end, (totals.get(end) ?? 0) + count);
  return islands.filter(({ cell, clue }) => totals.get(String(cell)) === clue).map((i) => i.cell);
}

/** A cell and its bridges in words, for a screen reader: "Row 1, column 3: 4, 2 left, 1 down". */
export function cellInWords(cell, board) {
  const island = islandIn(board, cell);
  const what = island ? (island.clue ?? "?") : "water";
  const parts = [`Row ${cell[0] + 1}, column ${cell[1] + 1}: ${what}`];
  for (const lane of [...board.bridges, ...board.crosses]) {
    const [back, on] = isAcross(lane) ? ["left", "right"] : ["up", "down"];
    if (same(lane.from, cell)) parts.push(`${lane.count ?? "cross"} ${on}`);
    if (same(lane.to, cell)) parts.push(`${lane.count ?? "cross"} ${back}`);
  }
  return parts.join(", ");
}
