// Objects that share a material may need different masks, such as other layers or none at all. While they all need the
// same one, the material is patched in place. Otherwise it is split: each need gets a stand-in, and the objects that need
// no mask keep the material as the game made it. A split lasts for as long as any occluder has the material.
import type { Material } from 'three'
import { cutsPaint } from '../../../cuts/shaders'
import type { Warnings } from '../../world-link'
import { type Drawable, materialsOf, nameOf } from '../objects'
import type { Masked } from '../shading'
import { isPatched, MaterialPatch, type PatchContext } from './material-patch'
import { findObstacle } from './obstacles'
import { PassMaterials } from './pass-materials'
import { originalOf } from './stand-in'
import { give, isSwapped, type Wearer } from './wearer'

/** A need is an object's layers, and these bits: its uniforms differ from object to object, and a cut may paint it. */
const INDIVIDUAL = 512
const PAINTED = 1024
const NO_MASK = 0
const needOf = ({ layers, fades, varies }: Masked, cuts: number) =>
  layers + (fades || varies ? INDIVIDUAL : 0) + (cutsPaint(cuts) ? PAINTED : 0)

/** One of the game's materials, with the objects that wear it and the patches that serve them. */
class Use {
  readonly wearers = new Set<Wearer>()
  /** By need: how many wearers have it. */
  readonly counts = new Map<number, number>()
  readonly standIns = new Map<number, MaterialPatch>()
  inPlace: MaterialPatch | undefined
  isSplit = false

  constructor(readonly original: Material) {}
}

/** Decides which materials are patched in place and which objects get stand-ins, and undoes both. */
export class Materials {
  readonly passes: PassMaterials
  private readonly wearers = new Map<object, Wearer>()
  private readonly wearerList: Wearer[] = []
  private readonly uses = new Map<Material, Use>()
  private patchList: MaterialPatch[] | undefined
  private readonly changedUses = new Set<Use>()
  private readonly changedWearers = new Set<Wearer>()
  private sawSwap = false

  constructor(
    private readonly context: PatchContext,
    private readonly warnings: Warnings,
  ) {
    this.passes = new PassMaterials(context)
  }

  /** For a new object or a changed one. */
  set(masked: Masked): void {
    let wearer = this.wearers.get(masked.object)
    if (wearer) {
      this.takeOff(wearer)
    } else {
      const index = this.wearerList.length
      wearer = { masked, need: NO_MASK, originals: [], given: undefined, gamesArray: undefined, index }
      this.wearers.set(masked.object, wearer)
      this.wearerList.push(wearer)
    }
    wearer.need = needOf(masked, this.context.cuts)
    wearer.originals = [...new Set(materialsOf(masked.object).map(originalOf))]
    for (const original of wearer.originals) {
      if (!this.uses.has(original)) this.uses.set(original, new Use(original))
      const use = this.uses.get(original)!
      use.wearers.add(wearer)
      use.counts.set(wearer.need, (use.counts.get(wearer.need) ?? 0) + 1)
      this.changedUses.add(use)
    }
    this.changedWearers.add(wearer)
  }

  /** Gives the object its own materials back. */
  remove({ object }: Masked): void {
    const wearer = this.wearers.get(object)!
    const last = this.wearerList.pop()!
    if (last !== wearer) this.wearerList[(last.index = wearer.index)] = last
    this.wearers.delete(object)
    this.changedWearers.delete(wearer)
    this.takeOff(wearer)
    give(wearer, originalOf)
  }

  addOverride(material: Material): void {
    this.split(material)
    this.commit()
    this.passes.keep(material)
  }

  /** Gives the occluders stand-ins, because something else is drawn with this material too. It takes effect with the next `commit`. */
  split(material: Material): void {
    const use = this.uses.get(material)
    if (!use || use.isSplit) return
    use.isSplit = true
    this.changedUses.add(use)
  }

  patchAnew(): void {
    for (const use of this.uses.values()) this.removePatches(use)
    for (const { masked } of this.wearerList) this.set(masked)
  }

