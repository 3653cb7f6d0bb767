import { type Camera, type Intersection, Layers, type Material, type Mesh, type Object3D } from 'three'
import { check, checkFields, refuse } from '../../input/check'
import { changeLook, createLook } from '../../mask/look'
import { type CameraFields, type OcclusionWorld, setCamera, setTarget, updateOcclusion } from '../../index'
import { WorldLink } from '../world-link'
import * as checks from './checks'
import { FollowedMesh, type Source } from './follow/followed-mesh'
import { followCamera, followTarget } from './follow/followers'
import { countInstances, isMesh } from './follow/instances'
import { OwnEntities } from './follow/own-entities'
import { hasInstances, nameOf } from './objects'
import type { CreateShading, Look, Shading } from './shading'
import type { ThreeOcclusion, ThreeOccluderTraits, ThreeOptions, ThreeTargetFields } from './types'

export class Adapter implements ThreeOcclusion {
  private readonly link: WorldLink
  private readonly look: Look
  private readonly shading: Shading
  private readonly followed = new Map<object, FollowedMesh>()
  private readonly sources = new Map<number, Source>()
  private readonly targets = new Map<Object3D, { eid: number; offset: number[] }>()
  private readonly cameras = new Map<Camera, number>()
  private readonly own: OwnEntities
  private readonly seenLayers = new Layers()
  private isDisposed = false

  constructor(
    private readonly world: OcclusionWorld,
    private readonly scene: Object3D,
    options: ThreeOptions,
    createShading: CreateShading,
  ) {
    this.link = new WorldLink('createThreeOcclusion', world)
    check('createThreeOcclusion', 'scene', scene, checks.OBJECT_3D)
    checkFields('createThreeOcclusion', 'options', options, checks.OPTION_RULES)
    this.look = createLook(options)
    this.shading = createShading({
      world,
      link: this.link,
      scene,
      look: this.look,
      maskedOf: (object) => this.followed.get(object),
      objectOf: (eid) => this.sources.get(eid)?.object,
    })
    this.own = new OwnEntities(world, (eid) => this.forget(eid))
    this.seenLayers.enableAll()
  }

  addOccluders(root: Object3D, traits: ThreeOccluderTraits = {}): void {
    this.checkAlive('addOccluders')
    const { link, scene, sources, followed, shading, own, seenLayers } = this
    check('addOccluders', 'root', root, checks.OBJECT_3D)
    checkFields('addOccluders', 'traits', traits, checks.OCCLUDER_RULES)
    const meshes = this.findMeshes(root)
    for (const mesh of meshes) {
      const mode = traits.mode ?? followed.get(mesh)?.traits.mode
      checks.checkMesh('addOccluders', mesh, mode !== 'solid', shading)
    }
    const newCount = meshes.reduce((sum, mesh) => sum + (followed.has(mesh) ? 0 : countInstances(mesh)), 0)
    link.checkRoom('addOccluders', 'occluders', newCount)

    root.updateWorldMatrix(true, true)
    for (const object of meshes) {
      const isNew = !followed.has(object)
      if (isNew) followed.set(object, new FollowedMesh({ link, scene, sources, own, seenLayers }, object))
      const mesh = followed.get(object)!
      mesh.setTraits(traits)
      mesh.follow()
      mesh.readMask()
      if (isNew) shading.add(mesh)
      else shading.change(mesh)
    }
  }

  addTarget(object: Object3D, given: ThreeTargetFields = {}): number {
    check('addTarget', 'object', object, checks.OBJECT_3D)
    checkFields('addTarget', 'fields', given, checks.TARGET_FIELD_RULES)
    const before = this.targets.get(object)
    const { offset = before?.offset ?? [0, 0, 0], ...fields } = given
    // Giving a position makes the target use its own fields, even in a world with the `position` option.
    const eid = this.set('addTarget', 'targets', before?.eid, before ? fields : { ...fields, position: [0, 0, 0] })
    this.targets.set(object, { eid, offset: Array.from(offset) })
    object.traverse((part) => this.removeOccluder(part))
    return eid
  }

  addCamera(camera: Camera, fields: Pick<CameraFields, 'sphereMask'> = {}): number {
    check('addCamera', 'camera', camera, checks.CAMERA_OBJECT)
    checkFields('addCamera', 'fields', fields, checks.CAMERA_FIELD_RULES)
    const eid = this.set('addCamera', 'cameras', this.cameras.get(camera), fields)
    if (!this.cameras.has(camera)) this.shading.addCamera(camera, eid)
    this.cameras.set(camera, eid)
    followCamera(this.world.occlusion, eid, camera)
    return eid
  }

  remove(root: Object3D): void {
    this.checkAlive('remove')
    check('remove', 'root', root, checks.OBJECT_3D)
    root.traverse((object) => this.removeOne(object))
    this.shading.commit()
  }

