// Decides what `cut: 'seen'` cuts. `seen-shader.ts` has the same rule for the GPU, and a browser test compares them.
//
// Follow the view ray through a point. The point is cut if the ray enters the seen space beyond it, and had not entered
// it before. So the ray is walked through the space's box, noting how deep inside it got before the point and after.
// Each step is as long as the depth where it starts allows, and one always ends on the point and one on the floor.
import { dot } from '../../spatial/compass'
import type { Mask } from '../../mask/layout'
import {
  BODY_CORE,
  BODY_FLARE,
  BODY_RIM,
  DEPTH_STEP,
  EDGE_END,
  EDGE_START,
  FLOOR_STEEPNESS,
  FLOOR_STEPS,
  JUTTING,
  LAST_STRIDE,
  LEAVING,
  MOST_JUTTING,
  MOST_LEAVING,
  MOST_STEPS,
  MOST_TAPER,
  OUTERMOST,
  SeenField,
  type SeenVolume,
  SHORTEST_STEP,
  SPARED_END,
  SPARED_START,
  TAPER,
  TOP_STEEPNESS,
  TOP_STEPS,
} from './seen-volume'

const share = (value: number, from: number, to: number) => Math.max(0, Math.min(1, (value - from) / (to - from)))

/** The view ray in grid space. It is at `through` when `t` is 0, and its `t` counts cells. */
class ViewRay {
  readonly through = new Float64Array(3)
  readonly direction = new Float64Array(3)
  start = 0.5
  end = 0.5
}

/** The grid's values at one place. */
class Sample {
  readonly place = new Float64Array(3)
  /** The ray's horizontal direction, one cell long. */
  readonly heading = new Float64Array(2)
  /** The depth in three dimensions, and the depth as seen from above. */
  depth = 0.5
  levelDepth = 0.5
  overFloor = 0.5
}

const ray = new ViewRay()
const sample = new Sample()
const depths = new Float64Array(4)

/** How strongly a seen space cuts a point that is given relative to the eye: 0 not at all, 1 fully. */
export function seenStrength(mask: Mask, volume: SeenVolume, point: Float64Array): number {
  aim(ray, mask, volume, point)
  return Math.max(bodyCut(ray, volume), spaceCut(ray, volume))
}

function aim(out: ViewRay, { lens }: Mask, { header, axes }: SeenVolume, point: Float64Array): void {
  const { through, direction } = out
  const distance = Math.sqrt(dot(point, point))
  out.start = lens.isPerspective ? -distance * header[SeenField.cellsPerUnit] : -Infinity
  out.end = Infinity
  for (let axis = 0; axis < 3; axis++) {
    const along = axes[axis]
    through[axis] = header[SeenField.eyeX + axis] + dot(point, along) * header[SeenField.cellsPerUnit]
    direction[axis] = (lens.isPerspective ? dot(point, along) / distance : -dot(lens.backward, along)) + 1e-12
    const toLow = ((axis < 2 ? 0 : header[SeenField.bottom]) - through[axis]) / direction[axis]
    const toHigh = (header[axis < 2 ? SeenField.width + axis : SeenField.top] - through[axis]) / direction[axis]
    out.start = Math.max(out.start, Math.min(toLow, toHigh))
    out.end = Math.min(out.end, Math.max(toLow, toHigh))
  }
}

/** The body always shows, even behind a crate that it sees over. */
function bodyCut({ through, direction }: ViewRay, { header }: SeenVolume): number {
  const radius = header[SeenField.bodyRadius]
  const end = Math.min(radius, header[SeenField.bodyHeight] / 2)
  const x = header[SeenField.feetX] - through[0]
  const y = header[SeenField.feetY] - through[1]
  const z = header[SeenField.feetZ] + end - through[2]
  const toFoot = x * direction[0] + y * direction[1] + z * direction[2]
  const nearest = (toFoot * direction[2] - z) / Math.max(1 - direction[2] * direction[2], 1e-6)
  const rise = Math.max(0, Math.min(header[SeenField.bodyHeight] - 2 * end, nearest))
  const ahead = toFoot + rise * direction[2]
  // The ground around the feet stays. Higher up, whatever reaches into the body is cut as far as its axis.
  if (ahead < (z > 0 ? BODY_CORE * end : 0)) return 0
  const aside = Math.hypot(x - ahead * direction[0], y - ahead * direction[1], z + rise - ahead * direction[2])
  return 1 - share(aside / radius - BODY_FLARE * Math.min(1, rise / end), BODY_CORE, BODY_RIM)
}

