// How far the target sees along each heading: as far as is clear at the level of its eye, and further where it can look
// down under whatever hangs there, such as a sloping ceiling, a flight of stairs or a bough.
import type { SeenGoal } from './seen-goal'
import type { Survey } from '../../survey/survey'
import { calmReaches } from './calm-reaches'
import { findReaches, Slice } from './find-reaches'
import { HEADINGS } from './headings'
import { EYE_HEIGHT, KNEE_HEIGHT } from './proportions'

// In body heights.
/** A recess that is shallower than this is part of its wall. */
const SHALLOWEST_RECESS = 0.25
/** The eye looks under a thing to the floor this many times as far off, and a body's height beyond. */
const MOST_UNDERLOOK = 2.5

const atEye = new Slice()
const atKnee = new Slice()

export function findOutline(survey: Survey, goal: SeenGoal): void {
  const { eye, reaches, eyeReaches, bodyHeight } = goal
  atEye.centre.set(eye)
  atKnee.centre.set(eye)
  atEye.footLevel = atKnee.centre[2] = eye[2] - (EYE_HEIGHT - KNEE_HEIGHT) * bodyHeight
  findReaches(atEye, survey, goal)
  calmReaches(atEye.reaches, goal)
  eyeReaches.set(atEye.reaches)
  reaches.set(atEye.reaches)
  goal.looksUnder = false
  if (!atEye.mayHang) return

  findReaches(atKnee, survey, goal)
  for (let heading = 0; heading < HEADINGS; heading++) {
    const under = Math.min(atKnee.reaches[heading], MOST_UNDERLOOK * reaches[heading] + bodyHeight)
    if (under < reaches[heading] + SHALLOWEST_RECESS * bodyHeight) continue
    reaches[heading] = under
    goal.looksUnder = true
  }
  if (goal.looksUnder) calmReaches(reaches, goal)
}
