import { type Camera, type Intersection, Layers, type Material, type Mesh, type Object3D } from 'three'
import type { CameraFields } from '../../components/camera'
import { check, checkFields, refuse } from '../../input/check'
import { changeLook, createLook } from '../../mask/look'
import { type Binding, CAMERA, checkLimit, OCCLUDER, TARGET } from '../../world/bindings'
import { setFields } from '../../world/setters'
import { type OcclusionWorld, type State, stateOf } from '../../world/state'
import { LEAST_PICKED_OPACITY, surfaceOpacity } from '../../world/surface-opacity'
import { Caps } from './caps'
import * as checks from './checks'
import { FollowedMesh, nameOf, type Source } from './followed-mesh'
import { followCamera, followTarget } from './followers'
import { countInstances, hasInstances, isMesh } from './instances'
import { Materials } from './materials'
import { OwnEntities } from './own-entities'
import { findObstacle } from './shader-patch'
import { Surface } from './surface'
import type { ThreeOcclusion, ThreeOccluderTraits, ThreeOptions, ThreeTargetFields } from './types'
import { CameraMask, type Look, SharedUniforms } from './uniforms'

export class Adapter implements ThreeOcclusion {
  private readonly state: State
  private readonly look: Look
  private readonly shared: SharedUniforms
  private readonly materials: Materials
  private readonly caps: Caps
  private readonly surfaces = new Map<object, Surface>()
  private readonly sources = new Map<number, Source>()
  private readonly targets = new Map<Object3D, { eid: number; offset: number[] }>()
  private readonly cameras = new Map<Camera, number>()
  private readonly own: OwnEntities
  private readonly seenLayers = new Layers()
  private isDisposed = false

  /** `runSystems` is handed in, because nothing in `render` imports a system. */
  constructor(
    private readonly world: OcclusionWorld,
    private readonly scene: Object3D,
    options: ThreeOptions,
    private readonly runSystems: (dt?: number) => void,
  ) {
    this.state = stateOf('createThreeOcclusion', world)
    check('createThreeOcclusion', 'scene', scene, checks.OBJECT_3D)
    checkFields('createThreeOcclusion', 'options', options, checks.OPTION_RULES)
    this.look = createLook(options)
    this.shared = new SharedUniforms(this.look)
    this.materials = new Materials(scene, this.surfaces, this.state.warnings, this.look, this.shared)
    this.caps = new Caps(this.look, this.shared)
    this.own = new OwnEntities(world, (eid) => this.forget(eid))
    this.seenLayers.enableAll()
  }

  addOccluders(root: Object3D, traits: ThreeOccluderTraits = {}): void {
    this.checkAlive('addOccluders')
    const { world, state, scene, sources, surfaces, own, seenLayers } = this
    check('addOccluders', 'root', root, checks.OBJECT_3D)
    checkFields('addOccluders', 'traits', traits, checks.OCCLUDER_RULES)
    const meshes = this.findMeshes(root)
    for (const mesh of meshes) {
      const mode = traits.mode ?? surfaces.get(mesh)?.mesh.traits.mode
      checks.checkMesh('addOccluders', mesh, mode !== 'solid')
    }
    const newCount = meshes.reduce((sum, mesh) => sum + (surfaces.has(mesh) ? 0 : countInstances(mesh)), 0)
    checkLimit('addOccluders', state, OCCLUDER, newCount)

    root.updateWorldMatrix(true, true)
    for (const object of meshes) {
      if (!surfaces.has(object))
        surfaces.set(object, new Surface(new FollowedMesh({ world, state, scene, sources, own, seenLayers }, object)))
      surfaces.get(object)!.mesh.setTraits(traits)
      surfaces.get(object)!.mesh.follow()
    }
    this.materials.isStale = true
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
    if (!this.cameras.has(camera)) this.shared.masks.set(camera, new CameraMask())
    this.cameras.set(camera, eid)
    followCamera(this.state.components, eid, camera)
    return eid
  }

  remove(root: Object3D): void {
    this.checkAlive('remove')
    check('remove', 'root', root, checks.OBJECT_3D)
    root.traverse((object) => this.removeOne(object))
    this.materials.update()
  }

  maskOverride(material: Material): void {
    this.checkAlive('maskOverride')
    check('maskOverride', 'material', material, checks.MATERIAL)
    const obstacle = findObstacle(material)
    if (obstacle) throw new Error(`maskOverride: ${obstacle}`)
    this.materials.addOverride(material)
  }

  update(dt?: number): void {
    this.beforeSystems()
    this.runSystems(dt)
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
    for (const { mesh } of this.surfaces.values()) mesh.follow()
    for (const [object, { eid, offset }] of this.targets) followTarget(state.components, eid, object, offset)
    for (const [camera, eid] of this.cameras) {
      if (state.findView(eid)) followCamera(state.components, eid, camera)
      else this.own.remove(eid)
    }
  }

  afterSystems(): void {
    this.checkAlive('update')
    const { state, scene, caps, materials } = this
    for (const surface of this.surfaces.values()) if (surface.read(state)) materials.isStale = true
    materials.update()
    for (const [camera, eid] of this.cameras) {
      const [view, mask] = [state.findView(eid)!, this.shared.masks.get(camera)!]
      mask.update(state, view, this.look, camera.reversedDepth)
      caps.collect(state, view, mask.data, this.sources)
    }
    caps.show(state)
    // Also after `scene.clear()`.
    if (caps.group.parent !== scene) scene.add(caps.group)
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
      const occluder = this.entitiesOf(object)[hasInstances(object as Mesh) ? (instanceId ?? batchId ?? 0) : 0]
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
    return this.surfaces.get(object)?.mesh.entities ?? []
  }

  setOptions(options: ThreeOptions): void {
    this.checkAlive('setOptions')
    checkFields('setOptions', 'options', options, checks.OPTION_RULES)
    const rim = this.look.rim
    changeLook<ThreeOptions>(this.look, options)
    if (this.look.rim === rim) return
    this.materials.removePatches()
    this.materials.update()
  }

  dispose(): void {
    if (this.isDisposed) return
    this.isDisposed = true
    for (const object of [...this.surfaces.keys(), ...this.targets.keys(), ...this.cameras.keys()])
      this.removeOne(object as Object3D)
    this.own.stopWatching()
    this.materials.removePatches()
    this.caps.dispose()
    this.shared.dispose()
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
    if (this.targets.has(root) || root === this.caps.group) return found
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
      return this.surfaces.get(source.object)?.mesh.forget(source.instance)
    }
    for (const [object, target] of this.targets) if (target.eid === eid) this.targets.delete(object)
    for (const [camera, cameraEid] of this.cameras) {
      if (cameraEid !== eid) continue
      this.cameras.delete(camera)
      this.shared.masks.get(camera)!.texture.dispose()
      this.shared.masks.delete(camera)
    }
  }

  private removeOccluder(object: Object3D): void {
    const surface = this.surfaces.get(object)
    if (!surface) return
    this.surfaces.delete(object)
    this.materials.release(surface.mesh.object)
    surface.mesh.resize(0)
    surface.dispose()
  }
}
