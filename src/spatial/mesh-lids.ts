// Most kits leave out the faces that nobody sees, such as a wall's bottom. The edges round such a gap form a loop. A
// lid is a flat face across it, in a plane that the loop touches from inside. Where the loop leaves that plane, as it
// does round the open end of a wall, a skirt hangs from it to the lid.
import { BOUNDS_SIZE, TO_MAX } from './bounds'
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

const ZERO = [0, 0, 0]

type Point = number[]
type Loop = Point[]
/** Counter-clockwise from outside. */
type Face = [Point, Point, Point]

export interface Lids {
  /** x, y, z for each corner of each face, the raised copies included. */
  corners: number[]
  /** Without those copies. */
  area: number
  /** Six times what they add to the piece's volume. */
  volume: number
}

/** All points whose dot product with `outward` is `level`. */
interface Plane {
  outward: Point
  level: number
}

// A level can have many thousands of loops, and gl-matrix is slow at writing into new arrays.
const dot = (a: Point, b: Point) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
const length = (a: Point) => Math.sqrt(dot(a, a))
const cross = (a: Point, b: Point) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
const moved = (a: Point, way: Point, by: number) => [a[0] + way[0] * by, a[1] + way[1] * by, a[2] + way[2] * by]
const minus = (a: Point, b: Point) => moved(a, b, -1)
const unit = (a: Point) => moved(ZERO, a, 1 / length(a))
const normalOf = (a: Point, b: Point, c: Point) => cross(minus(b, a), minus(c, a))
const pointAt = (values: Float32Array, at: number) => [values[at], values[at + 1], values[at + 2]]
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
        loop.push(pointAt(points, vertex * 3))
        vertex = exits.get(vertex)?.ends.pop()
      } while (vertex !== start && vertex !== undefined)
      if (loops.has(piece)) loops.get(piece)!.push(loop)
      else loops.set(piece, [loop])
    }
  }
  return loops
}

export function makeLids({ points, anchors, bounds }: Pieces, piece: number, loops: Loop[]): Lids {
  const anchor = pointAt(points, anchors[piece] * 3)
  const extent = minus(pointAt(bounds, piece * BOUNDS_SIZE + TO_MAX), pointAt(bounds, piece * BOUNDS_SIZE))
  const size = length(extent)
  const lids: Lids = { corners: [], area: 0, volume: 0 }
  const byPlane = new Map<string, { plane: Plane; loops: Loop[] }>()
  for (const loop of loops) {
    const plane = choosePlane(loop, size)
    if (!plane) continue
    for (const face of hangSkirt(loop, plane, size)) addFace(lids, face, anchor)
    const key = loops.length > 1 ? keyOf(plane, size) : ''
    if (!byPlane.has(key)) byPlane.set(key, { plane, loops: [] })
    byPlane.get(key)!.loops.push(loop)
  }
  for (const { plane, loops } of byPlane.values()) {
    for (const face of fillPlane(plane, loops)) {
      addFace(lids, face, anchor)
      addRaisedCopies(lids, face, plane, extent)
    }
  }
  return lids
}

function addFace(lids: Lids, face: Face, anchor: Point): void {
  const normal = normalOf(face[0], face[1], face[2])
  lids.area += length(normal) / 2
  lids.volume += dot(normal, minus(face[0], anchor))
  for (const corner of face) lids.corners.push(corner[0], corner[1], corner[2])
}

function addRaisedCopies({ corners }: Lids, face: Face, { outward }: Plane, extent: Point): void {
  const height = Math.abs(outward[0]) * extent[0] + Math.abs(outward[1]) * extent[1] + Math.abs(outward[2]) * extent[2]
  const inward = -Math.sign(dot(normalOf(face[0], face[1], face[2]), outward))
  for (const share of RAISED_COPIES) {
    for (const corner of face) {
      const raised = moved(corner, outward, inward * share * height)
      corners.push(raised[0], raised[1], raised[2])
    }
  }
}

/** Of the loop's own plane and those square to an axis, the one whose lid and skirt are smallest. None for a crack. */
function choosePlane(loop: Loop, size: number): Plane | undefined {
  let opening = ZERO
  for (let i = 2; i < loop.length; i++) opening = moved(opening, normalOf(loop[0], loop[i - 1], loop[i]), 0.5)
  if (length(opening) < NEGLIGIBLE * size * size) return undefined
  const own = unit(opening)
  const ownLevel = dot(loop[0], own)
  const isFlat = loop.every((point) => Math.abs(dot(point, own) - ownLevel) < NEGLIGIBLE * size)
  if (isFlat) return { outward: own, level: ownLevel }

  const axes = opening.map((part, axis) => [0, 1, 2].map((other) => (other === axis ? Math.sign(part) : 0)))
  let best: Plane | undefined
  let leastArea = Infinity
  for (const outward of [...axes, own]) {
    if (length(outward) === 0) continue
    const level = loop.reduce((most, point) => Math.max(most, dot(point, outward)), -Infinity)
    let area = dot(opening, outward)
    for (const [from, to] of edgesOf(loop)) {
      const drop = level - (dot(from, outward) + dot(to, outward)) / 2
      area += drop * length(cross(minus(to, from), outward))
    }
    // A nearly flat loop also fits a plane square to it, with all of the lid as skirt. So flat wins a tie.
    area -= dot(opening, outward) * SAME_PLANE
    if (area >= leastArea) continue
    best = { outward, level }
    leastArea = area
  }
  return best
}

function hangSkirt(loop: Loop, { outward, level }: Plane, size: number): Face[] {
  const faces: Face[] = []
  loop.forEach((from, i) => {
    const to = loop[(i + 1) % loop.length]
    const fromDrop = level - dot(from, outward)
    const toDrop = level - dot(to, outward)
    if (toDrop > NEGLIGIBLE * size) faces.push([from, to, moved(to, outward, toDrop)])
    if (fromDrop > NEGLIGIBLE * size) faces.push([from, moved(to, outward, toDrop), moved(from, outward, fromDrop)])
  })
  return faces
}

/** The same for both sides of a plane, since the loop round a yard runs the other way. */
function keyOf({ outward, level }: Plane, size: number): string {
  const steps = [...outward, level / size].map((value) => Math.round(value / SAME_PLANE))
  const sign = Math.sign(steps.find((step) => step !== 0)!)
  return steps.map((step) => step * sign).join()
}

function fillPlane({ outward, level }: Plane, loops: Loop[]): Face[] {
  if (loops.length === 1) {
    // A fan will do wherever none of its blades folds back.
    const feet = loops[0].map((point) => moved(point, outward, level - dot(point, outward)))
    const fan = feet.slice(2).map((foot, i): Face => [feet[0], feet[i + 1], foot])
    if (fan.every((face) => dot(normalOf(face[0], face[1], face[2]), outward) > 0)) return fan
  }
  const xAxis = unit(cross(outward, Math.abs(outward[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]))
  const yAxis = cross(outward, xAxis)
  const outline = loops.flatMap(edgesOf).map(([from, to]): OutlineEdge => ({
    fromX: dot(from, xAxis),
    fromY: dot(from, yAxis),
    toX: dot(to, xAxis),
    toY: dot(to, yAxis),
  }))
  const middle = moved(ZERO, outward, level)
  return fillOutline(outline).map(
    (triangle) => triangle.map(([x, y]) => moved(moved(middle, xAxis, x), yAxis, y)) as Face,
  )
}
