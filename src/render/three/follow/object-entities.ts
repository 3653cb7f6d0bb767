import { OccluderMode, type OccluderMesh, type OccluderTraits, setOccluder } from '../../../index'
import type { WorldLink } from '../../world-link'
import type { Drawable } from '../objects'
import type { Masked } from '../shading'
import { NO_ENTITY, type OwnEntities } from './own-entities'
import type { Sources } from './sources'
import { NO_TRIANGLES } from './triangles'

export interface EntityContext {
  readonly link: WorldLink
  readonly own: OwnEntities
  readonly sources: Sources<ObjectEntities>
}

/** The occluder entities of one object, one for each instance, and what the mask does to them. */
export class ObjectEntities implements Masked {
  layers = 0
  fades = false
  varies = false
  isShapeKnown = false
  listedAt = -1
  /** False if every instance is passive. */
  hides = false
  /** Set when the entities or their traits change. `readMask` clears it. */
  isMaskStale = true
  /** By instance. */
  readonly entities: number[] = []
  private readonly meshes: OccluderMesh[] = []
  private isAway = false
  private traits: OccluderTraits = {}

  constructor(
    private readonly context: EntityContext,
    readonly object: Drawable,
  ) {}

  get instanceCount(): number {
    return this.entities.length
  }

  /** Fewer than `instanceCount` once the game has removed some. */
  get occluderCount(): number {
    return this.entities.filter((eid) => this.isOccluder(eid)).length
  }

  layersOf(instance: number): number {
    const eid = this.entities[instance]
    return this.isOccluder(eid) ? this.context.link.cutLayersOf(eid) : 0
  }

  opacityOf(instance: number): number {
    const eid = this.entities[instance]
    return this.isOccluder(eid) ? this.context.link.opacityOf(eid) : 1
  }

  meshOf(instance: number): OccluderMesh {
    return this.meshes[instance]
  }

  setTraits(traits: OccluderTraits): void {
    const names = Object.keys(traits) as (keyof OccluderTraits)[]
    // A trait that is no longer given goes back to its default, which new entities have.
    if (names.some((name) => traits[name] === undefined && this.traits[name] !== undefined)) this.resize(0)
    this.traits = traits
    this.isMaskStale = true
    for (const eid of this.entities) if (this.isOccluder(eid)) setOccluder(this.context.link.world, eid, traits)
  }

  resize(count: number): void {
    const { entities } = this
    this.isMaskStale ||= count !== entities.length
    while (entities.length > count) {
      const eid = entities.pop()!
      this.context.sources.delete(eid)
      this.context.own.remove(eid)
    }
    this.meshes.length = entities.length
    while (entities.length < count) this.create(entities.length)
  }

  /** For an entity that the game has removed. Its instance hides nothing until `revive`. */
  forget(instance: number): void {
    this.entities[instance] = NO_ENTITY
  }

  revive(): void {
    this.entities.forEach((eid, instance) => {
      if (this.isOccluder(eid)) return
      this.context.own.remove(eid)
      this.create(instance)
    })
  }

  /** Returns false, and leaves the instance with no triangles, if the matrix is flat or not finite. */
  place(instance: number, matrix: Float64Array, mesh: OccluderMesh): boolean {
    const eid = this.entities[instance]
    const isPlaced = this.context.link.place(eid, matrix, mesh)
    if (isPlaced) this.meshes[instance] = mesh
    else this.empty(instance)
    return isPlaced
  }

  /** Returns false if the instance needs `place` instead. */
  shift(instance: number, position: Float64Array): boolean {
    return this.context.link.shift(this.entities[instance], position)
  }

  empty(instance: number): void {
    if (this.meshes[instance] === NO_TRIANGLES) return
    this.meshes[instance] = NO_TRIANGLES
    this.context.link.setOccluderAway(this.entities[instance], true)
  }

  /** Far quicker than taking the components off, and it keeps what the game wrote to their fields. */
  setAway(isAway: boolean): void {
    const { entities, meshes } = this
    if (isAway === this.isAway) return
    this.isAway = isAway
    for (let i = 0; i < entities.length; i++)
      if (meshes[i] !== NO_TRIANGLES) this.context.link.setOccluderAway(entities[i], isAway)
  }

  readMask(): void {
    const { entities } = this
    const { mode } = this.context.link.world.occlusion.Occluder
    this.layers = this.layersOf(0)
    this.fades = this.varies = this.hides = this.isMaskStale = false
    for (let i = 0; i < entities.length; i++) {
      this.varies ||= this.layersOf(i) !== this.layers
      if (entities[i] === NO_ENTITY) continue
      this.fades ||= mode[entities[i]] === OccluderMode.fade
      this.hides ||= mode[entities[i]] !== OccluderMode.passive
    }
    this.varies ||= this.fades && entities.length > 1
  }

  private isOccluder(eid: number): boolean {
    return this.context.link.has('occluders', eid)
  }

  private create(instance: number): void {
    const { link, own, sources } = this.context
    const eid = own.add()
    this.entities[instance] = eid
    this.meshes[instance] = NO_TRIANGLES
    this.isMaskStale = true
    setOccluder(link.world, eid, { ...this.traits, mesh: NO_TRIANGLES })
    link.setOccluderAway(eid, true)
    sources.add(eid, this, instance)
  }
}
