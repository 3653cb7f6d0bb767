import { quat, vec3 } from 'gl-matrix'
import { BufferGeometry, ExtrudeGeometry, LatheGeometry, Path, PlaneGeometry, Shape, Vector2 } from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { createOccluderMesh } from '../../src/spatial/mesh'
import { CLOSED_SOLID, LIDDED_SOLID, OPEN_SURFACE } from '../../src/spatial/mesh-solids'
import { assertClose } from '../support/assert'
import { castSlowly, trianglesOf } from '../support/brute-force'
import { createDice } from '../support/random'
import { boxesAsMesh } from '../support/stage'

const kinds = (source) => [...new Set(createOccluderMesh(source).solids.ofTriangle)]
const cube = boxesAsMesh()
const WALL = boxesAsMesh([{ position: [0, 2, 0], scale: [4, 4, 1] }])

const listTriangles = (geometry: BufferGeometry) =>
  trianglesOf({
    mesh: {
      positions: [...geometry.attributes.position.array],
      indices: (geometry.index && [...geometry.index.array]) || undefined,
    },
  })
const asSource = (triangles) => ({ positions: triangles.flat(2) })
/** Without the faces whose corners all pass the test. */
const without = (triangles, isGone) => triangles.filter((corners) => !corners.every(isGone))
const isOnGround = ([, y]) => Math.abs(y) < 1e-6

function extrude(depth, outline, ...holes) {
  const toPoints = (flat) =>
    Array.from({ length: flat.length / 2 }, (_, i) => new Vector2(flat[i * 2], flat[i * 2 + 1]))
  const shape = new Shape(toPoints(outline))
  shape.holes = holes.map((hole) => new Path(toPoints(hole)))
  return new ExtrudeGeometry(shape, { depth, bevelEnabled: false })
}
const wallsOn = (...outlines) => listTriangles(extrude(4, ...outlines).rotateX(-Math.PI / 2))

const BOTTOMLESS = {
  'a plain wall': trianglesOf({ mesh: WALL }),
  'an L-shaped corner': wallsOn([0, 0, 4, 0, 4, 1, 1, 1, 1, 4, 0, 4]),
  'a ring of walls round a yard': wallsOn([-4, -4, 4, -4, 4, 4, -4, 4], [-3, -3, -3, 3, 3, 3, 3, -3]),
  'a doorway with two feet': listTriangles(extrude(1, [-2, 0, -1, 0, -1, 3, 1, 3, 1, 0, 2, 0, 2, 4, -2, 4])),
}

test('a closed mesh is a solid, with or without indices', () => {
  assert.equal(kinds(cube), [CLOSED_SOLID])
  assert.equal(kinds(asSource(trianglesOf({}))), [CLOSED_SOLID])
  assert.is(createOccluderMesh(cube).solids.caps.indices.length, 36)
})

test('sheets, floor tiles, roofs, hills and inside-out rooms are no solids', () => {
  const hills = new PlaneGeometry(20, 20, 10, 10).rotateX(-Math.PI / 2)
  const { position } = hills.attributes
  for (let i = 0; i < position.count; i++)
    position.setY(i, 3 * Math.cos(position.getX(i) / 4) * Math.cos(position.getZ(i) / 4))
  const open = {
    'two-sided sheet': { ...cube, indices: [0, 1, 2, 2, 1, 0] },
    'inside-out room': { ...cube, indices: cube.indices.toReversed() },
    'inside-out room with a wall missing': { ...cube, indices: cube.indices.slice(6).toReversed() },
    'wall with one long side missing': { ...WALL, indices: WALL.indices.slice(6) },
    'floor tile': asSource(without(trianglesOf({ position: [0, 0.1, 0], scale: [4, 0.2, 4] }), isOnGround)),
    roof: asSource(without(listTriangles(extrude(8, [-3, 0, 3, 0, 0, 3])), isOnGround)),
    hills: asSource(listTriangles(hills)),
  }
  for (const [name, source] of Object.entries(open)) {
    assert.equal(kinds(source), [OPEN_SURFACE], name)
    assert.is(createOccluderMesh(source).solids.caps.indices.length, 0, name)
  }
})

