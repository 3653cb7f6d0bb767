// Measures what the game has not said of a target's body: its height, its radius, and the offset to its feet.
import { Box3, type Mesh, type Object3D, type Sprite, Vector3 } from 'three'
import { setTarget } from '../../../index'
import { DEFAULT_BODY, type WorldLink } from '../../world-link'
import { isWithin } from '../follow/ancestry'
import { updateMatrixWithAncestors } from '../follow/pose'
import { chooseMode, isDrawable } from '../follow/shape'
import type { Targets } from '../follow/targets'
import type { Drawable } from '../objects'
import type { ThreeTargetFields } from '../types'

/** Of each mesh. Posing a skinned vertex is slow, and a game may spawn a dozen enemies in one frame. */
const MOST_VERTICES = 200
/** A body is measured again once its scale has changed by this factor. */
const RESCALED = 1.1
/** Of the body's height. A part that is further off than this, such as a health bar, is not of the body. */
const WIDEST_GAP = 0.05
/** A thing is flat along an axis where it is thinner than this share of its size. */
const FLAT = 0.01
/**
 * Rooms are found by the hero's height, so a crate that he lifts must not change it. New meshes count as a plain
 * target's model, and not as something that he carries, only if they make him taller by this factor.
 */
const NEW_MODEL = 2

const SIZES = ['bodyHeight', 'bodyRadius'] as const

interface Body {
  readonly eid: number
  /** The stored value of each size that is still measured. Any other value in the component is the game's own. */
  readonly sizes: Partial<Record<(typeof SIZES)[number], number>>
  isOffsetMeasured: boolean
  /** The objects under it that have been looked at. */
  readonly known: WeakSet<Object3D>
  /** The meshes that were measured, the bulkiest first. Empty while there is nothing to measure. */
  parts: Drawable[]
  /** The height that was measured, and what `squaredScaleOf` gave for the first part then. */
  height: number
  squaredScale: number
}

const [up, across, ahead, vertex, origin] = /* @__PURE__ */ Array.from({ length: 5 }, () => new Vector3())

/** Whether it is a mesh that one cannot see through, or a sprite. A glow or a swarm of particles is neither. */
export const isSubstantial = (object: Drawable) => 'isSprite' in object || chooseMode(object, {}) === 'hole'

export class Bodies {
  private readonly bodies = new WeakMap<Object3D, Body>()

  constructor(
    private readonly link: WorldLink,
    private readonly targets: Targets,
  ) {}

  /** Call it after each `addTarget` and `addActor`. `wasTarget`: the object was a target before that call. */
  set(object: Object3D, eid: number, given: ThreeTargetFields, wasTarget: boolean): void {
    const before = wasTarget ? this.bodies.get(object) : undefined
    const body = before?.eid === eid ? before : createBody(eid, before?.isOffsetMeasured ?? true)
    for (const name of SIZES) if (given[name] !== undefined) body.sizes[name] = undefined
    if (given.offset) body.isOffsetMeasured = false
    this.bodies.set(object, body)
    this.followOne(object, body)
  }

  follow(): void {
    for (const { object } of this.targets.all()) this.followOne(object, this.bodies.get(object)!)
  }

  private followOne(object: Object3D, body: Body): void {
    if (!body.isOffsetMeasured && body.sizes.bodyHeight === undefined && body.sizes.bodyRadius === undefined) return
    const hasNewPart = this.findNewPart(object, body.known)
    if (body.parts.length === 0 || !isWithin(body.parts[0], object)) {
      body.parts.length = 0
      return this.measure(object, body, this.listParts(object))
    }
    const change = this.squaredScaleOf(body.parts[0]) / body.squaredScale
    if (change > RESCALED ** 2 || change < RESCALED ** -2) {
      const stillThere = body.parts.filter((part) => isWithin(part, object))
      this.measure(object, body, stillThere)
    }
    if (hasNewPart)
      this.measure(object, body, this.listParts(object), this.link.isActor(body.eid) ? 0 : NEW_MODEL * body.height)
  }

