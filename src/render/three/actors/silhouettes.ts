// A silhouette is drawn after the scene, in three passes that use the picture's alpha in place of a stencil buffer:
//
// 1. Mark: all of each silhouetted character sets the alpha to what its silhouette lets through.
// 2. Spare: wherever any character is in front of the level, the alpha goes back to 1. So neither its own arm nor
//    another character raises a silhouette.
// 3. Fill: the colour is mixed in by the alpha, which becomes 1. So limbs that overlap add nothing more.
//
// Each pass draws an echo of a part: the same object under a stand-in for its material. Whatever moves its vertices or
// cuts it out then holds for the silhouette too. Like caps, the echoes are in the scene only while three draws it.
import {
  AddEquation,
  type Camera,
  CustomBlending,
  DstAlphaFactor,
  Group,
  type Material,
  type Mesh,
  type Object3D,
  OneFactor,
  OneMinusDstAlphaFactor,
  type Scene,
  type SkinnedMesh,
  Sphere,
  Vector3,
  type Vector4,
  ZeroFactor,
} from 'three'
import { defineAccessor, defineValue } from '../common/cover'
import { Guest } from '../common/guest'
import { type Drawable, isAlike, materialsOf } from '../objects'
import { createStandIn, originalOf } from '../webgl/stand-in'
import { isSubstantial } from './measure-body'
import type { Character, Part } from './character'

/** What one kind of renderer does for silhouettes. */
export interface FlatPaint {
  /** Has a stand-in draw the tint of its `Echo`. It draws nothing under a negative alpha, or where it is mostly clear. */
  flatten(standIn: Material, original: Material): void
  /** Returns false for a render that has no place for colours. */
  beginRender(renderer: unknown, scene: Scene): boolean
  /** What a polygon offset must be multiplied by in this render, to keep its direction. */
  offsetSigns: { factor: number; units: number }
}

export type Echo = Drawable & { source: Drawable; readTint(out: Vector4, camera: Camera): Vector4 }

const MARK = 0
const SPARE = 1
const FILL = 2
const PASSES = [MARK, SPARE, FILL]

/** After all that has three's default order, and before a label that the game has raised to 1. */
const FIRST_ORDER = 0.9
const ORDER_STEP = 0.01
/** Toward the camera, so that a character passes the depth test against itself. */
const SPARE_OFFSET = { factor: -1, units: -4 }
/** three's bounds of a skinned mesh are those of one pose. */
const POSE_MARGIN = 1.5

const SETTINGS: Partial<Material> & { transmission: number } = {
  transparent: true,
  forceSinglePass: true,
  alphaToCoverage: false,
  transmission: 0,
  colorWrite: true,
  depthWrite: false,
  stencilWrite: false,
  blending: CustomBlending,
  blendEquation: AddEquation,
  blendEquationAlpha: AddEquation,
  blendSrc: ZeroFactor,
  blendDst: OneFactor,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: ZeroFactor,
}
const PASS_SETTINGS: Partial<Material>[] = [
  { depthTest: false },
  { polygonOffset: true },
  { depthTest: false, blendSrc: OneMinusDstAlphaFactor, blendDst: DstAlphaFactor },
]

const sphere = /* @__PURE__ */ new Sphere()
const centre = /* @__PURE__ */ new Vector3()

/** One character that is drawn in this render, as a circle on the screen. */
class Figure {
  character!: Character
  x = 0.5
  y = 0.5
  radius = 0.5
  distance = 0.5
}

export class Silhouettes {
  readonly group = new Group()
  private readonly guest = new Guest(this.group)
  private readonly standIns = new WeakMap<Material, Material[]>()
  private readonly echoes = new WeakMap<Part, Echo[]>()
  private readonly figures: Figure[] = []
  private readonly byPass: Echo[][] = [[], [], []]

  constructor(
    readonly paint: FlatPaint,
    private readonly eyes: ReadonlyMap<Camera, number>,
  ) {
    this.group.name = 'occlusion silhouettes'
  }

  show(root: Object3D, characters: Iterable<Character>, camera: Camera | undefined): void {
    const { figures, byPass } = this
    let count = 0
    for (const character of characters) if (locate((figures[count] ??= new Figure()), character, camera)) count++
    figures.length = count
    for (const figure of figures) {
      if (!figure.character.silhouette && !this.meetsSilhouette(figure)) continue
      for (const part of figure.character.parts) if (isEchoed(part)) this.add(part, figure)
    }
    for (const echoes of byPass) {
      for (const echo of echoes) this.group.children.push(echo)
      echoes.length = 0
    }
    this.guest.showIn(root)
    // `compileAsync` of `WebGPURenderer` starts a render and never ends it.
    if (camera) queueMicrotask(this.hide)
  }

  readonly hide = (): void => {
    this.guest.hide()
    this.group.children.length = 0
  }

  dispose(parts: Iterable<Part>): void {
    this.hide()
    for (const { object } of parts) for (const material of materialsOf(object)) this.free(originalOf(material))
  }

