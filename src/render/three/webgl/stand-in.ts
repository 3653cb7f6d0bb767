import { Material } from 'three'
import { defineAccessor, defineValue } from '../common/replaced-properties'
import { LISTENERS } from '../internals'

const originals = new WeakMap<Material, Material>()

export const originalOf = (material: Material) => originals.get(material) ?? material

/** A material with an identity of its own, whose other properties read from and write to the original. */
export function createStandIn(original: Material): Material {
  const standIn: Material = Object.create(original)
  for (const name of Object.keys(original)) {
    defineAccessor(
      standIn,
      name,
      () => Reflect.get(original, name),
      (value) => Reflect.set(original, name, value),
    )
  }
  const { id, uuid } = new Material() as Material & { id: number }
  for (const [name, value] of Object.entries({ id, uuid, [LISTENERS]: undefined })) defineValue(standIn, name, value)
  originals.set(standIn, original)
  return standIn
}
