import type { HoleTable } from '../components/hole-table'
import { check, refuse } from '../input/check'
import { LAYERS, OBJECT, VECTOR, type Vector3 } from '../input/rules'
import type { PackedHoles } from '../mask/layout'
import { type OcclusionWorld, slotOfTarget, stateOf, viewOf } from '../world/state'
import { opacityInView, shadeInView } from '../world/surface-opacity'

const ALL_LAYERS = 0xff

export interface HoleReading {
  /** The middle of the body: 0 to 1 across the viewport from its top left. */
  x: number
  y: number
  /** Whether that point is in the viewport, between the near and the far plane. */
  onScreen: boolean
  /** The share of the body that is hidden. */
  hidden: number
  /** Whether `hidden` has reached the target's `threshold`, and not yet fallen below half of it. */
  occluded: boolean
  /** From 0, shut, to 1. */
  open: number
  /** The current radius, in viewport widths. */
  radius: number
}

/** One target on one camera's screen, as of the last update. Pass `out` to have it filled instead of a new object. */
export function readHole(
  world: OcclusionWorld,
  camera: number,
  target: number,
  out?: Partial<HoleReading>,
): HoleReading {
  const state = stateOf('readHole', world)
  const { holes } = viewOf('readHole', state, camera)
  const slot = slotOfTarget('readHole', state, target)
  if (out !== undefined) check('readHole', 'out', out, OBJECT)
  const reading = out ?? {}
  reading.x = holes.x[slot]
  reading.y = holes.y[slot]
  reading.onScreen = holes.onScreen[slot] === 1
  reading.hidden = holes.hidden[slot]
  reading.occluded = holes.occluded[slot] === 1
  reading.open = holes.shownOpen[slot]
  reading.radius = holes.radius[slot]
  return reading as HoleReading
}

/**
 * What `readHole` gives, for all targets at once. It is always the same object, and each update rewrites it. Adding or
 * removing a target may reorder the rows and replace the arrays.
 */
export function getHoleTable(world: OcclusionWorld, camera: number): HoleTable {
  return viewOf('getHoleTable', stateOf('getHoleTable', world), camera).results
}

/** A camera's open holes, laid out as `HoleField` says. Every update rewrites the same object and the same array. */
export function getHoles(world: OcclusionWorld, camera: number): PackedHoles {
  return viewOf('getHoles', stateOf('getHoles', world), camera).packed
}

/** What the shader gives a `'hole'` surface at a world point: 0 cut away, 1 whole. */
export function opacityAt(world: OcclusionWorld, camera: number, point: Vector3, layers = 1): number {
  const view = viewOf('opacityAt', stateOf('opacityAt', world), camera)
  check('opacityAt', 'point', point, VECTOR)
  check('opacityAt', 'layers', layers, LAYERS)
  return opacityInView(view, point, layers)
}

/** How much the player may see of something at a world point: 0 where it is cut away, 1 − darkness in a closed room, or else 1. */
export function visibilityAt(world: OcclusionWorld, camera: number, point: Vector3): number {
  const view = viewOf('visibilityAt', stateOf('visibilityAt', world), camera)
  check('visibilityAt', 'point', point, VECTOR)
  return opacityInView(view, point, ALL_LAYERS) * (1 - shadeInView(view, point, false).darkness)
}

/** How far an occluder in `'fade'` mode has faded: 0 whole, 1 down to its `fadeOpacity`. */
export function readFade(world: OcclusionWorld, occluder: number): number {
  const { occluders, fades } = stateOf('readFade', world)
  if (!Number.isInteger(occluder) || !occluders.has(occluder)) {
    refuse('readFade', 'occluder', occluder, 'an entity with the Occluder component')
  }
  return fades.amountOf(occluder)
}
