import { FUNCTION, integer, isListOf, isObject, orNull, rule, type Rules, SHARE, VECTOR } from '../../input/rules'
import { WALL_LOOK_RULES } from '../../mask/look'
import { ACTOR_RULES, CAMERA_RULES, TARGET_RULES, TRAIT_RULES } from '../world-link'
import type { ThreeActorFields, ThreeOccluderTraits, ThreeOptions, ThreeTargetFields, ThreeWorldOptions } from './types'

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
export const OPTION_AND_WORLD_RULES: Rules<ThreeOptions & ThreeWorldOptions> = {
  ...OPTION_RULES,
  up: VECTOR,
  onWarning: FUNCTION,
}
export const OCCLUDER_RULES: Rules<ThreeOccluderTraits> = without(TRAIT_RULES, 'color')
export const TARGET_FIELD_RULES: Rules<ThreeTargetFields> = {
  ...without(TARGET_RULES, 'position'),
  offset: VECTOR,
  entity: integer(0, 2 ** 31 - 1),
  silhouette: orNull(
    rule('3 or 4 numbers from 0 to 1', (value) => [3, 4].some((length) => isListOf(value, length, SHARE.accepts))),
  ),
}
export const ACTOR_FIELD_RULES: Rules<ThreeActorFields> = { ...TARGET_FIELD_RULES, ...ACTOR_RULES }
export const CAMERA_FIELD_RULES = { sphereMask: CAMERA_RULES.sphereMask }