  /** It changes nothing unless the parts are taller than `leastHeight`. */
  private measure(object: Object3D, body: Body, parts: Drawable[], leastHeight = 0): void {
    if (parts.length === 0) return
    const { link } = this
    const box = measureBody(object, parts, up.fromArray(link.up))
    const { x: width, y: depth, z: bodyHeight } = box.getSize(vertex)
    // A marker or a shadow that lies on the ground is no body.
    const isTallEnough = bodyHeight > Math.max(leastHeight, FLAT * Math.max(width, depth), 1e-30)
    if (!isTallEnough || !(width + depth + bodyHeight < 1e30)) return
    // Outstretched arms make a body wide, but not deep. A flat one stands for a round one.
    const bodyRadius =
      (Math.min(width, depth) > FLAT * bodyHeight ? Math.sqrt(width * depth) : Math.max(width, depth)) / 2

    const measured = { bodyHeight, bodyRadius }
    const store = link.world.occlusion.OcclusionTarget
    for (const name of SIZES) {
      const isStillMeasured = store[name][body.eid] === body.sizes[name]
      if (isStillMeasured) setTarget(link.world, body.eid, { [name]: measured[name] })
      body.sizes[name] = isStillMeasured ? store[name][body.eid] : undefined
    }
    if (body.isOffsetMeasured) this.targets.setOffset(object, vertex.copy(up).multiplyScalar(box.min.z).toArray())
    if (parts[0] !== body.parts[0] && body.sizes.bodyHeight !== undefined) link.forgetStandingHeight(body.eid)
    body.parts = parts
    body.height = bodyHeight
    body.squaredScale = this.squaredScaleOf(parts[0])
  }

  /** Of its scale along up, in the world. */
  private squaredScaleOf(part: Object3D): number {
    updateMatrixWithAncestors(part)
    const { elements } = part.matrixWorld
    const { up } = this.link
    let sum = 0
    for (let at = 0; at < 12; at += 4)
      sum += (elements[at] * up[0] + elements[at + 1] * up[1] + elements[at + 2] * up[2]) ** 2
    return sum
  }

  /** Whether a part has come that was never there before. It runs in each frame, so it makes no garbage. */
  private findNewPart(object: Object3D, known: WeakSet<Object3D>): boolean {
    let isFound = false
    if ((object as Mesh).material && !known.has(object)) {
      known.add(object)
      isFound = isPart(object)
    }
    const { children } = object
    for (let i = 0; i < children.length; i++)
      if (this.isOfBody(children[i]) && this.findNewPart(children[i], known)) isFound = true
    return isFound
  }

  private listParts(object: Object3D, parts: Drawable[] = []): Drawable[] {
    if (isPart(object)) parts.push(object as Drawable)
    for (const child of object.children) if (this.isOfBody(child)) this.listParts(child, parts)
    return parts
  }

  private isOfBody(child: Object3D): boolean {
    return child.visible && !this.targets.has(child)
  }
}

const isPart = (object: Object3D) => isDrawable(object) && Boolean(object.geometry) && isSubstantial(object)

const createBody = (eid: number, isOffsetMeasured: boolean): Body => ({
  eid,
  sizes: { bodyHeight: Math.fround(DEFAULT_BODY.height), bodyRadius: Math.fround(DEFAULT_BODY.radius) },
  isOffsetMeasured,
  known: new WeakSet(),
  parts: [],
  height: 0,
  squaredScale: 0,
})

/** Relative to the object's origin, with x across it, y ahead and z up. It also sorts the parts, the bulkiest first. */
function measureBody(object: Object3D, parts: Drawable[], up: Vector3): Box3 {
  object.updateMatrixWorld(true)
  origin.setFromMatrixPosition(object.matrixWorld)
  across.setFromMatrixColumn(object.matrixWorld, 0).cross(up)
  if (across.lengthSq() === 0) across.setFromMatrixColumn(object.matrixWorld, 1).cross(up)
  ahead.crossVectors(up, across.normalize())

  const boxOf = new Map(parts.map((part) => [part, measurePart(part)]))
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
