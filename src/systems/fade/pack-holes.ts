import { Cut } from '../../components/target'
import { readFeet } from '../../components/target-table'
import { LIMITS } from '../../input/limits'
import { BELOW_ALL, HOLE_STRIDE, HoleField } from '../../mask/layout'
import { dot, RADIANS_PER_TURN } from '../../spatial/compass'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

/**
 * In viewport widths: about an eighth of a pixel. A floor exactly at `keepHeight`, or a face exactly in the wall plane,
 * would otherwise flicker with the GPU's rounding.
 */
const GATE_MARGIN = 1e-4

/** Slots of the holes to draw. */
const open = new Int32Array(LIMITS.targets)
const offCentre = new Float64Array(LIMITS.targets)
const sorted = new Float64Array(LIMITS.targets)
const feet = new Float64Array(3)

export function packHoles(state: State, view: View): void {
  const { warnings } = state
  const { holes, packed } = view
  let count = 0
  for (let slot = 0; slot < holes.count; slot++) if (holes.inView[slot] && holes.radius[slot] > 0) open[count++] = slot

  const wasOverLimit = packed.dropped > 0
  packed.count = Math.min(count, LIMITS.holesPerCamera)
  packed.dropped = count - packed.count
  if (packed.dropped > 0) keepCentralHoles(view, count)
  for (let i = 0; i < packed.count; i++) packHole(state, view, open[i], i * HOLE_STRIDE)
  if (packed.dropped > 0 && !wasOverLimit) {
    warnings.raise(view.crowdSubject, `has ${count} open holes. Only the ${packed.count} nearest its centre are drawn.`)
  }
  if (packed.dropped === 0 && wasOverLimit) warnings.settle(view.crowdSubject)
}

function keepCentralHoles({ holes, aspect }: View, count: number): void {
  for (let i = 0; i < count; i++) {
    sorted[i] = offCentre[i] = (holes.x[open[i]] - 0.5) ** 2 + ((holes.y[open[i]] - 0.5) * aspect) ** 2
  }
  const farthest = sorted.subarray(0, count).sort()[LIMITS.holesPerCamera - 1]
  let ties = LIMITS.holesPerCamera - sorted.indexOf(farthest)
  for (let i = 0, kept = 0; i < count; i++) {
    if (offCentre[i] < farthest || (offCentre[i] === farthest && ties-- > 0)) open[kept++] = open[i]
  }
}

function packHole({ compass, targets }: State, { packed, lens, holes }: View, slot: number, at: number): void {
  const { data } = packed
  const { up, east, north } = compass
  data[at + HoleField.x] = holes.x[slot]
  data[at + HoleField.y] = holes.y[slot]
  data[at + HoleField.radius] = holes.radius[slot]
  data[at + HoleField.softness] = targets.softness[slot]
  data[at + HoleField.minOpacity] = targets.minOpacity[slot]
  data[at + HoleField.layers] = targets.layers[slot]
  data[at + HoleField.target] = targets.eid[slot]

  readFeet(feet, targets, slot)
  const cos = Math.cos(holes.heading[slot] * RADIANS_PER_TURN)
  const sin = Math.sin(holes.heading[slot] * RADIANS_PER_TURN)
  for (let axis = 0; axis < 3; axis++) {
    feet[axis] -= lens.eye[axis]
    data[at + HoleField.normalX + axis] = east[axis] * cos + north[axis] * sin
  }
  const clipW = lens.isPerspective ? Math.abs(dot(feet, lens.backward)) : 1
  const margin = (GATE_MARGIN * clipW) / lens.widthsPerUnit
  const eyeLevel = dot(lens.eye, up)
  data[at + HoleField.planeOffset] = dot(feet, east) * cos + dot(feet, north) * sin - margin
  data[at + HoleField.keepBelow] = holes.ground[slot] + targets.keepHeight[slot] + margin - eyeLevel
  if (targets.cut[slot] === Cut.all) data[at + HoleField.planeOffset] = data[at + HoleField.keepBelow] = BELOW_ALL
  data[at + HoleField.ceiling] = holes.ceilingStrength[slot] > 0 ? holes.ceiling[slot] - eyeLevel : 0
  data[at + HoleField.ceilingStrength] = holes.ceilingStrength[slot]
  data[at + HoleField.formerCeiling] = holes.formerCeilingStrength[slot] > 0 ? holes.formerCeiling[slot] - eyeLevel : 0
  data[at + HoleField.formerCeilingStrength] = holes.formerCeilingStrength[slot]
}
