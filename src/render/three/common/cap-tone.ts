// Whether a three.js object gets a cap, and how that is painted.
import {
  BackSide,
  Color,
  type Material,
  type Mesh,
  type MeshPhysicalMaterial,
  NoBlending,
  NormalBlending,
  type Object3D,
  SRGBColorSpace,
} from 'three'
import { CAP_TONE } from '../../../mask/look'
import type { Look } from '../shading'
import { gamesBlendingOf } from './replaced-properties'
import { readWallColor } from './wall-color'

/** The bits of a tone's fourth number: what the cap's shader does to the colour in the first three. */
export const CAP_LIT = 1
export const CAP_TONE_MAPPED = 2
export const CAP_FOGGED = 4
/** The light that a lit cap keeps in the dark, so that a footprint never reads as a pit. */
export const CAP_LEAST_LIGHT = 0.15

/** Any material, read for what the stock ones may have. */
type Stock = Material & Partial<MeshPhysicalMaterial> & Record<`is${string}`, unknown>

/** A cap would stand out wherever three draws no whole, opaque outside in the shape that the module knows. */
export function takesCap(object: Object3D): object is Mesh {
  const { material, geometry, morphTargetInfluences } = object as Mesh
  if (!geometry?.attributes.position || 'isSkinnedMesh' in object || morphTargetInfluences?.some(Boolean)) return false
  for (let part: Object3D | null = object; part; part = part.parent) if (!part.visible) return false
  if (!Array.isArray(material)) return looksSolid(material as Stock)
  for (let i = 0; i < material.length; i++) if (!looksSolid(material[i] as Stock)) return false
  return material.length > 0
}

function looksSolid(material: Stock | undefined): boolean {
  if (!material?.visible || !material.colorWrite || !material.depthWrite || material.side === BackSide) return false
  const { transparent, blending, alphaToCoverage } = gamesBlendingOf(material)
  const mayHaveAlpha = material.map || material.alphaMap || material.isShaderMaterial
  const usesAlpha = transparent || alphaToCoverage || material.alphaHash || material.alphaTest > 0
  const isGlass =
    material.opacity < 1 || material.transmission || (blending !== NormalBlending && blending !== NoBlending)
  const isReshaped = material.wireframe || material.displacementMap || material.clippingPlanes?.length
  const holdsNoColor = material.isMeshDepthMaterial || material.isShadowMaterial
  return !(isGlass || (usesAlpha && mayHaveAlpha) || isReshaped || holdsNoColor)
}

const color = new Color()
const midTone = (channel: number) => CAP_TONE.base + CAP_TONE.share * Math.min(1, channel)

/** Writes a linear colour and its bits. A cap is lit, tone-mapped and fogged only if its wall is. */
export function writeCapTone(out: Float32Array, object: Mesh, instance: number, { capColor }: Look): void {
  const material = (Array.isArray(object.material) ? object.material[0] : object.material) as Stock
  let bits = material.fog ? CAP_FOGGED : 0
  if (capColor) {
    color.setRGB(capColor[0], capColor[1], capColor[2], SRGBColorSpace)
  } else {
    readWallColor(color, object, instance).convertLinearToSRGB()
    color.setRGB(midTone(color.r), midTone(color.g), midTone(color.b), SRGBColorSpace)
    // Every stock material that takes the scene's lights can also glow. With a light map, there may be no lights.
    if ((material.emissive || Reflect.get(material, 'lights')) && !material.lightMap) bits |= CAP_LIT
    if (material.toneMapped) bits |= CAP_TONE_MAPPED
  }
  color.toArray(out)
  out[3] = bits
}
