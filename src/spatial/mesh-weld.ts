// Exporters split a vertex wherever a normal or a texture changes. Welding joins those duplicates again, through a flat
// hash table, because a `Map` cannot hold so many. A large table misses the CPU cache, so a small one first catches
// duplicates that are close in the list, and points in closed surfaces are skipped.
import { TO_MAX } from './bounds'
import { mix } from './hash'
import type { IndexedTriangles } from './mesh-source'

/** Points closer than this share of the mesh's size are one vertex, so that rounding at a seam leaves it closed. */
const WELD_DISTANCE = 1e-6
/** A power of two, and few enough to stay in the processor's cache. */
const RECENT_ENTRIES = 1 << 15

/** Gives duplicate points one index. It changes the points and indices in place, and returns the remaining points. */
export function weld({ points, indices }: IndexedTriangles, bounds: Float32Array): Float32Array {
  const isLargeSoup = points.length / 3 > RECENT_ENTRIES && points.length > indices.length
  if (isLargeSoup) points = points.subarray(0, dropRecentDuplicates(points, indices) * 3)
  const size = Math.max(...[0, 1, 2].map((axis) => bounds[axis + TO_MAX] - bounds[axis]))
  renumber(indices, findDuplicates(points, balanceEdges(indices, points.length / 3), 1 / (size * WELD_DISTANCE)))
  return points
}

/**
 * By vertex: 0 if the surface is closed around it, that is, if each of its edges is walked as often one way as the other.
 * Adding a hash of the far end for one way and subtracting it for the other tells that without a table of edges.
 */
export function balanceEdges(vertices: Int32Array, vertexCount: number): Int32Array {
  const balances = new Int32Array(vertexCount)
  for (let corner = 0; corner < vertices.length; corner += 3) {
    const a = mix(1, vertices[corner])
    const b = mix(1, vertices[corner + 1])
    const c = mix(1, vertices[corner + 2])
    balances[vertices[corner]] += (b - c) | 0
    balances[vertices[corner + 1]] += (c - a) | 0
    balances[vertices[corner + 2]] += (a - b) | 0
  }
  return balances
}

function renumber(indices: Int32Array, numbers: Int32Array): void {
  for (let corner = 0; corner < indices.length; corner++) indices[corner] = numbers[indices[corner]]
}

/** Moves the points that stay to the front, and returns how many they are. */
function dropRecentDuplicates(points: Float32Array, indices: Int32Array): number {
  const bits = new Int32Array(points.buffer, points.byteOffset, points.length)
  const recent = new Int32Array(RECENT_ENTRIES)
  const numbers = new Int32Array(points.length / 3)
  let count = 1
  for (let point = 1; point < numbers.length; point++) {
    const x = bits[point * 3]
    const y = bits[point * 3 + 1]
    const z = bits[point * 3 + 2]
    const entry = mix(mix(mix(0, x), y), z) & (RECENT_ENTRIES - 1)
    const at = recent[entry] * 3
    if (bits[at] !== x || bits[at + 1] !== y || bits[at + 2] !== z) {
      bits[count * 3] = x
      bits[count * 3 + 1] = y
      bits[count * 3 + 2] = z
      recent[entry] = count++
    }
    numbers[point] = recent[entry]
  }
  renumber(indices, numbers)
  return count
}

/** By point: the first one in the same cell, among those on an open edge. */
function findDuplicates(points: Float32Array, balances: Int32Array, cellsPerUnit: number): Int32Array {
  let openCount = 0
  for (let point = 0; point < balances.length; point++) if (balances[point] !== 0) openCount++
  const table = new Int32Array(2 ** Math.ceil(Math.log2(openCount * 2 + 1))).fill(-1)
  const cells = new Int32Array(points.length)
  const firsts = new Int32Array(balances.length)
  for (let point = 0; point < firsts.length; point++) {
    firsts[point] = point
    if (balances[point] === 0) continue
    for (let at = point * 3; at < point * 3 + 3; at++) cells[at] = Math.floor(points[at] * cellsPerUnit + 0.5)
    const x = cells[point * 3]
    const y = cells[point * 3 + 1]
    const z = cells[point * 3 + 2]
    for (let entry = mix(mix(mix(0, x), y), z); ; entry++) {
      entry &= table.length - 1
      if (table[entry] < 0) table[entry] = point
      const other = (firsts[point] = table[entry])
      if (cells[other * 3] === x && cells[other * 3 + 1] === y && cells[other * 3 + 2] === z) break
    }
  }
  return firsts
}
