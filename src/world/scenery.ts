// Scenery is the occluders that an adapter makes for the objects of a scene. They are no entities, so they take none of
// the game's ids, and no query or snapshot holds them. Their fields are in a store of their own.
import { DEFAULT_TRAITS, OCCLUDER_SCHEMA, type OccluderTraits } from '../components/occluder'
import { IdList } from '../spatial/arrays'

/** Far above the 2²⁴ ids that bitecs can give, and still a small integer to the engine and to a `Uint32Array`. */
const FIRST_ID = 2 ** 28
const ROW_MASK = FIRST_ID - 1

export const isScenery = (id: number) => id >= FIRST_ID

/** An occluder's index into the store that holds its fields. For an entity, that is its id. */
export const rowOf = (id: number) => id & ROW_MASK

export class Scenery {
  readonly store = OCCLUDER_SCHEMA.createStore(0)
  private readonly freeRows = new IdList()
  private rowCount = 0

  /** Returns a new id. Traits that are not given have their defaults. */
  take(traits: OccluderTraits): number {
    const { freeRows, store } = this
    const row = freeRows.count > 0 ? freeRows.ids[--freeRows.count] : this.rowCount++
    OCCLUDER_SCHEMA.reset(store, row)
    OCCLUDER_SCHEMA.write(store, row, traits)
    return FIRST_ID + row
  }

  release(id: number): void {
    this.freeRows.push(rowOf(id))
  }

  /** A trait that is not given goes back to its default. */
  setTraits(id: number, traits: OccluderTraits): void {
    OCCLUDER_SCHEMA.write(this.store, rowOf(id), DEFAULT_TRAITS)
    OCCLUDER_SCHEMA.write(this.store, rowOf(id), traits)
  }
}
