import { aStar } from 'ngraph.path'
import { type Grid, isClearLine, SIDES, type Spot } from '../level/grid'

/** Half the width that a walker needs. */
export const WALKER_RADIUS = 0.42

export const canWalkStraight = (grid: Grid, from: Spot, to: Spot) =>
  isClearLine(from, to, (x, z) => grid.hasRoom(x, z, WALKER_RADIUS))

/** Finds ways through the part of a grid that can be reached from `start`. */
export function createPathfinder(grid: Grid, start: Spot) {
  const reachable = new Set(grid.reachableFrom(start))
  const distance = (a: { id: unknown }, b: { id: unknown }) => {
    const [[ax, az], [bx, bz]] = [grid.centreOf(a.id as number), grid.centreOf(b.id as number)]
    return Math.hypot(ax - bx, az - bz)
  }
  // The search calls only these two methods, so the grid stands in for a graph that would need a million nodes.
  // It knows its goal by identity, so a cell must get the same node each time.
  const nodes = new Map<number, { id: number }>()
  const getNode = (id: number) => nodes.get(id) ?? nodes.set(id, { id }).get(id)!
  const graph = {
    getNode,
    forEachLinkedNode(id: number, visit: (node: { id: number }) => void) {
      const [x, z] = grid.centreOf(id)
      for (const [dx, dz] of SIDES) if (grid.isWalkable(x + dx, z + dz)) visit(getNode(grid.indexAt(x + dx, z + dz)))
    },
  }
  const search = aStar(graph as unknown as Parameters<typeof aStar>[0], { distance, heuristic: distance })

  /** The spot itself if a walker fits there, or else the middle of the nearest cell close by. */
  function nearestPlace([x, z]: Spot): Spot | undefined {
    const isOpen = ([atX, atZ]: Spot) => grid.hasRoom(atX, atZ, WALKER_RADIUS) && reachable.has(grid.indexAt(atX, atZ))
    const around = Array.from({ length: 49 }, (_, i): Spot => [
      Math.floor(x) + (i % 7) - 2.5,
      Math.floor(z) + Math.floor(i / 7) - 2.5,
    ])
    around.sort((a, b) => Math.hypot(a[0] - x, a[1] - z) - Math.hypot(b[0] - x, b[1] - z))
    return [[x, z] as Spot, ...around].find(isOpen)
  }

  /** The corners of the way, with none for a goal that is out of reach. */
  function findPath(from: Spot, wanted: Spot): Spot[] {
    const to = nearestPlace(wanted)
    if (!to) return []
    const cells = search.find(grid.indexAt(...from), grid.indexAt(...to)).reverse()
    const spots = [...cells.map(({ id }) => grid.centreOf(id as number)), to]
    const corners: Spot[] = []
    spots.forEach((spot, i) => {
      if (i === spots.length - 1 || !canWalkStraight(grid, corners.at(-1) ?? from, spots[i + 1])) corners.push(spot)
    })
    return corners
  }

  return { nearestPlace, findPath }
}
