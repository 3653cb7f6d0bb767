// The game in saved-game.bin: that of bf10083, with a roofed house of two rooms and a passive banner beside it.
import * as before from '../bf10083/game'

export const OCCLUDERS = [
  ...before.OCCLUDERS,
  // The house's front, back, left, middle and right walls, and its roof.
  { position: [2, 2.5, 9], scale: [10, 3, 0.4] },
  { position: [2, 2.5, 5], scale: [10, 3, 0.4] },
  ...[-3, 2, 7].map((x) => ({ position: [x, 2.5, 7], scale: [0.4, 3, 4.4] })),
  { position: [2, 4.15, 7], scale: [10.4, 0.3, 4.4] },
  { position: [-8, 3, 8], scale: [3, 4, 0.2], mode: 'passive' },
]
export const TARGETS = [
  ...before.TARGETS,
  { position: [-0.5, 1, 7], radius: 7, radiusUnit: 'world', cut: 'seen' },
  { position: [-8, 1, 7], radius: 0.05 },
]

/** At rest only: how a seen cut spreads while it opens is no promise. */
export const FRAMES_READ = [60]
export const POINTS_READ = [
  // The roof, the front wall and the floor of the hero's room.
  [-0.5, 4.3, 8.5],
  [-0.5, 3, 9.2],
  [-0.5, 1, 8],
  // The roof and the front wall of the room next door.
  [4.5, 4.3, 8.5],
  [4.5, 3, 9.2],
]
