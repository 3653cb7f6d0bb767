import { IdList, resized } from '../spatial/arrays'

export const NO_SLOT = -1
/** bitecs numbers entities from 1. */
export const NO_ENTITY = 0

const FIRST_BITS = 6
/** The share of the buckets that may be in use. Ids mostly come in runs, which the hash spreads so evenly that a full table stays quick. */
const FULLEST = 0.8

/**
 * Gives each entity a small number that it keeps until it is removed, so that memory follows how many there are and
 * not how high their ids run. The way back is a flat hash table, which takes a fifth of the memory of a `Map`.
 */
export class Slots {
  /** By slot. */
  eids = new Int32Array(1 << FIRST_BITS)
  count = 0
  /** One past the highest slot that was ever used. */
  end = 0
  private readonly free = new IdList()
  /** Slots, each at or soon after the bucket that its entity hashes to.  */
  private buckets = new Int32Array(1 << FIRST_BITS).fill(NO_SLOT)
  private shift = 32 - FIRST_BITS

  find(eid: number): number {
    return this.buckets[this.bucketOf(eid)]
  }

  add(eid: number): number {
    if (++this.count > FULLEST * this.buckets.length) this.grow()
    const slot = this.free.count > 0 ? this.free.ids[--this.free.count] : this.end++
    if (slot === this.eids.length) this.eids = resized(this.eids, Math.ceil(slot * 1.2))
    this.eids[slot] = eid
    return (this.buckets[this.bucketOf(eid)] = slot)
  }

  remove(eid: number): void {
    const { buckets, eids } = this
    const mask = buckets.length - 1
    let gap = this.bucketOf(eid)
    const slot = buckets[gap]
    // Later entries move back into the gap, unless that would put them before their own bucket.
    for (let next = (gap + 1) & mask; buckets[next] !== NO_SLOT; next = (next + 1) & mask) {
      if (((next - this.hash(eids[buckets[next]])) & mask) < ((next - gap) & mask)) continue
      buckets[gap] = buckets[next]
      gap = next
    }
    buckets[gap] = NO_SLOT
    eids[slot] = NO_ENTITY
    this.free.push(slot)
    this.count--
  }

  /** Fibonacci hashing, which spreads runs of ids evenly. */
  private hash(eid: number): number {
    return Math.imul(eid, 0x9e3779b1) >>> this.shift
  }

  /** The bucket that holds the entity, or else the empty one where it would go. */
  private bucketOf(eid: number): number {
    const { buckets, eids } = this
    let bucket = this.hash(eid)
    while (buckets[bucket] !== NO_SLOT && eids[buckets[bucket]] !== eid) bucket = (bucket + 1) & (buckets.length - 1)
    return bucket
  }

  private grow(): void {
    this.buckets = new Int32Array(this.buckets.length * 2).fill(NO_SLOT)
    this.shift--
    for (let slot = 0; slot < this.end; slot++)
      if (this.eids[slot] !== NO_ENTITY) this.buckets[this.bucketOf(this.eids[slot])] = slot
  }
}
