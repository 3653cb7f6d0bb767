import { addComponent, hasComponent, removeComponent } from 'bitecs'
import { type ArrayCamera, type Camera, Matrix4 } from 'three'
import { type CameraFields, LIMITS, setCamera } from '../../../index'
import type { WorldLink } from '../../world-link'
import { nameOf } from '../objects'
import type { Shading } from '../shading'
import { clipDepthOf, NOMINAL_HEIGHT, viewOf, viewOfSubCamera, writeLens, writeViewOfEye } from './lens'
import { OwnEntities } from './own-entities'

/** Nothing tells when a WebXR session ends, so its eyes are let go after so many updates without a draw. */
const MOST_UPDATES_WITHOUT_DRAW = 30
/** In world units. While presenting, three puts the game's camera where the headset is. */
const MOST_HEADSET_DISTANCE = 1e-3

/** A component of each camera that any adapter follows. No snapshot holds it. */
const Followed = {}

type Fields = Pick<CameraFields, 'sphereMask'>

/** One picture that the renderer draws, and its entity. */
interface Eye {
  readonly camera: Camera
  readonly eid: number
  clipDepth?: CameraFields['clipDepth']
}

/** A camera that the game added. Its entity is that of its first eye. */
interface AddedCamera {
  readonly camera: Camera
  readonly eid: number
  readonly fields: Fields
  eyes: Eye[]
  /** The cameras that should have had eyes when those were last made. */
  wanted: Camera[]
  headset?: ArrayCamera
  updatesSinceDraw: number
}

const eyeView = /* @__PURE__ */ new Matrix4()

/** Keeps an entity for each camera, each sub-camera of an `ArrayCamera`, and each eye of a headset. */
export class Cameras {
  readonly own: OwnEntities
  /** The entity of each camera that the renderer draws with. */
  readonly eyes = new Map<Camera, number>()
  private readonly addedCameras = new Map<Camera, AddedCamera>()
  /** Those that the game has removed since the eyes were last checked. Their ids may be in use again. */
  private readonly lost = new Set<number>()
  private readonly found: Camera[] = []

  constructor(
    private readonly link: WorldLink,
    private readonly shading: Shading,
  ) {
    this.own = new OwnEntities(link.world, (eid) => this.lost.add(eid))
  }

  entityOf(camera: Camera): number | undefined {
    this.dropLost()
    const eyes = [...this.addedCameras.values()].flatMap((added) => added.eyes)
    return (this.addedCameras.get(camera) ?? eyes.find((eye) => eye.camera === camera))?.eid
  }

  /** Throws before anything has changed. */
  add(caller: string, camera: Camera, fields: Fields): number {
    const { link, addedCameras } = this
    this.dropLost()
    this.dropRestored()
    link.checkFields(caller, 'cameras', fields, addedCameras.get(camera)?.eid)
    if (!addedCameras.has(camera)) {
      link.checkRoom(caller, 'cameras', 1)
      addedCameras.set(camera, { camera, eid: this.create({}), fields: {}, eyes: [], wanted: [], updatesSinceDraw: 0 })
      // It may have been an eye of another so far.
      for (const added of addedCameras.values()) if (added.wanted.includes(camera)) this.closeEyes(added)
    }
    const added = addedCameras.get(camera)!
    if (fields.sphereMask !== undefined) added.fields.sphereMask = fields.sphereMask
    for (const { eid } of [added, ...added.eyes]) setCamera(link.world, eid, fields)
    this.followAddedCamera(added)
    return added.eid
  }

  remove(camera: Camera): void {
    const added = this.addedCameras.get(camera)
    if (!added) return
    this.closeEyes(added)
    this.addedCameras.delete(camera)
    this.destroy(added.eid)
  }

  /** Gives the headset's eyes to the game's camera that is where the headset is. */
  notePresenting(headset: ArrayCamera): void {
    for (const added of this.addedCameras.values()) {
      const [here, there] = [added.camera.matrixWorld.elements, headset.matrixWorld.elements]
      const distance = Math.hypot(here[12] - there[12], here[13] - there[13], here[14] - there[14])
      if (this.addedCameras.has(headset) || !(added.headset === headset || distance < MOST_HEADSET_DISTANCE)) continue
      added.headset = headset
      added.updatesSinceDraw = 0
      return
    }
  }

