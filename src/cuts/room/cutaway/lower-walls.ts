// Which walls come down for one camera, and the part of the plan that goes with them.
import { BODY } from '../measures'
import { lengthBetween } from '../shape/outline'
import type { Work } from '../work'
import type { Opening } from './opening'
import { WALL_MARGIN } from './texels'
import { pointOn, type WallPiece } from './wall-pieces'

/** The sine of the angle by which a wall must turn its back on the camera. One that is seen edge on stands. */
const TURNED_AWAY = 0.08
/** How far behind a wall it may hide the floor of an open room. */
const LONGEST_SHADOW = 3 * BODY
/** A lowered wall keeps this much at full height where it meets a standing one, so that the corner is whole. */
const PIER = 0.16 * BODY
/** What stands out from a lowered wall by this much, such as a chimney or a torch, goes with it. */
const BUTTRESS = 0.45 * BODY
/** Standing pieces whose ends are nearer than this are one wall, whatever short edges or cross walls lie between. */
const WIDEST_JOINT = 1.2 * BODY
/** In steps of the lattice: how far from its edge the lowered part's depth matters. */
const EXACT_TO = 1.5

/** `toCamera` is a unit vector in the plan's space. A camera that looks straight down lowers nothing that may stand. */
export function shouldLower({ lattice, anyOpen, top }: Opening, piece: WallPiece, toCamera: Float64Array): boolean {
  const level = Math.sqrt(toCamera[0] ** 2 + toCamera[1] ** 2)
  const facing = (piece.alongX * toCamera[1] - piece.alongY * toCamera[0]) / Math.max(level, 0.5)
  if (piece.lowering === 'always' || (piece.lowering === 'if near or in the way' && facing < -TURNED_AWAY)) return true
  if (facing < TURNED_AWAY) return false
  // It faces the camera, but may stand before another part of what is open, as the inner wall of an L does.
  const shadow = Math.min(LONGEST_SHADOW, piece.thickness + (top * level) / Math.abs(toCamera[2]))
  for (let along = 0.25 * piece.length; along < piece.length; along += 0.5 * piece.length) {
    for (let behind = 1; behind < shadow; behind++) {
      const x = piece.x + along * piece.alongX - (behind * toCamera[0]) / level
      const y = piece.y + along * piece.alongY - (behind * toCamera[1]) / level
      if (anyOpen[lattice.nodeNear(x, y)] > 3) return true
    }
  }
  return false
}

/** How far inside the lowered part of the building each node is. `choice` has a 1 for each piece that is lowered. */
export function* findLowered(opening: Opening, choice: Uint8Array): Work<Float32Array> {
  const { lattice, pieces, building, lidded, open, air, outdoors, hasRoof } = opening
  const isWhole = pieces.map(({ lowering }, i) => lowering === 'if near or in the way' && !choice[i])
  // Where two standing walls meet, each runs on through the other.
  const runOn = (piece: WallPiece, end: number) =>
    pieces.reduce((most, other, i) => {
      const gap = isWhole[i] && other !== piece ? lengthBetween(pointOn(piece, end), pointOn(other, 1 - end)) : Infinity
      return gap < WIDEST_JOINT ? Math.max(most, gap, other.thickness) : most
    }, 0)
  const [runsBack, runsOn] = [0, 1].map((end) => pieces.map((piece, i) => (isWhole[i] ? runOn(piece, end) : 0)))
  yield 2 * pieces.length ** 2

  const depthAt = (node: number, column: number, row: number) => {
    // Squared distances to the nearest pieces, and distances to the nearest walls, each a rectangle behind its piece.
    let toLowered = 1e12
    let toStanding = 1e10
    let pastLowered = Infinity
    let pastStanding = Infinity
    const nodeX = lattice.xOf(column)
    const nodeY = lattice.yOf(row)
    // Most of a cutaway's time goes here. Plain comparisons spare most pieces the slower `Math.min` and `Math.max`.
    for (let i = 0; i < pieces.length; i++) {
      const { x, y, alongX, alongY, length, thickness } = pieces[i]
      const along = (nodeX - x) * alongX + (nodeY - y) * alongY
      const behind = (nodeX - x) * alongY - (nodeY - y) * alongX
      const pastEnds = Math.abs(along - length / 2) - length / 2
      const pastFaces = Math.abs(behind - thickness / 2) - thickness / 2
      const squared = behind * behind + (pastEnds > 0 ? pastEnds * pastEnds : 0)
      if (choice[i]) {
        if (squared < toLowered) toLowered = squared
        if (pastFaces < pastLowered) pastLowered = Math.min(pastLowered, Math.max(pastFaces, pastEnds - thickness))
      } else {
        if (squared < toStanding) toStanding = squared
        if (pastFaces < pastStanding && isWhole[i])
          pastStanding = Math.min(pastStanding, Math.max(pastFaces, -along - runsBack[i], along - length - runsOn[i]))
      }
    }
    // What is in a room does as the nearest wall does. Round a building, all that is under its eaves goes.
    const nearerToLowered = (Math.sqrt(toStanding) - Math.sqrt(toLowered)) / 2 / lattice.step
    const inRoom = outdoors[node] > 0 ? -2 : air[node]
    const withWalls = Math.min((BUTTRESS - pastLowered) / lattice.step, Math.max(nearerToLowered, 0.5 - open[node]))
    const withRooms = Math.min(inRoom + 1, nearerToLowered)
    const withEaves = hasRoof && outdoors[node] > 0 ? air[node] - WALL_MARGIN : -Infinity
    return Math.min((pastStanding - PIER) / lattice.step, Math.max(withWalls, withRooms, withEaves))
  }
  const depths = new Float32Array(lattice.size).fill(-EXACT_TO)
  for (let row = 0; row < lattice.rows; row++) {
    let steps = lattice.columns / 4
    for (let column = 0, node = row * lattice.columns, last = 0; column < lattice.columns; column++, node++) {
      // A depth changes by at most one step from node to node, so a large one holds for the next few too.
      if (Math.abs(last) > EXACT_TO + 1) last -= Math.sign(last)
      else if (building[node] < -EXACT_TO || (hasRoof && lidded[node] > EXACT_TO)) continue
      else {
        last = depthAt(node, column, row)
        steps += pieces.length / 2
      }
      depths[node] = last
    }
    yield steps
  }
  return depths
}
