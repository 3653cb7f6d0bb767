// Each lean game is bundled as a user's would be, and the bundle is run.
import { addEntity, createWorld } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import * as api from 'bitecs-occlusion-mask'
import { createLeanThreeOcclusion, createThreeOcclusion } from 'bitecs-occlusion-mask/three'
import { buildSync } from 'esbuild'
import { mat4 } from 'gl-matrix'
import { mkdtempSync, rmSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import * as THREE from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'

const SHED = [
  { position: [0, -0.1, 0], scale: [40, 0.2, 40] },
  { position: [0, 3.1, 0], scale: [12, 0.2, 8] },
  ...[-1, 1].flatMap((side) => [
    { position: [0, 1.5, 4 * side], scale: [12, 3, 0.3] },
    { position: [6 * side, 1.5, 0], scale: [0.3, 3, 8] },
  ]),
]
/** On the roof: on the line of sight to the hero, and far from it. */
const ROOF = [
  [0, 3.2, 2],
  [5, 3.2, -3],
]
const [ROUND_HOLE, OPEN_ROOM] = [
  [0, 1],
  [0, 0],
]
const CORE = 'setCamera, setOccluder, setTarget, updateOcclusion, opacityAt'

/** Gives the bundle's exports, and the optional parts of the package that left code in it. */
async function loadBundle(exportsByPath) {
  const folder = mkdtempSync('.lean-')
  const contents = Object.entries(exportsByPath)
    .map(([path, names]) => `export { ${names} } from 'bitecs-occlusion-mask${path}'`)
    .join('\n')
  try {
    const { metafile } = buildSync({
      stdin: { contents, resolveDir: '.' },
      tsconfig: process.env.TSX_TSCONFIG_PATH,
      external: ['bitecs', 'gl-matrix', 'regl', 'three'],
      ...{ bundle: true, minify: true, format: 'esm', metafile: true, outfile: `${folder}/game.mjs` },
    })
    const [{ inputs }] = Object.values(metafile.outputs)
    const files = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0)
    const parts = ['cuts/room/', 'cuts/seen/', 'survey/survey'].filter((part) =>
      files.some((file) => file.includes(part)),
    )
    return { parts, game: await import(pathToFileURL(resolve(folder, 'game.mjs')).href) }
  } finally {
    rmSync(folder, { recursive: true })
  }
}

function readRoof(game, world) {
  for (const fields of SHED) game.setOccluder(world, addEntity(world), fields)
  const camera = addEntity(world)
  const view = mat4.lookAt([], [0, 15, 12], [0, 1, 0], [0, 1, 0])
  game.setCamera(world, camera, { view, projection: mat4.perspective([], 0.8, 1.6, 1, 100), width: 800, height: 500 })
  for (let frame = 0; frame < 60; frame++) game.updateOcclusion(world, 1 / 60)
  return ROOF.map((point) => game.opacityAt(world, camera, point))
}

function readRoofInThree(game, options, fields) {
  const [scene, hero, camera] = [new THREE.Scene(), new THREE.Object3D(), new THREE.PerspectiveCamera(45, 1.6)]
  const level = SHED.map(
    ({ position, scale }) => new THREE.Mesh(new THREE.BoxGeometry(...scale).translate(...position)),
  )
  scene.add(hero, ...level)
  camera.position.set(0, 15, 12)
  camera.lookAt(0, 1, 0)
  const occlusion = game.createLeanThreeOcclusion(scene, options)
  for (const mesh of level) occlusion.addOccluders(mesh)
  occlusion.addTarget(hero, fields)
  const view = occlusion.addCamera(camera)
  for (let frame = 0; frame < 60; frame++) occlusion.update(1 / 60)
  return ROOF.map((point) => game.opacityAt(occlusion.world, view, point))
}

test('a lean regl game opens a round hole, and bundles no other cut and no survey', async () => {
  const { game, parts } = await loadBundle({ '': `withLeanOcclusion, ${CORE}`, '/regl': 'createWallRenderer' })
  const world = game.withLeanOcclusion(createWorld())
  game.setTarget(world, addEntity(world))
  assert.equal([readRoof(game, world), parts], [ROUND_HOLE, []])
})

test('so does a lean three.js game', async () => {
  const { game, parts } = await loadBundle({ '': 'opacityAt', '/three': 'createLeanThreeOcclusion' })
  assert.equal([readRoofInThree(game), parts], [ROUND_HOLE, []])
})

test("with roomCut it opens a room, and still bundles nothing of 'seen'", async () => {
  const { game, parts } = await loadBundle({ '': 'opacityAt, roomCut', '/three': 'createLeanThreeOcclusion' })
  assert.equal(readRoofInThree(game, { cuts: [game.roomCut] }, { cut: 'room' }), OPEN_ROOM)
  assert.equal(parts, ['cuts/room/', 'survey/survey'])
})

test('asking for a cut that the world lacks names the import, and changes nothing', () => {
  const world = api.withLeanOcclusion(createWorld(), { cuts: [api.seenCut] })
  const hero = addEntity(world)
  api.setTarget(world, hero, { cut: 'seen' })
  for (const cut of ['room', 'storey'])
    assert.throws(() => api.setTarget(world, hero, { cut }), /setTarget: fields\.cut.*import roomCut from/)
  assert.is(world.occlusion.OcclusionTarget.cut[hero], api.Cut.seen)

  const scene = new THREE.Scene().add(new THREE.Object3D())
  const occlusion = createLeanThreeOcclusion(scene)
  assert.throws(() => occlusion.addTarget(scene.children[0], { cut: 'seen' }), /addTarget.*import seenCut from/)
})

test('a cut that arrives in a save gives a round hole and one warning, and is saved again as it was', () => {
  const full = api.withOcclusion(createWorld())
  for (let i = 0; i < 2; i++) api.setTarget(full, addEntity(full), { cut: 'room' })
  const warnings = []
  const lean = api.withLeanOcclusion(createWorld(), { onWarning: (message) => warnings.push(message) })
  const save = (world) => createSnapshotSerializer(world, [world.occlusion.OcclusionTarget])()
  const ids = createSnapshotDeserializer(lean, [lean.occlusion.OcclusionTarget])(save(full))
  assert.equal(readRoof(api, lean), ROUND_HOLE)
  assert.is(warnings.length, 1)
  assert.match(warnings[0], /'room'.*round hole.*import roomCut from/)
  for (const eid of ids.values()) assert.is(lean.occlusion.OcclusionTarget.cut[eid], api.Cut.room)
})

test("an adapter adds its cuts to the game's lean world", () => {
  const adapters = [
    (world) => createLeanThreeOcclusion(world, new THREE.Scene(), { cuts: [api.roomCut], rim: 'blend' }),
    (world) => createThreeOcclusion(world, new THREE.Scene()),
  ]
  for (const adapt of adapters) {
    const { world } = adapt(api.withLeanOcclusion(createWorld()))
    api.setTarget(world, addEntity(world), { cut: 'room' })
    assert.equal(readRoof(api, world), OPEN_ROOM)
  }
})

test('cuts must be a list of the exported values', () => {
  for (const cuts of [['room'], api.roomCut, [undefined]]) {
    assert.throws(() => api.withLeanOcclusion(createWorld(), { cuts }), /withLeanOcclusion: options\.cuts.*roomCut/)
    assert.throws(
      () => createLeanThreeOcclusion(new THREE.Scene(), { cuts }),
      /createLeanThreeOcclusion: options\.cuts/,
    )
  }
})

test.run()
