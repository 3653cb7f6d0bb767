import { addEntity, createWorld, entityExists, getAllEntities, query } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import * as THREE from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import * as library from 'bitecs-occlusion-mask'
import { createThreeOcclusion } from 'bitecs-occlusion-mask/three'
import { bothSides, createCamera, setUp, wall } from './three-stage'

const { LIMITS, lineOfSight, listOccluders, pick, readFade, readHole, setOccluder, withOcclusion } = library

/** A thousand walls in a row. The one with the number 500 hides the hero. */
function createRow() {
  const row = new THREE.InstancedMesh(wall().geometry, bothSides, 1000)
  for (let i = 0; i < row.count; i++) row.setMatrixAt(i, new THREE.Matrix4().setPosition((i - 500) * 10, 2, 1.75))
  return row
}

const save = (world) => createSnapshotSerializer(world, Object.values(world.occlusion), new ArrayBuffer(1e6))()

test("a thousand instances take none of the game's entities, and add nothing to a snapshot", () => {
  const [empty, full] = [setUp(), setUp(createRow())]
  assert.equal([empty.hidden(), full.hidden()], [0, 1])
  assert.equal([addEntity(full.world), addEntity(empty.world)], [3, 3])
  assert.is(query(full.world, [full.world.occlusion.Occluder]).length, 0)
  assert.is(save(full.world).byteLength, save(empty.world).byteLength)
})

test("the queries name a mesh by an id that is no entity, beside the game's own occluders", () => {
  const row = createRow()
  const { world, occlusion, cameraId, target, hidden } = setUp(row)
  const own = addEntity(world)
  setOccluder(world, own, { position: [0, 3, 2.5], scale: [1, 6, 0.1], mode: 'fade', layers: 2 })
  occlusion.addOccluders(row, { mode: 'fade', fadeOpacity: 0.9 })
  hidden()
  const ids = occlusion.entitiesOf(row)
  assert.ok(new Set(ids).size === 1000 && ids.every((id) => id > 2 ** 24 && !entityExists(world, id)))
  assert.equal(listOccluders(world, cameraId, target), [own, ids[500]])
  assert.is(pick(world, cameraId, 0.5, 0.5).eid, ids[500])
  assert.ok(occlusion.objectOf(ids[500]).object === row)
  assert.equal([occlusion.objectOf(ids[500]).instance, occlusion.objectOf(own)], [500, undefined])
  assert.equal([readFade(world, own), readFade(world, ids[500]), readFade(world, ids[own])], [1, 1, 0])
  assert.throws(() => setOccluder(world, ids[0], { mode: 'solid' }), /setOccluder: eid .*addOccluders/)
  occlusion.remove(row)
  assert.throws(() => readFade(world, 2 ** 28 + 500), /readFade: occluder/)
})

test("the world's transform option is never asked about a mesh, even one at the origin", () => {
  const world = withOcclusion(createWorld(), { transform: () => assert.unreachable(), onWarning: assert.unreachable })
  const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.BoxGeometry()))
  const occlusion = createThreeOcclusion(world, scene)
  occlusion.addOccluders(scene)
  occlusion.update(1)
  assert.not(lineOfSight(world, [0, 0, -3], [0, 0, 3]))
})

test('two adapters on one world keep their meshes and their cameras apart', () => {
  const [near, far] = [wall(), wall().translateX(20)]
  const { world, occlusion, hidden } = setUp(near)
  const other = createThreeOcclusion(world, new THREE.Scene().add(far))
  other.addOccluders(far)
  const otherCamera = other.addCamera(createCamera())
  other.update(1)
  assert.equal([hidden(), occlusion.objectOf(other.entitiesOf(far)[0])], [1, undefined])
  assert.ok(query(world, [world.occlusion.Camera]).includes(otherCamera))
  other.dispose()
  assert.equal([hidden(), lineOfSight(world, [20, 2, 0], [20, 2, 3])], [1, true])
})

test('a game that is saved and loaded again and again keeps its hole, and gains only an empty entity each time', () => {
  let [saved, savedHero] = []
  for (let loads = 0; loads < LIMITS.cameras + 2; loads++) {
    const world = withOcclusion(createWorld(), { onWarning: assert.unreachable })
    const load = createSnapshotDeserializer(world, Object.values(world.occlusion))
    const entity = saved ? load(saved).get(savedHero) : addEntity(world)
    // Its origin is in its middle, so its feet must be measured again after each load.
    const hero = new THREE.Mesh(new THREE.BoxGeometry(0.5, 1.5, 0.5)).translateY(0.75)
    const scene = new THREE.Scene().add(createRow(), hero)
    const occlusion = createThreeOcclusion(world, scene)
    occlusion.addTarget(hero, { entity })
    occlusion.addOccluders(scene)
    const camera = occlusion.addCamera(createCamera())
    occlusion.update(1)
    const { OcclusionTarget, Camera } = world.occlusion
    assert.equal([OcclusionTarget.y[entity], OcclusionTarget.bodyHeight[entity]], [0, 1.5])
    assert.equal([readHole(world, camera, entity).open, [...query(world, [Camera])]], [1, [camera]])
    assert.is(getAllEntities(world).length, 2 + loads)
    ;[saved, savedHero] = [save(world), entity]
  }
})

test.run()
