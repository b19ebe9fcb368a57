// Carries cards from where they were to where they are.

import { styled } from "../ui/dom";
import { wantsMotion } from "../ui/time";

/** Cards on the table are made this wide, and then scaled. */
export const BASE_WIDTH = 100;
const FLIGHT = 460;
const LONGEST_GAP = 85;
const LONGEST_DEAL = 1500;
/** More cards than this would stutter, so they jump. */
const MOST_IN_FLIGHT = 220;

export interface Pose {
  pile: string;
  /** From 0 at the top. */
  place: number;
  x: number;
  y: number;
  width: number;
  isUp: boolean;
}

export interface Move {
  element: HTMLElement;
  from: Pose | undefined;
  to: Pose;
}

export type Manner = "deal" | "shuffle" | "sleight" | "plain";

function frame(pose: Pose, tilt = 0) {
  const transform = `translate(${pose.x}px, ${pose.y}px) rotate(${tilt}deg) scale(${pose.width / BASE_WIDTH})`;
  return { transform, zIndex: String(2000 - pose.place) };
}

/** `pace` multiplies every duration, and 0 moves at once. Gives the milliseconds until all is still. */
export function carry(moves: Move[], manner: Manner, pace: number): number {
  if (manner === "sleight") disguise(moves);
  const speed = wantsMotion() && moves.length <= MOST_IN_FLIGHT ? pace : 0;
  const leaving = moves.filter(({ from, to }) => from && from.pile !== to.pile);
  leaving.sort((one, other) => (one.from?.place ?? 0) - (other.from?.place ?? 0));
  const gap =
    manner === "deal" || manner === "sleight" ? Math.min(LONGEST_GAP, LONGEST_DEAL / Math.max(1, leaving.length)) : 0;
  const delays = new Map(leaving.map((move, order) => [move, order * gap * speed]));
  let end = 0;
  for (const move of moves) {
    const { element, from, to } = move;
    const delay = delays.get(move) ?? 0;
    const isShuffled = manner === "shuffle" && (from?.place !== to.place || from.pile !== to.pile);
    const duration = FLIGHT * speed * (isShuffled ? 2.2 : 1);
    styled(element, { "--turn-time": `${FLIGHT * speed}ms`, "--turn-delay": `${delay}ms` });
    Object.assign(element.style, frame(to));
    const hasMoved = from && (from.x !== to.x || from.y !== to.y || from.width !== to.width);
    if (!from || !(hasMoved || from.isUp !== to.isUp)) continue;
    end = Math.max(end, delay + duration);
    if (!hasMoved) continue;
    for (const animation of element.getAnimations()) animation.cancel();
    const path = [frame(from), ...(isShuffled ? wash(from, to) : arc(from, to)), frame(to)];
    if (speed > 0) element.animate(path, { delay, duration, easing: "cubic-bezier(.4,0,.2,1)", fill: "backwards" });
  }
  return end;
}

/** Backs look alike, so those that leave a pile can be seen to come off its top, and the rest to stay as they lie. */
function disguise(moves: Move[]): void {
  for (const pile of new Set(moves.map((move) => move.from?.pile))) {
    const cards = moves.filter(({ from }) => from && from.pile === pile);
    if (cards.some(({ from }) => from?.isUp)) continue;
    const poses = cards.flatMap(({ from }) => from ?? []).sort((one, other) => one.place - other.place);
    const turn = ({ to }: Move) => (to.pile === pile ? to.place : -1 - to.place);
    cards.sort((one, other) => turn(one) - turn(other));
    for (const [index, move] of cards.entries()) move.from = poses[index];
  }
}

/** A card that passes others is lifted clear of them. */
function arc(from: Pose, to: Pose) {
  const passes = from.pile === to.pile && Math.abs(from.place - to.place) > 1 && from.y === to.y;
  if (!passes && from.pile === to.pile) return [];
  const side = Math.sign(to.x - from.x);
  const lift = passes ? side * to.width * 0.16 : 0;
  const halfway = frame({ ...to, x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 - lift }, passes ? 0 : side * 4);
  return [passes ? halfway : { ...halfway, zIndex: String(4000 - to.place) }];
}

/** The cards part into two loose streams, and run together again. */
function wash(from: Pose, to: Pose) {
  const side = from.place % 2 ? 1 : -1;
  const tilt = ((from.place * 37) % 21) - 10;
  const aside = (pose: Pose) => ({ ...pose, y: pose.y + side * pose.width * 0.24 });
  return [frame(aside(from), tilt), frame(aside(to), -tilt)];
}
