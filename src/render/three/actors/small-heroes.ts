// Rooms are found by the height of the people that a level was built for. A hero who measures 0.7 may be a cat in an
// ordinary house, or a man in a level that is modelled small. The level is taken to be in metres until it shows otherwise.
import { vec3 } from 'gl-matrix'
import { lineOfSight } from '../../../index'
import { DEFAULT_BODY, type WorldLink } from '../../world-link'

/** In world units. A hero under this height is taken for a person in a level of other units. */
const SMALLEST = 0.5
/** In the hero's heights. What is lower over him than this is furniture, and no ceiling. */
const LOWEST_CEILING = 1.25
/** In the hero's heights, east and north of him. A ceiling covers all of these places, and a shelf or a stair does not. */
const PLACES = [
  [0, 0],
  [1.2, 0],
  [-1.2, 0],
  [0, 1.2],
  [0, -1.2],
]

const [low, middle, high] = /* @__PURE__ */ Array.from({ length: 3 }, () => new Float64Array(3))

export const isSmall = (height: number) => height >= SMALLEST && height < DEFAULT_BODY.height

/** Whether a target stands under a ceiling that suits it, and that is too low for a person of the usual height. */
export function isUnderLowCeiling({ world, compass: { east, north, up } }: WorldLink, eid: number): boolean {
  const { x, y, z, bodyHeight } = world.occlusion.OcclusionTarget
  const height = bodyHeight[eid]
  if (!(LOWEST_CEILING * height < DEFAULT_BODY.height) || !Number.isFinite(x[eid] + y[eid] + z[eid])) return false
  for (let i = 0; i < PLACES.length; i++) {
    vec3.set(low, x[eid], y[eid], z[eid])
    vec3.scaleAndAdd(low, low, east, PLACES[i][0] * height)
    vec3.scaleAndAdd(low, low, north, PLACES[i][1] * height)
    vec3.scaleAndAdd(middle, low, up, LOWEST_CEILING * height)
    vec3.scaleAndAdd(high, low, up, DEFAULT_BODY.height)
    vec3.scaleAndAdd(low, low, up, height / 2)
    if (lineOfSight(world, middle, high) || !lineOfSight(world, low, middle)) return false
  }
  return true
}
