import { check } from '../input/check'
import { isObject } from '../input/rules'
import type { OcclusionCut } from '../world/cut-kind'
import { addModule } from '../world/lifecycle'
import { type OcclusionOptions, type OcclusionWorld, stateOf } from '../world/state'
import { addCuts, CUT_LIST } from './cuts'
import { frontCut } from './front/front'

export interface LeanOptions {
  /** The cuts that targets may have, in addition to the round hole: `roomCut`, `seenCut` or both. Default none. */
  cuts?: readonly OcclusionCut[]
}

export function addModuleWithCuts<World extends object>(
  caller: string,
  world: World,
  options: OcclusionOptions<World>,
  cuts: readonly OcclusionCut[],
): World & OcclusionWorld {
  const extended = addModule(caller, world, options)
  addCuts(stateOf(caller, extended), [frontCut, ...cuts])
  return extended
}

/** Checks the `cuts` option and separates it from the other options, which the caller checks. */
export function takeCuts<Options extends object>(
  caller: string,
  options: Options & LeanOptions,
): [readonly OcclusionCut[], Options] {
  if (!isObject(options) || !('cuts' in options)) return [[], options]
  const { cuts = [], ...others }: LeanOptions = options
  check(caller, 'options.cuts', cuts, CUT_LIST)
  return [cuts, others as Options]
}

/** `withOcclusion` with the round hole alone, unless `options.cuts` lists more. A bundler leaves the other cuts out. */
export function withLeanOcclusion<World extends object>(
  world: World,
  options: OcclusionOptions<World> & LeanOptions = {},
): World & OcclusionWorld {
  const [cuts, others] = takeCuts('withLeanOcclusion', options)
  return addModuleWithCuts('withLeanOcclusion', world, others, cuts)
}
