// Turns each seen space in use into the volume that the opacity rule reads.
import { quat } from 'gl-matrix'
import { readFeet } from '../../components/target-table'
import { ROW_SIZE } from '../../spatial/region'
import { chainMaps, MAP_SIZE, mapPoint } from '../../survey/rows'
import { TILE_SIDE } from '../../survey/tile'
import { NodeRectangle } from './seen-goal'
import type { SeenSpace } from './seen-space'
import {
  DEPTH_STEP,
  EDGE_START,
  SPARED_END,
  FLOOR_STEPS,
  GRID_SIDE,
  OUTERMOST,
  SEEN_TEXELS,
  SeenField,
  type SeenVolume,
  TOP_STEEPNESS,
  TOP_STEPS,
} from './seen-volume'
import { dot } from '../../spatial/compass'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

// In body heights.
/** A node can hold heights from `LOWEST` under the eye, over a range of `SPAN`. */
const LOWEST = 4.3
const SPAN = 5.6
/** The space starts this far over the ground, which may bulge between two nodes. */
const FLOOR_GAP = 0.008
/** A body with no radius still shows as a sliver. */
const THINNEST_BODY = 0.02

/** The zero height moves by this many steps at a time, because each move means packing every node again. */
const ZERO_STEPS = 16
/** In cells. A view ray starts this far under the top, where it is fully inside, so that one step often decides. */
const INSIDE_TOP = (1.01 * SPARED_END) / TOP_STEEPNESS
/** A node whose heights run without limit, so that only its depth counts. */
const FAR_OUTSIDE = TOP_STEPS - 1

const around = new NodeRectangle()
const feet = new Float64Array(3)
const inGrid = new Float64Array(3)
const fromWorld = new Float64Array(MAP_SIZE)
const rotation = new Float64Array(9)
const turn = new Float64Array(4)

export function packSeenSpaces(spaces: readonly SeenSpace[]): void {
  let cells = 0
  for (let i = 0; i < spaces.length; i++) {
    if (!spaces[i].isShown) continue
    const { left, right, near, far } = enclose(around, spaces[i])
    cells += (right - left) * (far - near)
  }
  const spacing = cells > SEEN_TEXELS ? 2 : 1
  let kept = 0
  for (let i = 0; i < spaces.length; i++) {
    const space = spaces[i]
    if (!space.isShown) space.cells.count = 0
    if (!space.isShown) continue
    if (layOut(space, spacing)) packAllNodes(space)
    else for (let node = 0; node < space.movingCount; node++) packNode(space, space.moving[node])
    if (space.isStale || space.movingCount > 0) space.cells.version++
    space.isStale = false
    // A space keeps its largest size in the texture. Otherwise all that follows would move, and be uploaded again.
    kept += space.cells.count = Math.max(space.cells.count, countCells(space))
  }
  for (let i = 0; kept > SEEN_TEXELS && i < spaces.length; i++)
    if (spaces[i].isShown) spaces[i].cells.count = countCells(spaces[i])
}

const countCells = ({ header }: SeenSpace) =>
  (header[SeenField.width] * header[SeenField.length]) / header[SeenField.spacing] ** 2

/** Rounds out to whole tiles, so that the volume seldom changes shape. One outside node is kept on each side. */
function enclose(out: NodeRectangle, { used }: SeenSpace): NodeRectangle {
  out.left = Math.max(0, used.left - 1) & -TILE_SIDE
  out.near = Math.max(0, used.near - 1) & -TILE_SIDE
  out.right = Math.min(GRID_SIDE - 2, (used.right + TILE_SIDE) & -TILE_SIDE)
  out.far = Math.min(GRID_SIDE - 2, (used.far + TILE_SIDE) & -TILE_SIDE)
  return out
}

