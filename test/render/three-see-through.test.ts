import * as THREE from 'three'
import { Line2 } from 'three/addons/lines/Line2.js'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { pick } from 'bitecs-occlusion-mask'
import { countIndexReads, setUp, setUpBare, wall } from './three-stage'

const paint = (settings) => new THREE.MeshPhysicalMaterial(settings)

/** Where `wall` stands, with its front to the camera. */
const sheet = (material) => new THREE.Mesh(new THREE.PlaneGeometry(8, 4), material).translateY(2).translateZ(1.75)

test('sprites, points, lines and meshes that a shader lays out are passive', () => {
  const { geometry } = wall()
  const things = [
    new THREE.Sprite(),
    new THREE.Points(geometry),
    new THREE.LineSegments(geometry),
    new Line2(),
    new THREE.Mesh(new THREE.InstancedBufferGeometry().copy(geometry)),
  ].map((thing) => thing.translateY(2).translateZ(1.75))
  const { world, cameraId, hidden, treatmentOf, warnings } = setUp(...things)
  assert.equal([hidden(), Boolean(pick(world, cameraId, 0.5, 0.5)), warnings], [0, false, []])
  for (const thing of things) assert.is(treatmentOf(thing), 'cut', thing.type)
})

test('a sprite stays whole under a solid root, and fades with its group', () => {
  const [torch, roof] = [new THREE.Sprite(), wall()]
  const { occlusion, treatmentOf } = setUpBare(roof.add(torch))
  const treatmentUnder = (traits) => (occlusion.addOccluders(roof, traits), treatmentOf(torch))
  const traits = [{ mode: 'hole' }, { mode: 'solid' }, { mode: 'fade' }, { group: 1 }]
  assert.equal(traits.map(treatmentUnder), ['cut', 'whole', 'cut', 'faded'])
})

test('what one can see through hides nothing, unless it is given a mode', () => {
  const clear = [
    { transparent: true, opacity: 0.3 },
    { transmission: 1 },
    { alphaHash: true, opacity: 0.2 },
    { transparent: true, blending: THREE.AdditiveBlending },
    { wireframe: true },
    { colorWrite: false, depthWrite: false },
  ]
  for (const settings of clear) {
    const mesh = wall(paint(settings))
    const { occlusion, hidden, treatmentOf } = setUp(mesh)
    assert.equal([hidden(), treatmentOf(mesh)], [0, 'cut'], JSON.stringify(settings))
    occlusion.addOccluders(mesh, { mode: 'hole' })
    assert.is(hidden(), 1)
  }
  for (const settings of [{ transparent: true, opacity: 0.9 }, { opacity: 0.1 }, { transmission: 0.1 }])
    assert.is(setUp(wall(paint(settings))).hidden(), 1, JSON.stringify(settings))
})

test('a wall stops hiding as it turns to glass, and hides again as it turns back', () => {
  const mesh = wall(paint({ transparent: true }))
  const { hidden } = setUp(mesh)
  assert.equal(
    [1, 0.2, 0.8].map((opacity) => ((mesh.material.opacity = opacity), hidden())),
    [1, 0, 1],
  )
})

test('of a mesh with several materials, only the groups that are drawn opaque hide', () => {
  const mesh = sheet([paint({ visible: false }), paint()])
  mesh.geometry = new THREE.PlaneGeometry(24, 4, 2).translate(6, 0, 0)
  mesh.geometry.addGroup(0, 6, 0)
  mesh.geometry.addGroup(6, 6, 1)
  const { hidden } = setUp(mesh)
  const changes = [
    [() => {}, 0],
    [() => (mesh.material[0].visible = true), 1],
    [() => (mesh.material[0] = paint({ transmission: 1 })), 0],
    [() => (mesh.geometry.groups[0].materialIndex = 1), 1],
    [() => (mesh.material[1].side = THREE.BackSide), 0],
  ]
  for (const [change, expected] of changes) assert.is((change(), hidden()), expected, String(change))
})

test('the undrawn side of a face hides nothing, mirrored or not, alone or beside a group of another side', () => {
  const { FrontSide, BackSide, DoubleSide } = THREE
  for (const other of [undefined, FrontSide, BackSide, DoubleSide]) {
    const hiddenBy = (side, turn) => {
      const mesh = sheet(other === undefined ? paint({ side }) : [paint({ side }), paint({ side: other })])
      mesh.geometry = new THREE.PlaneGeometry(24, 4, 2).translate(6, 0, 0)
      mesh.geometry.addGroup(0, 6, 0)
      mesh.geometry.addGroup(6, 6, 1)
      turn(mesh)
      return setUp(mesh).hidden()
    }
    const bySide = (turn) => [FrontSide, BackSide, DoubleSide].map((side) => hiddenBy(side, turn))
    assert.equal(
      bySide((mesh) => mesh),
      [1, 0, 1],
    )
    assert.equal(
      bySide((mesh) => mesh.rotateY(Math.PI)),
      [0, 1, 1],
    )
    assert.equal(
      bySide((mesh) => (mesh.scale.x = -1)),
      [1, 0, 1],
    )
  }
})

test('a room that is drawn from the inside hides nothing, unless it is given a mode', () => {
  const room = new THREE.Mesh(new THREE.BoxGeometry(8, 6, 4), paint({ side: THREE.BackSide })).translateY(3)
  const { occlusion, hidden } = setUp(room)
  assert.equal([hidden(), (occlusion.addOccluders(room, { mode: 'hole' }), hidden())], [0, 1])
})

test('a passive mesh is never read, though its vertices move', () => {
  const mesh = wall()
  const reads = countIndexReads(mesh.geometry)
  mesh.geometry.attributes.position.getX = () => reads.count++
  const { occlusion, hidden } = setUpBare(mesh)
  occlusion.addOccluders(mesh, { mode: 'passive' })
  mesh.geometry.attributes.position.needsUpdate = true
  assert.equal([hidden(), reads.count], [0, 0])
})

test('filterHits drops the hits on glass inside a hole', () => {
  const glass = sheet(paint({ transmission: 1 }))
    .translateZ(1)
    .translateY(1)
  const { camera, occlusion, hidden } = setUp(wall(), glass)
  hidden()
  const ray = new THREE.Raycaster(camera.position, new THREE.Vector3(0, 0.9, 0).sub(camera.position).normalize())
  const hits = ray.intersectObject(glass)
  assert.ok(hits.length > 0)
  assert.equal(occlusion.filterHits(hits, camera), [])
})

test.run()
