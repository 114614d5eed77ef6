// The techniques that need no assumption. Each looks at one site, an island or a lane, and gives
// the changes that follow there. None looks at the solution, or counts on its being the only one.

const raised = (pos, lane, more) => ({ lane, low: pos.low[lane] + more, high: pos.high[lane] });

/** The other lanes of an island can't hold all that it needs, so this one takes the rest. */
function count(pos, island) {
  const spare = pos.roomAt(island) - pos.needs(island);
  if (spare < 0 || spare >= pos.puzzle.maxBridges) return [];
  const forced = pos.openAt(island).filter((lane) => pos.room[lane] > spare);
  return (spare ? forced.slice(0, 1) : forced).map((lane) =>
    raised(pos, lane, pos.room[lane] - spare),
  );
}

/** A lane can't take the bridges that would fill the last unfilled islands of its groups:
 *
 *     1 . 1 . 3      The two 1s are not joined.
 */
function closing(pos, lane) {
  const { ends } = pos.puzzle.lanes[lane];
  const more = pos.room[lane];
  if (!more || pos.takes[ends[0]] !== more || pos.takes[ends[1]] !== more) return [];
  const groups = [...new Set(ends.map((end) => pos.group[end]))];
  const total = (field) => groups.reduce((sum, group) => sum + group[field].length, 0);
  if (total("unfilled") > 2 || !pos.isTooFew(total("members"))) return [];
  return [{ lane, low: pos.low[lane], high: pos.low[lane] + more - 1 }];
}

/** A group has one way out left. */
function wayOut(pos, island) {
  const { exits, members } = pos.group[island];
  return exits.length === 1 && pos.isTooFew(members.length) ? [raised(pos, exits[0], 1)] : [];
}

const TECHNIQUES = { count, closing, wayOut };

/** A move is {technique, site, changes}. */
export function moveAt(pos, technique, site) {
  const changes = TECHNIQUES[technique](pos, site);
  return changes.length ? { technique, site, changes } : null;
}

/** Every move, those of the easier techniques first. */
export function* movesOf(pos) {
  const { islands, lanes } = pos.puzzle;
  for (const [technique, sites] of Object.entries({
    count: islands,
    closing: lanes,
    wayOut: islands,
  }))
    for (let site = 0; site < sites.length; site++) {
      const move = moveAt(pos, technique, site);
      if (move) yield move;
    }
}
