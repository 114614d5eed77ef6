// What is known: each lane holds `low` to `high` bridges. A position never changes.

/** A player's mark on a lane is its number of bridges, or this. */
export const CROSS = -1;

export class Position {
  /** A player's bridges are a lower bound, since they may yet add another. */
  static of(puzzle, marks) {
    const low = marks.map((mark) => Math.max(0, mark));
    const high = marks.map((mark) => (mark === CROSS ? 0 : puzzle.maxBridges));
    return new Position(puzzle, low, high);
  }

  constructor(puzzle, low, high) {
    Object.assign(this, { puzzle, low, high });
    const { islands, lanes } = puzzle;
    this.has = islands.map((island) => island.lanes.reduce((sum, lane) => sum + low[lane], 0));
    /** How many more bridges each island takes. A ? is never full. */
    this.takes = islands.map(({ clue }, island) => (clue ?? Infinity) - this.has[island]);
    /** Each island's group: its `members`, those that are `unfilled`, and its `exits`. */
    this.group = new Array(islands.length).fill(null);
    for (const island of islands.keys()) if (!this.group[island]) this.#gather(island);
    /** How many more bridges fit on each lane. */
    this.room = lanes.map(({ ends: [a, b] }, lane) => {
      if (this.isBlocked(lane) || this.wouldLoop(lane)) return 0;
      return Math.max(0, Math.min(high[lane] - low[lane], this.takes[a], this.takes[b]));
    });
    for (const [lane, { ends }] of lanes.entries()) {
      if (!this.room[lane] || this.group[ends[0]] === this.group[ends[1]]) continue;
      for (const end of ends) this.group[end].exits.push(lane);
    }
  }

  #gather(first) {
    const group = { members: [first], unfilled: [], exits: [], laneEnds: 0 };
    this.group[first] = group;
    for (const island of group.members) {
      if (this.takes[island] > 0) group.unfilled.push(island);
      for (const lane of this.puzzle.islands[island].lanes) {
        if (!this.low[lane]) continue;
        group.laneEnds++;
        for (const end of this.puzzle.lanes[lane].ends) {
          if (!this.group[end]) group.members.push(end);
          this.group[end] = group;
        }
      }
    }
  }

  isBlocked(lane) {
    return this.puzzle.lanes[lane].crossedBy.some((other) => this.low[other]);
  }

  wouldLoop(lane) {
    const [a, b] = this.puzzle.lanes[lane].ends;
    return !this.puzzle.allowLoops && !this.low[lane] && this.group[a] === this.group[b];
  }

  /** How many more bridges an island must get. */
  needs(island) {
    if (this.puzzle.islands[island].clue !== null) return this.takes[island];
    return this.has[island] ? 0 : 1;
  }

  openAt(island) {
    return this.puzzle.islands[island].lanes.filter((lane) => this.room[lane]);
  }

  roomAt(island) {
    return this.puzzle.islands[island].lanes.reduce((sum, lane) => sum + this.room[lane], 0);
  }

  /** Whether so many islands, on their own, break the rule that all are connected. */
  isTooFew(count) {
    return this.puzzle.connected && count < this.puzzle.islands.length;
  }

  /** `changes` is a list of {lane, low, high}. */
  after(changes) {
    const [low, high] = [[...this.low], [...this.high]];
    for (const change of changes) [low[change.lane], high[change.lane]] = [change.low, change.high];
    return new Position(this.puzzle, low, high);
  }

  /** A rule that can no longer be kept, as {fault, island}, or nothing. */
  conflict() {
    for (const [island, group] of this.group.entries()) {
      if (this.takes[island] < 0) return { fault: "tooMany", island };
      if (this.roomAt(island) < this.needs(island)) return { fault: "tooFew", island };
      if (!this.puzzle.allowLoops && group.laneEnds >= 2 * group.members.length)
        return { fault: "loop", island };
    }
    const closed = this.group.filter(
      ({ exits, members }) => !exits.length && this.isTooFew(members.length),
    );
    const smallest = closed.sort((a, b) => a.members.length - b.members.length)[0];
    return smallest && { fault: "cutOff", island: smallest.members[0] };
  }
}
