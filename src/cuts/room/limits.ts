// Finds the cells that are cut at their own height, called a limit, and not at the surface. The limit is over what
// stands free, such as a statue, and under what the surface would leave hanging, such as a lamp.
import type { Field, CellMask } from '../../rooms/lattice'
import type { Plan } from '../../rooms/plan'
import { POST, STUB } from '../../rooms/proportions'
import { firstFrom, hasLayer, LAYER, LAYER_COUNT, layerAt, setLayers, WORDS } from '../../survey/layers'
import { greater, lesser } from '../../spatial/numbers'
import { IdList } from '../../spatial/arrays'
import { repeat, type Work } from '../../survey/work'
import type { Opening } from './opening'
import type { Heights, Surface } from './surface'

export const NO_LIMIT = 0

const cellOf = (voxel: number) => (voxel / LAYER_COUNT) | 0

/** Finds the connected clusters of voxels, within some part of the level, that are not anchored. */
class ClusterFinder {
  /** By cell, as layers: the visited voxels, and those of them that are in a loose cluster. */
  private readonly met: Int32Array
  readonly loose: Int32Array
  private readonly anchored: Int32Array
  private readonly cluster = new IdList()
  private readonly waiting = new IdList()
  private isAnchored = false
  private isOwnThing = false

  constructor(
    private readonly plan: Plan,
    private readonly isWithin: (cell: number, layer: number) => boolean,
    private readonly isAnchor: (cell: number, layer: number, firstCell: number) => boolean,
    /** A cluster with no voxel that passes this test counts as anchored. */
    private readonly mayBeLoose: (cell: number, layer: number) => boolean = () => true,
  ) {
    ;[this.met, this.loose, this.anchored] = [0, 1, 2].map(() => new Int32Array(plan.site.count * WORDS))
  }

  /** Follows the cluster of each voxel in a list, downward first, until it is complete or is found to be anchored. */
  search(starts: IdList): Work {
    const { cluster, waiting } = this
    let next = 0
    return repeat(
      () => {
        if (waiting.count > 0 && !this.isAnchored) return this.grow(waiting.ids[--waiting.count])
        for (let i = 0; i < cluster.count; i++) {
          const layer = cluster.ids[i] % LAYER_COUNT
          setLayers(
            this.isAnchored || !this.isOwnThing ? this.anchored : this.loose,
            cellOf(cluster.ids[i]),
            layer,
            layer,
          )
        }
        cluster.count = waiting.count = 0
        this.isAnchored = this.isOwnThing = false
        if (next === starts.count) return false
        this.meet(cellOf(starts.ids[next]), starts.ids[next++] % LAYER_COUNT)
        return true
      },
      30,
      7,
    )
  }

  private grow(voxel: number): true {
    const { site } = this.plan
    const cell = cellOf(voxel)
    const layer = voxel % LAYER_COUNT
    const x = site.columnOf(cell)
    if (layer < LAYER_COUNT - 1) this.meet(cell, layer + 1)
    if (x > 0) this.meet(cell - 1, layer)
    if (x < site.columns - 1) this.meet(cell + 1, layer)
    if (cell >= site.columns) this.meet(cell - site.columns, layer)
    if (cell + site.columns < site.count) this.meet(cell + site.columns, layer)
    if (layer > 0) this.meet(cell, layer - 1)
    return true
  }

  private meet(cell: number, layer: number): void {
    const { site } = this.plan
    const { cluster } = this
    if (!hasLayer(site.tileOf(cell).all, site.columnIn(cell), layer) || !this.isWithin(cell, layer)) return
    if (hasLayer(this.met, cell, layer)) return void (this.isAnchored ||= hasLayer(this.anchored, cell, layer))
    setLayers(this.met, cell, layer, layer)
    cluster.push(cell * LAYER_COUNT + layer)
    this.waiting.push(cell * LAYER_COUNT + layer)
    this.isOwnThing ||= this.mayBeLoose(cell, layer)
    this.isAnchored ||= this.isAnchor(cell, layer, cellOf(cluster.ids[0]))
  }
}

export interface Limits {
  /** By cell: the height of its limit, or `NO_LIMIT`. */
  readonly heights: Field
  /** The cells of the clusters that are kept or removed whole. The surface does not cut there. */
  readonly uncapped: CellMask
}

export function* findLimits(
  plan: Plan,
  opening: Opening,
  surface: Surface,
  cut: CellMask,
  heights: Heights,
): Work<Limits> {
  const limits = { heights: plan.site.newField(), uncapped: plan.site.newMask() }
  yield* spare(limits, plan, opening, surface, cut, heights)
  yield* removeHanging(limits, plan, surface, cut)
  return limits
}

