import {
  BufferAttribute,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  type Object3D,
  Sphere,
} from 'three'
import { BACKDROP_LAYERS } from '../../../mask/surface-shader'
import { countTo, lengthFor, resized } from '../../../spatial/arrays'
import { BOUNDS_SIZE, TO_MAX } from '../../../spatial/bounds'
import type { Mesh as Shape } from '../../../spatial/mesh'
import { type CapVertices, NO_SOLIDS } from '../../../spatial/mesh-solids'
import { CUBE } from '../../../spatial/region'
import { AXES_SIZE, type Shapes } from '../../../spatial/shapes'
import { CAPPED, MIRRORED } from '../../frame'
import type { ShadingContext } from '../shading'
import type { CameraMask } from './camera-mask'
import { takesCap, writeCapTone } from './cap-tone'
import { TemporaryChild } from './temporary-child'

/** By name: its size and its offset in an instance. */
const INSTANCE_ATTRIBUTES = { axisX: [3, 0], axisY: [3, 3], axisZ: [3, 6], originAndLayers: [4, 9], capTone: [4, 13] }
const TO_LAYERS = 12
const TO_TONE = 13
const INSTANCE_SIZE = 17

const tone = new Float32Array(4)
const backdrop = { axes: new Float32Array(AXES_SIZE), origins: new Float64Array(3) }

/** The caps of all occluders that have one shape and one handedness. */
class CapBatch extends Mesh<InstancedBufferGeometry, Material> {
  private instances!: InstancedInterleavedBuffer

  constructor({ positions, solidBounds, indices }: CapVertices, material: Material, isMirrored: boolean) {
    super(new InstancedBufferGeometry(), material)
    const bounds = new InterleavedBuffer(solidBounds, BOUNDS_SIZE)
    this.geometry.setIndex(new BufferAttribute(indices, 1))
    this.geometry.setAttribute('position', new BufferAttribute(positions, 3))
    this.geometry.setAttribute('solidLow', new InterleavedBufferAttribute(bounds, 3, 0))
    this.geometry.setAttribute('solidHigh', new InterleavedBufferAttribute(bounds, 3, TO_MAX))
    this.geometry.instanceCount = 0
    // three would measure every vertex, only to sort by the result.
    this.geometry.boundingSphere = new Sphere()
    this.matrixWorld.makeScale(isMirrored ? -1 : 1, 1, 1)
    this.frustumCulled = false
    this.layers.enableAll()
    this.grow(new Float32Array(0))
  }

  override raycast(): void {}
  override updateMatrixWorld(): void {}

  /** Origins are relative to the first instance, so that they stay exact far from the world's origin. */
  push({ axes, origins }: Pick<Shapes, 'axes' | 'origins'>, slot: number, layers: number, tone: Float32Array): void {
    const { elements } = this.matrixWorld
    const count = this.geometry.instanceCount++
    if (count === this.instances.count) this.grow(this.instances.array as Float32Array)
    if (count === 0) this.matrixWorld.setPosition(origins[slot * 3], origins[slot * 3 + 1], origins[slot * 3 + 2])
    const at = count * INSTANCE_SIZE
    for (let i = 0; i < AXES_SIZE; i++) this.write(at + i, axes[slot * AXES_SIZE + i])
    for (let axis = 0; axis < 3; axis++)
      this.write(at + AXES_SIZE + axis, origins[slot * 3 + axis] - elements[12 + axis])
    this.write(at + TO_LAYERS, layers)
    for (let i = 0; i < tone.length; i++) this.write(at + TO_TONE + i, tone[i])
  }

  /** The caps are collected anew for each render, but are uploaded only when they differ. */
  private write(at: number, value: number): void {
    const { instances } = this
    if (instances.array[at] !== Math.fround(value)) instances.needsUpdate = true
    instances.array[at] = value
  }

  private grow(from: Float32Array): void {
    const count = from.length / INSTANCE_SIZE
    const array = new Float32Array(lengthFor(count + 1, count) * INSTANCE_SIZE)
    array.set(from)
    this.geometry.dispose()
    this.instances = new InstancedInterleavedBuffer(array, INSTANCE_SIZE)
    for (const [name, [size, offset]] of Object.entries(INSTANCE_ATTRIBUTES))
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.instances, size, offset))
  }
}

/**
 * The caps of one render, drawn from the module's own copy of the solids. They are among the scene's children only while
 * three draws it, so nothing else that walks a scene, such as an exporter or the game's own `traverse`, ever finds them.
 */
