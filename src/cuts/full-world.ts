import type { OcclusionOptions, OcclusionWorld } from '../world/state'
import { addModuleWithCuts } from './lean-world'
import { roomCut } from './room/room'
import { seenCut } from './seen/seen'

/** Adds the module to a bitecs world, with every cut, and returns that world. Its components are then in `world.occlusion`. */
export function withOcclusion<World extends object>(
  world: World,
  options: OcclusionOptions<World> = {},
): World & OcclusionWorld {
  return addModuleWithCuts('withOcclusion', world, options, [seenCut, roomCut])
}
