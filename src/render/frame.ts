import { ACTORS_MODE, isHollow } from '../components/occluder'
import { cutsInUse } from '../cuts/cuts'
import { CUT_AWAY, CUT_INTO, UNTOUCHED } from '../mask/cutter'
import type { MaskLook, WallLook } from '../mask/look'
import { RimStyle } from '../mask/surface-glsl'
import { IdList, lengthFor } from '../spatial/arrays'
import type { Compass } from '../spatial/compass'
import { EyeBounds } from '../spatial/eye-bounds'
import { Lens } from '../spatial/lens'
import { IS_FLAT, IS_MIRRORED, type Shapes } from '../spatial/shapes'
import { findWithinPlanes, PLANE_SIZE } from '../spatial/tree-query'
import { isHollowShell } from '../world/hollow-shell'
import { rowOf } from '../world/scenery'
import { type OcclusionWorld, type State, stateOf, viewOf } from '../world/state'
import { opacityOfActor } from '../world/surface-opacity'
import type { View } from '../world/view'
import { findCut } from './find-cut'
import { findHoleFrustum } from './hole-frustum'
import { MaskData } from './mask-data'

/** Bits of a treatment: what a pass must do to one occluder. A hole or a fade may take something from a masked one. */
export const MASKED = 1
export const MIRRORED = 2
/** The camera may be inside, so back faces are drawn like any other. */
export const TWO_SIDED = 4
export const CAPPED = 8
export const TREATMENT_COUNT = 16
/** Beside `MASKED`: nothing is left of it, so it need not be drawn. */
export const REMOVED = 16

/**
 * How a draw turns opacity into pixels. `blendedPart` is for a renderer that draws a blended rim in two passes, or
 * that draws something which is never blended.
 */
export function chooseRimStyle(rim: WallLook['rim'], hasSamples: boolean, blendedPart?: 'whole' | 'partial'): number {
  if (rim === 'coverage' && hasSamples) return RimStyle.coverage
  if (rim !== 'blend') return RimStyle.dither
  return blendedPart === 'whole' ? RimStyle.wholeOnly : blendedPart ? RimStyle.partialOnly : RimStyle.blend
}

const bounds = new EyeBounds()
const holeFrustum = new Float64Array(6 * PLANE_SIZE)

/**
 * All that a renderer needs to draw for one camera or light. Read a camera or a light first, then list the occluders.
 * An occluder is named by its slot, a small number that it keeps until it is removed.
 */
export class Frame {
  /** False while the camera's data is bad, and before anything is read. There is then nothing to draw. */
  usable = false
  lens = new Lens()
  /** The camera's x, y, width and height in drawing-buffer pixels. */
  readonly viewport = new Float64Array(4)
  /** Whether any of the world's cameras has a viewport that starts off the corner. */
  isSplitScreen = false
  readonly mask = new MaskData()

  /** The listed occluders. */
  readonly slots = new IdList()
  /** In the order of `slots`. */
  treatments = new Uint8Array(0)

  private state: State
  private view: View | undefined
  private readonly light = this.lens

  constructor(
    caller: string,
    private readonly world: OcclusionWorld,
  ) {
    this.state = stateOf(caller, world)
  }

  get compass(): Compass {
    return this.state.compass
  }

  /** How many updates the world has had. */
  get updates(): number {
    return this.state.clock.frame
  }

  /** Where each occluder is and which mesh it has, by slot. */
  get shapes(): Shapes {
    return this.state.occluders.shapes
  }

  /** Returns whether the mask's texture changed. */
  readCamera(caller: string, camera: number, look: Required<MaskLook>): boolean {
    const state = (this.state = stateOf(caller, this.world))
    const view = (this.view = viewOf(caller, state, camera))
    this.usable = view.usable
    this.lens = view.lens
    this.viewport.set(view.viewport)
    this.isSplitScreen = state.views.some(isOffset)
    return this.mask.update(view, look, state.clock)
  }

  /** A light sees every occluder whole. */
  readLight(caller: string, view: ArrayLike<number>, projection: ArrayLike<number>): void {
    const { warnings } = (this.state = stateOf(caller, this.world))
    this.view = undefined
    this.lens = this.light
    this.usable = this.light.aim(view, projection)
    if (this.usable) warnings.settle('the shadow pass')
    else warnings.raise('the shadow pass', 'has a singular view or projection matrix, and draws nothing.')
  }

  /**
   * The cuts that the shader needs, as bits. They go by the targets, open or not, so that opening a hole compiles
   * nothing, and by what is still drawn for a target that has changed its cut.
   */
  chooseCuts(): number {
    const cutters = this.view!.cutters
    let cuts = cutsInUse(this.state)
    for (let cut = 0; cut < cutters.length; cut++) if (cutters[cut]?.blocks.length) cuts |= 1 << cut
    return cuts
  }

