// Finds how far the target sees along each heading: as far as is clear at the level of its eye, and further where it
// can look down under whatever hangs there, such as a sloping ceiling, a flight of stairs or a bough.
import type { SeenGoal } from './seen-goal'
import type { Survey } from '../../survey/survey'
import { smoothReaches } from './smooth-reaches'
import { findReaches, SLICE_PARTS, UNBLOCKED } from './find-reaches'
import { findDepths } from './find-depths'
import { HEADINGS } from './headings'
import { EYE_HEIGHT, KNEE_HEIGHT } from './proportions'

// In body heights.
/** A recess that is shallower than this is part of its wall. */
const SHALLOWEST_RECESS = 0.25
/** Under a hanging obstacle, the eye sees this many times the obstacle's distance, plus one body height. */
const MOST_UNDERLOOK = 2.5

/** In steps of the budget, for each node around the outline. */
const DEPTH_WORK = 2

export function beginOutline({ eye, range, bodyHeight, scratch }: SeenGoal): void {
  const { atEye, atKnee } = scratch
  scratch.nextPart = 0
  atEye.centre.set(eye)
  atKnee.centre.set(eye)
  atEye.footLevel = atKnee.centre[2] = eye[2] - (EYE_HEIGHT - KNEE_HEIGHT) * bodyHeight
  atEye.mayHang = false
  for (let heading = 0; heading < HEADINGS; heading++) atEye.reaches[heading] = range + UNBLOCKED
}

/** Continues from where the budget stopped it. Returns whether the goal has its reaches and its depths. */
export function findOutline(survey: Survey, goal: SeenGoal): boolean {
  const { scratch } = goal
  const { atEye, atKnee } = scratch
  for (; scratch.nextPart <= 2 * SLICE_PARTS; scratch.nextPart++) {
    const part = scratch.nextPart
    if (survey.budget.left <= 0) return false
    if (part === SLICE_PARTS) lookLevel(goal)
    if (part < SLICE_PARTS) findReaches(atEye, part, survey, goal)
    else if (part === 2 * SLICE_PARTS) finish(survey, goal)
    else if (atEye.mayHang) findReaches(atKnee, part - SLICE_PARTS, survey, goal)
  }
  return true
}

function lookLevel(goal: SeenGoal): void {
  const { atEye, atKnee } = goal.scratch
  smoothReaches(atEye.reaches, goal)
  for (let heading = 0; heading < HEADINGS; heading++)
    atKnee.reaches[heading] = Math.min(
      goal.range + UNBLOCKED,
      MOST_UNDERLOOK * atEye.reaches[heading] + goal.bodyHeight,
    )
}

function finish({ budget }: Survey, goal: SeenGoal): void {
  const { reaches, bodyHeight, scratch } = goal
  reaches.set(scratch.atEye.reaches)
  scratch.looksUnder = false
  for (let heading = 0; scratch.atEye.mayHang && heading < HEADINGS; heading++) {
    if (scratch.atKnee.reaches[heading] < reaches[heading] + SHALLOWEST_RECESS * bodyHeight) continue
    reaches[heading] = scratch.atKnee.reaches[heading]
    scratch.looksUnder = true
  }
  if (scratch.looksUnder) smoothReaches(reaches, goal)
  findDepths(goal)
  budget.spend(DEPTH_WORK * goal.used.area())
}

export const isOutlined = ({ scratch }: SeenGoal) => scratch.nextPart > 2 * SLICE_PARTS