  commit(): void {
    if (this.sawSwap) for (const wearer of this.wearerList) if (isSwapped(wearer)) this.set(wearer.masked)
    this.sawSwap = false
    this.applyChanges()
  }

  /**
   * Looks for hooks and materials that the game has replaced. It runs before each render and not in `update`, because a
   * pass such as three's `OutlineEffect` swaps materials for the length of one render.
   */
  checkBeforeRender(): void {
    const { wearerList } = this
    const patches = (this.patchList ??= this.listPatches())
    for (let i = 0; i < patches.length; i++)
      if (patches[i].isOutdated()) this.removePatches(this.uses.get(patches[i].original)!)
    this.passes.renew()
    if (patches !== this.patchList) this.applyChanges()

    for (let i = 0; i < wearerList.length; i++) {
      if (!isSwapped(wearerList[i])) continue
      this.sawSwap = true
      if (wearerList[i].need !== NO_MASK) this.passes.borrow(wearerList[i].masked.object.material)
    }
  }

  objectsDrawnWith(patches: ReadonlySet<MaterialPatch>): Drawable[] {
    const wearers = [...patches].flatMap(({ original }) => [...(this.uses.get(original)?.wearers ?? [])])
    return [...new Set(wearers)].map(({ masked }) => masked.object).filter((object) => object.geometry)
  }

  private listPatches(): MaterialPatch[] {
    return [...this.uses.values()].flatMap(({ inPlace, standIns }) => (inPlace ? [inPlace] : [...standIns.values()]))
  }

  private takeOff(wearer: Wearer): void {
    for (const original of wearer.originals) {
      const use = this.uses.get(original)!
      const count = use.counts.get(wearer.need)! - 1
      if (count > 0) use.counts.set(wearer.need, count)
      else use.counts.delete(wearer.need)
      use.wearers.delete(wearer)
      this.changedUses.add(use)
    }
  }

  private removePatches(use: Use): void {
    for (const patch of [use.inPlace, ...use.standIns.values()]) patch?.remove()
    use.inPlace = undefined
    use.standIns.clear()
    for (const wearer of use.wearers) this.changedWearers.add(wearer)
    this.changedUses.add(use)
    this.patchList = undefined
  }

  private applyChanges(): void {
    if (this.changedUses.size + this.changedWearers.size === 0) return
    for (const use of this.changedUses) this.arrange(use)
    for (const wearer of this.changedWearers) this.dress(wearer)
    this.changedUses.clear()
    this.changedWearers.clear()
  }

  private arrange(use: Use): void {
    const { original, counts, standIns } = use
    const isNeeded = counts.size > (counts.has(NO_MASK) ? 1 : 0) && !findObstacle(original)
    if (isNeeded && !use.inPlace && !use.isSplit) this.passes.giveBack(original)
    use.isSplit ||= counts.size > 1 || (!use.inPlace && isPatched(original))
    // troika's text makes its material itself, and would not take a stand-in.
    if ('isDerivedMaterial' in original && (use.inPlace || !isPatched(original))) use.isSplit = false
    if (use.inPlace && (use.isSplit || !isNeeded)) this.removePatches(use)
    for (const [need, patch] of standIns) {
      if (counts.has(need)) continue
      patch.remove()
      standIns.delete(need)
      this.patchList = undefined
    }
    if (use.wearers.size === 0) this.uses.delete(original)

    for (const need of isNeeded ? counts.keys() : []) {
      if (need === NO_MASK || use.inPlace || standIns.has(need)) continue
      if (use.isSplit) standIns.set(need, new MaterialPatch(original, 'standIn', this.context))
      else use.inPlace = new MaterialPatch(original, 'own', this.context)
      this.patchList = undefined
    }
  }

  private dress(wearer: Wearer): void {
    const { need, originals, masked } = wearer
    give(
      wearer,
      (material) => this.uses.get(originalOf(material))?.standIns.get(need)?.material ?? originalOf(material),
    )
    const obstacle = need !== NO_MASK && originals.map(findObstacle).find(Boolean)
    if (obstacle)
      this.warnings.raise(`in the three.js object ${nameOf(masked.object)},`, `${obstacle} It is drawn whole.`)
  }
}
