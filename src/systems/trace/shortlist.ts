// A target often stays in one place, under a camera that does too. The level is then searched once for all that lies
// within a margin of the sight rays, down to single triangles, and the rays are cast at only that until one of their
// ends has left the margin or the level has changed there. The hits are just what a full search would give.
import { OccluderMode } from '../../components/occluder'
import { IdList } from '../../spatial/arrays'
import { BOUNDS_SIZE } from '../../spatial/bounds'
import { toLocalSpace } from '../../spatial/cast-shape'
import { Rays, Shaft } from '../../spatial/rays'
import { findInShaft, meetsShaft } from '../../spatial/tree-query'
import { BANDS, TriangleList } from '../../spatial/triangle-list'
import { LOG_LENGTH } from '../../world/change-log'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

/** Body heights. A wider margin lasts longer, and lets more triangles in. */
const MARGIN = 0.14
/**
 * Frames. Making a list costs as much as it saves in about this many, so one is made only for rays that have already
 * stayed within a margin for as long. Targets wait for up to `STAGGER` more, so that a crowd does not make all at once.
 */
const SETTLING = 30
const STAGGER = 32
/** Frames. Rays that have no list yet are only looked at this often, so that a crowd on the move pays little for it. */
const WATCHED_EVERY = 8
/** Looking through more changes than this would take longer than a search. */
const MOST_CHANGES = 16
/** Of the margin. It is kept for rounding, and for the hair by which a ray may miss a triangle. */
const SPARE = 0.02

/**
 * A pose says where a bundle of rays is, in four vectors: the middle of its near end and of its far end, and two across
 * it, of which each ray's offset takes at most one each.
 */
export const POSE_SIZE = 12
export const FAR_END = 3
export const ACROSS_ONE = 6
export const ACROSS_OTHER = 9

const found = new IdList()
const localRays = new Rays()

const shortlists = new WeakMap<View, Shortlist[]>()

/** A list goes with a target's slot. One that is left from another target is made anew. */
export function shortlistOf(view: View, target: number): Shortlist {
  let lists = shortlists.get(view)
  if (!lists) shortlists.set(view, (lists = []))
  while (lists.length <= target) lists.push(new Shortlist())
  return lists[target]
}

/** What the sight rays from one target to one camera may hit. */
export class Shortlist {
  /** The first `count` entries of this and of `triangles` are in use. */
  readonly slots: number[] = []
  count = 0
  /** None for an occluder that is cast at as a whole. */
  private readonly triangles: (TriangleList | undefined)[] = []
  private readonly ownLists: TriangleList[] = []
  private band = 0
  private readonly shaft = new Shaft()
  private readonly pose = new Float64Array(POSE_SIZE)
  private margin = 0
  private isCurrent = false
  /** Frames until it is worth making, if the rays stay where they are. */
  private wait = SETTLING
  private owner = -1
  private seenChanges = 0

  /** Whether the list holds for rays in this pose. Call it once in each frame. */
  holds(state: State, target: number, pose: Float64Array): boolean {
    if (!this.isCurrent && --this.wait % WATCHED_EVERY !== 0) return false
    const isSettled = this.owner === state.targets.eid[target] && this.isWithinMargin(pose)
    if (!isSettled || (this.isCurrent && this.isDisturbed(state))) {
      for (let i = 0; i < POSE_SIZE; i++) this.pose[i] = pose[i]
      this.owner = state.targets.eid[target]
      this.margin = MARGIN * state.targets.bodyHeight[target]
      this.wait = SETTLING + (target % STAGGER)
      this.isCurrent = false
    }
    return this.isCurrent
  }

  get isWorthMaking(): boolean {
    return this.wait <= 0
  }

  /** `around` encloses the rays, whose reaches must take them to the pose's far end. */
  make(state: State, target: number, pose: Float64Array, rays: Rays, around: Shaft): void {
    const { occluders, targets, components } = state
    const { mode, layers } = components.Occluder
    this.pose.set(pose)
    this.isCurrent = true
    this.seenChanges = occluders.changes.total
    this.shaft.widen(around, this.margin)
    findInShaft(found, occluders.tree, this.shaft)
    this.count = this.band = 0
    rays.hair = this.margin
    for (let i = 0, listCount = 0; i < found.count; i++) {
      const slot = found.ids[i]
      const eid = occluders.eids[slot]
      // The others are listed too, in case a direct write changes them, but are not worth reading a mesh for.
      const canHide = mode[eid] <= OccluderMode.fade && layers[eid] & targets.layers[target] && eid !== this.owner
      const mesh = canHide ? occluders.shapes.meshOf(slot) : undefined
      const list = mesh && (this.ownLists[listCount] ??= new TriangleList())
      const isFilled =
        list && toLocalSpace(localRays, rays, occluders.shapes, slot) && list.fill(localRays, mesh.triangles)
      if (isFilled && list.count === 0) continue
      if (isFilled) listCount++
      this.slots[this.count] = slot
      this.triangles[this.count++] = isFilled ? list : undefined
    }
    rays.hair = 0
  }

  trianglesAt(index: number): TriangleList | undefined {
    const list = this.triangles[index]
    if (list) list.band = this.band
    return list
  }

  /** Whether the level may have changed in the shaft since the last call. */
  private isDisturbed({ occluders: { changes } }: State): boolean {
    const first = this.seenChanges
    this.seenChanges = changes.total
    if (changes.total - first > MOST_CHANGES) return true
    for (let change = first; change < changes.total; change++) {
      const entry = change % LOG_LENGTH
      if (changes.eids[entry] !== this.owner && meetsShaft(this.shaft, changes.bounds, entry * BOUNDS_SIZE)) return true
    }
    return false
  }

  /** Whether the move to this pose has taken no point of any ray out of the margin. Sets the band. */
  private isWithinMargin(pose: Float64Array): boolean {
    const from = this.pose
    let ends = 0
    let across = 0
    for (let at = 0; at < POSE_SIZE; at += 3) {
      const x = pose[at] - from[at]
      const y = pose[at + 1] - from[at + 1]
      const z = pose[at + 2] - from[at + 2]
      const move = Math.sqrt(x * x + y * y + z * z)
      if (at < ACROSS_ONE) ends = Math.max(ends, move)
      else across += move
    }
    this.band = Math.min(BANDS, ((ends + across) / this.margin + SPARE) * BANDS) | 0
    return this.band < BANDS
  }
}
