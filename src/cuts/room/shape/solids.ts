// Which parts of a section are solid. Walls overlap, lack tops and ends, or are single sheets, so no one face can tell.
// The nodes that no segment parts form a patch, and the faces round each patch vote.
import { eachRow, type Work } from '../work'
import { type Drawing, TO_NEXT_COLUMN, TO_NEXT_ROW } from './drawing'
import { Groups } from './groups'

/** Gives each node the number of its patch, which is below `count`. */
export function* findPatches({
  walled,
  lattice: { columns, rows, size },
}: Drawing): Work<{ patches: Int32Array; count: number }> {
  const groups = new Groups()
  const patches = new Int32Array(size)
  yield* eachRow(rows, columns / 2, (row) => {
    for (let node = row * columns; node < (row + 1) * columns; node++) {
      const isJoined = node > row * columns && !(walled[node - 1] & TO_NEXT_COLUMN)
      patches[node] = isJoined ? patches[node - 1] : groups.add()
      if (row > 0 && !(walled[node - columns] & TO_NEXT_ROW)) groups.join(patches[node], patches[node - columns])
    }
  })
  yield* eachRow(rows, columns / 6, (row) => {
    for (let node = row * columns; node < (row + 1) * columns; node++) patches[node] = groups.rootOf(patches[node])
  })
  return { patches, count: groups.count }
}

/**
 * Gives a drawing's solid nodes negative distances. A patch so thin that all of it is within reach is solid too. One with
 * more than `mostInAir` nodes that are known to be in the air is not.
 */
export function* markSolids(
  drawing: Drawing,
  isInAir: (column: number, row: number) => boolean,
  mostInAir: number,
): Work {
  const { distances, sides, reach } = drawing
  const { columns, rows } = drawing.lattice
  const { patches, count } = yield* findPatches(drawing)
  const [behind, before, beyondReach, inAir, reachesEdge] = Array.from({ length: 5 }, () => new Int32Array(count))
  yield* eachRow(rows, columns / 2, (row) => {
    for (let column = 0, node = row * columns; column < columns; column++, node++) {
      const patch = patches[node]
      if (sides[node] !== 0) (sides[node] > 0 ? behind : before)[patch]++
      if (distances[node] >= reach) beyondReach[patch]++
      if (row === 0 || row === rows - 1 || column === 0 || column === columns - 1) reachesEdge[patch] = 1
      if (isInAir(column, row)) inAir[patch]++
    }
  })
  yield* eachRow(rows, columns / 4, (row) => {
    for (let node = row * columns; node < (row + 1) * columns; node++) {
      const patch = patches[node]
      const isInside = beyondReach[patch] === 0 || behind[patch] >= before[patch]
      // With no votes it is a block among blocks, or else air that has nothing near it.
      const isAir = inAir[patch] > mostInAir || (reachesEdge[patch] === 1 && behind[patch] === 0)
      if (isInside && !isAir) distances[node] *= -1
    }
  })
}
