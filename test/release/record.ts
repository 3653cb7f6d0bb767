// Made saved-game.bin and recording.json with the build of 0.1.0 (commit bf10083). They stand for the games that users
// have saved, so never make them again with a later build.
// Usage: tsx test/release/record.ts PATH/TO/THAT/dist/index.js
import { addEntity, createWorld } from 'bitecs'
import { createSnapshotSerializer } from 'bitecs/serialization'
import { mat4, quat } from 'gl-matrix'
import { writeFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { formatOf, load, PANEL, play, RECORDING, SAVED_GAME, valuesOf } from './play'

const release = await import(pathToFileURL(process.argv[2]).href)

const turned = mat4.fromRotationTranslationScale([], quat.fromEuler([], 10, 20, 5), [10, 3, 2.5], [4, 5, 1.5])
const sheared = mat4.multiply([], turned, [1, 0, 0, 0, 0.1, 1, 0, 0, 0.2, 0.3, 1, 0, 0, 0, 0, 1])

// The first of each list has every field off its default.
const OCCLUDERS = [
  {
    matrix: sheared,
    mesh: release.createOccluderMesh(PANEL),
    dynamic: true,
    mode: 'fade',
    group: -70_000,
    fadeOpacity: 0.35,
    layers: 0b110,
    color: [0.1, 0.2, 0.3],
  },
  { position: [0, 0.5, 0], scale: [40, 1, 20] },
  { position: [-6, 3, 2], scale: [5, 4, 0.5], layers: 0b11 },
  { position: [0, 3, 2], scale: [5, 4, 0.5], rotation: quat.fromEuler([], 0, 15, 0) },
  { position: [5, 3, -4], scale: [4, 4, 0.5], mode: 'solid' },
]
const TARGETS = [
  {
    position: [-6.5, 1, 0.25],
    bodyHeight: 1.6,
    bodyRadius: 0.3,
    radius: 2.25,
    radiusUnit: 'world',
    softness: 0.45,
    minOpacity: 0.15,
    fadeDuration: 0.5,
    threshold: 0.6,
    closeDelay: 0.7,
    keepHeight: 0.55,
    trigger: 'always',
    cut: 'all',
    layers: 0b1010,
  },
  { position: [0, 1, 0], radius: 0.2, radiusUnit: 'viewportHeight' },
  { position: [-5.5, 1, 0.5], radius: 0.08, keepHeight: 0.4 },
  { position: [5, 1, 0], radius: 0.12 },
  { position: [0.5, 1, 0], radius: 0.12, trigger: 'never' },
  { position: [10.8, 1, 1], radius: 0.12 },
]

const world = release.withOcclusion(createWorld())
const { Occluder, OcclusionTarget } = world.occlusion
function add(set, fields) {
  const eid = addEntity(world)
  set(world, eid, fields)
  return eid
}
const occluders = OCCLUDERS.map((fields) => add(release.setOccluder, fields))
const targets = TARGETS.map((fields) => add(release.setTarget, fields))
writeFileSync(SAVED_GAME, new Uint8Array(createSnapshotSerializer(world, [Occluder, OcclusionTarget])()))

const loaded = load(release)
const { HoleField, OccluderMode, RadiusUnit, Trigger, Cut } = release
const recording = {
  format: { Occluder: formatOf(Occluder), OcclusionTarget: formatOf(OcclusionTarget) },
  constants: { HoleField, OccluderMode, RadiusUnit, Trigger, Cut },
  defaults: {
    Occluder: valuesOf(Occluder, add(release.setOccluder, {})),
    OcclusionTarget: valuesOf(OcclusionTarget, add(release.setTarget, {})),
  },
  occluders: occluders.map((eid) => valuesOf(Occluder, eid)),
  targets: targets.map((eid) => valuesOf(OcclusionTarget, eid)),
  frames: play(
    release,
    loaded.world,
    { occluders: loaded.entities.slice(0, occluders.length), targets: loaded.entities.slice(occluders.length) },
    Object.keys(HoleField),
  ),
}
writeFileSync(RECORDING, JSON.stringify(recording))
