// Turns each seen space in use into the volume that the opacity rule reads.
import type { SeenSpace } from '../../components/seen-space'
import { readFeet } from '../../components/target-table'
import {
  DEPTH_STEP,
  SPARED_END,
  FLOOR_STEPS,
  GRID_SIDE,
  OUTERMOST,
  SEEN_TEXELS,
  SeenField,
  TOP_STEEPNESS,
  TOP_STEPS,
} from '../../mask/seen-volume'
import { dot } from '../../spatial/compass'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

// In body heights.
/** The heights that a node can hold: this far under the eye, and this far in all. */
const LOWEST = 4.3
const SPAN = 5.6
/** The space starts this far over the ground, which may bulge between two nodes. */
const FLOOR_GAP = 0.008
/** A body with no radius still shows as a sliver. */
const THINNEST_BODY = 0.02

const feet = new Float64Array(3)
const placed = new Float32Array(16)
/** Two rows of nodes. */
const nodes = new Float32Array(2 * (GRID_SIDE + 2))

export function packSeenSpaces(state: State, view: View): void {
  const { holes, seenSpaces, seenVolumes } = view
  while (seenVolumes.length < seenSpaces.length) seenVolumes.push(seenSpaces[seenVolumes.length].volume)
  let cells = 0
  for (let slot = 0; slot < holes.count; slot++) {
    if (holes.seenNumber[slot] === 0) continue
    const { used } = seenSpaces[holes.seenNumber[slot] - 1]
    cells += (used.right - used.left + 2) * (used.far - used.near + 2)
  }
  const spacing = cells > SEEN_TEXELS ? 2 : 1
  for (let slot = 0; slot < holes.count; slot++) {
    if (holes.seenNumber[slot] === 0) continue
    const space = seenSpaces[holes.seenNumber[slot] - 1]
    if (space.isChanged || space.volume.header[SeenField.spacing] !== spacing) packNodes(space, spacing)
    placeVolume(state, view, slot, space)
  }
}

function packNodes(space: SeenSpace, spacing: number): void {
  const { used, goal, volume, corner, depths, floors, tops } = space
  const { header, corners } = volume
  // One node more on each side, where the space has ended. Every other node is always the same one in the world.
  const left = Math.max(0, used.left - 1) & -spacing
  const near = Math.max(0, used.near - 1) & -spacing
  const columns = Math.max(1, Math.floor((Math.min(GRID_SIDE - 1, used.right + spacing) - left) / spacing)) | 0
  const rows = Math.max(1, Math.floor((Math.min(GRID_SIDE - 1, used.far + spacing) - near) / spacing)) | 0
  const step = (SPAN * goal.bodyHeight) / FLOOR_STEPS
  // A whole number of steps, so that rounding gives the same floor from wherever it is seen.
  const zero = 2 * step * Math.floor((goal.eye[2] - LOWEST * goal.bodyHeight) / step / 2)
  const perStep = 1 / step
  const floorOffset = (FLOOR_GAP * goal.bodyHeight - zero) * perStep + 1
  let lowest = FLOOR_STEPS
  let highest = 0

  for (let row = 0, to = 0; row <= rows; row++) {
    const these = (row & 1) * (GRID_SIDE + 2)
    const those = GRID_SIDE + 2 - these
    for (let column = 0, at = (near + row * spacing) * GRID_SIDE + left; column <= columns; column++, at += spacing) {
      const depth = depths[at]
      // Where the space has ended, its heights run without limit, so that only the depth decides.
      if (depth === OUTERMOST) {
        nodes[these + column] = TOP_STEPS - 1
        continue
      }
      const floor = Math.max(0, Math.min(FLOOR_STEPS - 1, (floors[at] * perStep + floorOffset) | 0))
      const top = Math.max(0, Math.min(TOP_STEPS - 1, ((tops[at] - zero) * perStep) >> 1))
      nodes[these + column] = ((((depth - OUTERMOST) / DEPTH_STEP + 0.5) | 0) * FLOOR_STEPS + floor) * TOP_STEPS + top
      if (depth > 0 && floor < lowest) lowest = floor
      if (depth > 0 && top > highest) highest = top
    }
    for (let column = 0; row > 0 && column < columns; column++, to += 4) {
      corners[to] = nodes[those + column]
      corners[to + 1] = nodes[those + column + 1]
      corners[to + 2] = nodes[these + column]
      corners[to + 3] = nodes[these + column + 1]
    }
  }

  corner[0] = space.east + left
  corner[1] = space.north + near
  corner[2] = zero
  header[SeenField.width] = columns * spacing
  header[SeenField.length] = rows * spacing
  header[SeenField.bottom] = lowest * step
  // Where a view ray is first fully inside, so that one step often decides.
  header[SeenField.top] = Math.max(lowest * step, highest * 2 * step - (1.01 * SPARED_END) / TOP_STEEPNESS)
  header[SeenField.heightStep] = step
  header[SeenField.spacing] = spacing
  volume.cellCount = columns * rows
  volume.version++
  space.isChanged = false
}

/** Where the camera and the body are in the volume, which changes far more often than its nodes do. */
function placeVolume({ targets, compass }: State, { lens }: View, slot: number, space: SeenSpace): void {
  const { goal, volume, corner } = space
  placed.set(volume.header)
  readFeet(feet, targets, slot)
  for (let axis = 0; axis < 3; axis++) {
    const along = axis === 0 ? compass.east : axis === 1 ? compass.north : compass.up
    const start = axis === 2 ? goal.zeroLevel : 0
    placed[SeenField.eyeX + axis] = (dot(lens.eye, along) - start) / goal.cell - corner[axis]
    placed[SeenField.feetX + axis] = (dot(feet, along) - start) / goal.cell - corner[axis]
  }
  placed[SeenField.cellsPerUnit] = 1 / goal.cell
  placed[SeenField.bodyRadius] = Math.max(targets.bodyRadius[slot] / goal.cell, THINNEST_BODY * goal.bodyHeight)
  placed[SeenField.bodyHeight] = goal.bodyHeight
  let isSame = true
  for (let i = 0; i < placed.length; i++) isSame &&= placed[i] === volume.header[i]
  if (isSame) return
  volume.header.set(placed)
  volume.version++
}
