import type { Material } from 'three'
import { isPatched, MaterialPatch, type PatchContext } from './material-patch'
import { findObstacle } from './obstacles'

/** How many updates a borrowed material stays masked after the last render that had it. */
const BORROWED_FOR = 60

/** Materials that draw one pass, and so serve any object: those given to `maskOverride`, and those that a pass swaps in. */
export class PassMaterials {
  private readonly entries: { patch: MaterialPatch; until: number }[] = []
  private readonly byMaterial = new Map<Material, { patch: MaterialPatch; until: number }>()
  private updates = 0

  constructor(private readonly context: PatchContext) {}

  keep(material: Material): void {
    this.mask(material, Infinity)
  }

  borrow(materials: Material | Material[] | undefined): void {
    if (Array.isArray(materials)) for (let i = 0; i < materials.length; i++) this.borrow(materials[i])
    else if (materials) this.mask(materials, this.updates + BORROWED_FOR)
  }

  /** Takes the patch off a borrowed material that turns out to be an occluder's own. */
  giveBack(material: Material): void {
    const entry = this.byMaterial.get(material)
    if (entry && entry.until < Infinity) this.removeAt(this.entries.indexOf(entry))
  }

  /** Replaces the patches that the game has outdated. */
  renew(): void {
    for (let i = 0; i < this.entries.length; i++) {
      const entry = this.entries[i]
      if (!entry.patch.isOutdated()) continue
      entry.patch.remove()
      entry.patch = new MaterialPatch(entry.patch.original, 'pass', this.context)
    }
  }

  update(): void {
    this.updates++
    for (let i = this.entries.length - 1; i >= 0; i--) if (this.entries[i].until < this.updates) this.removeAt(i)
  }

  dispose(): void {
    while (this.entries.length > 0) this.removeAt(this.entries.length - 1)
  }

  private mask(material: Material, until: number): void {
    const known = this.byMaterial.get(material)
    if (known) known.until = Math.max(known.until, until)
    if (known || isPatched(material) || findObstacle(material)) return
    const entry = { patch: new MaterialPatch(material, 'pass', this.context), until }
    this.entries.push(entry)
    this.byMaterial.set(material, entry)
  }

  private removeAt(index: number): void {
    const [{ patch }] = this.entries.splice(index, 1)
    this.byMaterial.delete(patch.original)
    patch.remove()
  }
}
