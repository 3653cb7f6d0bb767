import type { Material, Mesh } from 'three'
import { LIMITS, type OccluderMesh } from '../../../index'
import { type Drawable, hasInstances, isAlike, materialsOf, nameOf } from '../objects'
import type { ThreeOccluderTraits } from '../types'
import { countInstances, Instances } from './instances'
import { MaterialList } from './material-list'
import { ObjectScenery, type SceneryContext } from './object-scenery'
import { paintOf } from './paint'
import type { Reading } from './reading'
import type { ReadingWatch } from './reading-watch'
import { chooseMode, hasTriangles, isPosed, shapeOf, shapeReadingOf } from './shape'
import { NO_TRIANGLES } from './triangles'

export interface FollowContext extends SceneryContext {
  /** The three.js layers that any followed camera sees. */
  readonly seenLayers: number
  readonly watch: ReadingWatch<FollowedObject>
  /** The shading must hear of the object, for the first time or again. */
  noteChange(followed: FollowedObject): void
}

const objectMatrix = new Float64Array(16)
const instanceMatrix = new Float64Array(16)
const position = new Float64Array(3)

/** Keeps the scenery of one object in step with it. */
export class FollowedObject {
  /** Something that it was read from has changed. The change scanner and the reading watch set this. */
  isStale = true
  private readonly instances: Instances | undefined
  private traits: ThreeOccluderTraits | undefined = undefined
  private material: Material | Material[] | undefined = undefined
  private materialList: MaterialList | undefined = undefined
  private isShown = false
  private isSeen = false
  readonly scenery: ObjectScenery
  private watched: Reading[] = []
  /** By geometry id: the meshes that were needed since the last change. */
  private shapes: OccluderMesh[] = []
  private isDrawn = false
  /** Whether its shape leaves out nothing that is drawn, and stays as its geometry says. */
  private isWhole = false
  /** Whether it has moved since it was last placed. */
  private hasMoved = false
  private problem = ''

  constructor(
    private readonly context: FollowContext,
    readonly object: Drawable,
  ) {
    this.scenery = new ObjectScenery(context, object)
    this.instances = hasInstances(object) ? new Instances(object) : undefined
  }

  /** The object's world matrix must be up to date. `isShown`: it and all its parents are visible, and in the scene. */
  follow(traits: ThreeOccluderTraits, isShown: boolean, hasMoved: boolean): void {
    const isSeen = isShown && (this.object.layers.mask & this.context.seenLayers) !== 0
    const hasChanged = this.isStale || traits !== this.traits
    this.isShown = isShown
    if (!hasChanged && isSeen === this.isSeen && !hasMoved) return
    this.isSeen = isSeen
    const problem = this.problem
    if (hasChanged) this.read(traits)
    this.hasMoved ||= hasMoved
    this.scenery.setAway(!isSeen)
    this.scenery.isShapeKnown = isSeen && this.isWhole
    if (isSeen) this.place()
    if (this.problem) this.scenery.isShapeKnown = false
    if (problem !== this.problem) this.report()
  }

  /** Reads a stale object whose branch was not visited in this frame. */
  catchUp(): void {
    if (this.isStale && this.traits) this.follow(this.traits, this.isShown, false)
  }

  /** Notes the materials that it has now, so that a stand-in from the shading is not taken for a change by the game. */
  noteMaterials(): void {
    const { material } = this.object
    this.material = Array.isArray(material) ? [...material] : material
  }

  release(): void {
    this.traits = undefined
    this.scenery.resize(0)
    this.watch([])
    if (!this.problem) return
    this.problem = ''
    this.report()
  }

  private read(traits: ThreeOccluderTraits): void {
    const { object, scenery } = this
    const mode = chooseMode(object, traits)
    const hasNewTraits = scenery.setTraits(mode, traits)
    const { instanceCount } = scenery
    this.traits = traits
    this.problem = ''
    this.instances?.catchUp()
    this.resize()

    const hasNewMask = hasNewTraits || instanceCount !== scenery.instanceCount
    if (hasNewMask || !isAlike(object.material, this.material)) this.context.noteChange(this)
    this.noteMaterials()

    const materials = materialsOf(object).map(paintOf)
    const hasShape = mode !== 'passive' && hasTriangles(object) && Boolean(object.geometry)
    this.isDrawn = hasShape && materials.some(({ isVisible }) => isVisible)
    const leavesOutGlass = !traits.mode && materials.some(({ isClear }) => isClear)
    this.isWhole = this.isDrawn && !leavesOutGlass && !isPosed(object)
    const readings: Reading[] = materials
    if (hasShape) readings.push(shapeReadingOf(object))
    if (this.instances) readings.push(this.instances)
    if (Array.isArray(object.material)) readings.push((this.materialList ??= new MaterialList(object)).catchUp())
    this.watch(traits.dynamic === false ? [] : readings)
    this.isStale = false
    this.shapes = []
  }

  private watch(readings: Reading[]): void {
    this.context.watch.replace(this, this.watched, readings)
    this.watched = readings
  }

  private resize(): void {
    const { scenery } = this
    const count = countInstances(this.object)
    const room = scenery.instanceCount + LIMITS.occluders - this.context.link.count('occluders')
    if (count > room) this.problem = `would make more than ${LIMITS.occluders} occluders, so some of it hides nothing.`
    scenery.resize(Math.min(count, room))
  }

  private place(): void {
    const { scenery, instances, isDrawn, hasMoved } = this
    this.hasMoved = false
    if (this.problem === NOT_FINITE) this.problem = ''
    objectMatrix.set(this.object.matrixWorld.elements)
    const isShifted = instances?.isOnlyShifted(objectMatrix)
    for (let i = 0; i < scenery.instanceCount; i++) {
      const mesh = isDrawn ? this.findShape(instances ? instances.geometryIds[i] : 0) : NO_TRIANGLES
      if (mesh === NO_TRIANGLES) scenery.empty(i)
      else if (instances?.takeMove(i) || mesh !== scenery.meshOf(i)) this.placeOne(i, mesh)
      else if (hasMoved && !(isShifted && this.shiftOne(i))) this.placeOne(i, mesh)
    }
  }

  private placeOne(instance: number, mesh: OccluderMesh): void {
    const matrix = this.instances?.writeWorldMatrix(instanceMatrix, instance, objectMatrix) ?? objectMatrix
    if (this.scenery.place(instance, matrix, mesh)) return
    // What is flat along one axis is still drawn.
    this.scenery.isShapeKnown = false
    // A scale of 0 is a usual way to hide an instance, so only what is not finite gets a warning.
    if (!matrix.every(Number.isFinite)) this.problem ||= NOT_FINITE
  }

  private shiftOne(instance: number): boolean {
    return this.scenery.shift(instance, this.instances!.writeWorldPosition(position, instance, objectMatrix))
  }

  private findShape(geometryId: number): OccluderMesh {
    if (geometryId < 0) return NO_TRIANGLES
    try {
      return (this.shapes[geometryId] ??= shapeOf(this.object as Mesh, geometryId, this.traits!))
    } catch (error) {
      this.problem = `has bad geometry, and hides nothing. ${(error as Error).message}`
      return (this.shapes[geometryId] = NO_TRIANGLES)
    }
  }

  private report(): void {
    const { warnings } = this.context.link
    const subject = `the three.js object ${nameOf(this.object)}`
    if (this.problem) warnings.raise(subject, this.problem)
    else warnings.settle(subject)
  }
}

const NOT_FINITE = 'has a matrix that is not finite, and hides nothing.'
