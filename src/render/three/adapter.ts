import { type Camera, Color, type Intersection, type Material, type Mesh, type Object3D } from 'three'
import { FEWEST_CUTS } from '../../cuts/cuts'
import { type CameraFields, type OcclusionWorld, setActor, updateOcclusion } from '../../index'
import { check, checkFields, refuse } from '../../input/check'
import { changeLook, createLook } from '../../mask/look'
import { WorldLink } from '../world-link'
import { Bodies } from './actors/bodies'
import { Characters } from './actors/characters'
import type { FlatPaint } from './actors/silhouettes'
import * as checks from './checks'
import { SceneLights } from './common/scene-lights'
import { readWallColor } from './common/wall-color'
import { Cameras } from './follow/cameras'
import { Occluders } from './follow/occluders'
import { Targets } from './follow/targets'
import { hasInstances, nameOf } from './objects'
import type { CreateShading, Look, Shading } from './shading'
import type { ThreeActorFields, ThreeOcclusion, ThreeOccluderTraits, ThreeOptions, ThreeTargetFields } from './types'

/** Checks each call, and hands it to the half that follows the scene or the half that shades it. */
export class Adapter implements ThreeOcclusion {
  private readonly link: WorldLink
  private readonly look: Look
  private readonly shading: Shading
  private readonly occluders: Occluders
  private readonly targets: Targets
  private readonly bodies: Bodies
  private readonly cameras: Cameras
  private readonly characters: Characters
  private isDisposed = false
  private cuts = FEWEST_CUTS
  private readonly followScene = () => this.beforeSystems()

  constructor(
    readonly world: OcclusionWorld,
    scene: Object3D,
    options: ThreeOptions,
    createShading: CreateShading,
    paint: FlatPaint,
  ) {
    const link = (this.link = new WorldLink('createThreeOcclusion', world))
    check('createThreeOcclusion', 'scene', scene, checks.OBJECT_3D)
    checkFields('createThreeOcclusion', 'options', options, checks.OPTION_RULES)
    this.look = createLook(options)
    this.shading = createShading({
      world,
      link,
      scene,
      look: this.look,
      maskedOf: (object) => this.occluders.sceneryOf(object) ?? this.characters.maskedOf(object),
      objectOf: (eid) => this.occluders.owners.get(eid)?.object,
      instanceOf: (eid) => this.occluders.owners.get(eid)?.instance ?? 0,
      notePresenting: (headset) => this.cameras.notePresenting(headset),
    })
    this.targets = new Targets(link, scene, (eid) => this.cameras.own.has(eid))
    this.bodies = new Bodies(link, this.targets)
    this.occluders = new Occluders(
      link,
      scene,
      this.shading,
      (object) => this.targets.has(object) || this.characters.owns(object),
      (object) => this.characters.release(object),
    )
    link.setWallColors((eid) => {
      const wall = this.objectOf(eid)
      return wall && readWallColor(new Color(), wall.object, wall.instance).convertLinearToSRGB().toArray()
    })
    const lights = new SceneLights(scene, link.up)
    link.setLights((out, eye, focus) => lights.write(out, eye, focus))
    this.cameras = new Cameras(link, this.shading)
    const { shading, targets, cameras } = this
    const isOccluder = (object: Object3D) => this.occluders.sceneryOf(object) !== undefined
    this.characters = new Characters({ link, scene, shading, targets, eyes: cameras.eyes, isOccluder }, paint)
    link.sceneFollowers.add(this.followScene)
  }

  addOccluders(root: Object3D, traits: ThreeOccluderTraits = {}): void {
    this.checkAlive('addOccluders')
    check('addOccluders', 'root', root, checks.OBJECT_3D)
    checkFields('addOccluders', 'traits', traits, checks.OCCLUDER_RULES)
    this.noticeCuts()
    this.occluders.add('addOccluders', root, traits)
    this.occluders.commit()
  }

  addTarget(object: Object3D, fields: ThreeTargetFields = {}): number {
    this.checkAlive('addTarget')
    check('addTarget', 'object', object, checks.OBJECT_3D)
    checkFields('addTarget', 'fields', fields, checks.TARGET_FIELD_RULES)
    return this.addCharacter('addTarget', object, fields)
  }

  addActor(object: Object3D, fields: ThreeActorFields = {}): number {
    this.checkAlive('addActor')
    check('addActor', 'object', object, checks.OBJECT_3D)
    checkFields('addActor', 'fields', fields, checks.ACTOR_FIELD_RULES)
    return this.addCharacter('addActor', object, fields)
  }

  addCamera(camera: Camera, fields: Pick<CameraFields, 'sphereMask'> = {}): number {
    this.checkAlive('addCamera')
    check('addCamera', 'camera', camera, checks.CAMERA_OBJECT)
    checkFields('addCamera', 'fields', fields, checks.CAMERA_FIELD_RULES)
    return this.cameras.add('addCamera', camera, fields)
  }

