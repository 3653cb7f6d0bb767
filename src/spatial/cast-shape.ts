import { mat3 } from 'gl-matrix'
import { BOUNDS_SIZE, TO_MAX } from './bounds'
import { castAtBox } from './cast-box'
import { castAtMesh } from './cast-mesh'
import { type Hits, Rays } from './rays'
import { AXES_SIZE, HALF_CUBE, IS_ALIGNED, IS_MESH, IS_UNTURNED, type Shapes } from './shapes'

const box = new Float64Array(BOUNDS_SIZE)
const toLocal = new Float64Array(AXES_SIZE)
const worldCentre = new Float64Array(3)
const localRays = new Rays()

/** Casts rays at one shape. Returns the rays whose hit came nearer, as bits. */
export function castAtShape(hits: Hits, rays: Rays, shapes: Shapes, id: number): number {
  const kind = shapes.kinds[id]
  if (kind & IS_ALIGNED) return castAtAlignedBox(hits, rays, shapes, id)
  if (kind & IS_UNTURNED) return castAtUnturnedMesh(hits, rays, shapes, id)
  if (!toLocalSpace(localRays, rays, shapes, id)) return 0
  const mesh = shapes.meshOf(id)
  const nearer = mesh ? castAtMesh(hits, localRays, mesh) : castAtUnitCube(hits)
  for (let ray = 0; nearer >> ray !== 0; ray++) if (nearer & (1 << ray)) turnNormalToWorld(hits.normals, ray * 3)
  return nearer
}

/**
 * Writes the rays as they are in a shape's own space, and returns false if it has none. An affine transform keeps `t`
 * along a ray, so only a hit's normal needs to be brought back.
 */
function toLocalSpace(out: Rays, rays: Rays, shapes: Shapes, id: number): boolean {
  const { axes, origins } = shapes
  for (let i = 0; i < AXES_SIZE; i++) toLocal[i] = axes[id * AXES_SIZE + i]
  if (!mat3.invert(toLocal, toLocal)) return false
  for (let axis = 0, at = id * AXES_SIZE; axis < 3; axis++, at += 3) {
    out.centre[axis] = rays.centre[axis] - origins[id * 3 + axis]
    // Up is used to measure heights, so it is transformed by the transpose.
    out.up[axis] = axes[at] * rays.up[0] + axes[at + 1] * rays.up[1] + axes[at + 2] * rays.up[2]
  }
  turnToLocal(out.centre, out.centre, 1)
  turnToLocal(out.apex, rays.apex, 1)
  turnToLocal(out.offsets, rays.offsets, rays.count)
  for (let ray = 0; ray < rays.count; ray++) out.reaches[ray] = rays.reaches[ray]
  out.begin(rays.count)
  out.converging = rays.converging
  out.start = rays.start
  out.camera = rays.camera
  out.tolerance = shapes.kinds[id] & IS_MESH ? shapes.tolerances[id] : 0
  return true
}

function castAtUnturnedMesh(hits: Hits, rays: Rays, shapes: Shapes, id: number): number {
  const { centre } = rays
  for (let axis = 0; axis < 3; axis++) {
    worldCentre[axis] = centre[axis]
    centre[axis] -= shapes.origins[id * 3 + axis]
  }
  rays.tolerance = shapes.tolerances[id]
  const nearer = castAtMesh(hits, rays, shapes.meshOf(id)!)
  rays.tolerance = 0
  for (let axis = 0; axis < 3; axis++) centre[axis] = worldCentre[axis]
  return nearer
}

function castAtAlignedBox(hits: Hits, rays: Rays, shapes: Shapes, id: number): number {
  const { axes, origins } = shapes
  for (let row = 0, at = id * AXES_SIZE; row < 3; row++, at++) {
    const middle = origins[id * 3 + row] - rays.centre[row]
    const half = (Math.abs(axes[at]) + Math.abs(axes[at + 3]) + Math.abs(axes[at + 6])) * HALF_CUBE
    box[row] = middle - half
    box[row + TO_MAX] = middle + half
  }
  return castAtBox(hits, rays, box)
}

function castAtUnitCube(hits: Hits): number {
  for (let axis = 0; axis < 3; axis++) {
    box[axis] = -HALF_CUBE - localRays.centre[axis]
    box[axis + TO_MAX] = HALF_CUBE - localRays.centre[axis]
  }
  return castAtBox(hits, localRays, box)
}

function turnToLocal(out: Float64Array, vectors: Float64Array, count: number): void {
  for (let at = 0; at < count * 3; at += 3) {
    const x = vectors[at]
    const y = vectors[at + 1]
    const z = vectors[at + 2]
    out[at] = toLocal[0] * x + toLocal[3] * y + toLocal[6] * z
    out[at + 1] = toLocal[1] * x + toLocal[4] * y + toLocal[7] * z
    out[at + 2] = toLocal[2] * x + toLocal[5] * y + toLocal[8] * z
  }
}

/** Normals are transformed by the transpose of the inverse. */
function turnNormalToWorld(normals: Float64Array, at: number): void {
  const x = normals[at]
  const y = normals[at + 1]
  const z = normals[at + 2]
  for (let axis = 0; axis < 3; axis++) {
    normals[at + axis] = toLocal[axis * 3] * x + toLocal[axis * 3 + 1] * y + toLocal[axis * 3 + 2] * z
  }
}
