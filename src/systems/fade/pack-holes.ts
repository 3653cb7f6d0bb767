import { Cut } from '../../components/target'
import { LIMITS } from '../../input/limits'
import { BELOW_ALL, HOLE_STRIDE, HoleField } from '../../mask/layout'
import { type Compass, dot, RADIANS_PER_TURN } from '../../spatial/compass'
import type { Hole } from '../../world/hole'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

/**
 * In viewport widths: about an eighth of a pixel. A floor exactly at `keepHeight`, or a face exactly in the wall plane,
 * would otherwise flicker with the GPU's rounding.
 */
const GATE_MARGIN = 1e-4

/** Indices of the holes to draw. */
const open = new Int32Array(LIMITS.targets)
const offCentre = new Float64Array(LIMITS.targets)
const sorted = new Float64Array(LIMITS.targets)
const feet = new Float64Array(3)

export function packHoles({ compass, warnings }: State, view: View): void {
  const { holes, packed } = view
  let count = 0
  for (let i = 0; i < holes.length; i++)
    if (holes[i].inView && holes[i].amount * holes[i].fullRadius > 0) open[count++] = i

  const wasOverLimit = packed.dropped > 0
  packed.count = Math.min(count, LIMITS.holesPerCamera)
  packed.dropped = count - packed.count
  if (packed.dropped > 0) keepCentralHoles(view, count)
  for (let i = 0; i < packed.count; i++) packHole(view, compass, holes[open[i]], i * HOLE_STRIDE)
  if (packed.dropped > 0 && !wasOverLimit) {
    warnings.raise(
      `the view of ${view.subject}`,
      `has ${count} open holes. Only the ${packed.count} nearest its centre are drawn.`,
    )
  }
}

function keepCentralHoles({ holes, aspect }: View, count: number): void {
  for (let i = 0; i < count; i++) {
    const { x, y } = holes[open[i]]
    sorted[i] = offCentre[i] = (x - 0.5) ** 2 + ((y - 0.5) * aspect) ** 2
  }
  const farthest = sorted.subarray(0, count).sort()[LIMITS.holesPerCamera - 1]
  let ties = LIMITS.holesPerCamera - sorted.indexOf(farthest)
  for (let i = 0, kept = 0; i < count; i++) {
    if (offCentre[i] < farthest || (offCentre[i] === farthest && ties-- > 0)) open[kept++] = open[i]
  }
}

function packHole({ packed, lens }: View, { up, east, north }: Compass, hole: Hole, at: number): void {
  const { data } = packed
  const { body, gate } = hole
  data[at + HoleField.x] = hole.x
  data[at + HoleField.y] = hole.y
  data[at + HoleField.radius] = hole.fullRadius * hole.amount
  data[at + HoleField.softness] = body.softness
  data[at + HoleField.minOpacity] = body.minOpacity
  data[at + HoleField.layers] = body.layers
  data[at + HoleField.target] = body.eid

  const cos = Math.cos(gate.heading.value * RADIANS_PER_TURN)
  const sin = Math.sin(gate.heading.value * RADIANS_PER_TURN)
  for (let axis = 0; axis < 3; axis++) {
    feet[axis] = body.feet[axis] - lens.eye[axis]
    data[at + HoleField.normalX + axis] = east[axis] * cos + north[axis] * sin
  }
  const clipW = lens.isPerspective ? Math.abs(dot(feet, lens.backward)) : 1
  const margin = (GATE_MARGIN * clipW) / lens.widthsPerUnit
  const eyeLevel = dot(lens.eye, up)
  data[at + HoleField.planeOffset] = dot(feet, east) * cos + dot(feet, north) * sin - margin
  data[at + HoleField.keepBelow] = gate.ground.value + body.keepHeight + margin - eyeLevel
  if (body.cut === Cut.all) data[at + HoleField.planeOffset] = data[at + HoleField.keepBelow] = BELOW_ALL
  data[at + HoleField.ceiling] = gate.ceiling.strength > 0 ? gate.ceiling.height - eyeLevel : 0
  data[at + HoleField.ceilingStrength] = gate.ceiling.strength
  data[at + HoleField.formerCeiling] = gate.formerCeiling.strength > 0 ? gate.formerCeiling.height - eyeLevel : 0
  data[at + HoleField.formerCeilingStrength] = gate.formerCeiling.strength
}
