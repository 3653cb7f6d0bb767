import { removeComponent } from 'bitecs'
import {
  getHoleTable,
  OcclusionTraceSystem,
  prepareRooms,
  RadiusFadeSystem,
  ScreenProjectSystem,
  setActor,
  setOccluder,
  setTarget,
  Trigger,
} from 'bitecs-occlusion-mask'
import { isIn } from '../level/level'
import type { Settings } from '../page/settings'
import type { Actor, Role } from './actor'
import type { FollowCamera } from './cameras'
import type { Game } from './game'

/** The radius setting is the hero's. The others get a share of it. */
const RADIUS_SHARES: Record<Role, number> = { hero: 1, companion: 0.7, enemy: 0.7, villager: 0.55, chest: 0.5 }

const CUTS = {
  off: 'front',
  sphere: 'front',
  classic: 'all',
  'front-only': 'front',
  seen: 'seen',
  storey: 'storey',
  room: 'room',
} as const

const opensRooms = (technique: Settings['technique']) => technique === 'room' || technique === 'storey'

function triggerFor({ technique, trigger }: Settings, { role }: Actor, isLeader = false) {
  if (technique === 'off' || technique === 'sphere') return 'never'
  // Beside an open room, silhouettes are calmer than holes. The crowd keeps its own, to show how many there can be.
  return opensRooms(technique) && !isLeader && role !== 'villager' ? 'never' : trigger
}

export function applyHoleSettings(game: Game, settings: Settings): void {
  const {
    radius,
    radiusUnit,
    softness,
    minOpacity,
    fadeDuration,
    threshold,
    closeDelay,
    keepHeight,
    bodyHeight,
    bodyRadius,
  } = settings
  const { world } = game
  game.exploration.setDarkness(settings.darkness)
  // A room takes its roof off by itself. With a round hole, a pitched roof is better faded whole.
  for (const roof of game.roofs) setOccluder(world, roof, { mode: opensRooms(settings.technique) ? 'hole' : 'fade' })
  for (const actor of game.actors.values()) {
    const { eid, role } = actor
    // Whoever a camera follows is a plain target. Everyone else is an actor, and has only the cheap cut.
    const isLeader = game.leadersFor(settings.split).includes(actor)
    if (isLeader) removeComponent(world, eid, world.occlusion.Actor)
    else setActor(world, eid)
    setTarget(world, eid, {
      ...{ radiusUnit, softness, minOpacity, fadeDuration, threshold, closeDelay, keepHeight },
      ...(role === 'chest' ? {} : { bodyHeight, bodyRadius }),
      radius: radius * RADIUS_SHARES[role],
      trigger: triggerFor(settings, actor, isLeader),
      cut: isLeader || settings.technique === 'classic' ? CUTS[settings.technique] : 'front',
    })
  }
}

/** World units round the hero. Rooms that are further away are found when he gets there. */
const PREPARED_REACH = 48

/** Does the work of a loading screen, so that a level's first frame already shows the hero and his room. */
export function openCuts(game: Game, settings: Settings): void {
  const [x, z] = game.hero.spot
  const { columns, rows } = game.level.grid
  prepareRooms(game.world, {
    min: [Math.max(0, x - PREPARED_REACH), 0, Math.max(0, z - PREPARED_REACH)],
    max: [Math.min(columns, x + PREPARED_REACH), 0, Math.min(rows, z + PREPARED_REACH)],
  })
  // Round holes open over time.
  for (let step = 0; step < 10; step++) runOcclusion(game, settings, 0.1)
}

/** Per second. */
const WIDENING_RATE = 3

/** Behind a wall a small round hole is enough. Under a roof it widens, since the seen cut stops at the room's walls. */
function widenIndoors(game: Game, { technique, radius, roomScale }: Settings, dt: number): void {
  const isIndoors = technique === 'seen' && game.level.halls.some((hall) => isIn(hall, game.hero.spot))
  game.indoors += (+isIndoors - game.indoors) * (1 - Math.exp(-WIDENING_RATE * dt))
  setTarget(game.world, game.hero.eid, { radius: radius * (1 + (roomScale - 1) * game.indoors) })
}

const SYSTEMS = { project: ScreenProjectSystem, trace: OcclusionTraceSystem, fade: RadiusFadeSystem }
/** Milliseconds, averaged, since a browser's clock is coarser than the systems are slow. */
const times = { project: 0, trace: 0, fade: 0 }

/** `updateOcclusion(world, dt)` does the same, without the stopwatch. */
export function runOcclusion(game: Game, settings: Settings, dt: number): void {
  const { world, enemy } = game
  game.exploration.visit(game.hero.spot)
  widenIndoors(game, settings, dt)
  // A hole would give away an enemy whom nobody sees.
  world.occlusion.OcclusionTarget.trigger[enemy.eid] = Trigger[enemy.isSeen ? triggerFor(settings, enemy) : 'never']
  for (const name of ['project', 'trace', 'fade'] as const) {
    const start = performance.now()
    SYSTEMS[name](world, dt)
    times[name] += (performance.now() - start - times[name]) * 0.03
  }
}

export function describeFrame({ world }: Game, cameras: FollowCamera[]): string {
  const cuts = cameras.flatMap(({ eid }) => {
    const { open, count } = getHoleTable(world, eid)
    return [...open.subarray(0, count)].filter(Boolean)
  })
  const spent = Object.entries(times).map(([name, time]) => `${name} ${time.toFixed(2)} ms`)
  return [`open cuts: ${cuts.length}`, ...spent].join(' · ')
}
