// The game in saved-game.bin: that of bf10083, with a hero in a roofed house of two rooms, and an actor in each.
import * as before from '../bf10083/game'

export const OCCLUDERS = [
  ...before.OCCLUDERS,
  // The house's floor, its front, back, left, middle and right walls, and its roof.
  { position: [-14, 0.9, -4], scale: [10.4, 0.2, 5.4] },
  ...[-1.5, -6.5].map((z) => ({ position: [-14, 2.5, z], scale: [10, 3, 0.4] })),
  ...[-19, -14, -9].map((x) => ({ position: [x, 2.5, -4], scale: [0.4, 3, 5.4] })),
  { position: [-14, 4.15, -4], scale: [10.4, 0.3, 5.4] },
]
export const TARGETS = [
  ...before.TARGETS,
  { position: [-11.5, 1, -4.5], cut: 'room' },
  { position: [-10.2, 1, -5.2], trigger: 'never' },
  { position: [-16.5, 1, -4], trigger: 'never' },
]
/** By the number of the target. */
export const ACTORS = { 7: { fadeOpacity: 0.6 }, 8: {} }

/** At rest only: how long a room takes to open is no promise. */
export const FRAMES_READ = [60]
export const POINTS_READ = [
  // The roof, the front wall at the chest and at the ankle, the floor and the back wall of the hero's room.
  [-11.5, 4.3, -3],
  [-11.5, 2.5, -1.3],
  [-11.5, 1.2, -1.3],
  [-11.5, 1, -3],
  [-11.5, 2.8, -6.3],
  // The roof of the room next door.
  [-16.5, 4.3, -4],
]
