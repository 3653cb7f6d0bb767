// Kit walls stand a little below the top of their floor tiles, which would hide the lid. So the piece is also sliced a
// little further in, and whichever slice lies between the floor and the cut shows as the cap.
import { dot, type Face, fillInPlane, length, minus, moved, normalOf, type Plane, type Point, pointAt } from './faces'
import type { Lids } from './mesh-lids'
import type { Pieces } from './mesh-pieces'

/** From the lid, as shares of the piece's height. */
const DEPTHS = [0.025, 0.06]
/** A piece stands on one of its largest lids, and slicing behind every lid could take long. */
const MOST_SLICED_LIDS = 3
/** The sine of the angle by which a side may lean and still count as upright. */
const MOST_LEAN = 1e-3

/** `firstCorners` lists the piece's triangles, and `extent` is the size of its bounds. */
export function sliceBehindLids(pieces: Pieces, firstCorners: number[], extent: Point, lids: Lids): Face[] {
  const slices: Face[] = []
  for (const { plane, faces } of lids.flat.sort((a, b) => b.area - a.area).slice(0, MOST_SLICED_LIDS)) {
    const { outward, level } = plane
    const height = dot(outward.map(Math.abs), extent)
    const sides = listFacesBeyond(pieces, firstCorners, { outward, level: level - height * Math.max(...DEPTHS) })
    const isUpright = sides.every((face) => {
      const normal = normalOf(face[0], face[1], face[2])
      return Math.abs(dot(normal, outward)) <= MOST_LEAN * length(normal)
    })
    for (const share of DEPTHS) {
      const layer = isUpright
        ? faces.map((face) => face.map((corner) => moved(corner, outward, -share * height)) as Face)
        : slice([...sides, ...lids.faces], { outward, level: level - share * height })
      for (const face of layer) slices.push(face)
    }
  }
  return slices
}

function listFacesBeyond({ points, vertices }: Pieces, firstCorners: number[], { outward, level }: Plane): Face[] {
  const faces: Face[] = []
  for (const first of firstCorners) {
    const a = pointAt(points, vertices[first] * 3)
    const b = pointAt(points, vertices[first + 1] * 3)
    const c = pointAt(points, vertices[first + 2] * 3)
    if (Math.max(dot(a, outward), dot(b, outward), dot(c, outward)) > level) faces.push([a, b, c])
  }
  return faces
}

/** The cross-section of a closed surface with a plane. */
function slice(faces: Face[], plane: Plane): Face[] {
  const heightOf = (point: Point) => dot(point, plane.outward) - plane.level
  // Each edge is interpolated from the same end, so that its two faces get exactly the same point.
  const crossing = (inner: Point, outer: Point) =>
    moved(inner, minus(outer, inner), heightOf(inner) / (heightOf(inner) - heightOf(outer)))
  const edges: Point[][] = []
  for (const face of faces) {
    const edge: Point[] = []
    face.forEach((from, i) => {
      const to = face[(i + 1) % 3]
      if (heightOf(from) > 0 && heightOf(to) <= 0) edge[0] = crossing(to, from)
      if (heightOf(from) <= 0 && heightOf(to) > 0) edge[1] = crossing(from, to)
    })
    if (edge.length > 0) edges.push(edge)
  }
  return fillInPlane(plane, edges)
}
