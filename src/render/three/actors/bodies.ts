// Measures what the game has not said of a target's body: its height, its radius, and the offset to its feet.
import { type Mesh, type Object3D, Vector3 } from 'three'
import { setTarget } from '../../../index'
import { DEFAULT_BODY, type WorldLink } from '../../world-link'
import { isWithin } from '../follow/ancestry'
import { updateMatrixWithAncestors } from '../follow/pose'
import type { Targets } from '../follow/targets'
import type { Drawable } from '../objects'
import type { ThreeTargetFields } from '../types'
import { FLAT, isPart, listParts, mayBeEffect, measureBody } from './measure-body'
import { isSmall, isUnderLowCeiling } from './small-heroes'

/** A body is measured again once its scale has changed by this factor. */
const RESCALED = 1.1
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
  /** Whether it has stood under a ceiling that shows the level to be modelled small. */
  isLevelSmall: boolean
}

const [up, vector] = /* @__PURE__ */ Array.from({ length: 2 }, () => new Vector3())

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
    this.choosePersonHeight(body)
  }

  follow(): void {
    for (const { object } of this.targets.all()) {
      const body = this.bodies.get(object)!
      this.followOne(object, body)
      this.choosePersonHeight(body)
    }
  }

  /** A height that the game gave is the level's scale. A small one that was measured may not be. */
  private choosePersonHeight(body: Body): void {
    const { link } = this
    const isInDoubt = !body.isLevelSmall && isSmall(body.sizes.bodyHeight ?? 0) && link.hasRoomCut(body.eid)
    if (isInDoubt) body.isLevelSmall = isUnderLowCeiling(link, body.eid)
    link.setLeastPersonHeight(body.eid, isInDoubt && !body.isLevelSmall ? Math.fround(DEFAULT_BODY.height) : 0)
  }

  private followOne(object: Object3D, body: Body): void {
    if (!body.isOffsetMeasured && body.sizes.bodyHeight === undefined && body.sizes.bodyRadius === undefined) return
    const hasNewPart = this.findNewPart(object, body.known)
    if (body.parts.length === 0 || !isWithin(body.parts[0], object)) {
      body.parts.length = 0
      const isEmpty = object.children.length === 0 && !(object as Mesh).material
      return isEmpty ? undefined : this.measure(object, body, listParts(object, this.isOfBody))
    }
    const change = this.squaredScaleOf(body.parts[0]) / body.squaredScale
    if (change > RESCALED ** 2 || change < RESCALED ** -2) this.measure(object, body, listWithin(body.parts, object))
    if (!hasNewPart) return
    const mayBeCarried = !this.link.isActor(body.eid) && !mayBeEffect(body.parts[0])
    this.measure(object, body, listParts(object, this.isOfBody), mayBeCarried ? NEW_MODEL * body.height : 0)
  }

  /** It changes nothing unless the parts are taller than `leastHeight`. */
  private measure(object: Object3D, body: Body, parts: Drawable[], leastHeight = 0): void {
    if (parts.length === 0) return
    const { link } = this
    const box = measureBody(object, parts, up.fromArray(link.up))
    const { x: width, y: depth, z: bodyHeight } = box.getSize(vector)
    // A marker or a shadow that lies on the ground is no body.
    const isTallEnough = bodyHeight > Math.max(leastHeight, FLAT * Math.max(width, depth), 1e-30)
    if (!isTallEnough || !(width + depth + bodyHeight < 1e30)) return
    // Outstretched arms make a body wide, but not deep. A flat one stands for a round one.
    const bodyRadius =
      (Math.min(width, depth) > FLAT * bodyHeight ? Math.sqrt(width * depth) : Math.max(width, depth)) / 2

    const measured = { bodyHeight, bodyRadius }
    const store = link.world.occlusion.OcclusionTarget
    for (const name of SIZES) {
      const [stored, ours] = [store[name][body.eid], body.sizes[name]]
      // A target from a snapshot holds what was measured before it was saved.
      const isStillMeasured = ours !== undefined && (stored === ours || stored === Math.fround(measured[name]))
      if (isStillMeasured) setTarget(link.world, body.eid, { [name]: measured[name] })
      body.sizes[name] = isStillMeasured ? store[name][body.eid] : undefined
    }
    if (body.isOffsetMeasured) this.targets.setOffset(object, vector.copy(up).multiplyScalar(box.min.z).toArray())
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

  private readonly isOfBody = (child: Object3D) => child.visible && !this.targets.has(child)
}

const listWithin = (parts: Drawable[], object: Object3D) => parts.filter((part) => isWithin(part, object))

const createBody = (eid: number, isOffsetMeasured: boolean): Body => ({
  eid,
  sizes: { bodyHeight: Math.fround(DEFAULT_BODY.height), bodyRadius: Math.fround(DEFAULT_BODY.radius) },
  isOffsetMeasured,
  known: new WeakSet(),
  parts: [],
  height: 0,
  squaredScale: 0,
  isLevelSmall: false,
})
