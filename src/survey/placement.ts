import { ROW_SIZE } from '../spatial/region'
import type { CarrierSpace } from './carrier-space'
import { chainMaps, invertMap, MAP_SIZE } from './rows'

const inverse = new Float64Array(MAP_SIZE)

/** Where a lattice of cells lies: on a carrier, with which it moves. Its x, y and z are east, north and up, in cells. */
export class Placement {
  private readonly fromCarrier = new Float64Array(MAP_SIZE)

  /** `cell` is in world units. `corner` is the lattice's origin in the carrier's space, in cells. */
  constructor(
    public carrier: CarrierSpace,
    readonly cell: number,
    corner: readonly number[],
  ) {
    for (let axis = 0; axis < 3; axis++) {
      this.fromCarrier[axis * ROW_SIZE + axis] = 1 / cell
      this.fromCarrier[axis * ROW_SIZE + 3] = -corner[axis]
    }
  }

  /** Writes the current map from world space to the lattice. */
  readMap(out: Float64Array): Float64Array {
    return chainMaps(out, this.carrier.fromWorld, this.fromCarrier)
  }

  /** Attaches the lattice to another carrier, without moving it in the world. */
  transferTo(carrier: CarrierSpace): void {
    chainMaps(this.fromCarrier, this.carrier.fromWorld, this.fromCarrier)
    chainMaps(this.fromCarrier, invertMap(inverse, carrier.fromWorld), this.fromCarrier)
    this.carrier = carrier
  }
}