function spaceCut({ through, direction, start, end }: ViewRay, volume: SeenVolume): number {
  if (end <= Math.max(start, 0)) return 0
  const perCell = 1 / Math.max(Math.hypot(direction[0], direction[1]), 1e-3)
  for (let axis = 0; axis < 2; axis++) sample.heading[axis] = direction[axis] * perCell
  let before = OUTERMOST
  let after = OUTERMOST
  for (let step = 0, t = start; step < MOST_STEPS; step++) {
    for (let axis = 0; axis < 3; axis++) sample.place[axis] = through[axis] + t * direction[axis]
    read(sample, volume)
    const taper = Math.max(0, Math.min(MOST_TAPER, sample.overFloor * TAPER))
    if (t <= 0) before = Math.max(before, sample.depth)
    else after = Math.max(after, Math.min(sample.depth, sample.levelDepth - taper))
    if (before >= SPARED_END || after >= EDGE_END || t >= end) break

    const catchUp = ((end - t) * step) / (LAST_STRIDE * Math.max(1, LAST_STRIDE + 1 - step))
    let length = Math.max(SHORTEST_STEP, catchUp, (EDGE_END / 2 - sample.levelDepth) * perCell)
    if (sample.overFloor > 0.05 && direction[2] < 0) length = Math.min(length, sample.overFloor / -direction[2])
    t = Math.min(t + length, t < 0 ? 0 : end)
  }
  return share(after, EDGE_START, EDGE_END) * (1 - share(before, SPARED_START, SPARED_END))
}

/** Fills in a sample for its `place`. */
function read(out: Sample, { header, cells: { texels: corners } }: SeenVolume): void {
  const { place, heading } = out
  const spacing = header[SeenField.spacing]
  const columns = header[SeenField.width] / spacing
  const column = Math.max(0, Math.min(columns - 1, Math.floor(place[0] / spacing)))
  const row = Math.max(0, Math.min(header[SeenField.length] / spacing - 1, Math.floor(place[1] / spacing)))
  const x = place[0] / spacing - column
  const y = place[1] / spacing - row
  const first = (row * columns + column) * 4
  for (let corner = 0; corner < 4; corner++)
    depths[corner] = OUTERMOST + Math.floor(corners[first + corner] / (FLOOR_STEPS * TOP_STEPS)) * DEPTH_STEP
  const eastward = (depths[1] + depths[3] - depths[0] - depths[2]) / 2
  const northward = (depths[2] + depths[3] - depths[0] - depths[1]) / 2
  const leaving = Math.max(0, Math.min(MOST_LEAVING, -LEAVING * (eastward * heading[0] + northward * heading[1])))
  out.depth = out.levelDepth = out.overFloor = 0
  for (let corner = 0; corner < 4; corner++) {
    const node = corners[first + corner]
    const weight = (corner & 1 ? x : 1 - x) * (corner & 2 ? y : 1 - y)
    const overFloor = place[2] - (Math.floor(node / TOP_STEPS) % FLOOR_STEPS) * header[SeenField.heightStep]
    const underTop = (node % TOP_STEPS) * 2 * header[SeenField.heightStep] - place[2]
    const jutting = Math.max(0, Math.min(MOST_JUTTING, overFloor * JUTTING))
    out.depth +=
      weight *
      Math.min(depths[corner] + leaving - jutting, underTop * TOP_STEEPNESS, overFloor * FLOOR_STEEPNESS + SPARED_END)
    out.levelDepth += weight * depths[corner]
    out.overFloor += weight * overFloor
  }
}
