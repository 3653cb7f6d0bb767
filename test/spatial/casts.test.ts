import { removeEntity } from 'bitecs'
import { mat4, vec3 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { createOccluderMesh, describeSight, lineOfSight, listOccluders, pick, setOccluder } from 'bitecs-occlusion-mask'
import { assertAtLeast, assertClose } from '../support/assert'
import { castSlowly, trianglesOf } from '../support/brute-force'
import { createDice } from '../support/random'
import { boxesAsMesh, createStage, FLOOR, tile } from '../support/stage'

/** Compares every kind of cast with brute force, and returns how many lines were blocked. */
function compare(stage, shapes, dice) {
  const all = [...shapes.values()].flat()
  let blocked = 0
  for (let i = 0; i < 15; i++) {
    const [from, to] = [dice.vector(-9, 9), dice.vector(-9, 9)]
    const isClear = castSlowly(all, from, to) === Infinity
    assert.is(lineOfSight(stage.world, from, to), isClear)
    blocked += +!isClear

    const [x, y] = [dice.next(), dice.next()]
    const [near, far] = [stage.unproject(x, y, -1), stage.unproject(x, y, 1)]
    const t = castSlowly(all, near, far)
    const hit = pick(stage.world, stage.camera, x, y)
    if (t === Infinity) assert.is(hit, null)
    else assertClose(hit.point, vec3.lerp([], near, far, t), 1e-3, 'picked point')
  }
  const { rays } = describeSight(stage.world, stage.camera, stage.targets[0])
  const hits = (triangles) => rays.filter(({ from, to }) => castSlowly(triangles, from, to) < Infinity).length
  assert.is(stage.hole().hidden, hits(all) / rays.length)
  const hiding = [...shapes.keys()].filter((eid) => hits(shapes.get(eid)) > 0).sort((a, b) => a - b)
  assert.equal(listOccluders(stage.world, stage.camera, stage.targets[0]), hiding)
  return blocked
}

for (const kind of ['boxes', 'meshes']) {
  test(`casts at ${kind} equal brute force through adds, moves and removals`, () => {
    let blocked = 0
    for (let seed = 1; seed <= 6; seed++) {
      const dice = createDice(seed)
      const stage = createStage({
        occluders: [],
        targets: [{ trigger: 'never' }],
        camera: seed % 2 ? {} : { orthoWidth: 24 },
      })
      const source = kind === 'meshes' ? dice.soup(40) : undefined
      const mesh = source && createOccluderMesh(source)
      const shapes = new Map()
      const place = (eid) => {
        const fields = dice.transform(7)
        if (eid) setOccluder(stage.world, eid, fields)
        shapes.set(eid ?? stage.addOccluder({ ...fields, mesh }), trianglesOf({ ...fields, mesh: source }))
      }
      for (let i = 0; i < 40; i++) place()
      for (let round = 0; round < 12; round++) {
        for (let i = 0; i < 3; i++) {
          const eid = dice.choose([...shapes.keys()])
          removeEntity(stage.world, eid)
          shapes.delete(eid)
          place(dice.choose([...shapes.keys()]))
          place()
        }
        blocked += compare(stage.moveTo(dice.vector(-2, 2)).step(), shapes, dice)
      }
    }
    assertAtLeast(blocked, 150, 'blocked lines')
  })
}

test('no ray slips along the joint of two tiles or the edge of two triangles', () => {
  const tiles = tile({ position: [0, 0, 0], scale: [2.8, 2.8, 0.7] }, [4, 4, 1])
  for (const occluders of [tiles, [{ mesh: boxesAsMesh(tiles) }]]) {
    const { world } = createStage({ occluders })
    for (const x of [-0.7, 0, 0.35, 0.7]) assert.not(lineOfSight(world, [x, x, -5], [x, x, 5], {}), `at ${x}`)
  }
})

test('no line slips between mesh tiles, however their corners and places were rounded', () => {
  const dice = createDice(8)
  for (const size of [0.7, 0.1, 0.3, 1.1, 33.3]) {
    const scale = [size, size, size]
    const cube = (position) => boxesAsMesh([{ position, scale }])
    const rounded = ({ positions, indices }) => ({ positions: Float32Array.from(positions), indices })
    const places = Array.from({ length: 24 }, (_, i) => [(i >> 1) * size, (i & 1) * size, 0])
    // As three's geometry.translate does it: rounded, moved, and rounded again.
    const baked = places.map((place) =>
      Array.from(rounded(cube([0, 0, 0])).positions, (value, i) => Math.fround(value + place[i % 3])),
    )
    const layouts = {
      moved: places.map((position) => ({ position, mesh: cube([0, 0, 0]) })),
      scaled: places.map((position) => ({ position, scale, mesh: boxesAsMesh() })),
      instanced: places.map((position) => ({ position: position.map(Math.fround), mesh: cube([0, 0, 0]) })),
      baked: baked.map((positions) => ({ mesh: { ...boxesAsMesh(), positions } })),
      merged: [
        {
          mesh: {
            indices: boxesAsMesh(places.map((position) => ({ position, scale }))).indices,
            positions: baked.flat(),
          },
        },
      ],
    }
    for (const [name, occluders] of Object.entries(layouts)) {
      const { world } = createStage({ occluders, targets: [] })
      for (let i = 0; i < 400; i++) {
        const x = (Math.floor(i / 40) + 0.5) * size * (i % 40 ? 1 + dice.between(-1e-7, 1e-7) : 1)
        const y = dice.choose([0, size / 2, dice.next() * size])
        assert.not(lineOfSight(world, [x, y, -2 * size], [x, y, 2 * size]), `${name} cubes of ${size}, at ${x}`)
      }
    }
  }
})

test('no line slips between turned mesh tiles, and a real gap stays open', () => {
  for (let angle = 0.1; angle < 3; angle += 0.17) {
    const turn = (point) => vec3.rotateY([], point, [0, 0, 0], angle)
    const rotation = [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)]
    const mesh = boxesAsMesh([{ position: [0, 0, 0], scale: [0.7, 0.7, 3] }])
    const { world } = createStage({
      occluders: [0, 0.7, 1.4001].map((x) => ({ position: turn([x, 0, 0]), rotation, mesh })),
    })
    assert.equal(
      [0.35, 1.05005].map((x) => lineOfSight(world, turn([x, 0.1, -4]), turn([x, 0.1, 4]))),
      [false, true],
    )
  }
})