  private meetsSilhouette({ x, y, radius }: Figure): boolean {
    for (const other of this.figures)
      if (other.character.silhouette && (other.x - x) ** 2 + (other.y - y) ** 2 < (other.radius + radius) ** 2)
        return true
    return false
  }

  private add(part: Part, { character, distance }: Figure): void {
    if (!this.echoes.has(part))
      this.echoes.set(
        part,
        PASSES.map((pass) => this.createEcho(part, pass)),
      )
    const { material } = part.object
    for (const pass of PASSES) {
      if (pass !== SPARE && !character.silhouette) continue
      const echo = this.echoes.get(part)![pass]
      echo.material = Array.isArray(material)
        ? material.map((each) => each && this.standInFor(each, part.object, pass))
        : this.standInFor(material, part.object, pass)
      // The first to fill a pixel keeps it, so that must be the nearest.
      echo.renderOrder = FIRST_ORDER + ORDER_STEP * (pass + (pass === FILL ? distance / (1 + distance) : 0))
      this.byPass[pass].push(echo)
    }
  }

  private createEcho({ object, character }: Part, pass: number): Echo {
    const readTint = (out: Vector4, camera: Camera) => {
      const { silhouette } = character
      const absence = pass === SPARE ? character.absenceFor(camera) : 0
      if (absence === 1 || !this.eyes.has(camera)) return out.setW(-1)
      if (!silhouette) return out.setW(1)
      return out.fromArray(silhouette).setW(pass === FILL ? 1 : 1 - silhouette[3] * (pass === MARK ? 1 : absence))
    }
    const echo: Echo = Object.create(object)
    const own = {
      source: object,
      readTint,
      material: null,
      renderOrder: 0,
      children: [],
      castShadow: false,
      receiveShadow: false,
      onBeforeRender() {},
      onAfterRender() {},
      raycast() {},
      updateMatrixWorld() {},
    }
    for (const [name, value] of Object.entries(own)) Object.defineProperty(echo, name, { value, writable: true })
    return echo
  }

  /** three looks a material's program up again whenever it goes from one kind of mesh to another, so each kind has its own. */
  private standInFor(material: Material, object: Drawable, pass: number): Material {
    const original = originalOf(material)
    if (!this.standIns.has(original)) {
      this.standIns.set(original, [])
      original.addEventListener('dispose', this.onDispose)
    }
    const kind = +('isSkinnedMesh' in object) + 2 * +((object as Mesh).morphTargetInfluences !== undefined)
    return (this.standIns.get(original)![kind * PASSES.length + pass] ??= this.createStandIn(original, pass))
  }

  private createStandIn(original: Material, pass: number): Material {
    const { paint } = this
    const standIn = createStandIn(original)
    for (const [name, value] of Object.entries({ ...SETTINGS, ...PASS_SETTINGS[pass] }))
      defineValue(standIn, name, value)
    defineAccessor(
      standIn,
      'polygonOffsetFactor',
      () => SPARE_OFFSET.factor * paint.offsetSigns.factor,
      () => {},
    )
    defineAccessor(
      standIn,
      'polygonOffsetUnits',
      () => SPARE_OFFSET.units * paint.offsetSigns.units,
      () => {},
    )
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

/** A mesh that writes no depth, such as a blob shadow or a trail, is no more of the figure than a glow is. */
function isEchoed({ object, isShown, material }: Part): boolean {
  if (!isShown || !isSubstantial(object)) return false
  // A render in which it has another material, such as an outline's, is not the one that draws it.
  if (Array.isArray(material) || Array.isArray(object.material)) return isAlike(object.material, material)
  return originalOf(object.material) === originalOf(material!) && ('isSprite' in object || object.material.depthWrite)
}

/** Returns false if nothing of the character is drawn. Where one circle cannot serve, it covers the whole screen. */
function locate(out: Figure, character: Character, camera: Camera | undefined): boolean {
  let radius = -1
  centre.setFromMatrixPosition(character.object.matrixWorld)
  for (const { object, isShown } of character.parts) {
    if (!isShown || !object.geometry) continue
    if (!object.geometry.boundingSphere) object.geometry.computeBoundingSphere()
    sphere
      .copy((object as SkinnedMesh).boundingSphere ?? object.geometry.boundingSphere!)
      .applyMatrix4(object.matrixWorld)
    radius = Math.max(radius, sphere.center.distanceTo(centre) + sphere.radius * POSE_MARGIN)
  }
  out.character = character
  out.x = out.y = out.distance = 0
  out.radius = Infinity
  if (!camera || 'isArrayCamera' in camera) return radius >= 0
  const depth = -centre.applyMatrix4(camera.matrixWorldInverse).z
  const isParallel = 'isOrthographicCamera' in camera
  out.distance = Math.max(0, depth)
  if (isParallel || depth > radius) {
    out.x = centre.x / (isParallel ? 1 : depth)
    out.y = centre.y / (isParallel ? 1 : depth)
    out.radius = radius / (isParallel ? 1 : depth - radius)
  }
  return radius >= 0
}
