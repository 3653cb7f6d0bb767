import { vec3 } from 'gl-matrix'
import { createStage, FLOOR } from '../../support/stage'

export const box = (position, scale, more) => ({ position, scale, ...more })
export const SEEN = { cut: 'seen', trigger: 'always', radius: 7, radiusUnit: 'world' }
export const EYE = [0, 18, 10]
export const ROOF = box([0, 3.1, 0], [30, 0.2, 30])
/** A wall along z at x = 2, with a doorway in its middle. */
export const PARTITION = [
  box([2, 1.5, -7.85], [0.3, 3, 14.3]),
  box([2, 1.5, 7.85], [0.3, 3, 14.3]),
  box([2, 2.6, 0], [0.3, 0.8, 1.4]),
]
export const DOOR = box([2, 1.1, 0], [0.3, 2.2, 1.4])

export const setUp = (occluders, target = {}, camera = {}) =>
  createStage({
    camera: { eye: EYE, at: [0, 0, 0], ...camera },
    occluders: [FLOOR, ...occluders],
    targets: [{ ...SEEN, ...target }],
  }).run(0.5)
/** The point at a height that hides a spot from the camera. */
export const over = (spot, height = 3.2) => vec3.lerp([], spot, EYE, (height - spot[1]) / (EYE[1] - spot[1]))
export const SPOTS = Array.from({ length: 41 * 41 }, (_, i) => [(i % 41) / 5 - 4, 0, Math.floor(i / 41) / 5 - 4])
export const roofOf = (stage) => SPOTS.map((spot) => stage.opacity(over(spot)))
