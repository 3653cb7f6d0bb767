// Most kits leave out the faces that nobody sees, such as a wall's bottom. The edges round such a gap form a loop. A
// lid is a flat face across it, in a plane that the loop touches from inside. Where the loop leaves that plane, as it
// does around the open end of a wall, a skirt hangs from it to the lid.
import {
  cross,
  dot,
  type Face,
  fillInPlane,
  length,
  minus,
  moved,
  normalOf,
  type Plane,
  type Point,
  pointAt,
  unit,
  ZERO,
} from './faces'
import type { Pieces } from './mesh-pieces'

/** As a share of the piece's size. A narrower loop is a crack, and a flatter one needs no skirt. */
const NEGLIGIBLE = 1e-5
/** As a share of the piece's size. Loops this close to one plane share a lid, so that a courtyard stays open. */
const SAME_PLANE = 1e-3
type Loop = Point[]

export interface Lids {
  /** The lids. Each plane faces out of the piece. */
  flat: { plane: Plane; faces: Face[]; area: number }[]
  /** The faces of the lids and of the skirts. */
  faces: Face[]
}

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

/** Closes the loops of a piece whose bounds have this diagonal. */
export function makeLids(loops: Loop[], size: number): Lids {
  const lids: Lids = { flat: [], faces: [] }
  const byPlane = new Map<string, { plane: Plane; loops: Loop[] }>()
  for (const loop of loops) {
    const plane = choosePlane(loop, size)
    if (!plane) continue
    for (const face of hangSkirt(loop, plane, size)) lids.faces.push(face)
    const key = loops.length > 1 ? keyOf(plane, size) : ''
    if (!byPlane.has(key)) byPlane.set(key, { plane, loops: [] })
    byPlane.get(key)!.loops.push(loop)
  }
  for (const { plane, loops } of byPlane.values()) {
    const faces = fillPlane(plane, loops)
    const area = faces.reduce((sum, face) => sum + dot(normalOf(face[0], face[1], face[2]), plane.outward) / 2, 0)
    const flipped = { outward: moved(ZERO, plane.outward, -1), level: -plane.level }
    lids.flat.push({ plane: area < 0 ? flipped : plane, faces, area: Math.abs(area) })
    for (const face of faces) lids.faces.push(face)
  }
  return lids
}

/** Chooses the loop's own plane or an axis-aligned one, whichever gives the least lid and skirt. A crack gets none. */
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
    // A nearly flat loop also fits a plane perpendicular to it, with all of the lid as skirt. So flat wins a tie.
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

/** The key is the same for both sides of a plane, because the loop around a courtyard runs the other way. */
function keyOf({ outward, level }: Plane, size: number): string {
  const steps = [...outward, level / size].map((value) => Math.round(value / SAME_PLANE))
  const sign = Math.sign(steps.find((step) => step !== 0)!)
  return steps.map((step) => step * sign).join()
}

function fillPlane({ outward, level }: Plane, loops: Loop[]): Face[] {
  if (loops.length === 1) {
    // A triangle fan is enough if none of its triangles is flipped.
    const feet = loops[0].map((point) => moved(point, outward, level - dot(point, outward)))
    const fan = feet.slice(2).map((foot, i): Face => [feet[0], feet[i + 1], foot])
    if (fan.every((face) => dot(normalOf(face[0], face[1], face[2]), outward) > 0)) return fan
  }
  return fillInPlane({ outward, level }, loops.flatMap(edgesOf))
}
