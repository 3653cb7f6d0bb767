// Most kits leave out the faces that nobody sees, such as a wall's bottom. The edges round such a gap form a loop. A
// lid is a flat face across it, in a plane that the loop touches from inside. Where the loop leaves that plane, as it
// does round the open end of a wall, a skirt hangs from it to the lid.
import { vec3 } from 'gl-matrix'
import { TO_MAX } from './bounds'
import { fillOutline, type OutlineEdge } from './fill-outline'
import type { Pieces } from './mesh-pieces'

/** Of the piece's size. A loop that is narrower is a crack, and one that is flatter needs no skirt. */
const NEGLIGIBLE = 1e-5
/** Of the piece's size. Loops whose planes are this close share a lid, so that a ring of walls leaves its yard open. */
const SAME_PLANE = 1e-3
/**
 * Kit walls stand a little below the top of their floor tiles, which would hide the lid. So it is repeated further in,
 * by these shares of the piece's height, and whichever copy lies between the floor and the cut shows.
 */
const RAISED_COPIES = [0.025, 0.06]

type Point = number[]
type Loop = Point[]
/** Counter-clockwise from outside. */
type Face = [Point, Point, Point]

export interface Lids {
  flat: Face[]
  skirts: Face[]
}

/** All points whose dot product with `outward` is `level`. */
interface Plane {
  outward: Point
  level: number
}

const minus = (a: Point, b: Point) => vec3.sub([], a, b) as Point
const cross = (a: Point, b: Point) => vec3.cross([], a, b) as Point
const unit = (a: Point) => vec3.normalize([], a) as Point
const moved = (a: Point, direction: Point, by: number) => vec3.scaleAndAdd([], a, direction, by) as Point
const edgesOf = (loop: Loop) => loop.map((from, i) => [from, loop[(i + 1) % loop.length]])

/** By piece: its loops of open edges, each running the way that a lid's edges must. */
export function findOpenLoops(pieces: Pieces, isWanted: (piece: number) => boolean): Map<number, Loop[]> {
  const { points, vertices, ofVertex, balances } = pieces
  const wanted = pieces.anchors.map((_, piece) => isWanted(piece))
  const loops = new Map<number, Loop[]>()
  if (!wanted.includes(true)) return loops

  const exits = new Map<number, { piece: number; ends: number[] }>()
  for (let corner = 0; corner < vertices.length; corner++) {
    const to = vertices[corner]
    if (balances[to] === 0) continue
    const from = vertices[corner % 3 === 2 ? corner - 2 : corner + 1]
    const piece = ofVertex[to]
    if (balances[from] === 0 || from === to || !wanted[piece]) continue
    // An edge that two faces share is met once each way, and cancels out.
    const opposite = exits.get(to)?.ends.indexOf(from) ?? -1
    if (opposite >= 0) exits.get(to)!.ends.splice(opposite, 1)
    else if (exits.has(from)) exits.get(from)!.ends.push(to)
    else exits.set(from, { piece, ends: [to] })
  }

  for (const [start, { piece, ends }] of exits) {
    while (ends.length > 0) {
      const loop: Loop = []
      let vertex: number | undefined = start
      do {
        loop.push([points[vertex * 3], points[vertex * 3 + 1], points[vertex * 3 + 2]])
        vertex = exits.get(vertex)?.ends.pop()
      } while (vertex !== start && vertex !== undefined)
      if (loops.has(piece)) loops.get(piece)!.push(loop)
      else loops.set(piece, [loop])
    }
  }
  return loops
}

/** Closes the loops of a piece with these bounds. */
export function makeLids(loops: Loop[], bounds: Float32Array): Lids {
  const size = vec3.distance(bounds.subarray(0, TO_MAX), bounds.subarray(TO_MAX))
  const skirts: Face[] = []
  const byPlane = new Map<string, { plane: Plane; loops: Loop[] }>()
  for (const loop of loops) {
    const plane = choosePlane(loop, size)
    if (!plane) continue
    for (const face of hangSkirt(loop, plane, size)) skirts.push(face)
    const key = keyOf(plane, size)
    if (!byPlane.has(key)) byPlane.set(key, { plane, loops: [] })
    byPlane.get(key)!.loops.push(loop)
  }
  return { flat: [...byPlane.values()].flatMap(({ plane, loops }) => fillPlane(plane, loops)), skirts }
}

