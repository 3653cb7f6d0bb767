import { vec2 } from 'gl-matrix'

type Spot = [x: number, z: number]

/** How near two people come, middle to middle. */
export const PERSONAL_SPACE = 0.8
/** How far ahead of the hero his friends see him coming. */
const WARNING = 2.6

/** The ways, best first, in which to step out of the path of one who walks on a heading. None if he will pass clear. */
export function waysAside([x, z]: Spot, [walkerX, walkerZ]: Spot, heading: number): Spot[] {
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)]
  const ahead = (x - walkerX) * sin + (z - walkerZ) * cos
  const beside = (x - walkerX) * cos - (z - walkerZ) * sin
  if (ahead < 0 || ahead > WARNING || Math.abs(beside) > PERSONAL_SPACE * 1.1) return []
  const side = beside < 0 ? -1 : 1
  return [
    [side * cos, -side * sin],
    [sin, cos],
  ]
}

/** The step that takes someone out of another's personal space, which is none if he is not in it. */
export function stepOutOf(spot: Spot, other: Spot): Spot {
  const distance = vec2.distance(spot, other)
  if (distance === 0) return [PERSONAL_SPACE, 0]
  const share = Math.max(0, PERSONAL_SPACE / distance - 1)
  return [(spot[0] - other[0]) * share, (spot[1] - other[1]) * share]
}
