import {
  AdditiveBlending,
  FrontSide,
  type Material,
  type MeshPhysicalMaterial,
  MultiplyBlending,
  type Side,
} from 'three'
import { Reading } from './reading'

/** One can see through a material that keeps back this share of the light, or less. */
const MOST_CLEAR_OPACITY = 0.5

/** What a material does to one's sight of the things behind it. */
export class Paint extends Reading {
  isVisible = false
  isClear = false
  side: Side = FrontSide
  private readonly isAlwaysClear: boolean

  constructor(private readonly material: Material) {
    super()
    this.isAlwaysClear = 'isShadowMaterial' in material
  }

  protected read(): boolean {
    const { visible, side } = this.material
    const isClear = this.isAlwaysClear || isSeeThrough(this.material)
    if (visible === this.isVisible && side === this.side && isClear === this.isClear) return false
    this.isVisible = visible
    this.side = side
    this.isClear = isClear
    return true
  }
}

function isSeeThrough(material: Material): boolean {
  const { transparent, alphaHash, opacity, blending, colorWrite, depthWrite } = material
  const { transmission = 0, wireframe } = material as Partial<MeshPhysicalMaterial>
  if (wireframe || (!colorWrite && !depthWrite)) return true
  if (blending === AdditiveBlending || blending === MultiplyBlending) return true
  return (transparent || alphaHash ? opacity : 1) * (1 - transmission) <= MOST_CLEAR_OPACITY
}

const paints = new WeakMap<Material, Paint>()

export function paintOf(material: Material): Paint {
  if (!paints.has(material)) paints.set(material, new Paint(material))
  return paints.get(material)!.catchUp()
}
