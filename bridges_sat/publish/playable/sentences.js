// A move in words. Each sentence is written from the position before its move.

import { otherEnd } from "./puzzle.js";

const NUMBERS = "no one two three four five six seven eight nine ten".split(" ");
const number = (count) => NUMBERS[count] ?? String(count);
export const counted = (count, noun) => `${number(count)} ${noun}${count > 1 ? "s" : ""}`;
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
const listed = (parts) =>
  parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : parts[0];
const clueOf = (pos, island) => `the ${pos.puzzle.islands[island].clue ?? "?"}`;
const bridges = (count, more) => counted(count, more ? "more bridge" : "bridge");

export function islandName(pos, island) {
  const [row, column] = pos.puzzle.islands[island].cell;
  return `${clueOf(pos, island)} at row ${row + 1}, column ${column + 1}`;
}

function neighbour(pos, lane, island) {
  const { from, to } = pos.puzzle.lanes[lane];
  const other = otherEnd(pos.puzzle, lane, island);
  const [before, after] = from[0] === to[0] ? ["on the left", "on the right"] : ["above", "below"];
  return `${clueOf(pos, other)} ${other < island ? before : after}`;
}

export function pairName(pos, lane) {
  const { ends, from, to } = pos.puzzle.lanes[lane];
  const where = from[0] === to[0] ? "to its right" : "below it";
  return `${islandName(pos, ends[0])} and ${clueOf(pos, ends[1])} ${where}`;
}

/** Why a lane of an unfilled island takes no more. */
function whyClosed(pos, lane, island) {
  const name = neighbour(pos, lane, island);
  if (pos.low[lane] === pos.puzzle.maxBridges)
    return `the way to ${name} already has ${bridges(pos.low[lane])}`;
  if (pos.takes[otherEnd(pos.puzzle, lane, island)] <= 0) return `${name} is full`;
  if (pos.isBlocked(lane)) return `a bridge blocks the way to ${name}`;
  if (pos.wouldLoop(lane)) return `a bridge to ${name} would make a loop`;
  return `${pos.low[lane] ? "another" : "a"} bridge to ${name} is ruled out`;
}

function closedLanes(pos, island) {
  const closed = pos.puzzle.islands[island].lanes.filter((lane) => !pos.room[lane]);
  return closed.length
    ? ` ${sentence(listed(closed.map((lane) => whyClosed(pos, lane, island))))}`
    : "";
}

/** Such as "two to the 4 below and one more to the 3 above". */
function shares(pos, island, lanes) {
  const share = (lane) => `${number(pos.room[lane])}${pos.low[lane] ? " more" : ""}`;
  return listed(lanes.map((lane) => `${share(lane)} to ${neighbour(pos, lane, island)}`));
}

function sayCount(pos, { site: island, changes }) {
  const [needs, open, [{ lane, low }]] = [pos.needs(island), pos.openAt(island), changes];
  const { clue, lanes } = pos.puzzle.islands[island];
  const wanted = clue === null ? "at least one bridge" : bridges(needs, pos.has[island]);
  const start = sentence(`${islandName(pos, island)} needs ${wanted}`) + closedLanes(pos, island);
  const target = neighbour(pos, lane, island);
  if (lanes.length === 1) return `${start} Its only neighbour is ${target}.`;
  if (open.length === 1) return `${start} That leaves only ${target}.`;
  if (pos.roomAt(island) === needs)
    return `${start} There is room for just that many: ${shares(pos, island, open)}.`;
  const others = shares(
    pos,
    island,
    open.filter((other) => other !== lane),
  );
  const rest = `${number(low - pos.low[lane])}${pos.low[lane] ? " more" : ""}`;
  return `${start} There is room for only ${others}, so at least ${rest} must go to ${target}.`;
}

const groupsAt = (pos, lane) => [
  ...new Set(pos.puzzle.lanes[lane].ends.flatMap((end) => pos.group[end].members)),
];

function sayClosing(pos, { site: lane, changes }) {
  const size = groupsAt(pos, lane).length;
  const added = `${bridges(pos.room[lane], pos.low[lane])} between ${pairName(pos, lane)}`;
  const cut = size === 2 ? "the pair" : `a group of ${number(size)} islands`;
  const harm = sentence(`${added} would fill both, and cut ${cut} off from the rest`);
  return `${harm} So they ${outcome(pos, changes[0])}.`;
}

function sayWayOut(pos, { site, changes: [{ lane }] }) {
  const group = pos.group[site];
  const inside = pos.puzzle.lanes[lane].ends.find((end) => pos.group[end] === group);
  const name = islandName(pos, inside);
  const who =
    group.members.length > 1
      ? `the group of ${number(group.members.length)} islands with ${name}`
      : name;
  const way = `a bridge from there to ${neighbour(pos, lane, inside)}`;
  return sentence(`all islands must be connected, and ${who} has only one way out left: ${way}`);
}

function outcome(pos, { lane, low, high }) {
  if (low > pos.low[lane]) return `must share at least ${bridges(low)}`;
  return high ? `share at most ${bridges(high)}` : "are not joined";
}

function supposition(pos, { lane, low, high }) {
  if (low > pos.low[lane]) return `share ${low === 1 ? "a bridge" : bridges(low)}`;
  return high ? `share only ${bridges(high)}` : "are not joined";
}

function sayContradiction(pos, { site, changes }) {
  return sentence(
    `${pairName(pos, site)} ${outcome(pos, changes[0])}, or else a rule would be broken`,
  );
}

export function sayConflict(pos, { fault, island }) {
  const name = islandName(pos, island);
  const { members } = pos.group[island];
  if (fault === "tooMany")
    return { text: `${name} has ${bridges(pos.has[island])}`, islands: [island] };
  if (fault === "loop") return { text: `the group with ${name} has a loop`, islands: members };
  if (fault === "cutOff") {
    const who =
      members.length > 1 ? `the group of ${number(members.length)} islands with ${name}` : name;
    return { text: `${who} is cut off from the rest`, islands: members };
  }
  const room = pos.roomAt(island);
  const wanted = bridges(pos.needs(island), pos.has[island]);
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
  wayOut: (pos, island) => pos.group[island].members,
  contradiction: (pos, lane) => pos.puzzle.lanes[lane].ends,
};

/** A step is {text, islands, changes, chain}. Those of a chain hold only under its assumption. */
export function stepsOf(start, moves) {
  let pos = start;
  return moves.map((move) => {
    const { technique, site, changes } = move;
    const chain = move.chain ? chainOf(pos, move.assumed, move.chain) : [];
    const step = {
      text: SAY[technique](pos, move),
      islands: ABOUT[technique](pos, site),
      changes,
      chain,
    };
    pos = pos.after(changes);
    return step;
  });
}

export function chainOf(pos, assumed, moves) {
  const supposed = pos.after([assumed]);
  const end = supposed.after(moves.flatMap(({ changes }) => changes));
  const { text, islands } = sayConflict(end, end.conflict());
  const opening = `Suppose that ${pairName(pos, assumed.lane)} ${supposition(pos, assumed)}.`;
  return [
    { text: opening, islands: pos.puzzle.lanes[assumed.lane].ends, changes: [assumed], chain: [] },
    ...stepsOf(supposed, moves),
    { text: `But then ${text}.`, islands, changes: [], chain: [] },
  ];
}
