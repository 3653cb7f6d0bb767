// Each kind of scene in `gate-cases.json`, in many more forms.
import { addEntity, getComponent, IsA } from 'bitecs'
import { quat, vec3 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { lineOfSight, readFade, setOccluder, setTarget } from 'bitecs-occlusion-mask'
import { assertAtLeast, assertClose } from '../../support/assert'
import { BACK_WALL, boxesAsMesh, createStage, FLOOR, FRONT_WALL, tile } from '../../support/stage'

const YAWS = [0, 20, 45, 90, 135, 160, 180, 225, 290]
const turned = (point, yaw) => vec3.rotateY([], point, [0, 0, 0], (yaw * Math.PI) / 180)
const turnedBox = ({ position, ...rest }, yaw) => ({
  ...rest,
  position: turned(position, yaw),
  rotation: quat.fromEuler([], 0, yaw, 0),
})
const asMesh = ({ position, scale, ...rest }) => ({ ...rest, mesh: boxesAsMesh([{ position, scale }]) })
const ALWAYS = [{ trigger: 'always', radius: 0.2 }]

test('a slope is kept and a wall on it is cut, whichever way it rises', () => {
  for (const yaw of YAWS) {
    const at = (x, z) => turned([x, 0.5 * z, z], yaw)
    const mesh = { positions: [at(-9, -9), at(-9, 9), at(9, -9), at(9, 9)].flat(), indices: [0, 1, 2, 2, 1, 3] }
    const stage = createStage({ occluders: [{ mesh }], targets: ALWAYS }).run()
    for (const x of [-2, 0, 2]) for (const z of [-2, 1, 2, 3]) assert.is(stage.opacity(at(x, z)), 1, `yaw ${yaw}`)
    assert.is(stage.opacity([0, 2.2, 1.5]), 0)
  }
})

test('stairs keep their treads from the foot to the top, and the floor before them, whichever way they rise', () => {
  const steps = Array.from({ length: 12 }, (_, i) => ({
    position: [0, 0.09 * (i + 1), 0.3 * (i + 1)],
    scale: [1.6, 0.18 * (i + 1), 0.3],
  }))
  for (const yaw of YAWS) {
    for (const step of [0, 1, 4, 9]) {
      const position = turned([0, 0.18 * step, 0.3 * step], yaw)
      const occluders = [FLOOR, ...steps.map((each) => turnedBox(each, yaw))]
      const stage = createStage({ occluders, targets: [{ ...ALWAYS[0], position }] }).run(0.4)
      for (let tread = -4; tread <= Math.min(12, step + 4); tread++) {
        const point = turned([0, 0.18 * Math.max(0, tread), 0.3 * tread], yaw)
        assert.is(stage.opacity(point), 1, `tread ${tread} from ${step} at ${yaw}`)
      }
      assert.is(stage.opacity(vec3.add([], position, [0, 1.8, 1])), 0)
    }
  }
})

test('a slope that hides the body is cut where it does', () => {
  const mesh = { positions: [-9, -9, -9, -9, 9, 9, 9, -9, -9, 9, 9, 9], indices: [0, 1, 2, 2, 1, 3] }
  const stage = createStage({ camera: { eye: [0, 7, 14] }, occluders: [{ mesh }] }).run()
  assert.equal([stage.hole().open, stage.opacity([0, 1.6, 1.6]), stage.opacity([0, 0.2, 0.2])], [1, 0, 1])
})

test('a crate or a wall beside the feet does not tilt the ground', () => {
  for (const height of [0.9, 3]) {
    const beside = { position: [0.85, height / 2, 0], scale: [1, height, 1] }
    for (const occluder of [beside, asMesh(beside)])
      assert.is(
        createStage({ occluders: [FLOOR, FRONT_WALL, occluder] })
          .run()
          .opacity([1.5, 0.4, 0.5]),
        0,
      )
  }
})

test('a deck stays while the target walks over its gaps and out onto its very edge', () => {
  const planks = tile({ position: [0, 1.15, 0], scale: [4, 0.1, 3] }, [10, 1, 1])
  const stage = createStage({
    occluders: [FLOOR, ...planks.map((plank) => ({ ...plank, scale: [0.36, 0.1, 3] }))],
    targets: [{ ...ALWAYS[0], position: [0, 1.2, 0] }],
  }).run()
  for (let x = 0; x < 2.3; x += 0.01) {
    stage.moveTo([x, 1.2, 0]).step()
    assert.equal([stage.opacity([x - 0.5, 1.2, 0.5]), stage.opacity([x - 0.5, 1.6, 0.5])], [1, 0], `at ${x}`)
  }
})

test('a lamp or a beam is no ceiling, and the roof above it is', () => {
  const roof = { position: [0, 3.6, 0], scale: [9, 0.2, 9] }
  const hanging = [
    { position: [0, 2.2, 0], scale: [0.7, 0.3, 0.7] },
    { position: [0.3, 2.2, 0.2], scale: [0.5, 0.3, 0.5] },
    ...YAWS.map((yaw) => turnedBox({ position: [0, 2.3, 0], scale: [6, 0.2, 0.25] }, yaw)),
  ]
  for (const thing of [...hanging, ...hanging.map(asMesh)]) {
    const ceilingWith = (...more) =>
      createStage({ occluders: [FLOOR, FRONT_WALL, thing, ...more] })
        .run()
        .gate().ceiling
    assert.is(ceilingWith(), null)
    assertClose(ceilingWith(roof), 3.482)
  }
})

test('the joists and uneven planks of a ceiling go with it', () => {
  const planks = tile({ position: [0, 3.1, 0], scale: [8, 0.2, 8] }, [8, 1, 1])
  const joists = [-1.3, 0.3, 1.9].map((z) => ({ position: [0, 2.9, z], scale: [8, 0.2, 0.1] }))
  const uneven = planks.map((plank, i) => ({ ...plank, scale: [1, i === 5 ? 0.36 : 0.2, 8] }))
  for (const [occluders, lowest] of [
    [
      [...planks, ...joists],
      [0, 2.8, -1.3],
    ],
    [[{ mesh: boxesAsMesh([...planks, ...joists]) }], [0, 2.8, -1.3]],
    [[{ mesh: boxesAsMesh([...uneven, FLOOR]) }], [1.5, 2.92, -1]],
  ]) {
    assert.is(
      createStage({ occluders: [FLOOR, ...occluders], targets: ALWAYS })
        .run()
        .opacity(lowest),
      0,
    )
  }
})

test('under a roof, the walls at the back stay from any angle, and in a corner too', () => {
  const roof = { position: [0, 3.1, 0], scale: [30, 0.2, 30] }
  const back = { position: [0, 1.5, -0.75], scale: [30, 3, 0.5] }
  for (const yaw of [-65, -45, -20, 20, 45, 65]) {
    const side = turnedBox(back, Math.sign(yaw) * 90)
    for (const walls of [[back], [back, side], [asMesh(back)]]) {
      const stage = createStage({ camera: { eye: turned([0, 15, 12], yaw) }, occluders: [FLOOR, roof, ...walls] }).run()
      for (const along of [-2, -1, 1, 2]) {
        assert.is(stage.opacity([along, 1.5, -0.5]), 1, `at ${yaw}`)
        if (walls[1]) assert.is(stage.opacity([-0.5 * Math.sign(yaw), 1.5, along]), 1, `at ${yaw}`)
      }
      assert.is(stage.opacity(turned([0, 3.2, 2], yaw)), 0)
    }
  }
})

test('a fading roof stays gone all the way to the near wall, and comes back outside it', () => {
  const roof = { position: [0, 3.3, -2], scale: [8, 0.2, 8], mode: 'fade' }
  const stage = createStage({ occluders: [FLOOR, { ...FRONT_WALL, position: [0, 1.2, 1.75] }, roof] })
  stage.moveTo([0, 0, -3]).run()
  for (let z = -3; z < 1.1; z += 0.02) assert.is(readFade(stage.moveTo([0, 0, z]).step().world, stage.occluders[2]), 1)
  assert.is(readFade(stage.moveTo([0, 0, 3]).run().world, stage.occluders[2]), 0)
})

test('every tile of the floor that someone stands on stays while its group fades, unless it is itself in the way', () => {
  const storey = (fields) => ({ ...fields, mode: 'fade', group: 2 })
  const floor = tile({ position: [0, -0.1, 0], scale: [12, 0.2, 12] }, [3, 1, 3])
  const stage = createStage({ occluders: [FRONT_WALL, BACK_WALL, ...floor].map(storey) })
  const fades = () => stage.occluders.map((eid) => readFade(stage.world, eid))
  for (let frame = 0; frame < 30; frame++) assert.equal((stage.step(), fades().slice(2)), Array(9).fill(0))
  assert.equal(fades().slice(0, 2), [1, 1])
  stage.addTarget({ position: [0, -4, 2.5] })
  assert.equal((stage.run(), fades().slice(2)), [0, 0, 0, 0, 0, 0, 0, 1, 0])
})

test('a camera below the feet sees the whole body, in perspective or not', () => {
  for (const orthoWidth of [0, 12]) {
    const eye = [3, -4, 9]
    const stage = createStage({ camera: { eye, at: [0, 0.9, 0], orthoWidth }, occluders: [], targets: ALWAYS }).run()
    for (const y of [0.3, 0.9, 1.7]) {
      const toCamera = vec3.sub([], eye, [0, orthoWidth ? 0.9 : y, 0])
      for (const t of [0.1, 0.5, 0.9]) assert.is(stage.opacity(vec3.scaleAndAdd([], [0, y, 0], toCamera, t)), 0)
    }
    assert.is(stage.opacity([0, 0, 0.2]), 1)
  }
})

test('a radius that was never set covers any body under any camera, and one that was set stays', () => {
  const cameras = [
    { eye: [0, 8, 8], width: 720, height: 1560 },
    { eye: [0, 2.5, 2.5] },
    { eye: [1, 2, 3], at: [1.5, 1, 0], fovY: 80 },
    { orthoWidth: 5 },
  ]
  for (const camera of cameras) {
    for (const body of [{}, { bodyHeight: 1.5, bodyRadius: 1.2 }, { softness: 0.6 }]) {
      const { bodyHeight = 1.8, bodyRadius = 0.4 } = body
      const stage = createStage({ camera, occluders: [], targets: [{ ...body, trigger: 'always', cut: 'all' }] }).run()
      const end = Math.min(bodyRadius, bodyHeight / 2)
      for (const yaw of YAWS) {
        for (const [out, y] of [
          [0, 0],
          [0, bodyHeight],
          [bodyRadius, end],
          [bodyRadius, bodyHeight - end],
        ])
          assert.is(stage.opacity(turned([out, y, 0], yaw)), 0)
      }
      assertAtLeast(stage.hole().radius, 0.11)
      const unsetCopy = addEntity(stage.world, IsA(stage.targets[0]))
      setTarget(stage.world, stage.targets[0], { radius: 0.1 })
      stage.targets.push(unsetCopy, addEntity(stage.world, IsA(stage.targets[0])))
      assertClose([stage.run().hole(0).radius, stage.hole(2).radius], [0.1, 0.1], 1e-7)
      assertAtLeast(stage.hole(1).radius, 0.11)
      assertClose(getComponent(stage.world, stage.targets[0], stage.OcclusionTarget).radius, 0.1, 1e-7)
    }
  }
})

test('a passive occluder is cut, but opens no hole, blocks no sight, and is no ground or ceiling', () => {
  const stage = createStage({
    occluders: [FLOOR, FRONT_WALL, { position: [0, 0.5, 0] }, { position: [0, 4, 0], scale: [4, 0.2, 4] }].map(
      (fields, i) => ({ ...fields, mode: i > 0 ? 'passive' : 'hole' }),
    ),
    targets: [{ position: [0, 1, 0] }],
  }).run()
  const through = () => stage.pickThrough([0, 3, 2]).eid
  assert.equal(
    [stage.hole().hidden, lineOfSight(stage.world, [0, 2, 0], [0, 2, 5]), through()],
    [0, true, stage.occluders[1]],
  )
  setOccluder(stage.world, addEntity(stage.world), { position: [0, 6, 5], scale: [6, 6, 0.2] })
  assertClose([stage.run().hole().open, stage.gate().ground], [1, 0])
  assert.equal([stage.gate().ceiling, through() === stage.occluders[1]], [null, false])
})

test('whatever narrow thing is in the way, from any side, the hole shows the body and spares the wall at its back', () => {
  const back = { position: [0, 2, -0.9], scale: [16, 4, 0.4] }
  const onWall = [-1.6, -1, -0.4, 0.4, 1, 1.6].flatMap((x) => [0.8, 1.5, 2.2].map((y) => [x, y, -0.7]))
  for (const bearing of [-0.8, -0.4, 0, 0.3, 0.7]) {
    for (const turn of [0, 0.3, 0.8, 1.2]) {
      const toward = (distance, y) => [Math.sin(bearing) * distance, y, Math.cos(bearing) * distance]
      const rotation = [0, Math.sin(turn / 2), 0, Math.cos(turn / 2)]
      const inTheWay = {
        pillar: [{ position: toward(1.8, 2.5), scale: [0.9, 5, 0.9], rotation }],
        tree: [
          { position: toward(3, 1.2), scale: [0.4, 2.4, 0.4] },
          { position: toward(3, 3.9), scale: [3, 3, 3], rotation },
        ],
      }
      for (const [name, things] of Object.entries(inTheWay)) {
        const stage = createStage({
          camera: { eye: toward(12, 12) },
          occluders: [FLOOR, back, ...things],
          targets: [{ radius: 2.4, radiusUnit: 'world' }],
        }).run()
        const where = `${name}, from ${bearing}, turned by ${turn}`
        assert.is(stage.hole().open, 1, where)
        assert.equal(
          onWall.filter((point) => stage.opacity(point) < 1),
          [],
          where,
        )
        for (const point of [
          [-0.3, 1, 0],
          [0.3, 1, 0],
          [0, 1.7, 0],
        ])
          assert.ok(stage.pickThrough(point).eid <= stage.occluders[1], where)
      }
    }
  }
})

test('a wall in the way keeps its round hole beside a wall that faces the camera, and a trunk folds no plane', () => {
  const wide = { radius: 2.4, radiusUnit: 'world' }
  const side = { position: [-2.6, 2, 0], scale: [0.4, 4, 3] }
  const inCorner = createStage({
    camera: { eye: [4, 11, 10] },
    occluders: [FLOOR, FRONT_WALL, side],
    targets: [wide],
  }).run()
  assert.is(inCorner.opacity([-1, 2.4, 1.5]), 0)
  const crown = { position: [0, 3, 2], scale: [9, 0.1, 9], mode: 'foliage' }
  const trunk = { position: [-2, 1.5, 0.9], scale: [0.45, 3, 0.45], rotation: [0, 0.3, 0, 0.954] }
  assert.is(
    createStage({ occluders: [FLOOR, crown, trunk], targets: [wide] })
      .run()
      .opacity([-1.1, 3, 0.9]),
    0,
  )
})

test.run()
