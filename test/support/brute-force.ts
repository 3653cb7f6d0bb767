// The slow and obvious way to cast a ray: every triangle of every occluder, in world space. It shares no code with src.
import { mat4, vec3 } from 'gl-matrix'
import { boxesAsMesh } from './stage'

export function trianglesOf({ position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1], matrix, mesh }) {
  const toWorld = matrix ?? mat4.fromRotationTranslationScale([], rotation, position, scale)
  const { positions, indices = Array.from({ length: positions.length / 3 }, (_, i) => i) } = mesh ?? boxesAsMesh()
  const corners = indices.map((index) => vec3.transformMat4([], positions.slice(index * 3, index * 3 + 3), toWorld))
  return Array.from({ length: corners.length / 3 }, (_, i) => corners.slice(i * 3, i * 3 + 3))
}

/** Möller and Trumbore's test. Gives the share of the way from `from` to `to` of the nearest hit, or Infinity. */
export function castSlowly(triangles, from, to) {
  const direction = vec3.sub([], to, from)
  let nearest = Infinity
  for (const [a, b, c] of triangles) {
    const [ab, ac, fromA] = [b, c, from].map((point) => vec3.sub([], point, a))
    const [p, q] = [vec3.cross([], direction, ac), vec3.cross([], fromA, ab)]
    const determinant = vec3.dot(ab, p)
    if (Math.abs(determinant) < 1e-12) continue
    const [u, v, t] = [vec3.dot(fromA, p), vec3.dot(direction, q), vec3.dot(ac, q)].map((value) => value / determinant)
    if (u >= 0 && v >= 0 && u + v <= 1 && t > 0 && t < 1) nearest = Math.min(nearest, t)
  }
  return nearest
}
