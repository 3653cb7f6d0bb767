import { addEntity, createWorld } from 'bitecs'
import {
  createOccluderMesh,
  type OccluderFields,
  type OccluderMesh,
  setOccluder,
  withOcclusion,
} from 'bitecs-occlusion-mask'
import { mat4, vec3 } from 'gl-matrix'
import { block } from '../../examples/dungeon/level/shapes'

/** A default target's. */
export const BODY_HEIGHT = 1.8
export const BODY_RADIUS = 0.4
/** Room for a camera and a crowd. */
const SPARE_ENTITIES = 300

export type Point = [number, number, number]

export interface Box {
  position: Point
  scale: Point
}

export interface Piece {
  /** Corners of unindexed triangles. Pieces that share the array share a mesh. */
  positions: Float32Array
  matrix: number[]
}

/** A level as plain data that the module and each peer can be built from. Y is up. */
export interface Level {
  name: string
  boxes: Box[]
  pieces: Piece[]
  /** For a grid level: a random place where a body fits. Other levels are searched for floors. */
  chooseSpot?(random: () => number): Point
}

/** Worlds that are given the same `meshes` share them. */
export function createLevelWorld({ boxes, pieces }: Level, meshes = new Map<Float32Array, OccluderMesh>()) {
  const world = withOcclusion(createWorld(), { capacity: boxes.length + pieces.length + SPARE_ENTITIES })
  const add = (fields: OccluderFields) => {
    const eid = addEntity(world)
    setOccluder(world, eid, fields)
    return eid
  }
  const boxEntities = boxes.map(add)
  for (const { positions, matrix } of pieces) {
    if (!meshes.has(positions)) meshes.set(positions, createOccluderMesh({ positions }))
    add({ mesh: meshes.get(positions), matrix })
  }
  return { world, boxEntities }
}

const CUBE = Float32Array.from(block([0, -0.5, 0], [1, 1, 1]))

/** The corners of all of a level's triangles, in world space, counter-clockwise from outside. */
export function mergeLevel({ boxes, pieces }: Level): Float32Array {
  const all = [
    ...boxes.map(({ position, scale }) => ({
      positions: CUBE,
      matrix: mat4.fromRotationTranslationScale([], [0, 0, 0, 1], position, scale),
    })),
    ...pieces,
  ]
  const merged = new Float32Array(all.reduce((sum, { positions }) => sum + positions.length, 0))
  const corner: Point = [0, 0, 0]
  let length = 0
  for (const { positions, matrix } of all) {
    const isMirrored = mat4.determinant(matrix) < 0
    for (let i = 0; i < positions.length; i += 3, length += 3) {
      const at = isMirrored ? positions.length - 3 - i : i
      merged.set(
        vec3.transformMat4(corner, vec3.set(corner, positions[at], positions[at + 1], positions[at + 2]), matrix),
        length,
      )
    }
  }
  return merged
}
