// Geometry on plain arrays, for work that is done once a mesh. gl-matrix is slow at writing into new arrays.
import { fillOutline } from './fill-outline'

export const ZERO = [0, 0, 0]

export type Point = number[]
/** Counter-clockwise from outside. */
export type Face = [Point, Point, Point]

/** All points whose dot product with `outward` is `level`. */
export interface Plane {
  outward: Point
  level: number
}

export const dot = (a: Point, b: Point) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
export const length = (a: Point) => Math.sqrt(dot(a, a))
export const cross = (a: Point, b: Point) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
]
export const moved = (a: Point, way: Point, by: number) => [a[0] + way[0] * by, a[1] + way[1] * by, a[2] + way[2] * by]
export const minus = (a: Point, b: Point) => moved(a, b, -1)
export const unit = (a: Point) => moved(ZERO, a, 1 / length(a))
export const normalOf = (a: Point, b: Point, c: Point) => cross(minus(b, a), minus(c, a))
export const pointAt = (values: Float32Array, at: number) => [values[at], values[at + 1], values[at + 2]]

/** Fills the outline that some edges make, as seen along the plane's normal, with faces in that plane. */
export function fillInPlane({ outward, level }: Plane, edges: Point[][]): Face[] {
  const xAxis = unit(cross(outward, Math.abs(outward[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]))
  const yAxis = cross(outward, xAxis)
  const outline = edges.map(([from, to]) => ({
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
