// Divides the space between walls into basins, at its narrow gaps. This is the watershed algorithm: seen as a landscape
// whose depth is the distance to the walls, the space is flooded from its deepest places up.
import { lesser } from '../spatial/numbers'
import { each, type Work } from '../survey/work'
import type { Field, Lattice } from './lattice'
import { DisjointSets } from './pieces'
import { DOOR, NECK } from './proportions'

/** Distances are sorted to this fraction of a cell, and all beyond the last bucket are equal. */
const BUCKETS_A_CELL = 8
const BUCKETS = 128 * BUCKETS_A_CELL

/** By cell: one more than the cell of its basin that is furthest from the walls, or 0 in a wall. */
export function* findBasins(lattice: Lattice, clearance: Field): Work<Int32Array> {
  const { columns, count } = lattice
  const order = yield* sortDescending(lattice, clearance)
  const sets = new DisjointSets(count)
  const isFlooded = new Uint8Array(count)
  const flooded = new Int32Array(4)
  const floodCell = (n: number) => {
    const cell = order[n]
    if (clearance[cell] === 0) return
    let found = 0
    if (cell % columns > 0 && isFlooded[cell - 1]) flooded[found++] = cell - 1
    if (cell % columns < columns - 1 && isFlooded[cell + 1]) flooded[found++] = cell + 1
    if (cell >= columns && isFlooded[cell - columns]) flooded[found++] = cell - columns
    if (cell + columns < count && isFlooded[cell + columns]) flooded[found++] = cell + columns
    isFlooded[cell] = 1
    if (found === 0) return
    let deepest = flooded[0]
    for (let i = 1; i < found; i++) if (clearance[flooded[i]] > clearance[deepest]) deepest = flooded[i]
    sets.join(sets.rootOf(deepest), cell)
    for (let i = 0; i < found; i++) {
      const own = sets.rootOf(cell)
      const other = sets.rootOf(flooded[i])
      if (own === other || clearance[cell] <= Math.min(DOOR, NECK * Math.min(clearance[own], clearance[other])))
        continue
      if (clearance[own] > clearance[other]) sets.join(own, other)
      else sets.join(other, own)
    }
  }
  yield* each(count, floodCell, 20)
  const basins = new Int32Array(count)
  yield* lattice.each((cell) => void (basins[cell] = isFlooded[cell] * (sets.rootOf(cell) + 1)))
  return basins
}

function* sortDescending(lattice: Lattice, values: Field): Work<Int32Array> {
  const bucketOf = (cell: number) => BUCKETS - (lesser(BUCKETS, values[cell] * BUCKETS_A_CELL) | 0)
  const starts = new Int32Array(BUCKETS + 2)
  const order = new Int32Array(lattice.count)
  yield* lattice.each((cell) => void starts[bucketOf(cell) + 1]++)
  yield* each(BUCKETS + 1, (bucket) => void (starts[bucket + 1] += starts[bucket]))
  yield* lattice.each((cell) => void (order[starts[bucketOf(cell)]++] = cell))
  return order
}
