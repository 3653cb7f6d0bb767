// From one frame to the next, a target and its camera hardly move. So the level is searched once for all that lies
// within a margin of the sight rays, down to single triangles, and the rays are cast at only that until one of their
// ends has left the margin or the level has changed there. The hits are just what a full search would give.
import { OccluderMode } from '../../components/occluder'
import { IdList, resized } from '../../spatial/arrays'
import { BOUNDS_SIZE } from '../../spatial/bounds'
import { toLocalSpace } from '../../spatial/cast-shape'
import { Rays, Shaft } from '../../spatial/rays'
import { findInShaft, meetsShaft } from '../../spatial/tree-query'
import { TriangleList } from '../../spatial/triangle-list'
import { LOG_LENGTH } from '../../world/change-log'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

/** Body heights. A wider margin lasts longer, and lets more triangles in. */
const MARGIN = 0.14
/** Frames. A list that would not last this long costs more to make than it saves. */
const SHORTEST_LIFE = 4
/** Looking through more changes than this would take longer than a search. */
const MOST_CHANGES = 16
/** In `runEnds`: the occluder has no run of triangles, and is cast at as a whole. */
const WHOLE = -1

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
  /** Occluders by slot, in the first `count` entries. */
  slots = new Int32Array(4)
  count = 0
  private runEnds = new Int32Array(4)
  private runFirsts = new Int32Array(4)
  private readonly triangles = new TriangleList()
  private readonly shaft = new Shaft()
  private readonly pose = new Float64Array(POSE_SIZE)
  private readonly lastPose = new Float64Array(POSE_SIZE)
  private margin = 0
  private isCurrent = false
  private owner = -1
  private seenChanges = -1
  private wasDisturbed = true

  /** Whether the list holds for rays in this pose. Call it first in each frame. */
  holds(state: State, target: number, pose: Float64Array): boolean {
    this.wasDisturbed = this.catchUp(state) || this.owner !== state.targets.eid[target]
    this.owner = state.targets.eid[target]
    return (this.isCurrent &&= !this.wasDisturbed && this.isWithinMargin(pose, this.pose, 1))
  }

  /** Whether a new list would be likely to last. Call it whenever `holds` says no. */
  isWorthMaking({ targets }: State, target: number, pose: Float64Array, around: Shaft): boolean {
    this.margin = MARGIN * targets.bodyHeight[target]
    for (let axis = 0; axis < 3; axis++) {
      this.shaft.origin[axis] = pose[axis]
      this.shaft.direction[axis] = pose[FAR_END + axis] - pose[axis]
      this.shaft.halfSize[axis] = around.halfSize[axis] + this.margin
    }
    this.shaft.reach = 1
    return !this.wasDisturbed && this.isWithinMargin(pose, this.lastPose, SHORTEST_LIFE)
  }

  /** Call it last in each frame. */
  remember(pose: Float64Array): void {
    for (let i = 0; i < POSE_SIZE; i++) this.lastPose[i] = pose[i]
  }

  /** The rays' reaches must take them to the pose's far end. */
  make(state: State, target: number, pose: Float64Array, rays: Rays): void {
    const { occluders, targets, components } = state
    const { mode, layers } = components.Occluder
    this.pose.set(pose)
    this.isCurrent = true
    findInShaft(found, occluders.tree, this.shaft)
    if (found.count > this.slots.length) this.reserve(found.count * 2)
    this.count = this.triangles.count = 0
    rays.hair = this.margin
    for (let i = 0; i < found.count; i++) {
      const slot = found.ids[i]
      const eid = occluders.eids[slot]
      const first = this.triangles.count
      // The others stay on the list in case a direct write changes them, but are not worth reading a mesh for.
      const canHide = mode[eid] <= OccluderMode.fade && layers[eid] & targets.layers[target] && eid !== this.owner
      const mesh = canHide ? occluders.shapes.meshOf(slot) : undefined
      const hasRun =
        mesh &&
        toLocalSpace(localRays, rays, occluders.shapes, slot) &&
        this.triangles.addRun(localRays, mesh.triangles)
      if (hasRun && this.triangles.count === first) continue
      this.slots[this.count] = slot
      this.runFirsts[this.count] = first
      this.runEnds[this.count++] = hasRun ? this.triangles.count : WHOLE
    }
    rays.hair = 0
  }

  /** The triangles of one entry, if they are listed. */
  trianglesAt(index: number): TriangleList | undefined {
    if (this.runEnds[index] === WHOLE) return undefined
    this.triangles.first = this.runFirsts[index]
    this.triangles.end = this.runEnds[index]
    return this.triangles
  }

  /** Returns whether the level may have changed in the shaft since the last call. */
  private catchUp({ occluders: { changes } }: State): boolean {
    const first = this.seenChanges
    this.seenChanges = changes.total
    if (first < 0 || changes.total - first > MOST_CHANGES) return true
    for (let change = first; change < changes.total; change++) {
      const entry = change % LOG_LENGTH
      if (changes.eids[entry] !== this.owner && meetsShaft(this.shaft, changes.bounds, entry * BOUNDS_SIZE)) return true
    }
    return false
  }

  /** Whether `times` the move between two poses takes no point of any ray further than the margin. */
  private isWithinMargin(pose: Float64Array, from: Float64Array, times: number): boolean {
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
    return (ends + across) * times <= this.margin
  }

  private reserve(length: number): void {
    this.slots = resized(this.slots, length)
    this.runFirsts = resized(this.runFirsts, length)
    this.runEnds = resized(this.runEnds, length)
  }
}
