import { removeComponent } from 'bitecs'
import { type Layers, type Material, Matrix4, type Mesh, type Object3D } from 'three'
import { OccluderMode, type OccluderTraits, setOccluder } from '../../../index'
import { resized } from '../../../spatial/arrays'
import type { OccluderMesh } from '../../../spatial/mesh'
import { AFFINE_MATRIX, type WorldLink } from '../../world-link'
import { isBatched, materialsOf, nameOf } from '../objects'
import type { Masked } from '../shading'
import { readingOf } from './geometry'
import { countInstances, geometryIdOf, instanceVersionOf, readMesh, readWorldMatrix } from './instances'
import { NO_ENTITY, type OwnEntities } from './own-entities'

const MATRIX_SIZE = 16
const NOT_DRAWN = -1

/** What an entity stands for. `instance` is an `instanceId` or a `batchId`, and 0 for a plain mesh. */
export interface Source {
  object: Mesh
  instance: number
}

export interface Context {
  link: WorldLink
  scene: Object3D
  sources: Map<number, Source>
  own: OwnEntities
  /** The three.js layers that any followed camera sees. */
  seenLayers: Layers
}

const matrix = new Matrix4()

/** Keeps one occluder entity for each instance of a three.js mesh, in step with it. */
export class FollowedMesh implements Masked {
  layers = 0
  fades = false
  varies = false
  private materials: Material[] = []
  /** By instance. */
  readonly entities: number[] = []
  private readonly geometryIds: number[] = []
  private matrices = new Float64Array(0)
  private readonly worldMatrix = new Matrix4()
  private readonly meshes = new Map<number, OccluderMesh>()
  private reading?: object
  private instanceVersion = 0
  private wasShown = false
  private readonly brokenInstances = new Set<number>()
  readonly traits: OccluderTraits = {}

  constructor(
    private readonly context: Context,
    readonly object: Mesh,
  ) {}

  get instanceCount(): number {
    return this.entities.length
  }

  layersOf(instance: number): number {
    return this.context.link.cutLayersOf(this.entities[instance])
  }

  opacityOf(instance: number): number {
    return this.context.link.opacityOf(this.entities[instance])
  }

  /** Returns whether the shading must hear of a change. */
  readMask(): boolean {
    const { link } = this.context
    const present = this.entities.filter((eid) => link.has('occluders', eid))
    // While nothing of it is drawn, its material may as well stay as it is.
    if (present.length === 0 && this.entities.some((eid) => eid !== NO_ENTITY)) return false
    const allLayers = present.map((eid) => link.cutLayersOf(eid))
    const layers = allLayers[0] ?? 0
    const fades = present.some((eid) => link.world.occlusion.Occluder.mode[eid] === OccluderMode.fade)
    const varies = this.entities.length > 1 && (fades || allLayers.some((each) => each !== layers))
    const hasChanged = varies || layers !== this.layers || fades !== this.fades || varies !== this.varies
    Object.assign(this, { layers, fades, varies })
    return hasChanged
  }

  /** Returns whether its materials are others than at the last call. */
  readMaterials(): boolean {
    const [before, now] = [this.materials, materialsOf(this.object)]
    this.materials = now
    return before.length !== now.length || now.some((each, i) => each !== before[i])
  }

  setTraits(traits: OccluderTraits): void {
    Object.assign(this.traits, Object.fromEntries(Object.entries(traits).filter(([, value]) => value !== undefined)))
    const { link } = this.context
    for (const eid of this.entities) if (link.has('occluders', eid)) setOccluder(link.world, eid, traits)
  }

