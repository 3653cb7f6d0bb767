import type { Grid, Spot } from '../level/grid'
import { WALKER_RADIUS } from './paths'

export type Role = 'hero' | 'companion' | 'villager' | 'enemy' | 'chest'

export interface Actor {
  readonly eid: number
  readonly role: Role
  readonly color: number[]
  /** Units a second. */
  readonly speed: number
  spot: Spot
  /** Radians, from +z toward +x. */
  heading: number
  /** The distance walked, which drives the legs, and how much they swing now, from 0 to 1. */
  walked: number
  stride: number
  path: Spot[]
  /** Seconds until it next makes up its mind. */
  patience: number
  /** Whether the party can see it. */
  isSeen: boolean
  /** The strength of its silhouette, from 0 to 1, which follows `isSeen` smoothly. */
  silhouette: number
  /** Whether it is changing places with the hero, in a passage too narrow for two. */
  isSqueezingPast: boolean
}

/** A little less than paths allow for, so that a walker on a path never scrapes. */
export const BODY = WALKER_RADIUS - 0.06
/** Per second. */
const TURN_RATE = 12

/** Moves by less than a cell, as far as the walls allow on each axis. */
export function slide({ spot }: Actor, grid: Grid, [dx, dz]: Spot): void {
  if (grid.hasRoom(spot[0] + dx, spot[1], BODY)) spot[0] += dx
  if (grid.hasRoom(spot[0], spot[1] + dz, BODY)) spot[1] += dz
}

/** Takes a step in a direction of length 1 or less. */
export function walk(actor: Actor, grid: Grid, [dx, dz]: Spot, dt: number): void {
  const { spot } = actor
  const [fromX, fromZ] = spot
  const step = actor.speed * dt
  slide(actor, grid, [dx * step, dz * step])

  const moved = Math.hypot(spot[0] - fromX, spot[1] - fromZ)
  const ease = 1 - Math.exp(-TURN_RATE * dt)
  actor.walked += moved
  actor.stride += (+(moved > 0) - actor.stride) * ease
  if (dx === 0 && dz === 0) return
  const turn = Math.atan2(dx, dz) - actor.heading
  actor.heading += Math.atan2(Math.sin(turn), Math.cos(turn)) * ease
}

export function followPath(actor: Actor, grid: Grid, dt: number): void {
  const [goal = actor.spot] = actor.path
  const [dx, dz] = [goal[0] - actor.spot[0], goal[1] - actor.spot[1]]
  const reach = Math.max(Math.hypot(dx, dz), actor.speed * dt) || 1
  if (Math.hypot(dx, dz) <= actor.speed * dt) actor.path.shift()
  walk(actor, grid, [dx / reach, dz / reach], dt)
}

export const distanceBetween = (a: Spot, b: Spot) => Math.hypot(a[0] - b[0], a[1] - b[1])
