// A renderer has no stencil buffer by default, so silhouettes use the picture's alpha in its place:
//
// 1. Mark: wherever a character is behind something, the alpha is set to what its silhouette lets through.
// 2. Unmark: wherever any character is in front, the alpha goes back to 1. So neither its own arm nor another character
//    causes a silhouette.
// 3. Fill: the colour is mixed in by the alpha, which becomes 1 again. So limbs that overlap add nothing more.
// 4. Body: where nothing hides an actor that is gone, its nearest surface is blended over the picture.
//
// The passes run straight after the opaque objects. The first three then touch only pixels whose alpha was 1, and glass
// has not yet written its depth. But a transparent wall that looks solid would be drawn over them. While one may hide a
// character, they run after the transparent objects instead: such walls then add their depth first, and glass writes none.
import {
  type Camera,
  Group,
  type Material,
  type MeshPhysicalMaterial,
  type Object3D,
  Vector3,
  type Vector4,
} from 'three'
import { TemporaryChild } from '../common/temporary-child'
import { paintOf } from '../follow/paint'
import { type Drawable, isAlike, materialsOf } from '../objects'
import { originalOf } from '../webgl/stand-in'
import type { Character, Part } from './character'
import type { CharactersContext } from './characters'
import { Figure } from './figure'
import { FlatCopies, type FlatCopy, type FlatPaint, Pass } from './flat-copies'
import { isSubstantial } from './measure-body'

export type { FlatPaint }

/** After all that has three's default order, and before a label that the game has raised to 1. */
const FIRST_ORDER = 0.9
const ORDER_STEP = 0.01
/** A mesh lies flat if its height is less than this share of its diagonal. */
const FLAT = 0.05

const size = /* @__PURE__ */ new Vector3()
const axis = /* @__PURE__ */ new Vector3()

export class Silhouettes {
  readonly group = new Group()
  private readonly child = new TemporaryChild(this.group)
  private readonly copies: FlatCopies
  private readonly up: Vector3
  private readonly figures: Figure[] = []
  private readonly glass: Material[] = []
  /** The materials whose `depthWrite` is off for now, and how many renders have started since. Mirrors nest renders. */
  private readonly withoutDepth: Material[] = []
  private innerRenders = 0

  constructor(
    readonly paint: FlatPaint,
    private readonly context: CharactersContext,
    private readonly parts: ReadonlyMap<object, Part>,
  ) {
    this.group.name = 'occlusion silhouettes'
    this.group.layers.enableAll()
    this.copies = new FlatCopies(paint, this.readTint)
    this.up = new Vector3().fromArray(context.link.up)
  }

  /** With no camera they serve every render until the next update, and so the game's materials are left alone. */
  show(root: Object3D, characters: Iterable<Character>, camera: Camera | undefined): void {
    const { figures, copies, group, glass } = this
    let count = 0
    for (const character of characters) if ((figures[count] ??= new Figure()).locate(character, camera)) count++
    figures.length = count
    copies.areTransparent = false
    glass.length = 0
    root.traverseVisible(this.noteIfInFront)
    if (copies.areTransparent && camera) for (const material of glass) this.turnDepthOff(material)
    group.renderOrder = copies.areTransparent ? 0 : Number.MAX_VALUE
    for (const figure of figures) if (this.meetsSilhouette(figure)) this.addFigure(figure)
    // A game may turn three's own sorting off.
    group.children.sort(byRenderOrder)
    this.child.attachTo(root)
    // `compileAsync` of `WebGPURenderer` starts a render and never ends it.
    if (camera) queueMicrotask(this.hide)
  }

  /** three has listed the draws of an outer render by the time that an inner one starts. */
  beginRender(): void {
    if (this.withoutDepth.length > 0) this.innerRenders++
    this.detach()
  }

  endRender(): void {
    if (this.innerRenders === 0) return this.hide()
    this.innerRenders--
    this.detach()
  }

  readonly hide = (): void => {
    this.detach()
    this.innerRenders = 0
    while (this.withoutDepth.length > 0) this.withoutDepth.pop()!.depthWrite = true
  }

  dispose(): void {
    this.hide()
    this.copies.dispose()
  }

  private detach(): void {
    this.child.detach()
    this.group.children.length = 0
  }

