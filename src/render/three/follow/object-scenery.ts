import type { OccluderMesh, OccluderTraits } from '../../../index'
import type { WorldLink } from '../../world-link'
import type { Drawable } from '../objects'
import type { Masked } from '../shading'
import type { Mode } from './shape'
import { NO_TRIANGLES } from './triangles'

/** What a scenery id stands for. `instance` is an `instanceId` or a `batchId`, and 0 for any other object. */
export interface SceneryOwner {
  readonly object: Drawable
  readonly instance: number
}

export interface SceneryContext {
  readonly link: WorldLink
  /** By scenery id. */
  readonly owners: Map<number, SceneryOwner>
}

/** The occluders of one object, one for each instance, and what the mask does to them. They share their traits. */
export class ObjectScenery implements Masked {
  layers = 0
  fades = false
  varies = false
  isShapeKnown = false
  listedAt = -1
  /** By instance. */
  readonly ids: number[] = []
  private readonly meshes: OccluderMesh[] = []
  private isAway = false
  private traits: OccluderTraits = {}

  constructor(
    private readonly context: SceneryContext,
    readonly object: Drawable,
  ) {}

  get instanceCount(): number {
    return this.ids.length
  }

  layersOf(): number {
    return this.layers
  }

  opacityOf(instance: number): number {
    return instance < this.ids.length ? this.context.link.opacityOf(this.ids[instance]) : 1
  }

  meshOf(instance: number): OccluderMesh {
    return this.meshes[instance]
  }

  /** Returns whether they differ from those that it had. */
  setTraits(mode: Mode, { group, fadeOpacity, layers }: OccluderTraits): boolean {
    const was = this.traits
    if (mode === was.mode && group === was.group && fadeOpacity === was.fadeOpacity && layers === was.layers)
      return false
    this.traits = { mode, group, fadeOpacity, layers }
    for (const id of this.ids) this.context.link.setSceneryTraits(id, this.traits)
    this.readMask()
    return true
  }

  resize(count: number): void {
    const { ids, meshes, object } = this
    const { link, owners } = this.context
    while (ids.length > count) {
      const id = ids.pop()!
      meshes.pop()
      owners.delete(id)
      link.removeScenery(id)
    }
    while (ids.length < count) {
      const id = link.addScenery(this.traits)
      owners.set(id, { object, instance: ids.length })
      ids.push(id)
      meshes.push(NO_TRIANGLES)
    }
    this.readMask()
  }

  /** Returns false, and leaves the instance with no triangles, if the matrix is flat or not finite. */
  place(instance: number, matrix: Float64Array, mesh: OccluderMesh): boolean {
    const isPlaced = this.context.link.placeScenery(this.ids[instance], matrix, mesh)
    if (isPlaced) this.meshes[instance] = mesh
    else this.empty(instance)
    return isPlaced
  }

  /** Returns false if the instance needs `place` instead. */
  shift(instance: number, position: Float64Array): boolean {
    return this.context.link.shiftScenery(this.ids[instance], position)
  }

  empty(instance: number): void {
    if (this.meshes[instance] === NO_TRIANGLES) return
    this.meshes[instance] = NO_TRIANGLES
    this.context.link.setSceneryAway(this.ids[instance], true)
  }

  /** This is far quicker than removing the scenery, and keeps its ids. */
  setAway(isAway: boolean): void {
    const { ids, meshes } = this
    if (isAway === this.isAway) return
    this.isAway = isAway
    for (let i = 0; i < ids.length; i++)
      if (meshes[i] !== NO_TRIANGLES) this.context.link.setSceneryAway(ids[i], isAway)
  }

  private readMask(): void {
    const { ids } = this
    this.layers = ids.length > 0 ? this.context.link.cutLayersOf(ids[0]) : 0
    this.fades = ids.length > 0 && this.traits.mode === 'fade'
    this.varies = this.fades && ids.length > 1
  }
}