/** Adds the voxels of a cell between two layers to a list. */
function listVoxels(list: IdList, { site }: Plan, cell: number, first: number, last: number): void {
  const { all } = site.tileOf(cell)
  const column = site.columnIn(cell)
  for (let layer = firstFrom(all, column, first); layer <= last; layer = firstFrom(all, column, layer + 1))
    list.push(cell * LAYER_COUNT + layer)
}

/** In an open room the limit is just under whatever hangs from the walls or the ceiling, so tall moving things stay whole. */
function* spare(
  limits: Limits,
  plan: Plan,
  { open }: Opening,
  { lows }: Surface,
  cut: CellMask,
  { top }: Heights,
): Work {
  const { site, bounds, base, band } = plan
  // Furniture that only stands near a wall is whole without the wall's cells.
  const reachesIntoWall = (cell: number, layer: number) =>
    layer >= layerAt(base[cell] + band) || hasLayer(site.tileOf(cell).up, site.columnIn(cell), layer)
  const isFarFrom = (a: number, b: number) =>
    Math.max(Math.abs(site.columnOf(a) - site.columnOf(b)), Math.abs(site.rowOf(a) - site.rowOf(b))) > POST
  const finder = new ClusterFinder(
    plan,
    (cell, layer) => layer >= layerAt(lows[cell]) && (!bounds[cell] || reachesIntoWall(cell, layer)),
    (cell, layer, first) =>
      bounds[cell] === 1 ||
      layer === LAYER_COUNT - 1 ||
      (layer > layerAt(base[cell] + Math.max(band, top)) && (!open[cell] || isFarFrom(cell, first))),
    // Furniture has a top, or is passive. Anything else is a strip of a leaning wall.
    (cell, layer) =>
      hasLayer(site.tileOf(cell).up, site.columnIn(cell), layer) ||
      !hasLayer(site.tileOf(cell).solid, site.columnIn(cell), layer),
  )
  const starts = new IdList()
  yield* site.each((cell) => {
    if (!cut[cell] || bounds[cell]) return
    const first = layerAt(lows[cell])
    listVoxels(starts, plan, cell, first, greater(first, layerAt(base[cell] + band) - 1))
  }, 4)
  yield* finder.search(starts)
  yield* site.each((cell) => {
    if (!cut[cell] || bounds[cell]) return
    const first = layerAt(lows[cell])
    const isLoose = firstFrom(finder.loose, cell, first) < LAYER_COUNT
    if (!open[cell] && !isLoose) return
    let layer = first - 1
    do layer = firstFrom(site.tileOf(cell).all, site.columnIn(cell), layer + 1)
    while (layer < LAYER_COUNT && hasLayer(finder.loose, cell, layer))
    if (layer <= first + 1) return
    limits.heights[cell] = (layer - 0.5) * LAYER
    limits.uncapped[cell] = +isLoose
  }, 8)
}

/** A cluster that the cut has touched, and that does not reach down to the floor, would hang. It is removed. */
function* removeHanging(limits: Limits, plan: Plan, { lows, highs }: Surface, cut: CellMask): Work {
  const { site, base } = plan
  const { columns, count } = site
  const lastLayers = new Uint8Array(count)
  yield* site.each(
    (cell) =>
      void (lastLayers[cell] = cut[cell]
        ? layerAt(limits.heights[cell] || (lows[cell] + highs[cell]) / 2)
        : LAYER_COUNT - 1),
  )
  // What meets a wall only just under the cut, such as the tip of a rafter, is seldom fixed to it.
  const lastHeld = (cell: number) => lastLayers[cell] - 2 * (cut[cell] & plan.bounds[cell])
  const finder = new ClusterFinder(
    plan,
    (cell, layer) => layer <= lastHeld(cell),
    (cell, layer) => !cut[cell] || layer <= layerAt(lesser(base[cell], lows[cell] - STUB) + STUB / 2),
  )
  const starts = new IdList()
  yield* site.each((cell) => {
    if (!cut[cell] || cell < columns || cell + columns >= count) return
    const beside = Math.min(
      lastLayers[cell - 1],
      lastLayers[cell + 1],
      lastLayers[cell - columns],
      lastLayers[cell + columns],
    )
    const first = Math.min(lastHeld(cell), beside + 1)
    listVoxels(starts, plan, cell, first, lastHeld(cell))
  }, 8)
  yield* finder.search(starts)
  yield* site.each((cell) => {
    const lowest = cut[cell] ? firstFrom(finder.loose, cell, 0) : LAYER_COUNT
    if (lowest === LAYER_COUNT) return
    limits.heights[cell] = (lowest - 0.5) * LAYER
    limits.uncapped[cell] = 1
  })
}
