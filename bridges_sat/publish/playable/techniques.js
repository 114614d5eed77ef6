// The techniques that need no assumption. Each looks at one site, an island or a lane, and gives
// the changes that follow there. None looks at the solution, or counts on its being the only one.

const raised = (at, lane, more) => ({ lane, low: at.low[lane] + more, high: at.high[lane] });

/** The other lanes of an island can't hold all that it needs, so this one takes the rest. */
function count(at, island) {
  const spare = at.roomAt(island) - at.needs(island);
  if (spare < 0 || spare >= at.puzzle.maxBridges) return [];
  const forced = at.openAt(island).filter((lane) => at.room[lane] > spare);
  return (spare ? forced.slice(0, 1) : forced).map((lane) =>
    raised(at, lane, at.room[lane] - spare),
  );
}

/** A lane can't take the bridges that would fill the last hungry islands of its groups:
 *
 *     1 . 1 . 3      The two 1s are not joined.
 */
function closing(at, lane) {
  const { ends } = at.puzzle.lanes[lane];
  const more = at.room[lane];
  if (!more || at.takes[ends[0]] !== more || at.takes[ends[1]] !== more) return [];
  const groups = [...new Set(ends.map((end) => at.group[end]))];
  const total = (field) => groups.reduce((sum, group) => sum + group[field].length, 0);
  if (total("hungry") > 2 || !at.isTooFew(total("members"))) return [];
  return [{ lane, low: at.low[lane], high: at.low[lane] + more - 1 }];
}

/** A group has one way out left. */
function wayOut(at, island) {
  const { exits, members } = at.group[island];
  return exits.length === 1 && at.isTooFew(members.length) ? [raised(at, exits[0], 1)] : [];
}

const TECHNIQUES = { count, closing, wayOut };

/** A move is {technique, site, changes}. */
export function moveAt(at, technique, site) {
  const changes = TECHNIQUES[technique](at, site);
  return changes.length ? { technique, site, changes } : null;
}

/** Every move, those of the easier techniques first. */
export function* movesOf(at) {
  const { islands, lanes } = at.puzzle;
  for (const [technique, sites] of Object.entries({
    count: islands,
    closing: lanes,
    wayOut: islands,
  }))
    for (let site = 0; site < sites.length; site++) {
      const move = moveAt(at, technique, site);
      if (move) yield move;
    }
}