  maskOverride(material: Material): void {
    this.checkAlive('maskOverride')
    check('maskOverride', 'material', material, checks.MATERIAL)
    const obstacle = this.shading.findObstacle(material)
    if (obstacle) throw new Error(`maskOverride: ${obstacle}`)
    this.shading.addOverride(material)
  }

  update(dt?: number): void {
    this.beforeSystems()
    this.link.checkTimeStep('update', dt)
    updateOcclusion(this.world, dt)
    this.afterSystems()
  }

  beforeSystems(): void {
    this.checkAlive('update')
    const { link, scene } = this
    if (this.targets.size > 0 && link.count('cameras') === 0)
      link.warnings.raise('the three.js adapter', 'has a target but no camera, so no hole opens. Call addCamera.')
    scene.updateMatrixWorld()
    this.seenLayers.mask = this.cameras.size === 0 ? ~0 : 0
    for (const camera of this.cameras.keys()) this.seenLayers.mask |= camera.layers.mask
    for (const mesh of this.followed.values()) mesh.follow()
    for (const [object, { eid, offset }] of this.targets) followTarget(this.world.occlusion, eid, object, offset)
    for (const [camera, eid] of this.cameras) {
      if (link.has('cameras', eid)) followCamera(this.world.occlusion, eid, camera)
      else this.own.remove(eid)
    }
  }

  afterSystems(): void {
    this.checkAlive('update')
    const { link, shading } = this
    for (const mesh of this.followed.values()) {
      const hasNewMask = mesh.readMask()
      if (mesh.readMaterials() || hasNewMask) shading.change(mesh)
    }
    shading.commit()
    shading.update()
    link.warnings.deliver()
  }

  filterHits<Hit extends Intersection>(hits: Hit[], camera: Camera): Hit[] {
    this.checkAlive('filterHits')
    const { link } = this
    check('filterHits', 'hits', hits, checks.HITS)
    const eid =
      this.cameras.get(camera) ??
      refuse('filterHits', 'camera', camera?.isCamera ? nameOf(camera) : camera, 'one given to addCamera')
    return hits.filter(({ object, instanceId, batchId, point }) => {
      const occluder = this.entitiesOf(object)[hasInstances(object) ? (instanceId ?? batchId ?? 0) : 0]
      return !link.has('occluders', occluder) || link.isDrawnAt('filterHits', eid, occluder, point.toArray())
    })
  }

  objectOf(eid: number): Source | undefined {
    const source = this.sources.get(eid)
    return source && { ...source }
  }

  entitiesOf(object: Object3D): readonly number[] {
    return this.followed.get(object)?.entities ?? []
  }

  setOptions(options: ThreeOptions): void {
    this.checkAlive('setOptions')
    checkFields('setOptions', 'options', options, checks.OPTION_RULES)
    changeLook<ThreeOptions>(this.look, options)
    this.shading.changeLook()
    this.shading.commit()
  }

  dispose(): void {
    if (this.isDisposed) return
    this.isDisposed = true
    for (const object of [...this.followed.keys(), ...this.targets.keys(), ...this.cameras.keys()])
      this.removeOne(object as Object3D)
    this.own.stopWatching()
    this.shading.dispose()
  }

  private checkAlive(caller: string): void {
    if (this.isDisposed) throw new Error(`${caller}: dispose() has been called. Create a new adapter to go on.`)
    this.link.checkAttached(caller)
  }

  /** Makes the entity only once the fields have passed, so that an error leaves nothing behind. */
  private set(caller: string, kind: 'targets' | 'cameras', known: number | undefined, fields: object): number {
    this.checkAlive(caller)
    this.link.checkFields(caller, kind, fields, known)
    if (known === undefined) this.link.checkRoom(caller, kind, 1)
    const eid = known ?? this.own.add()
    const write = kind === 'targets' ? setTarget : setCamera
    write(this.world, eid, fields)
    return eid
  }

  private findMeshes(root: Object3D, found: Mesh[] = []): Mesh[] {
    if (this.targets.has(root) || this.shading.owns(root)) return found
    if (isMesh(root)) found.push(root)
    for (const child of root.children) this.findMeshes(child, found)
    return found
  }

  private removeOne(object: Object3D): void {
    this.removeOccluder(object)
    for (const eid of [this.targets.get(object)?.eid, this.cameras.get(object as Camera)]) if (eid) this.own.remove(eid)
  }

  /** Lets go of what an entity stood for, whether the adapter or the game removed it. */
  private forget(eid: number): void {
    const source = this.sources.get(eid)
    if (source) {
      this.sources.delete(eid)
      return this.followed.get(source.object)?.forget(source.instance)
    }
    for (const [object, target] of this.targets) if (target.eid === eid) this.targets.delete(object)
    for (const [camera, cameraEid] of this.cameras) {
      if (cameraEid !== eid) continue
      this.cameras.delete(camera)
      this.shading.removeCamera(camera)
    }
  }

  private removeOccluder(object: Object3D): void {
    const mesh = this.followed.get(object)
    if (!mesh) return
    this.followed.delete(object)
    this.shading.remove(mesh)
    mesh.resize(0)
  }
}
