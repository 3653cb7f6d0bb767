import { checkFields } from '../input/check'
import { orNull, POSITIVE, type Rules, SHARE } from '../input/rules'
import type { Placement } from '../survey/placement'
import { type OcclusionWorld, type State, stateOf } from '../world/state'
import { TOP } from './proportions'

export interface RoomOptions {
  /** The darkness of the closed rooms that no target is in, from 0 to 1. Default 1. */
  darkness?: number
  /** Where standing walls end, in world units over the floor, or at a lower ceiling. Default `null`: 1.4 × `personHeight`. */
  topHeight?: number | null
  /** The height of the people that the level was built for. Default `null`: the room targets' standing height. */
  personHeight?: number | null
}

const RULES: Rules<RoomOptions> = { darkness: SHARE, topHeight: orNull(POSITIVE), personHeight: orNull(POSITIVE) }
export const DEFAULT_ROOM_OPTIONS: Required<RoomOptions> = { darkness: 1, topHeight: null, personHeight: null }

const chosen = new WeakMap<State, Required<RoomOptions>>()

/** Returns a new object after each change, so identity tells whether the options have changed. */
export const roomOptionsOf = (state: State) => chosen.get(state) ?? DEFAULT_ROOM_OPTIONS

/** Where a plan's standing walls end, in cells over its base. */
export function chooseTop(
  state: State,
  { site, lowCeiling }: { site: { placement: Placement }; lowCeiling: number },
): number {
  const { topHeight } = roomOptionsOf(state)
  return Math.min(lowCeiling, topHeight === null ? TOP : topHeight / site.placement.cell)
}

/** Changes how rooms are found and cut, at any time. Options that are left out stay as they are. */
export function setRoomOptions(world: OcclusionWorld, options: RoomOptions): void {
  const state = stateOf('setRoomOptions', world)
  checkFields('setRoomOptions', 'options', options, RULES)
  const was = roomOptionsOf(state)
  const { darkness = was.darkness, topHeight = was.topHeight, personHeight = was.personHeight } = options
  if (darkness !== was.darkness || topHeight !== was.topHeight || personHeight !== was.personHeight)
    chosen.set(state, { darkness, topHeight, personHeight })
}
