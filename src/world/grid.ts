import { addEntity } from 'bitecs'
import { vec3 } from 'gl-matrix'
import { checkOccluderFields, type OccluderTraits, TRAIT_RULES } from '../components/occluder'
import { check, checkFields, refuse } from '../input/check'
import { integer, isList, POSITIVE, rule, type Rules, VECTOR, type Vector3 } from '../input/rules'
import { countRectangles, mergeCells } from '../spatial/merge-cells'
import { checkLimit, OCCLUDER } from './bindings'
import { setOccluder } from './setters'
import { type OcclusionWorld, stateOf } from './state'

export interface GridOptions extends OccluderTraits {
  columns: number
  rows: number
  /** Which cells are walls: a number or a boolean for each cell, row by row, or a function. */
  blocked: ArrayLike<number | boolean> | ((column: number, row: number) => boolean)
  /** Default 1. */
  cellSize?: number
  /** Default 3. */
  wallHeight?: number
  /** The outer corner of the first cell, at the foot of the walls. Default the world's origin. */
  origin?: Vector3
}

const RULES: Rules<GridOptions> = {
  columns: integer(0, 16_384),
  rows: integer(0, 16_384),
  blocked: rule('an array of numbers or booleans, or a function (column, row)', (value) =>
    isList(value) ? typeof value[0] !== 'string' : typeof value === 'function',
  ),
  cellSize: POSITIVE,
  wallHeight: POSITIVE,
  origin: VECTOR,
  ...TRAIT_RULES,
}

/**
 * Turns a tile grid into a few merged boxes, and returns their new entities. Columns run along +x. Rows run along +z,
 * or along −y where z is up, so that a map reads the same from above.
 */
export function addGridOccluders(world: OcclusionWorld, grid: GridOptions): number[] {
  const caller = 'addGridOccluders'
  const state = stateOf(caller, world)
  checkFields(caller, 'grid', grid, RULES)
  for (const name of ['columns', 'rows', 'blocked'] as const) check(caller, name, grid[name], RULES[name])
  const { columns, rows, blocked, cellSize = 1, wallHeight = 3, origin = [0, 0, 0], ...traits } = grid
  if (typeof blocked !== 'function' && blocked.length !== columns * rows) {
    refuse(caller, 'blocked.length', blocked.length, `columns × rows, ${columns * rows}`)
  }

  const cells = new Uint8Array(columns * rows)
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, cell++) {
      if (typeof blocked === 'function' ? blocked(column, row) : blocked[cell]) cells[cell] = 1
    }
  }
  checkLimit(caller, state, OCCLUDER, countRectangles(cells, columns))
  // The shortest turn from y to up, or half a turn where they are opposite.
  const [upX, upY, upZ] = state.compass.up
  const length = Math.sqrt(2 + 2 * upY)
  const rotation = length > 1e-6 ? [upZ / length, 0, -upX / length, length / 2] : [1, 0, 0, 0]
  const boxes = mergeCells(cells, columns).map((run) => {
    const position = [(run.column + run.columns / 2) * cellSize, wallHeight / 2, (run.row + run.rows / 2) * cellSize]
    vec3.add(position, vec3.transformQuat(position, position, rotation), Array.from(origin))
    return { ...traits, position, rotation, scale: [run.columns * cellSize, wallHeight, run.rows * cellSize] }
  })
  for (const box of boxes) checkOccluderFields(caller, box)

  return boxes.map((box) => {
    const eid = addEntity(world)
    setOccluder(world, eid, box)
    return eid
  })
}
