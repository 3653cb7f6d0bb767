// Turns each seen space in use into the volume that the opacity rule reads.
import { NodeRectangle, type SeenSpace, TILE_SIDE } from './seen-space'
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
} from './seen-volume'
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

/** The height that is 0 moves by this many steps at a time, since every node must then be packed again. */
const ZERO_STEPS = 16
/** In cells. A view ray starts this far under the top, where it is fully inside, so that one step often decides. */
const INSIDE_TOP = (1.01 * SPARED_END) / TOP_STEEPNESS
/** A node whose heights run without limit, so that only its depth counts. */
const FAR_OUTSIDE = TOP_STEPS - 1

const around = new NodeRectangle()
const feet = new Float64Array(3)

export function packSeenSpaces(state: State, view: View, seenSpaces: SeenSpace[]): void {
  const { holes } = view
  let cells = 0
  for (let slot = 0; slot < holes.count; slot++) {
    if (holes.spaceNumber[slot] === 0) continue
    const { left, right, near, far } = enclose(around, seenSpaces[holes.spaceNumber[slot] - 1])
    cells += (right - left) * (far - near)
  }
  const spacing = cells > SEEN_TEXELS ? 2 : 1
  for (let slot = 0; slot < holes.count; slot++) {
    if (holes.spaceNumber[slot] === 0) continue
    const space = seenSpaces[holes.spaceNumber[slot] - 1]
    if (layOut(space, spacing)) packAllNodes(space)
    else for (let i = 0; i < space.movingCount; i++) packNode(space, space.moving[i])
    if (space.isStale || space.movingCount > 0) space.volume.version++
    space.isStale = false
    placeVolume(state, view, slot, space)
  }
}

/** Whole tiles, so that the volume seldom changes shape, with a node to spare on each side where the space has ended. */
function enclose(out: NodeRectangle, { used }: SeenSpace): NodeRectangle {
  out.left = Math.max(0, used.left - 1) & -TILE_SIDE
  out.near = Math.max(0, used.near - 1) & -TILE_SIDE
  out.right = Math.min(GRID_SIDE - 2, (used.right + TILE_SIDE) & -TILE_SIDE)
  out.far = Math.min(GRID_SIDE - 2, (used.far + TILE_SIDE) & -TILE_SIDE)
  return out
}

/** Returns whether the volume has a new layout, and so needs all its nodes again. */
function layOut(space: SeenSpace, spacing: number): boolean {
  const { goal, packed, volume } = space
  const { header } = volume
  const { left, right, near, far } = enclose(around, space)
  const step = (SPAN * goal.bodyHeight) / FLOOR_STEPS
  // A whole number of steps, so that rounding gives the same floor from wherever it is seen.
  const zero = ZERO_STEPS * step * Math.floor((goal.eye[2] - LOWEST * goal.bodyHeight) / step / ZERO_STEPS)
  const isSameShape = left === packed.left && right === packed.right && near === packed.near && far === packed.far
  space.isStale ||= !isSameShape || zero !== space.packedZero || spacing !== header[SeenField.spacing]
  if (!space.isStale) return false

  enclose(packed, space)
  space.packedZero = zero
  header[SeenField.width] = right - left
  header[SeenField.length] = far - near
  header[SeenField.heightStep] = step
  header[SeenField.spacing] = spacing
  // Each node widens these. They start halfway up the body.
  header[SeenField.bottom] = header[SeenField.top] = goal.eye[2] - goal.bodyHeight / 2 - zero
  volume.count = ((right - left) * (far - near)) / (spacing * spacing)
  return true
}

function packAllNodes(space: SeenSpace): void {
  const { packed, depths, volume } = space
  volume.texels.fill(FAR_OUTSIDE, 0, volume.count * 4)
  for (let row = packed.near; row <= packed.far; row++) {
    for (let at = row * GRID_SIDE + packed.left, end = row * GRID_SIDE + packed.right; at <= end; at++)
      if (depths[at] !== OUTERMOST) packNode(space, at)
  }
}

/** Writes a node into the four cells that it is a corner of. */
function packNode({ goal, packed, packedZero, volume, depths, floors, tops }: SeenSpace, at: number): void {
  const { header, texels: corners } = volume
  const shift = header[SeenField.spacing] >> 1
  const gridRow = (at / GRID_SIDE) | 0
  if ((at | gridRow) & shift) return
  const step = header[SeenField.heightStep]
  const depth = depths[at]
  const floor = Math.max(
    0,
    Math.min(FLOOR_STEPS - 1, ((floors[at] + FLOOR_GAP * goal.bodyHeight - packedZero) / step + 1) | 0),
  )
  const top = Math.max(0, Math.min(TOP_STEPS - 1, ((tops[at] - packedZero) / step) >> 1))
  const depthSteps = ((depth - OUTERMOST) / DEPTH_STEP + 0.5) | 0
  const node = depth === OUTERMOST ? FAR_OUTSIDE : (depthSteps * FLOOR_STEPS + floor) * TOP_STEPS + top
  if (depth > 0 && floor * step < header[SeenField.bottom]) header[SeenField.bottom] = floor * step
  if (depth > 0 && top * 2 * step - INSIDE_TOP > header[SeenField.top])
    header[SeenField.top] = top * 2 * step - INSIDE_TOP

  const column = (at - gridRow * GRID_SIDE - packed.left) >> shift
  const row = (gridRow - packed.near) >> shift
  const columns = (packed.right - packed.left) >> shift
  const rows = (packed.far - packed.near) >> shift
  if (column < 0 || column > columns || row < 0 || row > rows) return
  const cell = (row * columns + column) * 4
  if (row < rows && column < columns) corners[cell] = node
  if (row < rows && column > 0) corners[cell - 4 + 1] = node
  if (row > 0 && column < columns) corners[cell - columns * 4 + 2] = node
  if (row > 0 && column > 0) corners[cell - columns * 4 - 4 + 3] = node
}

/** Where the camera and the body are in the volume, which changes far more often than its nodes do. */
function placeVolume({ targets, compass }: State, { lens }: View, slot: number, space: SeenSpace): void {
  const { goal, volume, packed } = space
  const placed = volume.header
  readFeet(feet, targets, slot)
  for (let axis = 0; axis < 3; axis++) {
    const along = axis === 0 ? compass.east : axis === 1 ? compass.north : compass.up
    const start = axis === 2 ? goal.zeroLevel : 0
    const corner = axis === 0 ? space.east + packed.left : axis === 1 ? space.north + packed.near : space.packedZero
    placed[SeenField.eyeX + axis] = (dot(lens.eye, along) - start) / goal.cell - corner
    placed[SeenField.feetX + axis] = (dot(feet, along) - start) / goal.cell - corner
  }
  placed[SeenField.cellsPerUnit] = 1 / goal.cell
  placed[SeenField.bodyRadius] = Math.max(targets.bodyRadius[slot] / goal.cell, THINNEST_BODY * goal.bodyHeight)
  placed[SeenField.bodyHeight] = goal.bodyHeight
}
