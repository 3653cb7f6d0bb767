import { check, refuse } from '../input/check'
import { LIMITS } from '../input/limits'
import { objectOf, VECTOR, type Vector3 } from '../input/rules'
import { BLOCK_SIDE } from '../rooms/atlas/block'
import { roomIdsOf } from '../rooms/atlas/room-ids'
import { hasRoomCut } from '../rooms/person'
import { plannerOf } from '../rooms/planner'
import { MAP_SIZE, mapBounds } from '../survey/rows'
import { surveyOf } from '../survey/survey'
import { TIER_HEIGHT } from '../survey/voxel-grid'
import { type OcclusionWorld, type State, stateOf } from '../world/state'
import { OcclusionTraceSystem } from './occlusion-trace'
import { RadiusFadeSystem } from './radius-fade'
import { ScreenProjectSystem } from './screen-project'

export interface RoomBounds {
  min: Vector3
  max: Vector3
}

const BOUNDS = objectOf<RoomBounds>({ min: VECTOR, max: VECTOR })

/**
 * Finds the rooms around each room target at once, for example behind a loading screen. The next update shows them
 * open. With `bounds`, it also surveys every room within them for `roomAt`.
 */
export function prepareRooms(world: OcclusionWorld, bounds?: RoomBounds): void {
  const state = stateOf('prepareRooms', world)
  if (bounds !== undefined) checkBounds(bounds)
  for (const follow of state.sceneFollowers) follow()
  if (bounds) surveyWithin(state, bounds)
  ScreenProjectSystem(world)
  const { budget } = surveyOf(state)
  budget.withoutLimit(() => {
    OcclusionTraceSystem(world)
    // A target that no camera sees yet still gets its floor plan.
    const { targets } = state
    const planner = plannerOf(state)
    const slots = Array.from({ length: targets.count }, (_, slot) => slot)
    planner.begin()
    for (const slot of slots
      .filter((slot) => targets.usable[slot] && hasRoomCut(state, slot))
      .slice(0, LIMITS.roomsPerCamera))
      planner.roomsOf(slot)
  })
  for (const { cutters } of state.views) for (const cutter of cutters) cutter?.skipDissolve?.()
  RadiusFadeSystem(world, 0)
}

function checkBounds(bounds: RoomBounds): void {
  check('prepareRooms', 'bounds', bounds, BOUNDS)
  for (const name of ['min', 'max'] as const) check('prepareRooms', `bounds.${name}`, bounds[name], VECTOR)
  if ([0, 1, 2].some((axis) => bounds.max[axis] < bounds.min[axis]))
    refuse('prepareRooms', 'bounds.max', bounds.max, 'at least bounds.min on each axis')
}

function surveyWithin(state: State, { min, max }: RoomBounds): void {
  const ids = roomIdsOf(state)
  const atlas = ids.currentAtlas()
  const { placement } = atlas.grid
  const inGrid = new Float64Array(6)
  mapBounds(inGrid, 0, placement.readMap(new Float64Array(MAP_SIZE)), [...Array.from(min), ...Array.from(max)], 0)
  const sizes = [BLOCK_SIDE, BLOCK_SIDE, TIER_HEIGHT]
  const [left, bottom, lowest, right, top, highest] = inGrid.map((edge, i) => Math.floor(edge / sizes[i % 3]))
  const count = (right - left + 1) * (top - bottom + 1) * (highest - lowest + 1)
  if (count > LIMITS.preparedBlocks) {
    const block = sizes.map((size) => +(size * placement.cell).toPrecision(3)).join(' × ')
    throw new Error(
      `prepareRooms: bounds take in ${count} blocks of ${block} units, and LIMITS.preparedBlocks is ${LIMITS.preparedBlocks}. Prepare a part of the level at a time.`,
    )
  }
  for (let z = lowest; z <= highest; z++) {
    for (let y = bottom; y <= top; y++) {
      for (let x = left; x <= right; x++) {
        const block = atlas.blockAt(x, y, z)
        const storeys = block.levels.flatMap((level, storey) => (Math.floor(level / TIER_HEIGHT) === z ? storey : []))
        for (const storey of storeys)
          for (const room of block.mapOf(storey).rooms.slice(1)) if (room.middleInBlock) ids.idOf(room)
      }
    }
  }
}