test('each piece of a level is judged by itself', () => {
  const level = boxesAsMesh([0, 3].map((x) => ({ position: [x, 0, 0], scale: [1, 1, 1] })))

  const apart = {
    positions: [...level.positions, 9, 0, 0, 9, 1, 0, 9, 0, 1],
    indices: [16, 17, 18, ...level.indices.slice(3)],
  }
  assert.equal(kinds(apart), [OPEN_SURFACE, LIDDED_SOLID, CLOSED_SOLID])
})

for (const [name, closed] of Object.entries(BOTTOMLESS)) {
  test(`the lid of ${name} covers its footprint and nothing else, however it is turned`, () => {
    const dice = createDice(1)
    const bottom = closed.filter((corners) => corners.every(isOnGround))
    for (const rotation of [quat.create(), quat.fromEuler([], 90, 0, 0), quat.fromEuler([], 20, 35, 50)]) {
      const turn = (point) => vec3.transformQuat([], point, rotation)
      const { solids } = createOccluderMesh(asSource(without(closed, isOnGround).map((corners) => corners.map(turn))))
      assert.equal([...new Set(solids.ofTriangle)], [LIDDED_SOLID])
      const lids = trianglesOf({ mesh: { positions: [...solids.lids.corners] } })
      let covered = 0
      for (let i = 0; i < 500; i++) {
        const [x, , z] = dice.vector(-4.5, 4.5)
        const expected = castSlowly(bottom, [x, -1, z], [x, 1, z])
        const found = castSlowly(lids, turn([x, -1, z]), turn([x, 1, z]))
        if (expected === Infinity) assert.is(found, Infinity)
        else assertClose(found, expected, 1e-5)
        covered += +(expected < 1)
      }
      assert.ok(covered > 5)
      for (const [a, b, c] of lids) {
        const normal = vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a))
        assert.ok(vec3.length(normal) < 1e-4 || vec3.dot(normal, turn([0, 1, 0])) < 0, 'faces down')
      }
    }
  })
}

test('the slices behind the lid of a flared tower lie inside it, and face as the lid does', () => {
  const profile = [
    [6, 0],
    [3, 0.2],
    [2, 2],
    [2, 30],
    [0, 30],
  ].map(([x, y]) => new Vector2(x, y))
  const tower = listTriangles(new LatheGeometry(profile, 12))
  const lids = trianglesOf({ mesh: { positions: [...createOccluderMesh(asSource(tower)).solids.lids.corners] } })
  const raised = lids.filter(([[, y]]) => y > 0.1)
  assert.is(new Set(raised.map(([[, y]]) => y.toFixed(2))).size, 2)
  for (const [a, b, c] of raised) {
    for (const [x, y, z] of [a, b, c]) assert.ok(Math.hypot(x, z) < 3 - (y - 0.2) / 1.8 + 1e-4)
    assert.ok(vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a))[1] < 1e-6)
  }
  assert.ok(castSlowly(raised, [1.1, 3, 0.2], [1.1, 1, 0.2]) < 1)
})

test('a wall with neither bottom nor ends is closed all round', () => {
  let open = without(BOTTOMLESS['a plain wall'], isOnGround)
  for (const end of [-2, 2]) open = without(open, ([x]) => x === end)
  const { positions, indices } = createOccluderMesh(asSource(open)).solids.caps
  const caps = trianglesOf({ mesh: { positions: [...positions], indices: [...indices] } })
  assertClose(castSlowly(caps, [0, 1.1, 0.1], [4, 1.1, 0.1]), 0.5, 1e-6)
  assertClose(castSlowly(caps, [0, 1.1, 0.1], [-4, 1.1, 0.1]), 0.5, 1e-6)
  assertClose(castSlowly(caps, [0.3, -1, 0.1], [0.3, 1, 0.1]), 0.5, 1e-6)
})

test.run()
