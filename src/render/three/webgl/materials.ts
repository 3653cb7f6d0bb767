import type { Material, Object3D } from 'three'
import type { Warnings } from '../../../world/warnings'
import { type Drawable, materialsOf } from '../objects'
import type { Look } from '../shading'
import { isPatchedInPlace, MaterialPatch, type PatchContext } from './material-patch'
import { findObstacle } from './shader-patch'
import { originalOf } from './stand-in'
import type { Surface } from './surface'
import type { SharedUniforms } from './uniforms'

type Need = Surface['need']
/** The key of the patch on the material itself, among those of its stand-ins. */
const IN_PLACE = 'in place'
const NO_MASK = 0

/** Decides which materials are patched in place and which objects get stand-ins, and undoes both. */
export class Materials {
  isStale = false
  private readonly patches = new Map<Material, Map<Need | typeof IN_PLACE, MaterialPatch>>()
  /** Materials that draw whole passes, and so serve every object. */
  private readonly overrides = new Set<Material>()
  /** What each object was last given, and the array that it had before, if that was replaced. */
  private readonly given = new Map<Drawable, { materials: Material[]; usersArray?: Material[] }>()
  /** Materials that were seen drawing something that is no occluder. */
  private readonly seenElsewhere = new WeakSet<Material>()
  private readonly context: PatchContext

  constructor(
    private readonly scene: Object3D,
    private readonly surfaces: Map<object, Surface>,
    private readonly warnings: Warnings,
    look: Look,
    shared: SharedUniforms,
  ) {
    this.context = {
      look,
      shared,
      surfaceFor: (object, patch) => this.surfaces.get(object) ?? this.noteStranger(patch),
    }
  }

  addOverride(material: Material): void {
    this.overrides.add(material)
    this.isStale = true
  }

  update(): void {
    if (this.isStale || this.hasUserChangedAny()) this.assign()
  }

  /** Gives an object its own materials back. */
  release(object: Drawable): void {
    this.give(object, originalOf)
    this.given.delete(object)
    this.isStale = true
  }

  removePatches(): void {
    for (const byNeed of this.patches.values()) for (const patch of byNeed.values()) patch.remove()
    this.patches.clear()
    this.isStale = true
  }

  private noteStranger({ original, isStandIn }: MaterialPatch): undefined {
    if (isStandIn || this.overrides.has(original)) return
    this.seenElsewhere.add(original)
    this.isStale = true
  }

  private hasUserChangedAny(): boolean {
    for (const byNeed of this.patches.values()) for (const patch of byNeed.values()) if (patch.isOutdated()) return true
    return false
  }

  private assign(): void {
    const wanted = this.findNeeds()
    for (const [original, byNeed] of this.patches) {
      const isOutdated = [...byNeed.values()].some((patch) => patch.isOutdated())
      for (const [key, patch] of byNeed) {
        if (!isOutdated && wanted.get(original)?.has(key)) continue
        patch.remove()
        byNeed.delete(key)
      }
      if (byNeed.size === 0) this.patches.delete(original)
    }
    for (const [original, keys] of wanted) {
      const byNeed = this.patches.get(original) ?? new Map()
      for (const key of keys)
        if (!byNeed.has(key)) byNeed.set(key, new MaterialPatch(original, key !== IN_PLACE, this.context))
      this.patches.set(original, byNeed)
    }
    for (const { masked, need } of this.surfaces.values()) {
      this.give(
        masked.object,
        (material) => this.patches.get(originalOf(material))?.get(need)?.material ?? originalOf(material),
      )
    }
    this.isStale = false
  }

  /** By material: the patches that it should have. That is one in place if all its users agree, else one for each need. */
  private findNeeds() {
    const needs = new Map<Material, Set<Need | typeof IN_PLACE>>()
    for (const { masked, need } of this.surfaces.values()) {
      for (const material of materialsOf(masked.object).map(originalOf))
        needs.set(material, (needs.get(material) ?? new Set()).add(need))
    }
    this.scene.traverse((object) => {
      if (!this.surfaces.has(object)) for (const material of materialsOf(object)) needs.get(material)?.add(NO_MASK)
    })

    for (const [material, keys] of needs) {
      const isTaken = isPatchedInPlace(material) && !this.patches.get(material)?.has(IN_PLACE)
      const isUnanimous = keys.size === 1 && !isTaken && !this.seenElsewhere.has(material)
      keys.delete(NO_MASK)
      const obstacle = keys.size > 0 && findObstacle(material)
      if (obstacle) this.warnings.raise(`an occluder's ${obstacle}`, 'It is drawn whole.')
      if (obstacle || keys.size === 0) needs.delete(material)
      else if (isUnanimous) needs.set(material, new Set([IN_PLACE]))
    }
    for (const material of this.overrides) needs.set(material, new Set([IN_PLACE]))
    return needs
  }

  /** An array may be shared with other objects, so it is replaced rather than written to. */
  private give(object: Drawable, choose: (material: Material) => Material): void {
    const current = object.material
    const materials = [current].flat().map((material) => material && choose(material))
    const isAlike = (array?: Material[]) =>
      array?.length === materials.length && array.every((each, i) => each === materials[i])
    let usersArray = this.given.get(object)?.usersArray
    if (!Array.isArray(current)) {
      object.material = materials[0]
    } else if (!isAlike(current)) {
      usersArray ??= current
      object.material = isAlike(usersArray) ? usersArray : [...materials]
    }
    this.given.set(object, { materials, usersArray })
  }
}
