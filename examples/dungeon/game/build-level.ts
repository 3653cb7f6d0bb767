import { addEntity } from 'bitecs'
import { addGridOccluders, type OccluderFields, type OcclusionWorld, setOccluder } from 'bitecs-occlusion-mask'
import { Cell } from '../level/grid'
import { type Doorway, type Level, middleOf, type Room, WALL_HEIGHT } from '../level/level'
import { ARCH, CROWN, PILLAR, ROOF_HALF, TRUNK } from '../level/meshes'

const STONE = [0.6, 0.58, 0.56]
const PALE_STONE = [0.76, 0.7, 0.6]
const WOOD = [0.52, 0.32, 0.16]
const LEAVES = [0.3, 0.58, 0.24]
const TILES = [0.72, 0.3, 0.22]
const GROUND_MARGIN = 120

const turnedFor = ({ isAlongX }: Doorway) => (isAlongX ? [0, 0, 0, 1] : [0, Math.SQRT1_2, 0, Math.SQRT1_2])

/** Adds the level's occluders, and returns the entities of its doors and of its pitched roofs. */
export function buildLevel(world: OcclusionWorld, level: Level): { doors: number[]; roofs: number[] } {
  const { columns, rows, cells } = level.grid
  const add = (fields: OccluderFields) => {
    const eid = addEntity(world)
    setOccluder(world, eid, fields)
    return eid
  }

  // The ground is an ordinary occluder. It is the gate that spares it, as the classic technique shows.
  add({
    position: [columns / 2, -0.25, rows / 2],
    scale: [columns + GROUND_MARGIN, 0.5, rows + GROUND_MARGIN],
    color: STONE,
  })
  addGridOccluders(world, {
    columns,
    rows,
    blocked: cells.map((cell) => +(cell === Cell.wall)),
    wallHeight: WALL_HEIGHT,
    color: STONE,
  })

  for (const [x, z] of level.pillars) add({ mesh: PILLAR, position: [x, 0, z], color: PALE_STONE })
  for (const arch of level.arches)
    add({ mesh: ARCH, position: [arch.spot[0], 0, arch.spot[1]], rotation: turnedFor(arch), color: PALE_STONE })
  for (const [x, z] of level.trees) {
    add({ mesh: TRUNK, position: [x, 0, z], color: WOOD })
    add({ mesh: CROWN, position: [x, 0, z], color: LEAVES, mode: 'foliage' })
  }
  level.halls.flatMap(flatRoof).forEach(add)
  const roofs = level.houses.flatMap((house, i) => fadingRoof(house, i + 1)).map(add)
  const doors = level.doors.map((door) =>
    add({
      position: [door.spot[0], 1.35, door.spot[1]],
      rotation: turnedFor(door),
      scale: [2, 2.7, 0.25],
      color: WOOD,
      dynamic: true,
      // A door opens for anyone near, so it hides nobody. It is tall enough to count as a wall if it were not passive.
      mode: 'passive',
    }),
  )
  return { doors, roofs }
}

function flatRoof(room: Room): OccluderFields[] {
  const { left, columns, rows } = room
  const [x, z] = middleOf(room)
  const beams = Array.from({ length: 4 }, (_, i) => ({
    position: [left + (columns * i) / 3, WALL_HEIGHT + 0.4, z],
    scale: [0.35, 0.2, rows + 1.7],
    color: WOOD.map((channel) => channel * 0.7),
  }))
  return [{ position: [x, WALL_HEIGHT + 0.15, z], scale: [columns + 1.4, 0.3, rows + 1.4], color: TILES }, ...beams]
}

function fadingRoof(room: Room, group: number): OccluderFields[] {
  const { columns, rows } = room
  const [x, z] = middleOf(room)
  const parts = [
    ...[1, -1].map((mirror) => ({
      mesh: ROOF_HALF,
      position: [x, WALL_HEIGHT, z],
      scale: [mirror * (columns + 2.6), 2.6, rows + 2.6],
      color: TILES,
    })),
    { position: [x + 2, WALL_HEIGHT + 2.1, z - 2], scale: [0.9, 1.8, 0.9], color: STONE },
  ]
  return parts.map((part) => ({ ...part, mode: 'fade', group, fadeOpacity: 0.1 }))
}
