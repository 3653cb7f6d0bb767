// A layout is all the cutaways of one camera. A new one is made when the rooms change or the camera turns.
import type { Place } from '../../rooms/lattice'
import { chooseTop } from '../../rooms/options'
import type { Plan } from '../../rooms/plan'
import { STUB } from '../../rooms/proportions'
import { MAP_SIZE, mapDirection } from '../../survey/rows'
import { SIDE } from '../../survey/slicer'
import type { Work } from '../../survey/work'
import type { State } from '../../world/state'
import { type Cutaway, type CutawayInputs, makeCutaway } from './cutaway'
import type { RoomRequest } from './requests'
import { ShownCutaway } from './shown'
import type { ViewAngles } from './sight-strips'
import type { Heights } from './surface'

/** In radians. The camera's direction is rounded to these steps. Headings are measured from the walls' direction. */
const HEADING_STEP = Math.PI / 8
const PITCH_STEP = Math.PI / 12
/** Per plan and camera. A target that steps back through a door then finds its cutaway ready. */
const KEPT_CUTAWAYS = 4

/** The targets that share a plan share a cutaway. */
export interface Part {
  readonly plan: Plan
  readonly inputs: CutawayInputs
  readonly eids: readonly number[]
  readonly layers: number
  readonly strength: number
  /** The direction toward the camera that this part was made for, in the plan's space. */
  readonly toCamera: Float64Array
}

export interface Layout {
  readonly parts: readonly Part[]
  /** One for each part. */
  readonly shown: readonly ShownCutaway[]
}

export const NO_LAYOUT: Layout = { parts: [], shown: [] }

const kept = new WeakMap<Plan, Cutaway[]>()
const map = new Float64Array(MAP_SIZE)

/** Writes a direction of the world as a unit vector in a plan's space. */
export function turnToPlan(out: Float64Array, { site }: Plan, direction: Float64Array): Float64Array {
  mapDirection(out, site.placement.readMap(map), direction)
  for (let axis = 0; axis < 3; axis++) out[axis] *= site.placement.cell
  return out
}

/** `texels` is the most that all cutaways may use together. */
export function listParts(
  state: State,
  requests: readonly RoomRequest[],
  toCamera: Float64Array,
  texels: number,
): Part[] {
  const plans = [...new Set(requests.flatMap(({ plan }) => plan ?? []))]
  return plans.map((plan) => {
    const group = requests.filter((request) => request.plan === plan)
    const rooms = [...new Set(group.flatMap((request) => request.rooms))].sort((a, b) => a - b)
    const inPlan = turnToPlan(new Float64Array(3), plan, toCamera)
    const areaOf = (number: number) => plan.rooms[number].area
    const largest = rooms.reduce((a, b) => (areaOf(b) > areaOf(a) ? b : a))
    return {
      plan,
      inputs: {
        rooms,
        aim: chooseViewAngles(inPlan, plan.rooms[largest].wallAngle),
        ...chooseHeights(state, plan, group),
        foci: group.map(findFocus),
        mostTexels: Math.floor(texels / plans.length) - plan.rooms.length,
      },
      eids: group.map(({ eid }) => eid),
      layers: group.reduce((all, { layers }) => all | layers, 0),
      strength: 1 - Math.min(...group.map(({ minOpacity }) => minOpacity)),
      toCamera: inPlan,
    }
  })
}

export function chooseHeights(state: State, plan: Plan, group: readonly RoomRequest[]): Heights {
  const { cell } = plan.site.placement
  const keepHeights = group.map(({ keepHeight }) => keepHeight / cell).filter((height) => height >= 0)
  const stub = Math.min(plan.lowCeiling, ...(keepHeights.length > 0 ? keepHeights : [STUB]))
  return { stub, top: Math.max(stub, chooseTop(state, plan)) }
}

function chooseViewAngles([east, north, up]: Float64Array, roomsWallAngle: number): ViewAngles {
  const wallAngle = roomsWallAngle || 0
  const heading = wallAngle + (Math.floor((Math.atan2(north, east) - wallAngle) / HEADING_STEP) + 0.5) * HEADING_STEP
  const pitch = Math.max(1, Math.round(Math.asin(Math.min(1, up)) / PITCH_STEP)) * PITCH_STEP
  if (pitch > Math.PI / 2 - PITCH_STEP / 2) return { heading: wallAngle, wallAngle, pitch: Math.PI / 2 }
  // Use the flattest pitch within the step, because walls hide the most at that pitch.
  return { heading, wallAngle: roomsWallAngle, pitch: pitch - PITCH_STEP / 2 }
}

/** The middle of the tile that a target is in. */
function findFocus({ target: { place } }: RoomRequest): Place {
  return [0, 1].map((axis) => (Math.floor(place[axis] / SIDE) + 0.5) * SIDE) as Place
}

/** Reuses the cutaways of the former layout that are still right. */
export function* makeLayout(state: State, parts: readonly Part[], former: Layout): Work<Layout> {
  const shown: ShownCutaway[] = []
  for (const { plan, inputs, layers, strength } of parts) {
    const keyOf = (of: CutawayInputs, withFoci: boolean) => JSON.stringify({ ...of, foci: withFoci && of.foci })
    const fits = (cutaway: Cutaway) =>
      cutaway.plan === plan && keyOf(cutaway.inputs, cutaway.followsFoci) === keyOf(inputs, cutaway.followsFoci)
    const known = former.shown.find((one) => fits(one.cutaway) && one.layers === layers && one.strength === strength)
    const cutaway = known?.cutaway ?? kept.get(plan)?.find(fits) ?? (yield* makeCutaway(plan, inputs))
    kept.set(
      plan,
      [...(kept.get(plan) ?? []).filter((other) => other !== cutaway), cutaway].slice(
        -KEPT_CUTAWAYS * state.views.length,
      ),
    )
    shown.push(known ?? new ShownCutaway(state, cutaway, layers, strength))
  }
  return { parts, shown }
}
