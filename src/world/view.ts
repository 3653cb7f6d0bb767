import type { CameraStore } from '../components/camera'
import { HOLE_LAYOUT, type HoleTable, resultsOf } from '../components/hole-table'
import { addRow, createTable, removeRow } from '../components/table'
import type { TargetTable } from '../components/target-table'
import { LIMITS } from '../input/limits'
import type { Cutter } from '../mask/cutter'
import {
  HOLE_STRIDE,
  type Mask,
  SPHERE_FARTHEST,
  SPHERE_NEAREST,
  SPHERE_RADIUS,
  SPHERE_SIZE,
  SPHERE_SOFTNESS,
} from '../mask/layout'
import type { Compass } from '../spatial/compass'
import { ClipDepth, Lens } from '../spatial/lens'
import type { Warnings } from './warnings'

/** One camera as the current update sees it, with its holes. */
export class View implements Mask {
  readonly lens = new Lens()
  /** x, y, width, height in drawing-buffer pixels. */
  readonly viewport = new Float64Array(4)
  aspect = 1
  readonly sphere = new Float64Array(SPHERE_SIZE)
  /** False while its data is bad, and before it is first read. */
  usable = false
  wasRead = false
  readonly holes = createTable(HOLE_LAYOUT)
  /** The public columns of `holes`. */
  readonly results: HoleTable
  readonly cutters: (Cutter | undefined)[] = []
  readonly packed = {
    count: 0,
    stride: HOLE_STRIDE,
    data: new Float32Array(LIMITS.holesPerCamera * HOLE_STRIDE),
    dropped: 0,
  }
  /** Its names in warnings: first that of its data, and then those that `subjectOf` gave. */
  readonly subjects: string[]
  readonly crowdSubject: string

  constructor(
    readonly eid: number,
    readonly compass: Compass,
    private readonly targets: TargetTable,
  ) {
    this.subjects = [`camera ${eid}`]
    this.crowdSubject = this.subjectOf('the view')
    while (this.holes.count < targets.count) addRow(this.holes)
    this.results = resultsOf(this.holes, targets)
  }

  /** Names a part of it in warnings, which end when the camera is removed. */
  subjectOf(part: string): string {
    this.subjects.push(`${part} of ${this.subjects[0]}`)
    return this.subjects.at(-1)!
  }

  addHole(): void {
    addRow(this.holes)
    Object.assign(this.results, resultsOf(this.holes, this.targets))
  }

  removeHole(slot: number): void {
    removeRow(this.holes, slot)
    Object.assign(this.results, resultsOf(this.holes, this.targets))
  }

  read(store: CameraStore, warnings: Warnings): void {
    const problem = this.findProblem(store)
    this.wasRead = true
    this.usable = !problem
    if (problem) warnings.raise(this.subjects[0], `has ${problem}. It shows no holes until that changes.`)
    else warnings.settle(this.subjects[0])
  }

  private findProblem(store: CameraStore): string | undefined {
    const { eid, viewport, sphere } = this
    viewport[0] = store.x[eid]
    viewport[1] = store.y[eid]
    viewport[2] = store.width[eid]
    viewport[3] = store.height[eid]
    if (!(
      viewport[2] > 0 &&
      viewport[3] > 0 &&
      Number.isFinite(viewport[0] + viewport[1] + viewport[2] + viewport[3])
    )) {
      return `a viewport of ${viewport[2]} × ${viewport[3]} at ${viewport[0]}, ${viewport[1]}`
    }
    this.aspect = viewport[3] / viewport[2]
    if (store.clipDepth[eid] > ClipDepth.reversed) return `a clipDepth of ${store.clipDepth[eid]}`
    if (!this.lens.aim(store.view[eid], store.projection[eid], store.clipDepth[eid])) {
      return 'a view or projection matrix that is singular or not finite (lookAt gives one when it looks along its up)'
    }
    if (this.lens.isPerspective && this.lens.nearPlane[3] > 0) {
      return 'a projection whose depth runs the other way than its clipDepth says'
    }
    for (let i = 0; i < SPHERE_SIZE; i++) sphere[i] = store.sphereMask[eid][i]
    const isSphereValid =
      sphere[SPHERE_RADIUS] >= 0 &&
      sphere[SPHERE_RADIUS] < Infinity &&
      sphere[SPHERE_SOFTNESS] >= 0 &&
      sphere[SPHERE_SOFTNESS] <= 1 &&
      sphere[SPHERE_NEAREST] <= sphere[SPHERE_FARTHEST]
    return isSphereValid ? undefined : `a sphereMask of ${sphere.join(', ')}`
  }
}
