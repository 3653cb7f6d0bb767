// Finds the rooms that a target opens: its own, and in a doorway the next one too. It allocates only on a change.
import type { Plan } from './plan'
import { LINGERING, NEXT_DOOR } from './proportions'
import { OUTDOORS } from './rooms'

export const NO_ROOMS: readonly number[] = []

const RADIUS = Math.ceil(NEXT_DOOR + LINGERING)
const WIDTH = 2 * RADIUS + 1
const MIDDLE = (WIDTH * WIDTH - 1) / 2
const SIDES = [-1, 1, -WIDTH, WIDTH]

const steps = new Int8Array(WIDTH * WIDTH)
const queue = new Int16Array(WIDTH * WIDTH)
const found = new Int32Array(WIDTH * WIDTH)

/** Returns the rooms' numbers, with the cell's own room first. If they are unchanged, it returns `former`. */
export function findRoomsNear(
  { site, numbers, passable }: Plan,
  own: number,
  former: readonly number[],
): readonly number[] {
  const reach = numbers[own] === OUTDOORS ? 0 : NEXT_DOOR
  let count = 0
  steps.fill(-1)
  steps[(queue[0] = MIDDLE)] = 0
  for (let i = 0, end = 1; i < end; i++) {
    const at = queue[i]
    const cell = site.cellAt(site.columnOf(own) + (at % WIDTH) - RADIUS, site.rowOf(own) + ((at / WIDTH) | 0) - RADIUS)
    if (cell < 0 || (i > 0 && !passable[cell])) continue
    const number = numbers[cell] | 0
    let isNew = number !== OUTDOORS && steps[at] <= reach + (former.includes(number) ? LINGERING : 0)
    for (let known = 0; known < count; known++) isNew &&= found[known] !== number
    if (isNew) found[count++] = number
    for (let side = 0; side < SIDES.length && steps[at] < RADIUS; side++) {
      if (steps[at + SIDES[side]] >= 0) continue
      steps[(queue[end++] = at + SIDES[side])] = steps[at] + 1
    }
  }
  let isSame = count === former.length
  for (let i = 0; i < count; i++) isSame &&= former.includes(found[i])
  return isSame ? former : count === 0 ? NO_ROOMS : Array.from(found.subarray(0, count))
}
