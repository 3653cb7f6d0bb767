// Scenes that repeat exactly, each with one target of radius 7 and a camera that follows it.
import { addEntity } from 'bitecs'
import {
  createOccluderMesh,
  type OccluderFields,
  type OccluderMesh,
  type OcclusionWorld,
  setCamera,
  setOccluder,
  setTarget,
  type TargetFields,
} from 'bitecs-occlusion-mask'
import { mat4, quat, vec3 } from 'gl-matrix'
import { BoxGeometry, type BufferGeometry, CapsuleGeometry } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { createLevelWorld, type Level, type Point } from '../levels/level'
import { houseLevel } from '../levels/storeys'
import { FRAMES_A_STRETCH, FROM_FEET_TO_EYE, RADIUS } from './seen'

export type CutName = NonNullable<TargetFields['cut']>

export const FRAME_TIME = 1 / 60
const FRAMES = 180
/** Frames that the target spends at each new place. */
const STAY = 90
const ORIGIN: Point = [0, 0, 0]
/** In the house's hall. */
const IN_THE_HALL: Point = [-1, 0, 1.5]
const NOTHING: Level = { name: 'nothing', boxes: [], pieces: [] }

export interface Scene {
  name: string
  frames: number
  /** Set if the target goes to a new place after each so many frames. */
  stay?: number
  /** `move` sets the scene for a frame. Frames before 0 lead up to the timed ones. */
  build(): { world: OcclusionWorld; camera: number; feet: Point; move(frame: number): void }
}

interface Script {
  feetAt(frame: number): ArrayLike<number>
  cameras?: number
  /** So many occluders beside the level's, each with these fields in each frame. */
  movers?: number
  moverAt?(frame: number, mover: number): OccluderFields
}

/** The scenes share each level's meshes, which take long to build. */
const meshes = new Map<Float32Array, OccluderMesh>()

function stage(level: Level, cut: CutName, { feetAt, cameras = 1, movers = 0, moverAt }: Script): Scene['build'] {
  return () => {
    const { world } = createLevelWorld(level, meshes)
    const addEntities = (length: number) => Array.from({ length }, () => addEntity(world))
    const [[target], views, others] = [1, cameras, movers].map(addEntities)
    const projection = mat4.perspective([], Math.PI / 4, 16 / 9, 0.1, 200)
    const feet: Point = [0, 0, 0]
    setTarget(world, target, { cut, radius: RADIUS, radiusUnit: 'world', trigger: 'always' })

    function move(frame: number): void {
      setTarget(world, target, { position: vec3.copy(feet, feetAt(frame) as Point) })
      views.forEach((camera, i) => {
        const eye = vec3.add([], feet, vec3.rotateY([], FROM_FEET_TO_EYE, ORIGIN, (i * Math.PI) / 2))
        setCamera(world, camera, { view: mat4.lookAt([], eye, feet, [0, 1, 0]), projection, width: 1280, height: 720 })
      })
      others.forEach((eid, mover) => setOccluder(world, eid, moverAt!(frame, mover)))
    }
    return { world, camera: views[0], feet, move }
  }
}

const toMesh = ({ attributes, index }: BufferGeometry) =>
  createOccluderMesh({ positions: attributes.position.array, indices: index?.array })

/** The house as one mesh of about 100,000 triangles, on a deck. */
function createShip(): OccluderMesh {
  const boxes = [{ position: [0, -0.1, 0], scale: [30, 0.2, 14] }, ...houseLevel().boxes.slice(1)]
  const parts = boxes.map(({ position: [x, y, z], scale }) => {
    const segments = scale.map((size) => Math.ceil(size * 5.1))
    return new BoxGeometry(scale[0], scale[1], scale[2], ...segments).translate(x, y, z)
  })
  return toMesh(mergeGeometries(parts))
}

/** It sails at 6 units a second, turns and rolls. */
function shipAt(frame: number): mat4 {
  const time = frame * FRAME_TIME
  const turn = quat.fromEuler([], 4 * Math.sin(time), 6 * time, 0)
  return mat4.fromRotationTranslation([], turn, [6 * time, 0.3 * Math.sin(1.3 * time), 0])
}

function doorAt(frame: number, [x, y, z]: Point): OccluderFields {
  const angle = 0.8 + 0.8 * Math.sin(frame / 15)
  const position: Point = [x + 2 + 0.5 * Math.cos(angle), y + 1.05, z - 0.5 * Math.sin(angle)]
  return { position, rotation: quat.setAxisAngle([], [0, 1, 0], angle), scale: [1, 2.1, 0.06] }
}

export function walkScene(level: Level, walk: Point[], cut: CutName, cameras: number): Scene {
  const build = stage(level, cut, { feetAt: (frame) => walk[Math.max(0, frame)], cameras })
  return { name: `while walking: ${level.name}`, frames: walk.length, build }
}

export function listScenes(level: Level, walk: Point[], cut: CutName): Scene[] {
  const [spot] = walk
  const standing = (name: string, movers: number, moverAt: Script['moverAt']): Scene => ({
    name: `standing, while ${name}: ${level.name}`,
    frames: FRAMES,
    build: stage(level, cut, { feetAt: () => spot, movers, moverAt }),
  })
  const farBoxAt = (frame: number, box: number): Point => [
    1000 + (box % 30) * 3 + Math.sin(frame / 20 + box),
    0,
    1000 + Math.floor(box / 30) * 3,
  ]
  // Between two places the target stays far outside the level, so that it brings nothing along from the last.
  const places = walk.filter((_, frame) => frame % FRAMES_A_STRETCH === 0).flatMap((place) => [place, [500, 0, 500]])
  const figure = toMesh(new CapsuleGeometry(0.25, 1.3, 25, 50))
  const ship = createShip()

  return [
    {
      name: `after arriving somewhere new: ${level.name}`,
      frames: places.length * STAY,
      stay: STAY,
      build: stage(level, cut, { feetAt: (frame) => places.at(Math.floor(frame / STAY))! }),
    },
    walkScene(level, walk, cut, 1),
    standing('a cloud drifts 200 units overhead', 1, (frame) => ({
      position: [spot[0] + frame / 30, spot[1] + 200, spot[2]],
      scale: [60, 5, 60],
    })),
    standing('600 boxes move 1.4 km away', 600, (frame, box) => ({ position: farBoxAt(frame, box) })),
    standing('1,100 passive boxes move', 1100, (frame, box) => ({ position: farBoxAt(frame, box), mode: 'passive' })),
    standing('a door swings two units away', 1, (frame) => doorAt(frame, spot)),
    {
      name: 'among 50 moving figures of 5,000 triangles, in rooms of boxes',
      frames: FRAMES,
      build: stage(houseLevel(), cut, {
        feetAt: () => IN_THE_HALL,
        movers: 50,
        moverAt(frame, i) {
          const angle = i * 2.4 + frame / 90
          const radius = 1 + i / 12
          const position: Point = [IN_THE_HALL[0] + radius * Math.cos(angle), 0.9, radius * Math.sin(angle)]
          return { mesh: figure, position, rotation: quat.setAxisAngle([], [0, 1, 0], -angle) }
        },
      }),
    },
    {
      name: `walking in a moving ship of ${ship.triangleCount.toLocaleString('en')} triangles`,
      frames: FRAMES,
      build: stage(NOTHING, cut, {
        feetAt: (frame) => vec3.transformMat4([], [-2 + 2 * Math.sin(frame / 40), 0, 3], shipAt(frame)),
        movers: 1,
        moverAt: (frame) => ({ mesh: ship, matrix: shipAt(frame) }),
      }),
    },
  ]
}
