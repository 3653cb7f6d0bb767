// All of a world's seen spaces. What a target sees does not depend on the camera, so cameras share a space unless their
// holes differ so much in size that they need different cells.
import { readFeet } from '../../components/target-table'
import { dot } from '../../spatial/compass'
import { CELL_PER_BODY_HEIGHT } from '../../survey/grid'
import { type Survey, surveyOf } from '../../survey/survey'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { easeSeen } from './ease-seen'
import { packSeenSpaces } from './pack-seen'
import { LONGEST_RANGE, SIZE_STEP_FACTOR } from './seen-search'
import { SeenSpace } from './seen-space'

/** At this size step, cells are 0.56 body heights wide. */
const LARGEST_SIZE_STEP = 4
/** In radii of the hole. Seen at a slant, its circle covers more ground than its radius. */
const RANGE = 1.6
/** In body heights. Even a tiny hole looks through this much air around the body. */
const SHORTEST_RANGE = 1.5

const feet = new Float64Array(3)

export class SeenSpaces {
  /** A space that no camera asks for any longer is kept for the next target that needs one. */
  readonly all: SeenSpace[] = []
  private readonly survey: Survey
  /** The space that is first to spend the budget in the next update. */
  private first = 0
  private easedAt = -1

  constructor(private readonly state: State) {
    this.survey = surveyOf(state)
  }

  /** Returns the number, counted from 1, of the space for a camera's hole. */
  ask(view: View, slot: number): number {
    const { state, all } = this
    const { targets } = state
    const { lens, holes } = view
    const height = targets.bodyHeight[slot]
    readFeet(feet, targets, slot)
    const clipW = lens.isPerspective ? dot(lens.eye, lens.backward) - dot(feet, lens.backward) : 1
    const range = Math.max(SHORTEST_RANGE * height, (RANGE * holes.fullRadius[slot] * clipW) / lens.widthsPerUnit)
    const former = holes.seenSpace[slot] > 0 ? all[holes.seenSpace[slot] - 1] : undefined
    const needed = range / (LONGEST_RANGE * CELL_PER_BODY_HEIGHT * height)
    let sizeStep = former?.search.sizeStep ?? 0
    // The two limits lie well apart, so that a zoom does not go back and forth between two sizes.
    while (needed > 1.2 * SIZE_STEP_FACTOR ** sizeStep && sizeStep < LARGEST_SIZE_STEP) sizeStep++
    while (needed < 0.7 * SIZE_STEP_FACTOR ** sizeStep && sizeStep > 0) sizeStep--

    const index = this.spaceFor(targets.eid[slot], sizeStep, former)
    const { search } = all[index]
    if (search.askedAt !== this.survey.now) search.follow(state, view, slot)
    search.range = Math.max(search.range, range)
    return index + 1
  }

  /** Call it after all cameras have asked. The spaces take turns at the budget, so that none waits for a slow one. */
  find(): void {
    const { all, survey, first } = this
    for (let i = 0; i < all.length; i++) {
      const index = (first + i) % all.length
      const hadBudget = survey.budget.left > 0
      if (all[index].search.askedAt === survey.now) all[index].search.work(this.state.clock)
      if (hadBudget && survey.budget.left <= 0) this.first = index + 1
    }
  }

  /** Each camera calls this, and only the first call in an update does anything. */
  ease(): void {
    const { all, survey } = this
    const { clock } = this.state
    if (this.easedAt === clock.frame) return
    this.easedAt = clock.frame
    for (let i = 0; i < all.length; i++) {
      if (all[i].search.askedAt === survey.now) easeSeen(all[i], clock)
      else all[i].isShown = false
    }
    packSeenSpaces(all)
  }

  isBusy({ search, movingCount }: SeenSpace): boolean {
    return movingCount > 0 || search.isBusy() || this.survey.isSettling()
  }

  private spaceFor(owner: number, sizeStep: number, former: SeenSpace | undefined): number {
    const { all, survey } = this
    let free = all.length
    for (let i = 0; i < all.length; i++) {
      const { search } = all[i]
      if (search.askedAt < survey.now - 1) free = i
      else if (search.owner === owner && search.sizeStep === sizeStep) return i
    }
    const space = (all[free] ??= new SeenSpace(survey))
    space.search.owner = owner
    space.search.sizeStep = sizeStep
    space.search.restart()
    if (former) space.continueFrom(former)
    return free
  }
}

const byState = new WeakMap<State, SeenSpaces>()

export function seenSpacesOf(state: State): SeenSpaces {
  let spaces = byState.get(state)
  if (!spaces) byState.set(state, (spaces = new SeenSpaces(state)))
  return spaces
}
