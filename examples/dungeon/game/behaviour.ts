import { lineOfSight } from 'bitecs-occlusion-mask'
import { waysAside } from '../../common/make-way'
import type { Spot } from '../level/grid'
import { type Actor, BODY, distanceBetween, followPath, walk } from './actor'
import { keepApart } from './crowding'
import type { Game } from './game'
import { canWalkStraight } from './paths'

const EYE_HEIGHT = 1.5
const SIGHT_RANGE = 16
const DOOR_RANGE = 3
const DOOR_TRAVEL = 1.9
/** The share of its pace at which the hero strolls on the tour. */
const TOUR_PACE = 0.75
/** Seconds in which the enemy's silhouette comes or goes. */
const SILHOUETTE_FADE = 0.4

/** Moves everything on by `dt` seconds. `steering` is the way that the player's keys point. */
export function play(game: Game, steering: Spot, dt: number): void {
  game.time += dt
  const before = new Map([...game.actors.values()].map((actor) => [actor, [...actor.spot] as Spot]))
  moveHero(game, steering, dt)
  for (const actor of [...game.companions, game.enemy, ...game.crowd]) {
    actor.isSqueezingPast &&= actor.path.length > 0
    if (actor.isSqueezingPast) followPath(actor, game.level.grid, dt)
    else if (actor.role === 'companion') followHero(game, actor, game.companions.indexOf(actor), dt)
    else wander(game, actor, dt)
  }
  keepApart(game, before)
  slideDoors(game, dt)
  watchForEnemy(game, dt)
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

function watchForEnemy({ world, hero, companions, enemy }: Game, dt: number): void {
  const eyesOf = ({ spot }: Actor) => [spot[0], EYE_HEIGHT, spot[1]]
  enemy.isSeen = [hero, ...companions].some(
    (member) =>
      distanceBetween(member.spot, enemy.spot) < SIGHT_RANGE && lineOfSight(world, eyesOf(member), eyesOf(enemy)),
  )
  enemy.silhouette = Math.min(1, Math.max(0, enemy.silhouette + (enemy.isSeen ? dt : -dt) / SILHOUETTE_FADE))
}
