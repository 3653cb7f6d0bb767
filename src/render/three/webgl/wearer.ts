import type { Material } from 'three'
import { isAlike } from '../objects'
import type { Masked } from '../shading'

/** One masked object, and what it is drawn with. */
export interface Wearer {
  readonly masked: Masked
  need: number
  originals: Material[]
  /** What it was last given, and the array that it had before, if that was replaced. */
  given: Material | Material[] | undefined
  gamesArray: Material[] | undefined
  /** Its place in the list of all. */
  index: number
}

/** Whether the game has put other materials on it since they were last given. */
export const isSwapped = ({ masked, given }: Wearer) => !isAlike(masked.object.material, given)

/** An array may be shared with other objects, so it is replaced rather than written to. */
export function give(wearer: Wearer, choose: (material: Material) => Material): void {
  const { object } = wearer.masked
  const current = object.material
  if (!Array.isArray(current)) {
    wearer.given = current && choose(current)
    if (wearer.given !== current) object.material = wearer.given
    return
  }
  const materials = (wearer.given = current.map((material) => material && choose(material)))
  if (isAlike(current, materials)) return
  wearer.gamesArray ??= current
  object.material = isAlike(wearer.gamesArray, materials) ? wearer.gamesArray : [...materials]
}
