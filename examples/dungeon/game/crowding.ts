// Keeps people apart, and never lets them block the hero's way.
import { vec2 } from 'gl-matrix'
import { PERSONAL_SPACE, stepOutOf } from '../../common/make-way'
import { type Grid, SIDES, type Spot } from '../level/grid'
import { type Actor, distanceBetween, slide } from './actor'
import type { Game } from './game'

/** The share of an overlap that a companion's neighbour gives up in one frame. */
const NUDGE = 0.25
const CLOSEST = 0.9 * PERSONAL_SPACE

/** Everyone gives way to the party, and the party to the hero. `before` has where they were in the last frame. */
export function keepApart({ hero, companions, enemy, crowd, level, paths }: Game, before: Map<Actor, Spot>): void {
  const others = [...companions, enemy, ...crowd].filter(({ isSqueezingPast }) => !isSqueezingPast)
  for (const other of others) {
    for (const { spot } of companions.filter((companion) => companion !== other))
      slide(other, level.grid, vec2.scale([0, 0], stepOutOf(other.spot, spot), NUDGE) as Spot)
    giveWay(other, hero.spot, level.grid)
  }

  const isCornered = (other: Actor) =>
    distanceBetween(other.spot, hero.spot) < Math.min(CLOSEST, distanceBetween(before.get(other)!, before.get(hero)!))
  const cornered = others.filter(isCornered)
  if (cornered.length === 0) return
  if (hero.path.length > 0) {
    // The hero was sent further, so they change places with him.
    for (const other of cornered)
      Object.assign(other, { isSqueezingPast: true, path: paths.findPath(other.spot, before.get(hero)!) })
    return
  }
  for (const { spot } of cornered) slide(hero, level.grid, stepOutOf(hero.spot, spot))
  if (others.some(isCornered)) for (const actor of [hero, ...cornered]) actor.spot = before.get(actor)!
}

/** Steps straight away from the hero. If a wall stops that, it goes on round the corner. */
function giveWay(actor: Actor, heroSpot: Spot, grid: Grid): void {
  const gapTo = (spot: Spot) => distanceBetween(spot, heroSpot)
  if (gapTo(actor.spot) >= PERSONAL_SPACE) return
  // From its new place, the old path may lead into a wall.
  actor.path = []
  slide(actor, grid, stepOutOf(actor.spot, heroSpot))

  const overlap = PERSONAL_SPACE - gapTo(actor.spot)
  const [x, z] = grid.centreOf(grid.indexAt(...actor.spot))
  const [exit] = SIDES.map(([dx, dz]): Spot => [x + dx, z + dz])
    .filter((cell) => grid.isWalkable(...cell) && gapTo(cell) > distanceBetween(cell, actor.spot))
    .sort((a, b) => gapTo(b) - gapTo(a))
  if (!exit) return
  const way = vec2.normalize([0, 0], vec2.subtract([0, 0], exit, actor.spot))
  slide(actor, grid, vec2.scale(way, way, overlap) as Spot)
}
