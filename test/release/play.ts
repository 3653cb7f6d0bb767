// Loads a game that a release saved, and plays it. `record.ts` did so with that release, and the test does with today's.
import { addEntity, createWorld } from 'bitecs'
import { createSnapshotDeserializer } from 'bitecs/serialization'
import { mat4 } from 'gl-matrix'
import { readFileSync } from 'node:fs'

export const fileOf = (commit, name) => new URL(`${commit}/${name}`, import.meta.url)

/** An upright unit square. */
export const PANEL = {
  positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0],
  indices: [0, 1, 2, 0, 2, 3],
}

const FRAME_SECONDS = 0.05

/** The names of the components that a game's file holds, in their order. */
export const savedBy = ({ ACTORS }) => ['Occluder', 'OcclusionTarget', ...(ACTORS ? ['Actor'] : [])]
export const componentsOf = (world, game) => savedBy(game).map((name) => world.occlusion[name])

/** `library` is the package's root module. `entities` are in the order in which they were saved. */
export function load(library, file, game, options = {}) {
  const warnings = []
  const world = library.withOcclusion(createWorld(), { ...options, onWarning: (message) => warnings.push(message) })
  const bytes = Uint8Array.from(readFileSync(file)).buffer
  const ids = createSnapshotDeserializer(world, componentsOf(world, game))(bytes)
  return { world, warnings, entities: [...ids.keys()].sort((a, b) => a - b).map((saved) => ids.get(saved)) }
}

const fieldsOf = (component) => Object.entries(component).map(([name, array]) => `${name}: ${array.constructor.name}`)

export const formatOf = (world, game) =>
  Object.fromEntries(savedBy(game).map((name) => [name, fieldsOf(world.occlusion[name])]))

export const valuesOf = (component, eid) =>
  Object.fromEntries(Object.entries(component).map(([name, array]) => [name, array[eid]]))

/** What the queries say in each of the game's `FRAMES_READ`. `fieldNames` are those of `HoleField` to read. */
export function play(library, world, { occluders, targets }, fieldNames, { FRAMES_READ, POINTS_READ, ACTORS = {} }) {
  const mesh = library.createOccluderMesh(PANEL)
  for (const eid of occluders) if (world.occlusion.Occluder.hasMesh[eid]) library.setOccluder(world, eid, { mesh })
  const camera = addEntity(world)
  library.setCamera(world, camera, {
    view: mat4.lookAt([], [0, 13, 16], [0, 2, 0], [0, 1, 0]),
    projection: mat4.perspective([], 0.9, 16 / 9, 0.1, 100),
    width: 1280,
    height: 720,
  })

  const frames = []
  for (let frame = 1; frame <= FRAMES_READ.at(-1); frame++) {
    library.updateOcclusion(world, FRAME_SECONDS)
    if (!FRAMES_READ.includes(frame)) continue
    const { count, stride, data } = library.getHoles(world, camera)
    const packed = Array.from({ length: count }, (_, hole) => {
      const fields = Object.fromEntries(fieldNames.map((name) => [name, data[hole * stride + library.HoleField[name]]]))
      return { ...fields, target: targets.indexOf(fields.target) }
    })
    frames.push({
      readings: targets.map((eid) => library.readHole(world, camera, eid)),
      packed: packed.sort((a, b) => a.target - b.target),
      fades: occluders.map((eid) => library.readFade(world, eid)),
      opacities: POINTS_READ.map((point) => library.opacityAt(world, camera, point)),
      actors: Object.keys(ACTORS).map((target) => library.actorOpacity(world, camera, targets[target])),
    })
  }
  return frames
}