  /** Returns the three.js layers that any of them sees. */
  follow(): number {
    this.dropLost()
    this.dropRestored()
    let layers = this.addedCameras.size === 0 ? ~0 : 0
    for (const added of this.addedCameras.values()) {
      if (added.updatesSinceDraw++ > MOST_UPDATES_WITHOUT_DRAW) added.headset = undefined
      layers |= this.followAddedCamera(added)
    }
    return layers
  }

  /** Lets go of each camera whose entity or component the game has removed. A lost sub-camera gets a new entity. */
  dropLost(): void {
    for (const added of this.addedCameras.values()) {
      if (this.isLost(added.eid)) this.remove(added.camera)
      else for (const { eid } of added.eyes) if (this.isLost(eid)) this.closeEyes(added)
    }
    if (this.lost.size > 0) this.lost.clear()
  }

  dispose(): void {
    for (const camera of this.addedCameras.keys()) this.remove(camera)
    this.own.stopWatching()
  }

  /** A copy of an adapter's camera from a snapshot follows nothing, and each load would add one toward the limit. */
  private dropRestored(): void {
    const { link } = this
    const { world } = link
    const { Camera } = world.occlusion
    for (let i = link.count('cameras') - 1; i >= 0; i--) {
      const eid = link.cameraAt(i)
      if (Camera.height[eid] === NOMINAL_HEIGHT && !hasComponent(world, eid, Followed))
        removeComponent(world, eid, Camera)
    }
  }

  private isLost(eid: number): boolean {
    return this.lost.has(eid) || !this.link.has('cameras', eid)
  }

  private followAddedCamera(added: AddedCamera): number {
    const { world } = this.link
    if (this.wantsOtherEyes(added)) this.openEyes(added)
    let layers = 0
    for (const eye of added.eyes) {
      const { camera, eid } = eye
      const clipDepth = clipDepthOf(camera)
      if (clipDepth !== eye.clipDepth) setCamera(world, eid, { clipDepth })
      eye.clipDepth = clipDepth
      writeLens(world.occlusion.Camera, eid, camera, findView(added, camera))
      layers |= camera.layers.mask
    }
    return layers
  }

  /** A sub-camera that the game added by itself has a record of its own. */
  private wantsOtherEyes({ camera, headset, wanted }: AddedCamera): boolean {
    const { found } = this
    const subCameras = (headset ?? (camera as ArrayCamera)).cameras ?? NO_CAMERAS
    let count = 0
    if (headset) found[count++] = camera
    for (const each of subCameras) if (!this.addedCameras.has(each)) found[count++] = each
    if (count === 0) found[count++] = camera
    found.length = count
    for (let i = 0; i < count; i++) if (found[i] !== wanted[i]) return true
    return count !== wanted.length
  }

  private openEyes(added: AddedCamera): void {
    const { link } = this
    this.closeEyes(added)
    added.wanted = [...this.found]
    const room = 1 + LIMITS.cameras - link.count('cameras')
    const subject = `the three.js camera ${nameOf(added.camera)}`
    if (added.wanted.length <= room) link.warnings.settle(subject)
    else link.warnings.raise(subject, `would make more than ${LIMITS.cameras} cameras, so only ${room} get holes.`)
    added.eyes = added.wanted
      .slice(0, room)
      .map((camera, i) => ({ camera, eid: i === 0 ? added.eid : this.create(added.fields) }))
    for (const { camera, eid } of added.eyes) {
      this.eyes.set(camera, eid)
      this.shading.addCamera(camera, eid)
    }
  }

  private closeEyes(added: AddedCamera): void {
    for (const { camera, eid } of added.eyes) {
      this.eyes.delete(camera)
      this.shading.removeCamera(camera)
      if (eid !== added.eid) this.destroy(eid)
    }
    added.eyes = []
    added.wanted = []
  }

  private create(fields: Fields): number {
    const eid = this.own.add()
    addComponent(this.link.world, eid, Followed)
    setCamera(this.link.world, eid, fields)
    return eid
  }

  private destroy(eid: number): void {
    this.own.remove(eid)
    this.lost.delete(eid)
  }
}

const NO_CAMERAS: Camera[] = []

function findView({ camera, headset }: AddedCamera, eye: Camera): Matrix4 {
  if (eye === camera) return viewOf(camera)
  return headset ? writeViewOfEye(eyeView, eye, camera) : viewOfSubCamera(eye)
}
