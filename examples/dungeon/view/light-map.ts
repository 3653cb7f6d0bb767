import { Cell, type Grid, isClearLine, SIDES, type Spot } from '../level/grid'
import type { Level } from '../level/level'

const TORCH_RANGE = 7
/** Cells of outside round the level, so that clamping at the edge repeats plain ground. */
export const LIGHT_MAP_MARGIN = 2
const [TORCHLIGHT, OPENNESS, PAVING, WATER] = [0, 1, 2, 3]

/** The level from above. Its channels: torchlight, distance from corners, paving against grass, and water. */
export function bakeLightMap({ grid, torches }: Level) {
  const perCell = grid.cells.length > 200 * 200 ? 2 : 4
  const [width, height] = [grid.columns, grid.rows].map((cells) => (cells + 2 * LIGHT_MAP_MARGIN) * perCell)
  const data = new Uint8ClampedArray(width * height * 4)
  const toWorld = (texel: number) => (texel + 0.5) / perCell - LIGHT_MAP_MARGIN
  const toTexel = (position: number, size: number) =>
    Math.max(0, Math.min(size, Math.round((position + LIGHT_MAP_MARGIN) * perCell)))

  for (let texel = 0; texel < width * height; texel++) {
    const [x, z] = [toWorld(texel % width), toWorld(Math.floor(texel / width))]
    const cell = grid.at(x, z)
    // Under walls and furniture the grass goes on, or filtering would draw a line of paving round their feet.
    const isCovered = cell === Cell.wall || cell === Cell.furniture
    const isGrass =
      isGreen(cell) || (isCovered && SIDES.some(([dx, dz]) => isGreen(grid.at(x + dx * 0.6, z + dz * 0.6))))
    data[texel * 4 + OPENNESS] = 255 * openness(grid, x, z)
    data[texel * 4 + PAVING] = isGrass ? 0 : 255
    data[texel * 4 + WATER] = cell === Cell.water ? 255 : 0
  }

  const letsLightPass = (x: number, z: number) => grid.at(x, z) !== Cell.wall
  for (const { spot, facing } of torches) {
    const flame: Spot = [spot[0] + facing[0] * 0.5, spot[1] + facing[1] * 0.5]
    for (let row = toTexel(flame[1] - TORCH_RANGE, height); row < toTexel(flame[1] + TORCH_RANGE, height); row++) {
      for (
        let column = toTexel(flame[0] - TORCH_RANGE, width);
        column < toTexel(flame[0] + TORCH_RANGE, width);
        column++
      ) {
        const lit: Spot = [toWorld(column), toWorld(row)]
        const nearness = 1 - Math.hypot(lit[0] - flame[0], lit[1] - flame[1]) / TORCH_RANGE
        if (nearness > 0 && isClearLine(flame, lit, letsLightPass))
          data[(row * width + column) * 4 + TORCHLIGHT] += 190 * nearness ** 2.2
      }
    }
  }
  return { width, height, data: new Uint8Array(data.buffer) }
}

const isGreen = (cell: number) => cell === Cell.outside || cell === Cell.lawn

function openness(grid: Grid, x: number, z: number): number {
  let open = 0
  for (let dx = -0.45; dx < 0.5; dx += 0.3)
    for (let dz = -0.45; dz < 0.5; dz += 0.3) open += +(grid.at(x + dx, z + dz) !== Cell.wall)
  return open / 16
}
