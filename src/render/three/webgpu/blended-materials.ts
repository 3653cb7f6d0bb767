// A blended rim must be drawn after what lies behind it, and three sorts by the object's own material. So under
// `rim: 'blend'`, and only then, the game's materials are changed in place.
import type { Material } from 'three'
import { ReplacedProperties, isOpaque } from '../common/replaced-properties'
import type { BuildSteps } from '../internals'
import { TSL } from './release'

const blended = new WeakMap<Material, { replaced: ReplacedProperties; users: number }>()

/** Makes a material transparent until each such call, by any adapter, has been undone by `stopBlending`. */
export function startBlending(material: Material): void {
  if (!blended.has(material)) blended.set(material, { replaced: makeTransparent(material), users: 0 })
  blended.get(material)!.users++
}

export function stopBlending(material: Material): void {
  const entry = blended.get(material)!
  if (--entry.users > 0) return
  blended.delete(material)
  entry.replaced.restore()
  material.needsUpdate = true
}

function makeTransparent(material: Material): ReplacedProperties {
  const replaced = new ReplacedProperties(material, material)
  // three ignores an opaque material's alpha, but would now blend by it.
  const setupOutput: BuildSteps['setupOutput'] = function (this: object, builder, color) {
    const own = (replaced.gamesValue('setupOutput') ?? Object.getPrototypeOf(this).setupOutput).call(
      this,
      builder,
      color,
    )
    return isOpaque(replaced.gamesBlending()) && !('isOutputStructNode' in own) ? TSL.vec4(own.rgb, 1) : own
  }
  replaced.putSetting('transparent', () => true)
  replaced.putSetting('setupOutput', () => setupOutput)
  replaced.putSetting(
    'occlusionBlendKey',
    () => `${isOpaque(replaced.gamesBlending())} ${replaced.gamesValue('setupOutput')}`,
  )
  material.needsUpdate = true
  return replaced
}
