import { Box3, type Material, type Mesh, type Object3D, type Sprite, Vector3 } from 'three'
import { paintOf } from '../follow/paint'
import { chooseMode, isDrawable } from '../follow/shape'
import { type Drawable, materialsOf } from '../objects'

/** How many vertices of each mesh are read. Posing a skinned vertex is slow, and a game may spawn a dozen enemies in one frame. */
const MOST_VERTICES = 200
/** As a share of the body's height. A part that is further off, such as a health bar, does not belong to the body. */
const WIDEST_GAP = 0.05
/** A thing is flat along an axis where it is thinner than this share of its size. */
export const FLAT = 0.01

const [across, ahead, vertex, origin] = /* @__PURE__ */ Array.from({ length: 4 }, () => new Vector3())

/** Whether it is a mesh that one cannot see through, or a sprite. A glow or a swarm of particles is neither. */
export const isSubstantial = (object: Drawable) => 'isSprite' in object || chooseMode(object, {}) === 'hole'

export const isPart = (object: Object3D): object is Drawable =>
  isDrawable(object) && Boolean(object.geometry) && isSubstantial(object) && !materialsOf(object).every(isClear)

const isClear = (material: Material) => paintOf(material).isClear

/** A blended mesh that no bones move is often an aura or a shadow, whose texture makes it see-through. */
export const mayBeEffect = (part: Drawable) =>
  !('isSprite' in part || 'isSkinnedMesh' in part) && materialsOf(part).every(({ transparent }) => transparent)

/** What a body is made of. `isOfBody` says which children to look into. */
export function listParts(object: Object3D, isOfBody: (child: Object3D) => boolean): Drawable[] {
  const listTree = (top: Object3D): Object3D[] => [top, ...top.children.filter(isOfBody).flatMap(listTree)]
  const parts = listTree(object).filter(isPart)
  return parts.every(mayBeEffect) ? parts : parts.filter((part) => !mayBeEffect(part))
}

/** Relative to the object's origin, with x across it, y ahead and z up. It sorts the parts, of which there must be one, by bulk. */
export function measureBody(object: Object3D, parts: Drawable[], up: Vector3): Box3 {
  object.updateMatrixWorld(true)
  origin.setFromMatrixPosition(object.matrixWorld)
  across.setFromMatrixColumn(object.matrixWorld, 0).cross(up)
  if (across.lengthSq() === 0) across.setFromMatrixColumn(object.matrixWorld, 1).cross(up)
  ahead.crossVectors(up, across.normalize())

  const boxOf = new Map(parts.map((part) => [part, measurePart(part, up)]))
  parts.sort((a, b) => bulkOf(boxOf.get(b)!) - bulkOf(boxOf.get(a)!))
  const boxes = parts.map((part) => boxOf.get(part)!)
  // The bulkiest part gives the girth, so that a spear adds none. The height grows from there, in any order of the others.
  const body = boxes[0]
  for (let round = 0; round < boxes.length; round++) {
    const gap = WIDEST_GAP * (body.max.z - body.min.z)
    for (const { min, max } of boxes) {
      if (min.z > body.max.z + gap || max.z < body.min.z - gap) continue
      body.min.z = Math.min(body.min.z, min.z)
      body.max.z = Math.max(body.max.z, max.z)
    }
  }
  return body
}

/** Its volume, with enough added that flat parts differ too. */
function bulkOf(box: Box3): number {
  const { x, y, z } = box.getSize(vertex)
  return (x * y + FLAT * (x + y) ** 2) * z
}

function measurePart(object: Drawable, up: Vector3): Box3 {
  const box = new Box3()
  const add = () => {
    vertex.applyMatrix4(object.matrixWorld).sub(origin)
    box.expandByPoint(vertex.set(vertex.dot(across), vertex.dot(ahead), vertex.dot(up)))
  }
  if ('isSprite' in object) {
    vertex.setScalar(0)
    add()
    const { x: width, y: height } = vertex.setFromMatrixScale(object.matrixWorld)
    box.max.z = (box.min.z -= (object as Sprite).center.y * height) + height
    return box.expandByVector(vertex.set(width / 2, width / 2, 0))
  }
  const count = 'isInstancedMesh' in object ? 0 : (object.geometry.attributes.position?.count ?? 0)
  for (let i = 0; i < count; i += Math.max(1, count / MOST_VERTICES)) {
    ;(object as Mesh).getVertexPosition(Math.floor(i), vertex)
    add()
  }
  return box
}
