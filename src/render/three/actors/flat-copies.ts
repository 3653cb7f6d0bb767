// Each pass of a silhouette draws a copy of an object under a stand-in for its material, which writes one flat colour.
// Whatever moves the object's vertices or cuts it out then holds for the silhouette too.
import {
  AddEquation,
  type Camera,
  CustomBlending,
  DstAlphaFactor,
  EqualDepth,
  GreaterDepth,
  LessEqualDepth,
  type Material,
  type Mesh,
  OneFactor,
  OneMinusDstAlphaFactor,
  OneMinusSrcAlphaFactor,
  type Scene,
  SrcAlphaFactor,
  type Vector4,
  ZeroFactor,
} from 'three'
import { defineAccessor, defineValue } from '../common/replaced-properties'
import { createCopy } from '../common/object-copy'
import type { Drawable } from '../objects'
import { createStandIn, originalOf } from '../webgl/stand-in'

/** What one kind of renderer does for silhouettes. */
export interface FlatPaint {
  /** Has a stand-in draw the tint of its `FlatCopy`. It draws nothing under a negative alpha, or where it is mostly clear. */
  flatten(standIn: Material, original: Material): void
  /** Returns false for a render that has no place for colours. */
  beginRender(renderer: unknown, scene: Scene): boolean
  /** What a polygon offset must be multiplied by in this render, to keep its direction. */
  offsetSigns: { factor: number; units: number }
}

export type FlatCopy = Drawable & { readTint(out: Vector4, camera: Camera): Vector4 }

/** In the order in which they are drawn. `silhouettes.ts` explains them. */
export const Pass = { wallDepth: 0, mark: 1, unmark: 2, unmarkDrawn: 3, fill: 4, bodyDepth: 5, body: 6 }
export const PASS_COUNT = 7

/** Toward the camera, so that a character passes the depth test against itself. */
const OFFSET = { factor: -1, units: -4 }

const SETTINGS: Partial<Material> & { transmission: number } = {
  forceSinglePass: true,
  alphaToCoverage: false,
  transmission: 0,
  colorWrite: true,
  depthTest: true,
  depthFunc: LessEqualDepth,
  depthWrite: false,
  polygonOffset: true,
  stencilWrite: false,
  blending: CustomBlending,
  blendEquation: AddEquation,
  blendEquationAlpha: AddEquation,
  blendSrc: ZeroFactor,
  blendDst: OneFactor,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: ZeroFactor,
}
const PASS_SETTINGS: Record<keyof typeof Pass, Partial<Material>> = {
  wallDepth: { colorWrite: false, depthWrite: true, polygonOffset: false },
  mark: { depthFunc: GreaterDepth },
  unmark: {},
  unmarkDrawn: { depthFunc: EqualDepth, polygonOffset: false },
  fill: { depthFunc: GreaterDepth, blendSrc: OneMinusDstAlphaFactor, blendDst: DstAlphaFactor },
  bodyDepth: { colorWrite: false, depthWrite: true },
  body: { blendSrc: SrcAlphaFactor, blendDst: OneMinusSrcAlphaFactor, blendDstAlpha: OneMinusSrcAlphaFactor },
}

export class FlatCopies {
  /** Whether the copies go among the transparent objects of this render, and not among the opaque ones. */
  areTransparent = false
  private readonly copies = new WeakMap<Drawable, FlatCopy[]>()
  private readonly standIns = new Map<Material, Material[]>()

  constructor(
    private readonly paint: FlatPaint,
    private readonly readTint: (out: Vector4, camera: Camera, source: Drawable, pass: number) => Vector4,
  ) {}

  of(source: Drawable, pass: number): FlatCopy {
    if (!this.copies.has(source)) this.copies.set(source, [])
    const copy = (this.copies.get(source)![pass] ??= this.createCopy(source, pass))
    const { material } = source
    copy.material = Array.isArray(material)
      ? material.map((each) => each && this.standInFor(each, source, pass))
      : this.standInFor(material, source, pass)
    return copy
  }

  dispose(): void {
    for (const original of this.standIns.keys()) this.free(original)
  }

  private createCopy(source: Drawable, pass: number): FlatCopy {
    const readTint = (out: Vector4, camera: Camera) => this.readTint(out, camera, source, pass)
    return Object.assign(createCopy(source), { readTint })
  }

  /** three looks a material's program up again whenever it goes from one kind of mesh to another, so each kind has its own. */
  private standInFor(material: Material, object: Drawable, pass: number): Material {
    const original = originalOf(material)
    if (!this.standIns.has(original)) {
      this.standIns.set(original, [])
      original.addEventListener('dispose', this.onDispose)
    }
    const kind = +('isSkinnedMesh' in object) + 2 * +((object as Mesh).morphTargetInfluences !== undefined)
    return (this.standIns.get(original)![kind * PASS_COUNT + pass] ??= this.createStandIn(original, pass))
  }

  private createStandIn(original: Material, pass: number): Material {
    const { paint } = this
    const standIn = createStandIn(original)
    const following = {
      transparent: () => this.areTransparent,
      polygonOffsetFactor: () => OFFSET.factor * paint.offsetSigns.factor,
      polygonOffsetUnits: () => OFFSET.units * paint.offsetSigns.units,
    }
    for (const [name, value] of Object.entries({ ...SETTINGS, ...Object.values(PASS_SETTINGS)[pass] }))
      defineValue(standIn, name, value)
    for (const [name, get] of Object.entries(following)) defineAccessor(standIn, name, get, () => {})
    paint.flatten(standIn, original)
    return standIn
  }

  private readonly onDispose = ({ target }: { target: Material }) => this.free(target)

  private free(original: Material): void {
    this.standIns.get(original)?.forEach((standIn) => standIn.dispatchEvent({ type: 'dispose' }))
    this.standIns.delete(original)
    original.removeEventListener('dispose', this.onDispose)
  }
}