export class CapBatches {
  readonly group = new Group()
  /** Always drawn, with no triangles, so that the shader is compiled before the first hole opens. */
  readonly primer: CapBatch
  private readonly backdrops: CapBatch
  /** The unmirrored and the mirrored ones. */
  private readonly batches = [new Map<Shape, CapBatch>(), new Map<Shape, CapBatch>()]
  /** By slot: the last render that took it. */
  private takenAt = new Uint32Array(0)
  private renders = 0
  private sweptAt = 0
  private readonly child = new TemporaryChild(this.group)

  constructor(
    private readonly context: ShadingContext,
    private readonly material: Material,
  ) {
    this.primer = new CapBatch(NO_SOLIDS.caps, material, false)
    // On 0.180's WebGL back end, an empty draw between two of one geometry would take the indices from the second.
    this.primer.renderOrder = -Number.MAX_VALUE
    const corners = CUBE.length / 3
    const cube = {
      positions: CUBE,
      solidBounds: new Float32Array(corners * BOUNDS_SIZE),
      indices: Uint32Array.from(countTo(corners)),
    }
    this.backdrops = new CapBatch(cube, material, false)
    // Caps are drawn late, when the depth test rejects most of their pixels.
    this.backdrops.renderOrder = Number.MAX_VALUE
    this.group.name = 'occlusion caps'
    this.group.children.push(this.primer)
  }

  /** Starts a new render's caps. */
  clear(): void {
    const shown = this.group.children as CapBatch[]
    for (let i = 0; i < shown.length; i++) shown[i].geometry.instanceCount = 0
    shown.length = 1
    this.renders++
  }

  /** Adds those that a camera shows. Objects are read as they are now, so a pass that hides a wall hides its cap. */
  collect({ frame, camera }: CameraMask): void {
    const { objectOf, instanceOf, look } = this.context
    const { slots, treatments, shapes } = frame
    for (let i = 0; i < slots.count; i++) {
      if (!(treatments[i] & CAPPED)) continue
      const slot = slots.ids[i]
      const eid = frame.entityAt(slot)
      const object = objectOf(eid)
      if (!object?.layers.test(camera.layers) || !takesCap(object) || !this.take(slot)) continue
      const batch = this.batchFor(shapes.meshOf(slot), Boolean(treatments[i] & MIRRORED))
      if (!batch) continue
      if (batch.geometry.instanceCount === 0) this.group.children.push(batch)
      writeCapTone(tone, object, instanceOf(eid), look)
      batch.push(shapes, slot, frame.cutLayersAt(slot), tone)
    }
    for (let part = 0; frame.usable && frame.placeBackdrop(part, backdrop.axes, backdrop.origins); part++) {
      if (this.backdrops.geometry.instanceCount === 0) this.group.children.push(this.backdrops)
      this.backdrops.push(backdrop, 0, BACKDROP_LAYERS, tone.fill(0))
    }
  }

  showIn(host: Object3D): void {
    this.child.attachTo(host)
  }

  hide(): void {
    this.child.detach()
  }

  /** Frees the batches whose shape no occluder has any longer. */
  sweep(shapes: Shapes): void {
    if (this.sweptAt === shapes.meshesDropped) return
    this.sweptAt = shapes.meshesDropped
    this.free((shape) => !shapes.isInUse(shape))
  }

  dispose(): void {
    this.hide()
    this.free(() => true)
    this.primer.geometry.dispose()
    this.backdrops.geometry.dispose()
  }

  private free(isUnused: (shape: Shape) => boolean): void {
    this.clear()
    for (const byShape of this.batches) {
      for (const [shape, batch] of byShape) {
        if (!isUnused(shape)) continue
        batch.geometry.dispose()
        byShape.delete(shape)
      }
    }
  }

  /** Returns false if another sub-camera has already added this occluder's cap to the render. */
  private take(slot: number): boolean {
    if (slot >= this.takenAt.length) this.takenAt = resized(this.takenAt, lengthFor(slot + 1, this.takenAt.length))
    if (this.takenAt[slot] === this.renders) return false
    this.takenAt[slot] = this.renders
    return true
  }

  private batchFor(shape: Shape | undefined, isMirrored: boolean): CapBatch | undefined {
    if (!shape?.solids.caps.indices.length) return undefined
    const byShape = this.batches[isMirrored ? 1 : 0]
    if (!byShape.has(shape)) byShape.set(shape, new CapBatch(shape.solids.caps, this.material, isMirrored))
    return byShape.get(shape)
  }
}
