import type { AttributeConfig, Buffer, Regl } from 'regl'
import { lengthFor } from '../../spatial/arrays'
import { type Frame, MASKED, REMOVED, TREATMENT_COUNT } from '../frame'
import { MeshCache } from '../mesh-cache'
import { Geometry } from './geometry'
import { InstanceTable } from './instance-table'

/** Instances of one geometry and treatment, drawn with one draw call. */
export interface Run {
  geometry: Geometry
  treatment: number
  count: number
  ids: AttributeConfig
}

/** Chromium on GLES loses an attribute's offset of 0 once any buffer has been deleted, so no run starts there. */
const FIRST_ID = 1

interface Translucent {
  slot: number
  geometry: Geometry
  treatment: number
  depth: number
}

/** What one pass draws: the occluders in the frustum, sorted into runs. */
export class DrawList {
  readonly table: InstanceTable
  readonly runs: Run[] = []
  readonly translucentRuns: Run[] = []
  private readonly geometries: MeshCache<Geometry>
  private readonly queued: Geometry[] = []
  private readonly translucent: Translucent[] = []
  /** The slots of all runs, one after another, and their copy on the GPU. */
  private ids = new Float32Array(0)
  private readonly idBuffer: Buffer
  private idCount = 0
  private changeStart = 0
  private changeEnd = 0

  constructor(regl: Regl) {
    this.table = new InstanceTable(regl)
    this.idBuffer = regl.buffer({ usage: 'dynamic', type: 'float', length: 0 })
    this.geometries = new MeshCache(
      (mesh) => new Geometry(regl, mesh),
      (geometry) => geometry.destroy(),
    )
  }

  /** With `isBlended`, the masked instances are listed a second time, from far to near. */
  prepare(frame: Frame, isBlended: boolean): void {
    frame.listOccluders()
    const { slots, treatments } = frame
    this.geometries.sweep(frame.shapes)
    this.table.refresh(frame)
    this.queued.length = this.translucent.length = 0
    for (let i = 0; i < slots.count; i++)
      if (!(treatments[i] & REMOVED)) this.queue(frame, slots.ids[i], treatments[i], isBlended)
    this.writeRuns(FIRST_ID + slots.count + this.translucent.length)
  }

  destroy(): void {
    this.table.texture.destroy()
    this.idBuffer.destroy()
    this.geometries.clear()
  }

  private queue(frame: Frame, slot: number, treatment: number, isBlended: boolean): void {
    const geometry = this.geometries.get(frame.shapes.meshOf(slot))
    if (!geometry.isQueued) this.queued.push(geometry)
    geometry.isQueued = true
    geometry.queue(slot, treatment)
    if (treatment & MASKED && isBlended)
      this.translucent.push({ slot, geometry, treatment, depth: frame.depthAt(slot) })
  }

  private writeRuns(needed: number): void {
    if (needed > this.ids.length) {
      this.ids = new Float32Array(lengthFor(needed, this.ids.length))
      this.idBuffer({ usage: 'dynamic', type: 'float', length: this.ids.byteLength })
    }
    this.runs.length = this.translucentRuns.length = this.changeEnd = 0
    this.idCount = FIRST_ID

    for (const geometry of this.queued) {
      geometry.isQueued = false
      for (let treatment = 0; treatment < TREATMENT_COUNT; treatment++) {
        const instances = geometry.instances[treatment]
        if (!instances) continue
        for (let i = 0; i < instances.count; i++) this.append(this.runs, geometry, treatment, instances.ids[i])
        instances.count = 0
      }
    }
    this.translucent.sort((a, b) => b.depth - a.depth)
    for (const { geometry, treatment, slot } of this.translucent)
      this.append(this.translucentRuns, geometry, treatment, slot)

    if (this.changeEnd === 0) return
    this.idBuffer.subdata(
      this.ids.subarray(this.changeStart, this.changeEnd),
      this.changeStart * this.ids.BYTES_PER_ELEMENT,
    )
  }

  private append(runs: Run[], geometry: Geometry, treatment: number, slot: number): void {
    const at = this.idCount++
    const last = runs.at(-1)
    if (last?.geometry === geometry && last.treatment === treatment) last.count++
    else
      runs.push({
        geometry,
        treatment,
        count: 1,
        ids: { buffer: this.idBuffer, offset: at * this.ids.BYTES_PER_ELEMENT, divisor: 1 },
      })

    if (this.ids[at] === slot) return
    this.ids[at] = slot
    if (this.changeEnd === 0) this.changeStart = at
    this.changeEnd = at + 1
  }
}
