import type { Mesh } from 'three'
import { isObject, orNull, rule, type Rules, VECTOR } from '../../input/rules'
import { WALL_LOOK_RULES } from '../../mask/look'
import { CAMERA_RULES, TARGET_RULES, TRAIT_RULES } from '../world-link'
import { countInstances, geometryIdOf, readMesh } from './follow/instances'
import { isBatched, materialsOf, nameOf } from './objects'
import type { Shading } from './shading'
import type { ThreeOccluderTraits, ThreeOptions, ThreeTargetFields } from './types'

const instanceOfThree = (name: string) =>
  rule(`a three.js ${name}`, (value) => isObject(value) && value[`is${name}`] === true)
const without = <Fields, Name extends keyof Fields>(rules: Rules<Fields>, ...names: Name[]) =>
  Object.fromEntries(Object.entries(rules).filter(([name]) => !names.includes(name as Name))) as Rules<
    Omit<Fields, Name>
  >

export const OBJECT_3D = instanceOfThree('Object3D')
export const CAMERA_OBJECT = instanceOfThree('Camera')
export const MATERIAL = instanceOfThree('Material')
export const HITS = rule("an array of a Raycaster's hits", Array.isArray)

export const OPTION_RULES: Rules<ThreeOptions> = { ...WALL_LOOK_RULES, noise: orNull(instanceOfThree('Texture')) }
export const OCCLUDER_RULES: Rules<ThreeOccluderTraits> = without(TRAIT_RULES, 'dynamic', 'color')
export const TARGET_FIELD_RULES: Rules<ThreeTargetFields> = { ...without(TARGET_RULES, 'position'), offset: VECTOR }
export const CAMERA_FIELD_RULES = { sphereMask: CAMERA_RULES.sphereMask }

/** Throws if a mesh's geometry cannot be read or, where it `needsMask`, one of its materials cannot take one. */
export function checkMesh(caller: string, object: Mesh, needsMask: boolean, shading: Shading): void {
  const fail = (why: string): never => {
    throw new Error(`${caller}: in the object ${nameOf(object)}, ${why}`)
  }
  for (const obstacle of needsMask ? materialsOf(object).map((material) => shading.findObstacle(material)) : [])
    if (obstacle) fail(obstacle)
  const geometryIds = isBatched(object)
    ? Array.from({ length: countInstances(object) }, (_, i) => geometryIdOf(object, i))
    : [0]
  try {
    for (const id of new Set(geometryIds)) if (id >= 0) readMesh(object, id)
  } catch (error) {
    fail(`the geometry is bad. ${(error as Error).message}`)
  }
}
