// Measures the body of an actor that was given none: its height, its radius, and how far under its origin the feet are.
import { Box3, type Mesh, type Object3D, type Sprite, Vector3 } from 'three'
import { setTarget } from '../../../index'
import type { WorldLink } from '../../world-link'
import { chooseMode } from '../follow/shape'
import type { Targets } from '../follow/targets'
import type { Drawable } from '../objects'
import type { ThreeTargetFields } from '../types'
import type { Character, Part } from './character'

/** Of each mesh. Posing a skinned vertex is slow, and a game may spawn a dozen enemies in one frame. */
const MOST_VERTICES = 200
/** A body is measured again once its scale has changed by this factor. */
const RESCALED = 1.1
/** Of the body's height. A part that is further off than this, such as a health bar, is not of the body. */
const WIDEST_GAP = 0.05
/** Of the body's height. */
const FLAT = 0.01

const MEASURED = ['bodyHeight', 'bodyRadius', 'offset'] as const

interface Measure {
  readonly missing: Set<(typeof MEASURED)[number]>
  /** The squared scale at which it was taken, and 0 while it is due. */
  size: number
}

const [up, across, ahead, vertex, origin] = /* @__PURE__ */ Array.from({ length: 5 }, () => new Vector3())

/** Whether it is a mesh that one cannot see through, or a sprite. A glow or a swarm of particles is neither. */
export const isSubstantial = (object: Drawable) => 'isSprite' in object || chooseMode(object, {}) === 'hole'

export class Bodies {
  private readonly measures = new WeakMap<Object3D, Measure>()

  constructor(
    private readonly link: WorldLink,
    private readonly targets: Targets,
  ) {}

  /** Call it with the fields of each call. Only a target that `addActor` makes anew starts with nothing given. */
  noteGiven(object: Object3D, fields: ThreeTargetFields, isBlank: boolean): void {
    if (isBlank) this.measures.set(object, { missing: new Set(MEASURED), size: 0 })
    for (const name of MEASURED) if (fields[name] !== undefined) this.measures.get(object)?.missing.delete(name)
  }

  forget(object: Object3D): void {
    this.measures.delete(object)
  }

  noteNewPart({ character, object }: Part): void {
    const measure = this.measures.get(character.object)
    if (measure && isSubstantial(object)) measure.size = 0
  }

  /** Whether it still waits for a model. */
  isWanting({ object }: Character): boolean {
    const measure = this.measures.get(object)
    return measure?.size === 0 && measure.missing.size > 0
  }

  follow({ object, parts, eid }: Character): void {
    const measure = this.measures.get(object)
    if (!measure?.missing.size) return
    const { elements } = object.matrixWorld
    const size = elements[4] ** 2 + elements[5] ** 2 + elements[6] ** 2
    if (!(size > measure.size * RESCALED ** 2 || size < measure.size / RESCALED ** 2)) return
    const body = measureBody(object, parts, up.fromArray(this.link.up))
    const { x: width, y: depth, z: bodyHeight } = body.getSize(vertex)
    if (!(bodyHeight > 1e-30 && width + depth + bodyHeight < 1e30)) return
    measure.size = size
    // Outstretched arms make a body wide, but not deep. A flat one stands for a round one.
    const bodyRadius =
      (Math.min(width, depth) > FLAT * bodyHeight ? Math.sqrt(width * depth) : Math.max(width, depth)) / 2
    if (measure.missing.has('bodyHeight')) setTarget(this.link.world, eid, { bodyHeight })
    if (measure.missing.has('bodyRadius')) setTarget(this.link.world, eid, { bodyRadius })
    if (measure.missing.has('offset'))
      this.targets.add('addActor', object, { offset: vertex.copy(up).multiplyScalar(body.min.z).toArray() })
  }
}

/** Relative to the object's origin, with x across it, y ahead and z up. */
function measureBody(object: Object3D, parts: Part[], up: Vector3): Box3 {
  object.updateMatrixWorld(true)
  origin.setFromMatrixPosition(object.matrixWorld)
  across.setFromMatrixColumn(object.matrixWorld, 0).cross(up)
  if (across.lengthSq() === 0) across.setFromMatrixColumn(object.matrixWorld, 1).cross(up)
  ahead.crossVectors(up, across.normalize())

  const solid = parts.map((part) => part.object).filter((each) => isVisibleIn(each, object) && isSubstantial(each))
  const boxes = solid.map(measurePart).sort((a, b) => bulkOf(b) - bulkOf(a))
  // The bulkiest part gives the girth, so that a spear adds none. The height grows from there, in any order of the others.
  const body = boxes[0] ?? new Box3()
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

const isVisibleIn = (object: Object3D, top: Object3D): boolean =>
  object === top || (object.visible && object.parent !== null && isVisibleIn(object.parent, top))

function measurePart(object: Drawable): Box3 {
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
