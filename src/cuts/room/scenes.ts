// A scene is all the cutaways of one camera. A new one is made when the rooms change or the camera turns.
import { CAP_TONE } from '../../mask/look'
import { mapDirection } from '../../survey/rows'
import type { Lens } from '../../spatial/lens'
import { NO_ENTITY } from '../../world/slots'
import type { State } from '../../world/state'
import { makeCutaway } from './cutaway/cutaway'
import { shouldLower } from './cutaway/lower-walls'
import { makeOpening, type Opening, type Wish } from './cutaway/opening'
import type { Request } from './guests'
import type { Plan } from './plan/plan'
import { Shown } from './room-rule'
import type { Work } from './work'

/** For each plan. With these, another camera, or a step back through a door, finds its opening ready. */
const KEPT_OPENINGS = 4

export interface Scene {
  readonly requests: readonly Request[]
  /** One for each request. */
  readonly shown: readonly Shown[]
}

export const NO_SCENE: Scene = { requests: [], shown: [] }

const openings = new WeakMap<Plan, Map<string, Opening>>()
const toCamera = new Float64Array(3)

function* openingFor(wish: Wish): Work<Opening> {
  const { plan, rooms, allOpen, hasLids, keepHeight, mostCells } = wish
  const numbersOf = (some: Wish['rooms']) => some.map(({ number }) => number)
  const key = `${numbersOf(rooms)} ${numbersOf(allOpen)} ${hasLids} ${keepHeight} ${mostCells}`
  const known = openings.get(plan) ?? new Map<string, Opening>()
  openings.set(plan, known)
  const opening = known.get(key) ?? (yield* makeOpening(wish))
  known.delete(key)
  known.set(key, opening)
  if (known.size > KEPT_OPENINGS) known.delete(known.keys().next().value!)
  return opening
}

/** Whether any of a scene's walls should now stand or fall. */
export function isTurned({ shown }: Scene, { backward }: Lens): boolean {
  for (let i = 0; i < shown.length; i++) {
    const { opening, choice, aim } = shown[i].cutaway
    mapDirection(toCamera, opening.plan.carrier.fromWorld, backward)
    // A camera that only shakes must not make a wall at the limit rise and fall.
    if (toCamera[0] * aim[0] + toCamera[1] * aim[1] + toCamera[2] * aim[2] > LEAST_TURN) continue
    for (let piece = 0; piece < choice.length; piece++)
      if (+shouldLower(opening, opening.pieces[piece], toCamera) !== choice[piece]) return true
    aim.set(toCamera)
  }
  return false
}

/** The cosine of 2 degrees. */
const LEAST_TURN = 0.9994

/** It keeps whatever of the former scene is still right. */
export function* makeScene(state: State, requests: readonly Request[], lens: Lens, former: Scene): Work<Scene> {
  const shown: Shown[] = []
  for (const request of requests) {
    const opening = yield* openingFor(request)
    const aim = mapDirection(new Float64Array(3), opening.plan.carrier.fromWorld, lens.backward)
    const choice = Uint8Array.from(opening.pieces, (piece) => +shouldLower(opening, piece, aim))
    const alike = former.shown.filter(
      ({ layers, strength }) => layers === request.layers && strength === request.strength,
    )
    const kept = alike.find(
      ({ cutaway }) => cutaway.opening === opening && cutaway.choice.every((is, i) => is === choice[i]),
    )
    const cutaway = kept?.cutaway ?? (yield* makeCutaway(opening, choice, aim))
    shown.push(kept ?? new Shown(cutaway, request.layers, request.strength, findCapTone(state, opening)))
  }
  return { requests, shown }
}

function findCapTone({ occluders, components, readWallColor }: State, { mainWall }: Opening): number[] {
  const { r, g, b } = components.Occluder
  const eid = occluders.eids[mainWall] ?? NO_ENTITY
  const color = readWallColor?.(eid) ?? [r[eid], g[eid], b[eid]]
  return color.map((channel) => CAP_TONE.base + CAP_TONE.share * Math.min(1, channel))
}

/** Whether two scenes give one picture, as they do after a change to the level that no wall had a part in. */
export function looksAlike(a: Scene, b: Scene, lens: Lens): boolean {
  for (const shown of [...a.shown, ...b.shown]) shown.follow(lens)
  return a.shown.length === b.shown.length && a.shown.every((shown, i) => shown.looksLike(b.shown[i]))
}
