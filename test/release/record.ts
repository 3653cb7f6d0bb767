// Saves a release's game, and records how it plays. The files stand for the games that users have saved, so make them
// once, with the build of that very commit.
// Usage: tsx test/release/record.ts COMMIT PATH/TO/THAT/dist/index.js
import { addEntity, createWorld } from 'bitecs'
import { createSnapshotSerializer } from 'bitecs/serialization'
import { writeFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { componentsOf, fileOf, formatOf, load, play, valuesOf } from './play'

const [commit, build] = process.argv.slice(2)
const release = await import(pathToFileURL(build).href)
const game = await import(`./${commit}/game.ts`)

const world = release.withOcclusion(createWorld())
const { Occluder, OcclusionTarget } = world.occlusion
function add(set, fields) {
  const eid = addEntity(world)
  set(world, eid, { ...fields, ...(fields.mesh && { mesh: release.createOccluderMesh(fields.mesh) }) })
  return eid
}
const occluders = game.OCCLUDERS.map((fields) => add(release.setOccluder, fields))
const targets = game.TARGETS.map((fields) => add(release.setTarget, fields))
for (const target in game.ACTORS) release.setActor(world, targets[target], game.ACTORS[target])
writeFileSync(
  fileOf(commit, 'saved-game.bin'),
  new Uint8Array(createSnapshotSerializer(world, componentsOf(world, game))()),
)

const loaded = load(release, fileOf(commit, 'saved-game.bin'), game)
const { HoleField, OccluderMode, RadiusUnit, Trigger, Cut } = release
const recording = {
  format: formatOf(world, game),
  constants: { HoleField, OccluderMode, RadiusUnit, Trigger, Cut },
  defaults: {
    Occluder: valuesOf(Occluder, add(release.setOccluder, {})),
    OcclusionTarget: valuesOf(OcclusionTarget, add(release.setTarget, {})),
  },
  occluders: occluders.map((eid) => valuesOf(Occluder, eid)),
  targets: targets.map((eid) => valuesOf(OcclusionTarget, eid)),
  actors: Object.keys(game.ACTORS ?? {}).map((target) => valuesOf(world.occlusion.Actor, targets[target])),
  frames: play(
    release,
    loaded.world,
    { occluders: loaded.entities.slice(0, occluders.length), targets: loaded.entities.slice(occluders.length) },
    Object.keys(HoleField),
    game,
  ),
}
writeFileSync(fileOf(commit, 'recording.json'), JSON.stringify(recording))
