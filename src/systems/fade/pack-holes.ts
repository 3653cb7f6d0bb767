import { LIMITS } from '../../input/limits'
import { HOLE_CUTTER, HOLE_SPACE, HOLE_STRIDE, HoleField } from '../../mask/layout'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

/** Slots of the holes to draw. */
const open = new Int32Array(LIMITS.targets)
const offCentre = new Float64Array(LIMITS.targets)
const sorted = new Float64Array(LIMITS.targets)

export function packHoles(state: State, view: View): void {
  const { warnings } = state
  const { holes, packed, cutters } = view
  for (let cut = 0; cut < cutters.length; cut++) cutters[cut]?.pack?.()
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

function packHole(state: State, view: View, slot: number, at: number): void {
  const { targets } = state
  const { holes, packed, cutters } = view
  const { data } = packed
  data[at + HoleField.x] = holes.x[slot]
  data[at + HoleField.y] = holes.y[slot]
  data[at + HoleField.radius] = holes.radius[slot]
  data[at + HoleField.softness] = targets.softness[slot]
  data[at + HoleField.minOpacity] = targets.minOpacity[slot]
  data[at + HoleField.layers] = targets.layers[slot]
  data[at + HoleField.target] = targets.eid[slot]
  data[at + HoleField.cut] = targets.cut[slot]
  data[at + HOLE_CUTTER] = data[at + HOLE_SPACE] = 0
  for (let cut = 0; cut < cutters.length; cut++) cutters[cut]?.packHole?.(slot, at)
}
