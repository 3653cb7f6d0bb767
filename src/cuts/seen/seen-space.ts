import type { Survey } from '../../survey/survey'
import { NODE_COUNT, NodeRectangle, SeenGrid } from './seen-goal'
import { SeenSearch } from './seen-search'
import { HEADER_TEXELS, SeenCells } from './seen-volume'

/** What one target sees now. `OcclusionTraceSystem` finds its goal, and `RadiusFadeSystem` eases toward that. */
export class SeenSpace extends SeenGrid {
  readonly search: SeenSearch
  /** False until the first goal is ready, and again after each restart of the search. */
  isShown = false
  restarts = 0
  /** In grid space. */
  eyeLevel = 0.5
  /** The number of the goal for which `moving` was listed. */
  listedGoal = 0
  /** The nodes that were not at their goals when the last update began. Only these differ from those in `cells`. */
  readonly moving = new Int32Array(NODE_COUNT)
  movingCount = 0

  readonly cells = new SeenCells()
  /** The part of a volume's header that is the same for every camera. */
  readonly header = new Float32Array(HEADER_TEXELS * 4)
  /** Whether `cells` is out of date in every node. */
  isStale = true
  /** The nodes that `cells` holds, and the grid height that is 0 there. */
  readonly packed = new NodeRectangle()
  packedZero = 0

  constructor(survey: Survey) {
    super(survey.ground)
    this.search = new SeenSearch(survey)
  }

  /** Starts from the state of another space, so that a change of cell size is eased like any other change. */
  continueFrom(other: SeenSpace): void {
    this.takePlaceOf(other)
    this.depths.set(other.depths)
    this.floors.set(other.floors)
    this.tops.set(other.tops)
    this.isStatic.set(other.isStatic)
    Object.assign(this.used, other.used)
    this.eyeLevel = other.eyeLevel
    this.isShown = other.isShown && other.restarts === other.search.restarts
    this.restarts = this.search.restarts
    this.isStale = true
  }
}
