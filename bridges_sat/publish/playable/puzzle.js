// A puzzle, unpacked. Islands and lanes are numbered as in geometry.py.

/** A lane is {ends, from, to, crossedBy}: its two islands, and their cells. */
export function unpacked(packed) {
  const islands = [];
  const lanes = [];
  const above = new Map();
  const passing = new Map(); // the lanes across that pass each column, below its last island
  const addLane = (a, b, crossedBy) => {
    for (const other of crossedBy) lanes[other].crossedBy.push(lanes.length);
    for (const end of [a, b]) islands[end].lanes.push(lanes.length);
    lanes.push({ ends: [a, b], from: islands[a].cell, to: islands[b].cell, crossedBy });
  };
  let place = 0;
  for (const [island, gap] of packed.gaps.entries()) {
    place += gap;
    const [row, column] = [Math.floor(place / packed.width), place % packed.width];
    const last = islands.at(-1)?.cell;
    islands.push({ cell: [row, column], clue: packed.clues[island], lanes: [] });
    if (last?.[0] === row) {
      for (let passed = last[1] + 1; passed < column; passed++)
        passing.get(passed)?.push(lanes.length);
      addLane(island - 1, island, []);
    }
    if (above.has(column)) addLane(above.get(column), island, passing.get(column));
    above.set(column, island);
    passing.set(column, []);
  }
  return { ...packed, islands, lanes, solution: [...packed.solution].map(Number) };
}

export function otherEnd(puzzle, lane, island) {
  const [a, b] = puzzle.lanes[lane].ends;
  return a + b - island;
}
