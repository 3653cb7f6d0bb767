// The game in saved-game.bin.
import { mat4, quat } from 'gl-matrix'
import { PANEL } from '../play'

const turned = mat4.fromRotationTranslationScale([], quat.fromEuler([], 10, 20, 5), [10, 3, 2.5], [4, 5, 1.5])
const sheared = mat4.multiply([], turned, [1, 0, 0, 0, 0.1, 1, 0, 0, 0.2, 0.3, 1, 0, 0, 0, 0, 1])

// The first of each list has every field off its default.
export const OCCLUDERS = [
  {
    matrix: sheared,
    mesh: PANEL,
    dynamic: true,
    mode: 'fade',
    group: -70_000,
    fadeOpacity: 0.35,
    layers: 0b110,
    color: [0.1, 0.2, 0.3],
  },
  { position: [0, 0.5, 0], scale: [40, 1, 20] },
  { position: [-6, 3, 2], scale: [5, 4, 0.5], layers: 0b11 },
  { position: [0, 3, 2], scale: [5, 4, 0.5], rotation: quat.fromEuler([], 0, 15, 0) },
  { position: [5, 3, -4], scale: [4, 4, 0.5], mode: 'solid' },
]
export const TARGETS = [
  {
    position: [-6.5, 1, 0.25],
    bodyHeight: 1.6,
    bodyRadius: 0.3,
    radius: 2.25,
    radiusUnit: 'world',
    softness: 0.45,
    minOpacity: 0.15,
    fadeDuration: 0.5,
    threshold: 0.6,
    closeDelay: 0.7,
    keepHeight: 0.55,
    trigger: 'always',
    cut: 'all',
    layers: 0b1010,
  },
  { position: [0, 1, 0], radius: 0.2, radiusUnit: 'viewportHeight' },
  { position: [-5.5, 1, 0.5], radius: 0.08, keepHeight: 0.4 },
  { position: [5, 1, 0], radius: 0.12 },
  { position: [0.5, 1, 0], radius: 0.12, trigger: 'never' },
  { position: [10.8, 1, 1], radius: 0.12 },
]

/** While the holes open, and once they are at rest. */
export const FRAMES_READ = [3, 60]
export const POINTS_READ = []
