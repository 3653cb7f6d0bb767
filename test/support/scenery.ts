/** The ids of an adapter's meshes start here, and a free one is used again before a new one. */
const FIRST_ID = 2 ** 28
const MOST_IN_A_TEST = 2000

/** How many meshes and instances an adapter holds as occluders. */
export const countScenery = (occlusion) =>
  Array.from({ length: MOST_IN_A_TEST }, (_, i) => occlusion.objectOf(FIRST_ID + i)).filter(Boolean).length
