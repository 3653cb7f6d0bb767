// Writes the block that comes before the cutaways' own, as `texels.ts` describes it.
import type { HeaderBlock } from '../../mask/header-block'
import { TEXEL_SIZE } from '../../mask/hole-texture'
import type { Lens } from '../../spatial/lens'
import type { ShownCutaway } from './shown'
import { CELLS_TEXEL, FIRST_HEADER, HEADER_TEXELS, HEIGHTS_TEXEL, RANGE_TEXEL, TONE_TEXEL } from './texels'

const sightTexel = new Float32Array(TEXEL_SIZE)
const header = new Float32Array(HEADER_TEXELS * TEXEL_SIZE)

export function writeHeaders(
  block: HeaderBlock,
  shown: readonly ShownCutaway[],
  lights: Float32Array,
  { isPerspective, backward }: Lens,
): void {
  for (let axis = 0; axis < 3; axis++) sightTexel[axis] = isPerspective ? 0 : -backward[axis]
  sightTexel[3] = shown.length
  block.clear()
  block.append(sightTexel)
  block.append(lights)
  let firstRoom = FIRST_HEADER + shown.length * HEADER_TEXELS
  let firstCell = firstRoom
  for (let i = 0; i < shown.length; i++) firstCell += shown[i].darkness.length / TEXEL_SIZE
  for (let i = 0; i < shown.length; i++) {
    fillHeader(shown[i], firstRoom, firstCell)
    block.append(header)
    firstRoom += shown[i].darkness.length / TEXEL_SIZE
    firstCell += shown[i].cutaway.count
  }
  for (let i = 0; i < shown.length; i++) block.append(shown[i].darkness)
}

function fillHeader(shown: ShownCutaway, firstRoom: number, firstCell: number): void {
  header.set(shown.rows)
  let at = CELLS_TEXEL * TEXEL_SIZE
  header[at++] = shown.columnCount
  header[at++] = shown.rowCount
  header[at++] = firstCell
  header[at] = shown.layers
  at = HEIGHTS_TEXEL * TEXEL_SIZE
  header[at++] = shown.weight
  header[at++] = shown.level
  header[at++] = shown.top
  header[at] = firstRoom
  header.set(shown.range, RANGE_TEXEL * TEXEL_SIZE)
  for (let i = 0; i < 3; i++) header[TONE_TEXEL * TEXEL_SIZE + i] = shown.tone[i]
}
