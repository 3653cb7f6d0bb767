import { type Camera, type Intersection, Layers, type Material, type Mesh, type Object3D } from 'three'
import type { CameraFields } from '../../components/camera'
import { check, checkFields, refuse } from '../../input/check'
import { changeLook, createLook } from '../../mask/look'
// eslint-disable-next-line no-restricted-imports -- only its check of the time step
import { checkTimeStep } from '../../systems/radius-fade'
import { updateOcclusion } from '../../index'
import { type Binding, CAMERA, checkLimit, OCCLUDER, TARGET } from '../../world/bindings'
import { setFields } from '../../world/setters'
import { type OcclusionWorld, type State, stateOf } from '../../world/state'
import { LEAST_PICKED_OPACITY, surfaceOpacity } from '../../world/surface-opacity'
import * as checks from './checks'
import { FollowedMesh, type Source } from './follow/followed-mesh'
import { followCamera, followTarget } from './follow/followers'
import { countInstances, isMesh } from './follow/instances'
import { OwnEntities } from './follow/own-entities'
import { hasInstances, nameOf } from './objects'
import type { CreateShading, Look, Shading } from './shading'
import type { ThreeOcclusion, ThreeOccluderTraits, ThreeOptions, ThreeTargetFields } from './types'

export class Adapter implements ThreeOcclusion {
  private readonly state: State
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
    this.state = stateOf('createThreeOcclusion', world)
    check('createThreeOcclusion', 'scene', scene, checks.OBJECT_3D)
    checkFields('createThreeOcclusion', 'options', options, checks.OPTION_RULES)
    this.look = createLook(options)
    this.shading = createShading({
      world,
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
    const { world, state, scene, sources, followed, shading, own, seenLayers } = this
    check('addOccluders', 'root', root, checks.OBJECT_3D)
    checkFields('addOccluders', 'traits', traits, checks.OCCLUDER_RULES)
    const meshes = this.findMeshes(root)
    for (const mesh of meshes) {
      const mode = traits.mode ?? followed.get(mesh)?.traits.mode
      checks.checkMesh('addOccluders', mesh, mode !== 'solid', shading)
    }
    const newCount = meshes.reduce((sum, mesh) => sum + (followed.has(mesh) ? 0 : countInstances(mesh)), 0)
    checkLimit('addOccluders', state, OCCLUDER, newCount)

    root.updateWorldMatrix(true, true)
    for (const object of meshes) {
      const isNew = !followed.has(object)
      if (isNew) followed.set(object, new FollowedMesh({ world, state, scene, sources, own, seenLayers }, object))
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
    const eid = this.set('addTarget', TARGET, before?.eid, before ? fields : { ...fields, position: [0, 0, 0] })
    this.targets.set(object, { eid, offset: Array.from(offset) })
    object.traverse((part) => this.removeOccluder(part))
    return eid
  }

  addCamera(camera: Camera, fields: Pick<CameraFields, 'sphereMask'> = {}): number {
    check('addCamera', 'camera', camera, checks.CAMERA_OBJECT)
    checkFields('addCamera', 'fields', fields, checks.CAMERA_FIELD_RULES)
    const eid = this.set('addCamera', CAMERA, this.cameras.get(camera), fields)
    if (!this.cameras.has(camera)) this.shading.addCamera(camera, eid)
    this.cameras.set(camera, eid)
    followCamera(this.state.components, eid, camera)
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
    checkTimeStep('update', this.state, dt)
    updateOcclusion(this.world, dt)
    this.afterSystems()
  }

  beforeSystems(): void {
    this.checkAlive('update')
    const { state, scene } = this
    if (this.targets.size > 0 && state.views.length === 0)
      state.warnings.raise('the three.js adapter', 'has a target but no camera, so no hole opens. Call addCamera.')
    scene.updateMatrixWorld()
    this.seenLayers.mask = this.cameras.size === 0 ? ~0 : 0
    for (const camera of this.cameras.keys()) this.seenLayers.mask |= camera.layers.mask
    for (const mesh of this.followed.values()) mesh.follow()
    for (const [object, { eid, offset }] of this.targets) followTarget(state.components, eid, object, offset)
    for (const [camera, eid] of this.cameras) {
      if (state.findView(eid)) followCamera(state.components, eid, camera)
      else this.own.remove(eid)
    }
  }

  afterSystems(): void {
    this.checkAlive('update')
    const { state, shading } = this
    for (const mesh of this.followed.values()) {
      const hasNewMask = mesh.readMask()
      if (mesh.readMaterials() || hasNewMask) shading.change(mesh)
    }
    shading.commit()
    shading.update()
    state.warnings.deliver()
  }

  filterHits<Hit extends Intersection>(hits: Hit[], camera: Camera): Hit[] {
    this.checkAlive('filterHits')
    const { state } = this
    check('filterHits', 'hits', hits, checks.HITS)
    const eid =
      this.cameras.get(camera) ??
      refuse('filterHits', 'camera', camera?.isCamera ? nameOf(camera) : camera, 'one given to addCamera')
    return hits.filter(({ object, instanceId, batchId, point }) => {
      const occluder = this.entitiesOf(object)[hasInstances(object) ? (instanceId ?? batchId ?? 0) : 0]
      return (
        !state.scene.has(occluder) ||
        surfaceOpacity(state, state.findView(eid)!, occluder, point.toArray()) >= LEAST_PICKED_OPACITY
      )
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
    if (stateOf(caller, this.world) !== this.state)
      refuse(caller, 'the world', this.world, 'one that still has the module')
  }

  /** Makes the entity only once the fields have passed, so that an error leaves nothing behind. */
  private set<Fields>(caller: string, binding: Binding<Fields>, known: number | undefined, fields: Fields): number {
    this.checkAlive(caller)
    const { world, state } = this
    binding.check(caller, state, known ?? -1, fields)
    if (known === undefined) checkLimit(caller, state, binding, 1)
    const eid = known ?? this.own.add()
    setFields(caller, binding, world, eid, fields)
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
