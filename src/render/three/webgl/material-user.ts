import type { Material } from 'three'
import { isAlike } from '../objects'
import type { Masked } from '../shading'

/** One masked object, and what it is drawn with. */
export interface MaterialUser {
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
export const isSwapped = ({ masked, given }: MaterialUser) => !isAlike(masked.object.material, given)

/** An array may be shared with other objects, so it is replaced rather than written to. */
export function give(user: MaterialUser, choose: (material: Material) => Material): void {
  const { object } = user.masked
  const current = object.material
  if (!Array.isArray(current)) {
    user.given = current && choose(current)
    if (user.given !== current) object.material = user.given
    return
  }
  const materials = (user.given = current.map((material) => material && choose(material)))
  if (isAlike(current, materials)) return
  user.gamesArray ??= current
  object.material = isAlike(user.gamesArray, materials) ? user.gamesArray : [...materials]
}
