import type { Regl, Texture2D } from 'regl'
import { IdList, lengthFor, resized } from '../../spatial/arrays'
import { AXES_SIZE } from '../../spatial/shapes'
import type { Frame } from '../frame'

// Each occluder has five texels, at the place of its slot:
//   0 to 2  a column of its axes, and one coordinate of its origin rounded to single precision
//   3       what that rounding lost, and the layers on which holes cut it
//   4       its colour, and the opacity that a fade leaves
export const INSTANCE_TEXELS = 5
export const INSTANCES_PER_ROW = 256
const REMAINDER = 12
const CUT_LAYERS = 15
const COLOR = 16
const OPACITY = 19
const INSTANCE_SIZE = INSTANCE_TEXELS * 4
const ROW_SIZE = INSTANCES_PER_ROW * INSTANCE_SIZE

const fresh = new Float32Array(INSTANCE_SIZE)

/** The occluders' data on the GPU. An entry is sent when it is about to be drawn and differs from what is there. */
export class InstanceTable {
  readonly texture: Texture2D
  rows = 0
  private mirror = new Float32Array(0)
  /** By row: the span of entries that changed. Empty when its end is 0. */
  private changeStarts = new Int32Array(0)
  private changeEnds = new Int32Array(0)
  private readonly changedRows = new IdList()

  constructor(private readonly regl: Regl) {
    this.texture = regl.texture()
  }

  refresh(frame: Frame): void {
    const { slots } = frame
    let highest = 0
    for (let i = 0; i < slots.count; i++) if (slots.ids[i] > highest) highest = slots.ids[i]
    const lastRow = Math.floor(highest / INSTANCES_PER_ROW)
    if (lastRow >= this.rows) this.grow(lastRow)
    for (let i = 0; i < slots.count; i++) {
      pack(frame, slots.ids[i])
      this.store(slots.ids[i])
    }
    this.upload()
  }

  /** The new texture starts as zeros, like the new copy in `mirror`, so entries are sent again as they come into view. */
  private grow(lastRow: number): void {
    const { maxTextureSize } = this.regl.limits
    if (lastRow >= maxTextureSize) {
      throw new Error(`draw: this device can draw ${maxTextureSize * INSTANCES_PER_ROW} occluders at most.`)
    }
    this.rows = Math.min(maxTextureSize, lengthFor(lastRow, this.rows))
    this.mirror = new Float32Array(this.rows * ROW_SIZE)
    this.changeStarts = resized(this.changeStarts, this.rows)
    this.changeEnds = resized(this.changeEnds, this.rows)
    this.texture({ width: INSTANCES_PER_ROW * INSTANCE_TEXELS, height: this.rows, format: 'rgba', type: 'float' })
  }

  private store(slot: number): void {
    const { mirror, changeStarts, changeEnds } = this
    const at = slot * INSTANCE_SIZE
    let same = 0
    while (same < INSTANCE_SIZE && mirror[at + same] === fresh[same]) same++
    if (same === INSTANCE_SIZE) return
    mirror.set(fresh, at)

    const row = Math.floor(slot / INSTANCES_PER_ROW)
    const column = slot % INSTANCES_PER_ROW
    if (changeEnds[row] === 0) this.changedRows.push(row)
    if (changeEnds[row] === 0 || column < changeStarts[row]) changeStarts[row] = column
    if (column >= changeEnds[row]) changeEnds[row] = column + 1
  }

  private upload(): void {
    for (let i = 0; i < this.changedRows.count; i++) {
      const row = this.changedRows.ids[i]
      const start = this.changeStarts[row]
      const end = this.changeEnds[row]
      const data = this.mirror.subarray(row * ROW_SIZE + start * INSTANCE_SIZE, row * ROW_SIZE + end * INSTANCE_SIZE)
      this.texture.subimage({ width: (end - start) * INSTANCE_TEXELS, height: 1, data }, start * INSTANCE_TEXELS, row)
      this.changeEnds[row] = 0
    }
    this.changedRows.count = 0
  }
}

function pack(frame: Frame, slot: number): void {
  const { axes, origins } = frame.shapes
  for (let axis = 0; axis < 3; axis++) {
    for (let row = 0; row < 3; row++) fresh[axis * 4 + row] = axes[slot * AXES_SIZE + axis * 3 + row]
    const origin = origins[slot * 3 + axis]
    fresh[axis * 4 + 3] = origin
    fresh[REMAINDER + axis] = origin - Math.fround(origin)
  }
  fresh[CUT_LAYERS] = frame.cutLayersAt(slot)
  frame.writeColor(fresh, COLOR, slot)
  fresh[OPACITY] = frame.opacityAt(slot)
}