export function raiseLids({ flat }: Lids, bounds: Float32Array): Face[] {
  return flat.flatMap((face) => {
    const inward = unit(cross(minus(face[2], face[0]), minus(face[1], face[0])))
    const height = inward.reduce((sum, part, axis) => sum + Math.abs(part) * (bounds[axis + TO_MAX] - bounds[axis]), 0)
    return RAISED_COPIES.map((share) => face.map((corner) => moved(corner, inward, share * height)) as Face)
  })
}

/** Of the loop's own plane and those square to an axis, the one whose lid and skirt are smallest. None for a crack. */
function choosePlane(loop: Loop, size: number): Plane | undefined {
  const edges = edgesOf(loop)
  let opening: Point = [0, 0, 0]
  for (const [from, to] of edges) opening = moved(opening, cross(minus(from, loop[0]), minus(to, loop[0])), 0.5)
  if (vec3.length(opening) < NEGLIGIBLE * size * size) return undefined

  const axes = opening.map((part, axis) => [0, 1, 2].map((other) => (other === axis ? Math.sign(part) : 0)))
  let best: Plane | undefined
  let leastArea = Infinity
  for (const outward of [...axes, unit(opening)]) {
    if (vec3.length(outward) === 0) continue
    const level = loop.reduce((most, point) => Math.max(most, vec3.dot(point, outward)), -Infinity)
    let area = vec3.dot(opening, outward)
    for (const [from, to] of edges) {
      const drop = level - (vec3.dot(from, outward) + vec3.dot(to, outward)) / 2
      area += drop * vec3.length(cross(minus(to, from), outward))
    }
    // A flat loop also fits a plane square to it, with all of the lid as skirt. So flat wins a tie.
    area -= vec3.dot(opening, outward) * SAME_PLANE
    if (area >= leastArea) continue
    best = { outward, level }
    leastArea = area
  }
  return best
}

function hangSkirt(loop: Loop, { outward, level }: Plane, size: number): Face[] {
  const dropOf = (point: Point) => level - vec3.dot(point, outward)
  return edgesOf(loop).flatMap(([from, to]) => {
    const [fromFoot, toFoot] = [from, to].map((point) => moved(point, outward, dropOf(point)))
    const faces: Face[] = []
    if (dropOf(to) > NEGLIGIBLE * size) faces.push([from, to, toFoot])
    if (dropOf(from) > NEGLIGIBLE * size) faces.push([from, toFoot, fromFoot])
    return faces
  })
}

/** The same for both sides of a plane, since the loop round a yard runs the other way. */
function keyOf({ outward, level }: Plane, size: number): string {
  const steps = [...outward, level / size].map((value) => Math.round(value / SAME_PLANE))
  const sign = Math.sign(steps.find((step) => step !== 0)!)
  return steps.map((step) => step * sign).join()
}

function fillPlane({ outward, level }: Plane, loops: Loop[]): Face[] {
  const xAxis = unit(cross(outward, Math.abs(outward[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]))
  const yAxis = cross(outward, xAxis)
  const outline = loops.flatMap(edgesOf).map(([from, to]): OutlineEdge => ({
    fromX: vec3.dot(from, xAxis),
    fromY: vec3.dot(from, yAxis),
    toX: vec3.dot(to, xAxis),
    toY: vec3.dot(to, yAxis),
  }))
  const middle = moved([0, 0, 0], outward, level)
  return fillOutline(outline).map(
    (triangle) => triangle.map(([x, y]) => moved(moved(middle, xAxis, x), yAxis, y)) as Face,
  )
}
