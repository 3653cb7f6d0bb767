// Upright boxes, and a slow and obvious way to cast at them.
export const span = (low, high) => ({
  position: low.map((from, axis) => (from + high[axis]) / 2),
  scale: low.map((from, axis) => high[axis] - from),
})

/** Where the way from one point to another enters each box, nearest first. `reach` is in lengths of that way. */
export function castAtBoxes(boxes, from, to, reach = 1 + 1e-6) {
  const entries = []
  for (const { position, scale } of boxes) {
    let [entry, exit] = [-Infinity, reach]
    for (let axis = 0; axis < 3; axis++) {
      const one = (position[axis] - scale[axis] / 2 - from[axis]) / (to[axis] - from[axis])
      const other = (position[axis] + scale[axis] / 2 - from[axis]) / (to[axis] - from[axis])
      entry = Math.max(entry, Math.min(one, other))
      exit = Math.min(exit, Math.max(one, other))
    }
    if (entry > 0 && entry < exit) entries.push(entry)
  }
  return entries.sort((a, b) => a - b).map((entry) => from.map((start, axis) => start + entry * (to[axis] - start)))
}