/** Returns whether the volume has a new layout, and so needs all its nodes again. */
function layOut(space: SeenSpace, spacing: number): boolean {
  const { packed, header, bodyHeight, eyeLevel } = space
  const { left, right, near, far } = enclose(around, space)
  const step = (SPAN * bodyHeight) / FLOOR_STEPS
  // This is a whole number of steps, so that a floor rounds to the same height wherever the target is.
  const zero = ZERO_STEPS * step * Math.floor((eyeLevel - LOWEST * bodyHeight) / step / ZERO_STEPS)
  const isSameShape = left === packed.left && right === packed.right && near === packed.near && far === packed.far
  const isSameScale = spacing === header[SeenField.spacing] && Math.fround(step) === header[SeenField.heightStep]
  space.isStale ||= !isSameShape || !isSameScale || zero !== space.packedZero
  if (!space.isStale) return false

  enclose(packed, space)
  space.packedZero = zero
  header[SeenField.width] = right - left
  header[SeenField.length] = far - near
  header[SeenField.heightStep] = step
  header[SeenField.spacing] = spacing
  // Each node widens these. They start halfway up the body.
  header[SeenField.bottom] = header[SeenField.top] = eyeLevel - bodyHeight / 2 - zero
  return true
}

function packAllNodes(space: SeenSpace): void {
  const { packed, depths, cells } = space
  cells.texels.fill(FAR_OUTSIDE, 0, countCells(space) * 4)
  for (let row = packed.near; row <= packed.far; row++) {
    for (let at = row * GRID_SIDE + packed.left, end = row * GRID_SIDE + packed.right; at <= end; at++)
      if (depths[at] !== OUTERMOST) packNode(space, at)
  }
}

/** Writes a node into the four cells that it is a corner of. */
function packNode(
  { bodyHeight, packed, packedZero, header, cells, depths, floors, tops }: SeenSpace,
  at: number,
): void {
  const corners = cells.texels
  const shift = header[SeenField.spacing] >> 1
  const gridRow = (at / GRID_SIDE) | 0
  if ((at | gridRow) & shift) return
  const step = header[SeenField.heightStep]
  const depth = depths[at]
  const floor = Math.max(
    0,
    Math.min(FLOOR_STEPS - 1, ((floors[at] + FLOOR_GAP * bodyHeight - packedZero) / step + 1) | 0),
  )
  const top = Math.max(0, Math.min(TOP_STEPS - 1, ((tops[at] - packedZero) / step) >> 1))
  const depthSteps = ((depth - OUTERMOST) / DEPTH_STEP + 0.5) | 0
  const node = depth === OUTERMOST ? FAR_OUTSIDE : (depthSteps * FLOOR_STEPS + floor) * TOP_STEPS + top
  if (depth > EDGE_START && floor * step < header[SeenField.bottom]) header[SeenField.bottom] = floor * step
  if (depth > EDGE_START && top * 2 * step - INSIDE_TOP > header[SeenField.top])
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

/** Writes where the camera and the body are in the volume. These change far more often than its nodes do. */
export function placeVolume(out: SeenVolume, state: State, view: View, slot: number, space: SeenSpace): void {
  const { targets, compass } = state
  const { header, axes } = out
  const { cell, packed } = space
  out.cells = space.cells
  header.set(space.header)
  chainMaps(fromWorld, space.carrier.fromWorld, space.fromCarrier)
  fromWorld[3] -= packed.left
  fromWorld[ROW_SIZE + 3] -= packed.near
  fromWorld[2 * ROW_SIZE + 3] -= space.packedZero
  header.set(mapPoint(inGrid, fromWorld, view.lens.eye), SeenField.eyeX)
  readFeet(feet, targets, slot)
  header.set(mapPoint(inGrid, fromWorld, feet), SeenField.feetX)
  header[SeenField.cellsPerUnit] = 1 / cell
  header[SeenField.bodyRadius] = Math.max(targets.bodyRadius[slot], THINNEST_BODY * targets.bodyHeight[slot]) / cell
  header[SeenField.bodyHeight] = targets.bodyHeight[slot] / cell
  header[SeenField.share] = view.holes.seenShare[slot]
  for (let axis = 0; axis < 3; axis++) {
    for (let i = 0; i < 3; i++) axes[axis][i] = fromWorld[axis * ROW_SIZE + i] * cell
    rotation[axis] = dot(axes[axis], compass.east)
    rotation[3 + axis] = dot(axes[axis], compass.north)
    rotation[6 + axis] = dot(axes[axis], compass.up)
  }
  quat.fromMat3(turn, rotation)
  header.set(turn, SeenField.turn)
}