  remove(root: Object3D): void {
    // Whoever tidies up a child, as React does, may come after whoever disposed of the adapter.
    if (this.isDisposed) return
    this.checkAlive('remove')
    check('remove', 'root', root, checks.OBJECT_3D)
    this.occluders.remove(root)
    root.traverse((object) => {
      this.targets.remove(object)
      this.cameras.remove(object as Camera)
    })
    this.characters.dropRemoved()
    this.occluders.commit()
  }

  maskOverride(material: Material): void {
    this.checkAlive('maskOverride')
    check('maskOverride', 'material', material, checks.MATERIAL)
    const obstacle = this.shading.findObstacle(material)
    if (obstacle) throw new Error(`maskOverride: ${obstacle}`)
    this.shading.addOverride(material)
    this.occluders.commit()
  }

  update(dt?: number): void {
    this.beforeSystems()
    this.link.checkTimeStep('update', dt)
    updateOcclusion(this.world, dt)
    // A warning's handler may have ended it.
    if (!this.isDisposed) this.afterSystems()
  }

  beforeSystems(): void {
    this.checkAlive('update')
    const { link } = this
    this.occluders.follow(this.cameras.follow())
    this.targets.follow()
    this.bodies.follow()
    this.characters.follow()
    if (this.targets.count > 0 && link.count('cameras') === 0)
      link.warnings.raise('the three.js adapter', 'has a target but no camera, so no hole opens. Call addCamera.')
    else link.warnings.settle('the three.js adapter')
  }

  afterSystems(): void {
    this.checkAlive('update')
    this.cameras.dropLost()
    this.noticeCuts()
    this.occluders.commit()
    this.shading.update()
    this.characters.update()
    this.link.warnings.deliver()
  }

  filterHits<Hit extends Intersection>(hits: Hit[], camera: Camera): Hit[] {
    this.checkAlive('filterHits')
    const { link } = this
    check('filterHits', 'hits', hits, checks.HITS)
    const eid =
      this.cameras.entityOf(camera) ??
      refuse('filterHits', 'camera', camera?.isCamera ? nameOf(camera) : camera, 'one given to addCamera')
    return hits.filter(({ object, instanceId, batchId, point }) => {
      const actor = this.characters.actorOf(object)
      if (actor !== undefined) return link.canClickActor(eid, actor)
      const occluder = this.entitiesOf(object)[hasInstances(object) ? (instanceId ?? batchId ?? 0) : 0]
      return occluder === undefined || link.isDrawnAt('filterHits', eid, occluder, point.toArray())
    })
  }

  objectOf(eid: number): { object: Mesh; instance: number } | undefined {
    const owner = this.occluders.owners.get(eid)
    // Only a mesh can be hit by a ray, so only a mesh's id comes out of a query.
    return owner && { object: owner.object as Mesh, instance: owner.instance }
  }

  entitiesOf(object: Object3D): readonly number[] {
    return this.occluders.sceneryOf(object)?.ids ?? []
  }

  setOptions(options: ThreeOptions): void {
    this.checkAlive('setOptions')
    checkFields('setOptions', 'options', options, checks.OPTION_RULES)
    changeLook(this.look, options)
    this.shading.changeLook()
    this.occluders.commit()
  }

  dispose(): void {
    if (this.isDisposed) return
    this.isDisposed = true
    this.link.sceneFollowers.delete(this.followScene)
    this.occluders.dispose()
    this.targets.dispose()
    this.characters.dispose()
    this.cameras.dispose()
    this.shading.dispose()
  }

  private addCharacter(caller: 'addTarget' | 'addActor', object: Object3D, given: ThreeActorFields): number {
    const { targets, characters } = this
    const { silhouette, fadeOpacity, ...fields } = given
    const wasTarget = targets.has(object)
    const hasFields = fields.entity === undefined ? wasTarget : this.link.has('targets', fields.entity)
    if (caller === 'addActor' && !hasFields) fields.trigger ??= 'never'
    const eid = targets.add(caller, object, fields)
    this.bodies.set(object, eid, fields, wasTarget)
    if (caller === 'addActor') setActor(this.world, eid, { fadeOpacity })
    this.occluders.remove(object, true)
    this.noticeCuts()
    this.occluders.commit()
    characters.set(object, eid, silhouette)
    return eid
  }

  /** A cut stays in the shaders once it has been used, so that going back to it compiles nothing. */
  private noticeCuts(): void {
    const cuts = this.cuts | this.link.cutsInUse()
    if (cuts !== this.cuts) this.shading.changeCuts((this.cuts = cuts))
  }

  private checkAlive(caller: string): void {
    if (this.isDisposed) throw new Error(`${caller}: dispose() has been called. Create a new adapter to go on.`)
    this.link.checkAttached(caller)
  }
}