  /** Lists every occluder in view. */
  listOccluders(): void {
    this.list(this.lens.frustum)
  }

  /** Lists only the occluders that a cut reaches, for a renderer that finds what is in view by itself. */
  listMasked(): void {
    const { slots } = this
    slots.count = 0
    if (this.mask.cutsNothing()) return
    this.list(
      this.mask.texture.screenTexel < 0 ? findHoleFrustum(holeFrustum, this.lens, this.view!) : this.lens.frustum,
    )
    let kept = 0
    for (let i = 0; i < slots.count; i++) {
      if (!(this.treatments[i] & MASKED)) continue
      this.treatments[kept] = this.treatments[i]
      slots.ids[kept++] = slots.ids[i]
    }
    slots.count = kept
  }

  /** Whether a cut may reach something that is no listed occluder, given a ball round it. */
  reachesBall(centre: Float64Array, radius: number, layers: number): boolean {
    bounds.measureBall(centre, radius, this.lens)
    return findCut(bounds, this.view!, this.mask.texture, layers) !== UNTOUCHED
  }

  /** Writes where the cube lies whose back faces show one part of the paint against the sky. Returns false after the last. */
  placeBackdrop(part: number, axes: Float32Array, origin: Float64Array): boolean {
    const { cutters } = this.view!
    for (let cut = 0; cut < cutters.length; cut++)
      if (cutters[cut]?.onScreen?.placeBackdrop(part, axes, origin)) return true
    return false
  }

  entityAt(slot: number): number {
    return this.state.occluders.eids[slot]
  }

  /** The layers on which holes cut it: none for a mode that they do not cut. */
  cutLayersAt(slot: number): number {
    return this.state.occluders.cutLayersOf(this.entityAt(slot))
  }

  /** Writes its red, green and blue. A channel that is not a number counts as 0. */
  writeColor(out: Float32Array, at: number, slot: number): void {
    const eid = this.entityAt(slot)
    const { r, g, b } = this.state.occluders.storeOf(eid)
    const row = rowOf(eid)
    out[at] = r[row] || 0
    out[at + 1] = g[row] || 0
    out[at + 2] = b[row] || 0
  }

  /** What a whole-object fade leaves of it. */
  opacityAt(slot: number): number {
    const { state, view } = this
    const eid = this.entityAt(slot)
    return view && this.isActor(slot) ? opacityOfActor(state, view, eid) : state.fades.opacityOf(eid)
  }

  /** Grows with the distance of its middle from the camera, for sorting. */
  depthAt(slot: number): number {
    bounds.measure(this.state.occluders.tree, slot, this.lens)
    return bounds.depth(this.lens)
  }

  /** Passes on the warnings that drawing has raised. Call it when no work is half done. */
  deliverWarnings(): void {
    this.state.warnings.deliver()
  }

  private isActor(slot: number): boolean {
    return this.state.occluders.modeOf(this.entityAt(slot)) === ACTORS_MODE
  }

  private list(planes: Float64Array): void {
    const { slots } = this
    const { occluders } = this.state
    slots.count = 0
    if (!this.usable) return
    occluders.catchUp()
    findWithinPlanes(slots, occluders.tree, planes)
    if (slots.count > this.treatments.length)
      this.treatments = new Uint8Array(lengthFor(slots.count, this.treatments.length))
    for (let i = 0; i < slots.count; i++) this.treatments[i] = this.treat(slots.ids[i])
  }

  private treat(slot: number): number {
    const { view, lens } = this
    const kind = this.shapes.kinds[slot]
    const hasInside = !(kind & IS_FLAT)
    bounds.measure(this.state.occluders.tree, slot, lens)
    let treatment = kind & IS_MIRRORED ? MIRRORED : 0
    if (hasInside && bounds.touchesScreen(lens)) treatment |= TWO_SIDED
    if (!view) return treatment
    const cut = findCut(bounds, view, this.mask.texture, this.cutLayersAt(slot))
    if (cut !== UNTOUCHED || this.opacityAt(slot) < 1) treatment |= MASKED
    if (cut === CUT_AWAY) return treatment | REMOVED
    const isSurface = isHollow(this.state.occluders.modeOf(this.entityAt(slot)))
    if (cut === CUT_INTO && hasInside && !isSurface && !isHollowShell(this.state, view, slot)) treatment |= CAPPED
    return treatment
  }
}

const isOffset = ({ viewport }: View) => viewport[0] > 0 || viewport[1] > 0
