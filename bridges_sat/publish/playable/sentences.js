// A move in words. Each sentence is written from the position before its move.

import { otherEnd } from "./puzzle.js";

const NUMBERS = "no one two three four five six seven eight nine ten".split(" ");
const number = (count) => NUMBERS[count] ?? String(count);
export const counted = (count, noun) => `${number(count)} ${noun}${count > 1 ? "s" : ""}`;
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
const listed = (parts) =>
  parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : parts[0];
const clueOf = (at, island) => `the ${at.puzzle.islands[island].clue ?? "?"}`;
const bridges = (count, more) => counted(count, more ? "more bridge" : "bridge");

export function islandName(at, island) {
  const [row, column] = at.puzzle.islands[island].cell;
  return `${clueOf(at, island)} at row ${row + 1}, column ${column + 1}`;
}

function neighbour(at, lane, island) {
  const { from, to } = at.puzzle.lanes[lane];
  const other = otherEnd(at.puzzle, lane, island);
  const [before, after] = from[0] === to[0] ? ["on the left", "on the right"] : ["above", "below"];
  return `${clueOf(at, other)} ${other < island ? before : after}`;
}

export function pairName(at, lane) {
  const { ends, from, to } = at.puzzle.lanes[lane];
  const where = from[0] === to[0] ? "to its right" : "below it";
  return `${islandName(at, ends[0])} and ${clueOf(at, ends[1])} ${where}`;
}

/** Why a lane of a hungry island takes no more. */
function whyClosed(at, lane, island) {
  const name = neighbour(at, lane, island);
  if (at.low[lane] === at.puzzle.maxBridges)
    return `it has ${bridges(at.low[lane])} to ${name} already`;
  if (at.takes[otherEnd(at.puzzle, lane, island)] <= 0) return `${name} is full`;
  if (at.isBlocked(lane)) return `a bridge blocks the way to ${name}`;
  if (at.wouldLoop(lane)) return `a bridge to ${name} would make a loop`;
  return `${at.low[lane] ? "another" : "a"} bridge to ${name} is ruled out`;
}

function closedLanes(at, island) {
  const closed = at.puzzle.islands[island].lanes.filter((lane) => !at.room[lane]);
  return closed.length
    ? ` ${sentence(listed(closed.map((lane) => whyClosed(at, lane, island))))}`
    : "";
}

/** Such as "two to the 4 below and one more to the 3 above". */
function shares(at, island, lanes) {
  const share = (lane) => `${number(at.room[lane])}${at.low[lane] ? " more" : ""}`;
  return listed(lanes.map((lane) => `${share(lane)} to ${neighbour(at, lane, island)}`));
}

function sayCount(at, { site: island, changes }) {
  const [needs, open, [{ lane, low }]] = [at.needs(island), at.openAt(island), changes];
  const { clue, lanes } = at.puzzle.islands[island];
  const wanted = clue === null ? "at least one bridge" : bridges(needs, at.has[island]);
  const start = sentence(`${islandName(at, island)} needs ${wanted}`) + closedLanes(at, island);
  const target = neighbour(at, lane, island);
  if (lanes.length === 1) return `${start} Its only neighbour is ${target}.`;
  if (open.length === 1) return `${start} That leaves only ${target}.`;
  if (at.roomAt(island) === needs)
    return `${start} There is room for just that many: ${shares(at, island, open)}.`;
  const others = shares(
    at,
    island,
    open.filter((other) => other !== lane),
  );
  const rest = `${number(low - at.low[lane])}${at.low[lane] ? " more" : ""}`;
  return `${start} It can send at most ${others}, so at least ${rest} must go to ${target}.`;
}

const groupsAt = (at, lane) => [
  ...new Set(at.puzzle.lanes[lane].ends.flatMap((end) => at.group[end].members)),
];

function sayClosing(at, { site: lane, changes }) {
  const size = groupsAt(at, lane).length;
  const added = `${bridges(at.room[lane], at.low[lane])} between ${pairName(at, lane)}`;
  const cut = size === 2 ? "the pair" : `a group of ${number(size)} islands`;
  const harm = sentence(`${added} would fill both, and cut ${cut} off from the rest`);
  return `${harm} So they ${outcome(at, changes[0])}.`;
}

function sayWayOut(at, { site, changes: [{ lane }] }) {
  const group = at.group[site];
  const inside = at.puzzle.lanes[lane].ends.find((end) => at.group[end] === group);
  const name = islandName(at, inside);
  const who =
    group.members.length > 1
      ? `the group of ${number(group.members.length)} islands with ${name}`
      : name;
  const way = `a bridge from there to ${neighbour(at, lane, inside)}`;
  return sentence(`all islands must be connected, and ${who} has only one way out left: ${way}`);
}

function outcome(at, { lane, low, high }) {
  if (low > at.low[lane]) return `must share at least ${bridges(low)}`;
  return high ? `share at most ${bridges(high)}` : "are not joined";
}

function supposition(at, { lane, low, high }) {
  if (low > at.low[lane]) return `share ${low === 1 ? "a bridge" : bridges(low)}`;
  return high ? `share only ${bridges(high)}` : "are not joined";
}

function sayContradiction(at, { site, changes }) {
  return sentence(
    `${pairName(at, site)} ${outcome(at, changes[0])}, or else a rule would be broken`,
  );
}

export function sayConflict(at, { fault, island }) {
  const name = islandName(at, island);
  const { members } = at.group[island];
  if (fault === "tooMany")
    return { text: `${name} has ${bridges(at.has[island])}`, islands: [island] };
  if (fault === "loop") return { text: `the group with ${name} has a loop`, islands: members };
  if (fault === "cutOff") {
    const who =
      members.length > 1 ? `the group of ${number(members.length)} islands with ${name}` : name;
    return { text: `${who} is cut off from the rest`, islands: members };
  }
  const room = at.roomAt(island);
  const wanted = bridges(at.needs(island), at.has[island]);
  const text = `${name} needs ${wanted}, and has room for ${room ? `only ${number(room)}` : "none"}`;
  return { text, islands: [island] };
}

const SAY = {
  count: sayCount,
  closing: sayClosing,
  wayOut: sayWayOut,
  contradiction: sayContradiction,
};
const ABOUT = {
  count: (_at, island) => [island],
  closing: groupsAt,
  wayOut: (at, island) => at.group[island].members,
  contradiction: (at, lane) => at.puzzle.lanes[lane].ends,
};

/** A step is {text, islands, changes, chain}. Those of a chain hold only under its assumption. */
export function stepsOf(start, moves) {
  let at = start;
  return moves.map((move) => {
    const { technique, site, changes } = move;
    const chain = move.chain ? chainOf(at, move.assumed, move.chain) : [];
    const step = {
      text: SAY[technique](at, move),
      islands: ABOUT[technique](at, site),
      changes,
      chain,
    };
    at = at.after(changes);
    return step;
  });
}

export function chainOf(at, assumed, moves) {
  const supposed = at.after([assumed]);
  const end = supposed.after(moves.flatMap(({ changes }) => changes));
  const { text, islands } = sayConflict(end, end.conflict());
  const opening = `Suppose that ${pairName(at, assumed.lane)} ${supposition(at, assumed)}.`;
  return [
    { text: opening, islands: at.puzzle.lanes[assumed.lane].ends, changes: [assumed], chain: [] },
    ...stepsOf(supposed, moves),
    { text: `But then ${text}.`, islands, changes: [], chain: [] },
  ];
}