  /** The object's world matrix must be up to date. */
  follow(): void {
    const { object } = this
    const count = countInstances(object)
    const isShown = this.isShown()
    const reading = readingOf(object.geometry)
    const isReshaped = reading !== this.reading
    const isSame =
      isShown === this.wasShown &&
      count === this.entities.length &&
      instanceVersionOf(object) === this.instanceVersion &&
      object.matrixWorld.equals(this.worldMatrix)
    // A batch has no public version, so each of its instances is compared.
    if (isSame && !isReshaped && !isBatched(object)) return

    this.wasShown = isShown
    this.reading = reading
    this.instanceVersion = instanceVersionOf(object)
    this.worldMatrix.copy(object.matrixWorld)
    if (isReshaped) this.meshes.clear()
    this.resize(count)
    for (let instance = 0; instance < count; instance++) {
      this.followInstance(instance, isShown ? geometryIdOf(object, instance) : NOT_DRAWN, isReshaped)
    }
  }

  resize(count: number): void {
    const { own, sources } = this.context
    const { entities, geometryIds } = this
    while (entities.length > count) {
      own.remove(entities.at(-1)!)
      entities.pop()
    }
    while (entities.length < count) {
      const eid = own.add()
      sources.set(eid, { object: this.object, instance: entities.length })
      geometryIds[entities.push(eid) - 1] = NOT_DRAWN
    }
    if (this.matrices.length < count * MATRIX_SIZE) this.matrices = resized(this.matrices, count * MATRIX_SIZE)
  }

  /** For an entity that the game has removed. Its instance hides nothing from then on. */
  forget(instance: number): void {
    this.entities[instance] = NO_ENTITY
  }

  private isShown(): boolean {
    const { material, layers } = this.object
    const isPainted = Array.isArray(material) ? material.some((each) => each?.visible) : material?.visible
    if (!isPainted || !layers.test(this.context.seenLayers)) return false
    let object: Object3D | null = this.object
    while (object?.visible && object !== this.context.scene) object = object.parent
    return object?.visible ?? false
  }

  private followInstance(instance: number, geometryId: number, isReshaped: boolean): void {
    const { link } = this.context
    const eid = this.entities[instance]
    if (eid === NO_ENTITY) return
    const hasMoved = geometryId !== NOT_DRAWN && this.readMatrix(instance)
    if (!hasMoved && !isReshaped && geometryId === this.geometryIds[instance]) return
    this.geometryIds[instance] = geometryId

    const mesh = geometryId === NOT_DRAWN ? undefined : this.usableMesh(instance, geometryId)
    if (mesh)
      setOccluder(link.world, eid, {
        ...(link.has('occluders', eid) ? {} : this.traits),
        mesh,
        matrix: matrix.elements,
      })
    else if (link.has('occluders', eid)) removeComponent(link.world, eid, link.world.occlusion.Occluder)
  }

  /** Leaves the instance's world matrix in `matrix`, and returns whether it changed. */
  private readMatrix(instance: number): boolean {
    const { elements } = readWorldMatrix(matrix, this.object, instance)
    let hasMoved = false
    for (let i = 0, at = instance * MATRIX_SIZE; i < MATRIX_SIZE; i++, at++) {
      if (this.matrices[at] !== elements[i]) hasMoved = true
      this.matrices[at] = elements[i]
    }
    return hasMoved
  }

  /** A scale of 0 is a usual way to hide an instance, so only what is not finite gets a warning. */
  private usableMesh(instance: number, geometryId: number): OccluderMesh | undefined {
    const isPlaced = AFFINE_MATRIX.accepts(matrix.elements)
    let problem =
      isPlaced || matrix.elements.every(Number.isFinite) ? '' : 'has a matrix that is not finite, and hides nothing.'
    try {
      if (isPlaced && !this.meshes.has(geometryId)) this.meshes.set(geometryId, readMesh(this.object, geometryId))
    } catch (error) {
      problem = `has bad geometry, and hides nothing. ${(error as Error).message}`
    }
    this.report(instance, problem)
    return isPlaced ? this.meshes.get(geometryId) : undefined
  }

  private report(instance: number, problem: string): void {
    const { brokenInstances } = this
    if (!problem && !brokenInstances.delete(instance)) return
    if (problem) brokenInstances.add(instance)
    const { warnings } = this.context.link
    const subject = `the three.js object ${nameOf(this.object)}`
    if (problem) warnings.raise(subject, problem)
    else if (brokenInstances.size === 0) warnings.settle(subject)
  }
}
