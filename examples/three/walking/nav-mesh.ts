import type { NavMesh } from 'navcat'
import { generateSoloNavMesh } from 'navcat/blocks'
import { Box3, MathUtils, Triangle, Vector3 } from 'three'

export const HERO_HEIGHT = 1.8
/** The usual step keeps him off beds and chairs. The high one is for the chunky stairs of a modular kit. */
export const [USUAL_STEP, HIGH_STEP] = [0.3, 0.6]
/** As he is when he turns sideways, so that he fits through a door 0.6 wide. */
export const HERO_RADIUS = 0.2
const STEEPEST_DEGREES = 50
const [FINEST_CELL, USUAL_CELL, CELL_HEIGHT] = [0.05, 0.15, 0.05]
/** So many cells are quick to build, so a level as small as a house gets finer ones, for its narrow doors. */
const FEW_CELLS = 100_000
/** More cells would take too long to build, and more square units would make them so coarse that doorways close. */
const [MOST_CELLS, MOST_AREA] = [500_000, 80_000]
/** A cell's height is counted in 13 bits. */
const TALLEST = 8000 * CELL_HEIGHT

/** All of a level, or of a very large one the part where its triangles are thickest. */
export function walkableBounds(triangles: Float32Array, widest = Infinity): { bounds: Box3; isWhole: boolean } {
  const all = new Box3().setFromArray(triangles)
  const full = all.getSize(new Vector3())
  const width = Math.min(widest, Math.max(Math.sqrt(MOST_AREA), MOST_AREA / Math.min(full.x, full.z)))
  const size = full.clone().min(new Vector3(width, TALLEST, width))
  const middle = new Vector3(median(triangles, 0), median(triangles, 1), median(triangles, 2))
  const inset = all.expandByVector(size.clone().multiplyScalar(-0.5))
  return {
    bounds: new Box3().setFromCenterAndSize(middle.clamp(inset.min, inset.max), size),
    isWhole: size.equals(full),
  }
}

/** What lies outside `bounds` is pressed flat against them. */
export function buildNavMesh(triangles: Float32Array, bounds: Box3, highestStep: number): NavMesh {
  const positions = triangles.slice()
  const [triangle, normal] = [new Triangle(), new Vector3()]
  for (let at = 0; at < positions.length; at += 9) {
    const corners = [triangle.a, triangle.b, triangle.c]
    corners.forEach((corner, i) => corner.fromArray(positions, at + 3 * i).clamp(bounds.min, bounds.max))
    // The page draws both sides of a face, so a floor that was modelled upside down is still a floor.
    if (triangle.getNormal(normal).y < 0) corners.reverse()
    corners.forEach((corner, i) => corner.toArray(positions, at + 3 * i))
  }

  const size = bounds.getSize(new Vector3())
  const cellFor = (count: number) => Math.sqrt((size.x * size.z) / count)
  const cellSize = Math.max(MathUtils.clamp(cellFor(FEW_CELLS), FINEST_CELL, USUAL_CELL), cellFor(MOST_CELLS))
  // A cell is taken for a ledge if its two neighbours are more than a step apart, as on any stairs in coarse cells.
  const step = Math.max(highestStep, 2 * (cellSize * Math.tan(MathUtils.degToRad(STEEPEST_DEGREES)) + CELL_HEIGHT))
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, i) => i)
  return generateSoloNavMesh(
    { positions, indices },
    {
      cellSize,
      cellHeight: CELL_HEIGHT,
      walkableRadiusWorld: HERO_RADIUS,
      walkableRadiusVoxels: Math.ceil(HERO_RADIUS / cellSize),
      walkableClimbWorld: step,
      walkableClimbVoxels: Math.round(step / CELL_HEIGHT),
      walkableHeightWorld: HERO_HEIGHT,
      walkableHeightVoxels: Math.round(HERO_HEIGHT / CELL_HEIGHT),
      walkableSlopeAngleDegrees: STEEPEST_DEGREES,
      borderSize: 0,
      // In cells. Table tops and the like are left out.
      minRegionArea: Math.ceil(2 / cellSize ** 2),
      mergeRegionArea: 400,
      maxSimplificationError: 1,
      maxEdgeLength: Math.round(6 / cellSize),
      maxVerticesPerPoly: 6,
      detailSampleDistance: 1,
      detailSampleMaxError: 0.15,
    },
  ).navMesh
}

function median(positions: Float32Array, axis: number): number {
  const values = positions.filter((_, i) => i % 3 === axis).sort()
  return values[values.length >> 1]
}
