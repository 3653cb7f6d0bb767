import type { Table } from './table'
import { TARGET_SETTINGS, type TargetSetting } from './target'

/** The targets as the current update sees them, by dense slot. `ScreenProjectSystem` writes the columns from `x` on. */
export const TARGET_LAYOUT = {
  eid: Uint32Array,
  /** 1 while an adapter says that it is not in the scene. It keeps its last place, and its hole closes there. */
  away: Uint8Array,
  /** 1 while it has the `Actor` component. The others are called plain targets. */
  isActor: Uint8Array,
  /** Kept only where actors need it: the occluder under it, or 0, the point on that, and how far that is under the feet. */
  floor: Uint32Array,
  floorX: Float64Array,
  floorY: Float64Array,
  floorZ: Float64Array,
  floorDrop: Float64Array,
  /** One more than the count of the level's changes when those were found. */
  floorProbedAt: Float64Array,
  /** The feet, and their height along the world's up. */
  x: Float64Array,
  y: Float64Array,
  z: Float64Array,
  level: Float64Array,
  /** 0 while its data is bad. */
  usable: Uint8Array,
  teleported: Uint8Array,
  /** Kept only for rooms: its first `bodyHeight`, under which it is taken to be crouching. */
  firstHeight: Float64Array,
  /** Written by an adapter that has measured a small hero: for rooms, it counts as at least this tall. */
  leastPersonHeight: Float64Array,
  /** For an actor: whether its `fadeOpacity` has been warned of. */
  hasBadFade: Uint8Array,
  /** Each setting, checked. One that is bad holds its default. */
  ...(Object.fromEntries(TARGET_SETTINGS.map(({ name }) => [name, Float64Array])) as Record<
    TargetSetting,
    Float64ArrayConstructor
  >),
}

export type TargetTable = Table<typeof TARGET_LAYOUT>

export function readFeet(out: Float64Array, targets: TargetTable, slot: number): Float64Array {
  out[0] = targets.x[slot]
  out[1] = targets.y[slot]
  out[2] = targets.z[slot]
  return out
}