test('two points that rest on a tiled floor see each other', () => {
  const { world } = createStage({ occluders: tile(FLOOR, [20, 1, 20]) })
  assert.ok(lineOfSight(world, [-3, 0, 1], [4, 0, 2]))
  assert.ok(lineOfSight(world, [0, 5, 0], [0, 0, 0]))
  assert.not(lineOfSight(world, [0, 5, 0], [0, -0.1, 0]))
})

test('a mesh modelled ten million units from its pivot stays exact', () => {
  const { world } = createStage({ occluders: [{ mesh: boxesAsMesh([{ position: [1e7, 0, 0], scale: [0.2, 1, 1] }]) }] })
  assert.not(lineOfSight(world, [1e7 + 0.09, 0.1, -2], [1e7 + 0.09, 0.1, 2]))
  assert.ok(lineOfSight(world, [1e7 + 0.11, 0.1, -2], [1e7 + 0.11, 0.1, 2]))
})

test('a very long line is blocked by a wall near either end', () => {
  const { world } = createStage()
  assert.not(lineOfSight(world, [0, 1, 0], [0, 1, 1e8]))
  assert.not(lineOfSight(world, [0, 1, 1e8], [0, 1, 0]))
})

test('a mesh that is both flat and sheared is hit where the same box is', () => {
  const dice = createDice(3)
  for (let i = 0; i < 100; i++) {
    const matrix = mat4.rotateY([], mat4.fromTranslation([], [0, 2, 2]), dice.between(-0.5, 0.5))
    mat4.rotate(matrix, mat4.scale(matrix, matrix, [8, 8, 0]), dice.between(0, 3), dice.vector(-1, 1))
    const [box, mesh] = [null, boxesAsMesh()].map((mesh) =>
      createStage({ occluders: [{ matrix, mesh }], targets: [] }).pickThrough([0.5, 1.5, 2]),
    )
    assertClose(mesh.point, box.point, 1e-3)
  }
})

test.run()
