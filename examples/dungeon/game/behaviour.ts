import { lineOfSight } from 'bitecs-occlusion-mask'
import { vec2 } from 'gl-matrix'
import { PERSONAL_SPACE, stepOutOf, waysAside } from '../../common/make-way'
import type { Spot } from '../level/grid'
import { type Actor, BODY, distanceBetween, followPath, slide, walk } from './actor'
import type { Game } from './game'
import { canWalkStraight } from './paths'

const EYE_HEIGHT = 1.5
const SIGHT_RANGE = 16
const DOOR_RANGE = 3
const DOOR_TRAVEL = 1.9
/** The share of its pace at which the hero strolls on the tour. */
const TOUR_PACE = 0.75
/** The share of an overlap that a companion's neighbour gives up in one frame. */
const NUDGE = 0.25

/** Moves everything on by `dt` seconds. `steering` is the way that the player's keys point. */
export function play(game: Game, steering: Spot, dt: number): void {
  game.time += dt
  const before = new Map([...game.actors.values()].map((actor) => [actor, [...actor.spot] as Spot]))
  moveHero(game, steering, dt)
  game.companions.forEach((companion, rank) => followHero(game, companion, rank, dt))
  for (const actor of [game.enemy, ...game.crowd]) wander(game, actor, dt)
  keepApart(game, before)
  slideDoors(game, dt)
  watchForEnemy(game)
}

export function sendHeroTo(game: Game, spot: Spot): void {
  game.tourStop = null
  game.hero.path = game.paths.findPath(game.hero.spot, spot)
}

function moveHero(game: Game, steering: Spot, dt: number): void {
  const { hero, level } = game
  if (steering[0] !== 0 || steering[1] !== 0) {
    game.tourStop = null
    hero.path = []
    return walk(hero, level.grid, steering, dt)
  }
  if (game.tourStop !== null && hero.path.length === 0) {
    game.tourStop = (game.tourStop + 1) % level.tour.length
    hero.path = game.paths.findPath(hero.spot, level.tour[game.tourStop])
  }
  followPath(hero, level.grid, game.tourStop === null ? dt : dt * TOUR_PACE)
}

function followHero({ hero, level, paths, tourStop }: Game, companion: Actor, rank: number, dt: number): void {
  const { grid } = level
  const [x, z] = companion.spot
  const aside = waysAside(companion.spot, hero.spot, hero.heading).find(([dx, dz]) =>
    grid.hasRoom(x + dx / 4, z + dz / 4, BODY),
  )
  if (aside && hero.stride > 0.5) return walk(companion, grid, aside, dt)

  companion.patience -= dt
  if (distanceBetween(companion.spot, hero.spot) < 3 + 1.4 * rank) {
    companion.path = []
  } else if (companion.patience <= 0) {
    companion.path = paths.findPath(companion.spot, hero.spot)
    companion.patience = 0.5
  }
  followPath(companion, grid, tourStop === null ? dt : dt * TOUR_PACE)
}

/** Everyone gives way to the party, and the party to the hero. He goes round one who cannot, or is stopped. */
function keepApart({ hero, companions, enemy, crowd, level }: Game, before: Map<Actor, Spot>): void {
  const others = [...companions, enemy, ...crowd]
  for (const other of others) {
    for (const { spot } of companions.filter((companion) => companion !== other))
      slide(other, level.grid, vec2.scale([0, 0], stepOutOf(other.spot, spot), NUDGE) as Spot)
    slide(other, level.grid, stepOutOf(other.spot, hero.spot))
  }
  const isSqueezed = (other: Actor) =>
    distanceBetween(other.spot, hero.spot) <
    Math.min(0.9 * PERSONAL_SPACE, distanceBetween(before.get(other)!, before.get(hero)!))
  for (const { spot } of others.filter(isSqueezed)) slide(hero, level.grid, stepOutOf(hero.spot, spot))
  const squeezed = others.filter(isSqueezed)
  if (squeezed.length > 0) for (const actor of [hero, ...squeezed]) actor.spot = before.get(actor)!
}

function wander({ level, random }: Game, actor: Actor, dt: number): void {
  if (actor.path.length === 0 && (actor.patience -= dt) <= 0) {
    const goal: Spot = [actor.spot[0] + (random() - 0.5) * 9, actor.spot[1] + (random() - 0.5) * 9]
    if (canWalkStraight(level.grid, actor.spot, goal)) actor.path = [goal]
    actor.patience = random() * 0.8
  }
  followPath(actor, level.grid, dt)
}

/** A door is a dynamic occluder, so writing to its fields is enough. */
function slideDoors({ world, level, doors, actors }: Game, dt: number): void {
  const { Occluder } = world.occlusion
  level.doors.forEach(({ spot, isAlongX }, i) => {
    const isWanted = [...actors.values()].some(
      (actor) => actor.speed > 0 && distanceBetween(actor.spot, spot) < DOOR_RANGE,
    )
    const [field, shut] = isAlongX ? [Occluder.x, spot[0]] : [Occluder.z, spot[1]]
    field[doors[i]] = Math.min(shut + DOOR_TRAVEL, Math.max(shut, field[doors[i]] + (isWanted ? 3.5 : -1.5) * dt))
  })
}

function watchForEnemy({ world, hero, companions, enemy }: Game): void {
  const eyesOf = ({ spot }: Actor) => [spot[0], EYE_HEIGHT, spot[1]]
  enemy.isSeen = [hero, ...companions].some(
    (member) =>
      distanceBetween(member.spot, enemy.spot) < SIGHT_RANGE && lineOfSight(world, eyesOf(member), eyesOf(enemy)),
  )
}
