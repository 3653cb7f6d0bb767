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
import { give, isSwapped, type MaterialUser } from './material-user'

/** A `need` is an object's layers, and these bits: its uniforms differ from object to object, and a cut may paint it. */
const INDIVIDUAL = 512
const PAINTED = 1024
const NO_MASK = 0
const needOf = ({ layers, fades, varies }: Masked, cuts: number) =>
  layers + (fades || varies ? INDIVIDUAL : 0) + (cutsPaint(cuts) ? PAINTED : 0)

/** One of the game's materials, with the objects that have it and the patches that serve them. */
class SharedMaterial {
  readonly users = new Set<MaterialUser>()
  /** By need: how many users have it. */
  readonly counts = new Map<number, number>()
  readonly standIns = new Map<number, MaterialPatch>()
  inPlace: MaterialPatch | undefined
  isSplit = false

  constructor(readonly original: Material) {}
}

/** Decides which materials are patched in place and which objects get stand-ins, and undoes both. */
export class Materials {
  readonly passes: PassMaterials
  private readonly users = new Map<object, MaterialUser>()
  private readonly userList: MaterialUser[] = []
  private readonly materials = new Map<Material, SharedMaterial>()
  private patchList: MaterialPatch[] | undefined
  private readonly changedMaterials = new Set<SharedMaterial>()
  private readonly changedUsers = new Set<MaterialUser>()
  private sawSwap = false

  constructor(
    private readonly context: PatchContext,
    private readonly warnings: Warnings,
  ) {
    this.passes = new PassMaterials(context)
  }

  /** For a new object or a changed one. */
  set(masked: Masked): void {
    let user = this.users.get(masked.object)
    if (user) {
      this.unregister(user)
    } else {
      const index = this.userList.length
      user = { masked, need: NO_MASK, originals: [], given: undefined, gamesArray: undefined, index }
      this.users.set(masked.object, user)
      this.userList.push(user)
    }
    user.need = needOf(masked, this.context.cuts)
    user.originals = [...new Set(materialsOf(masked.object).map(originalOf))]
    for (const original of user.originals) {
      if (!this.materials.has(original)) this.materials.set(original, new SharedMaterial(original))
      const shared = this.materials.get(original)!
      shared.users.add(user)
      shared.counts.set(user.need, (shared.counts.get(user.need) ?? 0) + 1)
      this.changedMaterials.add(shared)
    }
    this.changedUsers.add(user)
  }

  /** Gives the object its own materials back. */
  remove({ object }: Masked): void {
    const user = this.users.get(object)!
    const last = this.userList.pop()!
    if (last !== user) this.userList[(last.index = user.index)] = last
    this.users.delete(object)
    this.changedUsers.delete(user)
    this.unregister(user)
    give(user, originalOf)
  }

  addOverride(material: Material): void {
    this.split(material)
    this.commit()
    this.passes.keep(material)
  }

  /** Gives the occluders stand-ins, because something else is drawn with this material too. It takes effect with the next `commit`. */
  split(material: Material): void {
    const shared = this.materials.get(material)
    if (!shared || shared.isSplit) return
    shared.isSplit = true
    this.changedMaterials.add(shared)
  }

  patchAnew(): void {
    for (const shared of this.materials.values()) this.removePatches(shared)
    for (const { masked } of this.userList) this.set(masked)
  }

  commit(): void {
    if (this.sawSwap) for (const user of this.userList) if (isSwapped(user)) this.set(user.masked)
    this.sawSwap = false
    this.applyChanges()
  }

  /**
   * Looks for hooks and materials that the game has replaced. It runs before each render and not in `update`, because a
   * pass such as three's `OutlineEffect` swaps materials for the length of one render.
   */
  checkBeforeRender(): void {
    const { userList } = this
    const patches = (this.patchList ??= this.listPatches())
    for (let i = 0; i < patches.length; i++)
      if (patches[i].isOutdated()) this.removePatches(this.materials.get(patches[i].original)!)
    this.passes.renew()
    if (patches !== this.patchList) this.applyChanges()

    for (let i = 0; i < userList.length; i++) {
      if (!isSwapped(userList[i])) continue
      this.sawSwap = true
      if (userList[i].need !== NO_MASK) this.passes.borrow(userList[i].masked.object.material)
    }
  }

  objectsDrawnWith(patches: ReadonlySet<MaterialPatch>): Drawable[] {
    const users = [...patches].flatMap(({ original }) => [...(this.materials.get(original)?.users ?? [])])
    return [...new Set(users)].map(({ masked }) => masked.object).filter((object) => object.geometry)
  }

  private listPatches(): MaterialPatch[] {
    return [...this.materials.values()].flatMap(({ inPlace, standIns }) =>
      inPlace ? [inPlace] : [...standIns.values()],
    )
  }

  private unregister(user: MaterialUser): void {
    for (const original of user.originals) {
      const shared = this.materials.get(original)!
      const count = shared.counts.get(user.need)! - 1
      if (count > 0) shared.counts.set(user.need, count)
      else shared.counts.delete(user.need)
      shared.users.delete(user)
      this.changedMaterials.add(shared)
    }
  }

  private removePatches(shared: SharedMaterial): void {
    for (const patch of [shared.inPlace, ...shared.standIns.values()]) patch?.remove()
    shared.inPlace = undefined
    shared.standIns.clear()
    for (const user of shared.users) this.changedUsers.add(user)
    this.changedMaterials.add(shared)
    this.patchList = undefined
  }

  private applyChanges(): void {
    if (this.changedMaterials.size + this.changedUsers.size === 0) return
    for (const shared of this.changedMaterials) this.arrange(shared)
    for (const user of this.changedUsers) this.assignMaterials(user)
    this.changedMaterials.clear()
    this.changedUsers.clear()
  }

  private arrange(shared: SharedMaterial): void {
    const { original, counts, standIns } = shared
    const isNeeded = counts.size > (counts.has(NO_MASK) ? 1 : 0) && !findObstacle(original)
    if (isNeeded && !shared.inPlace && !shared.isSplit) this.passes.giveBack(original)
    shared.isSplit ||= counts.size > 1 || (!shared.inPlace && isPatched(original))
    // troika's text makes its material itself, and would not take a stand-in.
    if ('isDerivedMaterial' in original && (shared.inPlace || !isPatched(original))) shared.isSplit = false
    if (shared.inPlace && (shared.isSplit || !isNeeded)) this.removePatches(shared)
    for (const [need, patch] of standIns) {
      if (counts.has(need)) continue
      patch.remove()
      standIns.delete(need)
      this.patchList = undefined
    }
    if (shared.users.size === 0) this.materials.delete(original)

    for (const need of isNeeded ? counts.keys() : []) {
      if (need === NO_MASK || shared.inPlace || standIns.has(need)) continue
      if (shared.isSplit) standIns.set(need, new MaterialPatch(original, 'standIn', this.context))
      else shared.inPlace = new MaterialPatch(original, 'own', this.context)
      this.patchList = undefined
    }
  }

  private assignMaterials(user: MaterialUser): void {
    const { need, originals, masked } = user
    give(
      user,
      (material) => this.materials.get(originalOf(material))?.standIns.get(need)?.material ?? originalOf(material),
    )
    const obstacle = need !== NO_MASK && originals.map(findObstacle).find(Boolean)
    if (obstacle)
      this.warnings.raise(`in the three.js object ${nameOf(masked.object)},`, `${obstacle} It is drawn whole.`)
  }
}