  /** Looks for what is drawn after the opaque objects, and may stand between the camera and a silhouette. */
  private readonly noteIfInFront = (visited: Object3D): void => {
    const object = visited as Drawable
    if (!isDrawnLate(object.material) || !('isMesh' in object || 'isSprite' in object)) return
    if (!this.figures.some((figure) => figure.character.silhouette && figure.mayBeBehind(object))) return
    let lacksDepth = false
    for (const material of materialsOf(object).filter(isDrawnLate)) {
      if (paintOf(material).isClear) this.glass.push(material)
      else if (!this.parts.has(object)) {
        this.copies.areTransparent = true
        lacksDepth ||= !material.depthWrite
      }
    }
    if (lacksDepth && this.context.isOccluder(object) && 'isMesh' in object && isSubstantial(object))
      this.context.shading.maskCopy(this.add(object, Pass.wallDepth))
  }

  private turnDepthOff(material: Material): void {
    if (!material.depthWrite || !material.colorWrite) return
    material.depthWrite = false
    this.withoutDepth.push(material)
  }

  private meetsSilhouette(figure: Figure): boolean {
    for (const other of this.figures) if (other.character.silhouette && other.overlaps(figure)) return true
    return false
  }

  private addFigure({ character, distance }: Figure): void {
    let [isWhole, isPresent] = [true, true]
    for (const camera of this.context.eyes.keys()) {
      isWhole &&= character.opacityFor(camera) === 1
      isPresent &&= character.absenceFor(camera) === 0
    }
    for (const part of character.parts) {
      if (!this.isOfFigure(part)) continue
      const { object } = part
      // A dither leaves gaps in a character, which must keep their alpha. A part that is yet to be drawn covers the mark.
      if (!isDrawnLate(object.material)) this.add(object, isWhole ? Pass.unmark : Pass.unmarkDrawn)
      else if (this.copies.areTransparent || Array.isArray(object.material)) this.add(object, Pass.unmark)
      if (!character.silhouette) continue
      this.add(object, Pass.mark)
      // The first to fill a pixel keeps it, so that must be the nearest.
      this.add(object, Pass.fill, distance / (1 + distance))
      if (isPresent) continue
      this.add(object, Pass.bodyDepth)
      this.add(object, Pass.body)
    }
  }

  /** `order` is from 0 to 1, within the pass. */
  private add(object: Drawable, pass: number, order = 0): FlatCopy {
    const copy = this.copies.of(object, pass)
    copy.renderOrder = FIRST_ORDER + ORDER_STEP * (pass + order)
    this.group.children.push(copy)
    return copy
  }

  private readonly readTint = (out: Vector4, camera: Camera, source: Drawable, pass: number): Vector4 => {
    if (!this.context.eyes.has(camera)) return out.setW(-1)
    const character = this.parts.get(source)?.character
    if (!character) return out.setW(1)
    const absence = character.absenceFor(camera)
    if (pass === Pass.unmark || pass === Pass.unmarkDrawn) return out.setW(absence === 1 ? -1 : 1)
    out.fromArray(character.silhouette!)
    if (pass === Pass.mark) return out.setW(1 - out.w)
    if (pass === Pass.fill) return out.setW(1)
    return out.setW(absence === 0 ? -1 : out.w * absence)
  }

  private isOfFigure({ object, isShown, material }: Part): boolean {
    if (!isShown || !isSubstantial(object)) return false
    // A render in which it has another material, such as an outline's, is not the one that draws it.
    if (Array.isArray(material) || Array.isArray(object.material)) return isAlike(object.material, material)
    if (originalOf(object.material) !== originalOf(material!)) return false
    // glTF's BLEND materials write no depth, however solid they look. Nor do blob shadows and overlays, which are left out.
    const { depthWrite, depthTest, transparent } = object.material
    return 'isSprite' in object || depthWrite || (transparent && depthTest && !this.liesFlat(object))
  }

  private liesFlat({ geometry, matrixWorld }: Drawable): boolean {
    if (!geometry.boundingBox) geometry.computeBoundingBox()
    geometry.boundingBox!.getSize(size)
    let [height, squaredDiagonal] = [0, 0]
    for (let i = 0; i < 3; i++) {
      axis.setFromMatrixColumn(matrixWorld, i).multiplyScalar(size.getComponent(i))
      height += Math.abs(axis.dot(this.up))
      squaredDiagonal += axis.lengthSq()
    }
    return height < FLAT * Math.sqrt(squaredDiagonal)
  }
}

const byRenderOrder = (a: Object3D, b: Object3D) => a.renderOrder - b.renderOrder

/** Whether three draws any of it after the opaque objects. */
function isDrawnLate(material: Material | Material[] | undefined): boolean {
  if (Array.isArray(material)) return material.some(isDrawnLate)
  return Boolean(material?.transparent || (material as MeshPhysicalMaterial | undefined)?.transmission)
}
