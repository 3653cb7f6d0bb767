import type { Region } from '../spatial/region'
import type { OccluderIndex } from '../world/occluder-index'
import type { Budget } from './budget'

/** What grids and placements need of the carrier that owns them. `carrier.ts` explains carriers. */
export interface CarrierSpace {
  readonly fromWorld: Float64Array
  readonly occluders: OccluderIndex
  readonly budget: Budget
  /** False until it is known which shapes belong to this carrier. Nothing is surveyed until then. */
  readonly isKnown: boolean
  /** Whether an occluder is fixed to this carrier, and is not a character. */
  holds(slot: number): boolean
  /** Whether this carrier holds an occluder, and the occluder blocks sight. */
  includes(slot: number): boolean
  /** Lists the shapes in a region that this carrier includes. */
  listShapes(region: Region): void
  /** Whether the level has changed since the previous update, within bounds in the carrier's space. */
  hasChangedIn(bounds: Float64Array): boolean
}
