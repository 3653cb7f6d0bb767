import type { AttributeConfig, Buffer, Regl } from 'regl'
import type { HoleTexture } from '../../mask/hole-texture'
import { IdList, lengthFor } from '../../spatial/arrays'
import { dot } from '../../spatial/compass'
import type { Lens } from '../../spatial/lens'
import { IS_FLAT, IS_MIRRORED } from '../../spatial/shapes'
import { findWithinPlanes } from '../../spatial/tree-query'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { MeshCache } from '../mesh-cache'
import { CUT_INTO, Reach, UNTOUCHED } from '../reach'
import { CAPPED, Geometry, MASKED, MIRRORED, TWO_SIDED, VARIANT_COUNT } from './geometry'
import { InstanceTable } from './instance-table'

/** Instances of one geometry and variant, which one draw call serves. */
export interface Run {
  geometry: Geometry
  variant: number
  count: number
  ids: AttributeConfig
}

/** The mask of the camera that a list is for. */
export interface Masking {
  view: View
  holes: HoleTexture
  /** Whether the masked instances are wanted again, far to near. */
  isBlended: boolean
}

interface Translucent {
  eid: number
  geometry: Geometry
  variant: number
  depth: number
}

const reach = new Reach()

/** What one pass draws: the occluders in the frustum, sorted into runs. */
export class DrawList {
  readonly table: InstanceTable
  readonly runs: Run[] = []
  readonly translucentRuns: Run[] = []
  private readonly geometries: MeshCache<Geometry>
  private readonly visible = new IdList()
  private readonly queued: Geometry[] = []
  private readonly translucent: Translucent[] = []
  /** The entity ids of all runs, one after another, and their copy on the GPU. */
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

  /** Without `masking`, every occluder is whole. */
  prepare(state: State, lens: Lens, masking?: Masking): void {
    const { visible } = this
    state.scene.catchUp()
    this.geometries.sweep(state.scene.shapes)
    findWithinPlanes(visible, state.scene.tree, lens.frustum)
    this.table.refresh(state, visible)
    this.queued.length = this.translucent.length = 0
    for (let i = 0; i < visible.count; i++) this.queue(state, visible.ids[i], lens, masking)
    this.writeRuns()
  }

  destroy(): void {
    this.table.texture.destroy()
    this.idBuffer.destroy()
    this.geometries.clear()
  }

  private queue({ scene }: State, eid: number, lens: Lens, masking: Masking | undefined): void {
    const { table } = this
    reach.measure(scene, eid, lens)
    const kind = scene.shapes.kinds[eid]
    let variant = kind & IS_MIRRORED ? MIRRORED : 0
    if (!(kind & IS_FLAT) && reach.touchesScreen(lens)) variant |= TWO_SIDED
    if (masking) {
      const cut = reach.findCut(masking.view, masking.holes, table.cutLayersOf(eid))
      if (cut !== UNTOUCHED || table.opacityOf(eid) < 1) variant |= MASKED
      if (cut === CUT_INTO && !(kind & IS_FLAT)) variant |= CAPPED
    }

    const geometry = this.geometries.get(scene.shapes.meshOf(eid))
    if (!geometry.isQueued) this.queued.push(geometry)
    geometry.isQueued = true
    geometry.queue(eid, variant)
    if (variant & MASKED && masking?.isBlended) {
      const depth = lens.isPerspective ? dot(reach.middle, reach.middle) : -dot(reach.middle, lens.backward)
      this.translucent.push({ eid, geometry, variant, depth })
    }
  }

  private writeRuns(): void {
    const needed = this.visible.count + this.translucent.length
    if (needed > this.ids.length) {
      this.ids = new Float32Array(lengthFor(needed, this.ids.length))
      this.idBuffer({ usage: 'dynamic', type: 'float', length: this.ids.byteLength })
    }
    this.runs.length = this.translucentRuns.length = this.idCount = this.changeEnd = 0

    for (const geometry of this.queued) {
      geometry.isQueued = false
      for (let variant = 0; variant < VARIANT_COUNT; variant++) {
        const instances = geometry.instances[variant]
        if (!instances) continue
        for (let i = 0; i < instances.count; i++) this.append(this.runs, geometry, variant, instances.ids[i])
        instances.count = 0
      }
    }
    this.translucent.sort((a, b) => b.depth - a.depth)
    for (const { geometry, variant, eid } of this.translucent) this.append(this.translucentRuns, geometry, variant, eid)

    if (this.changeEnd === 0) return
    this.idBuffer.subdata(
      this.ids.subarray(this.changeStart, this.changeEnd),
      this.changeStart * this.ids.BYTES_PER_ELEMENT,
    )
  }

  private append(runs: Run[], geometry: Geometry, variant: number, eid: number): void {
    const at = this.idCount++
    const last = runs.at(-1)
    if (last?.geometry === geometry && last.variant === variant) last.count++
    else
      runs.push({
        geometry,
        variant,
        count: 1,
        ids: { buffer: this.idBuffer, offset: at * this.ids.BYTES_PER_ELEMENT, divisor: 1 },
      })

    if (this.ids[at] === eid) return
    this.ids[at] = eid
    if (this.changeEnd === 0) this.changeStart = at
    this.changeEnd = at + 1
  }
}
