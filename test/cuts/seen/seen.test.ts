import { vec3 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { describeSight, opacityAt, setOccluder } from 'bitecs-occlusion-mask'
import { createMaskSource } from 'bitecs-occlusion-mask/glsl'
import { assertAtLeast, assertAtMost, assertClose } from '../../support/assert'
import { castAtBoxes } from '../../support/boxes'
import { boxesAsMesh, createStage, FLOOR } from '../../support/stage'
import { box, DOOR, EYE, over, PARTITION, ROOF, roofOf, SEEN, setUp, SPOTS } from './seen-stage'

/** A point pops when its opacity changes by more than this in one frame. */
const POP = 0.5
const mostChange = (before, after) => Math.max(...after.map((opacity, i) => Math.abs(opacity - before[i])))

test('with nothing in the way nothing is cut, not even furniture, a slope or a far wall', () => {
  const things = [
    box([1.5, 0.4, 1], [1, 0.8, 1]),
    box([0, 1.5, -3], [9, 3, 0.3]),
    box([-3, 0, 1], [3, 1, 3], { rotation: [0.2, 0, 0, 0.98] }),
  ]
  const stage = setUp(things)
  const whole = createStage({ camera: { eye: EYE, at: [0, 0, 0] }, occluders: [FLOOR, ...things], targets: [] }).step()
  assert.is(stage.hole().open, 1)
  for (const spot of SPOTS) assert.is(stage.opacity(whole.pickThrough(spot).point), 1, `${spot}`)
  assert.is(stage.opacity(over([0, 0, 1])), 0)
})

test('the body shows behind a crate that it sees over, and the rest of the crate stays', () => {
  const stage = setUp([box([0, 0.7, 1], [4, 1.4, 1])], {}, { eye: [0, 8, 16] })
  assert.equal([stage.opacity([0, 1.2, 1.5]), stage.opacity([1, 1.2, 1.5])], [0, 1])
})

test('the whole body of a giant shows, although his head or his shoulders reach into the ceiling', () => {
  for (const bodyHeight of [3.1, 3.4, 3.7, 4.5]) {
    for (const eye of [EYE, [12, 9, 10]]) {
      const stage = setUp([ROOF], { bodyHeight, bodyRadius: 0.9 }, { eye })
      const giant = { position: [0, bodyHeight / 2, 0], scale: [0.6, bodyHeight - 0.4, 0.6] }
      for (const [x, , z] of SPOTS) {
        for (const point of [3, 3.2].map((y) => [x / 3, y, z / 3])) {
          const [onBody] = castAtBoxes([giant], eye, point, Infinity)
          if (onBody?.[1] < point[1]) assert.is(stage.opacity(point), 0, `${point} before a giant of ${bodyHeight}`)
        }
      }
      assert.is(stage.opacity([0.2, 0, 0.2]), 1)
    }
  }
})

test('an opening door lets the roof dissolve over the next room, and a closing one brings it back', () => {
  const stage = setUp([ROOF, ...PARTITION, DOOR])
  const shut = roofOf(stage)
  for (const [position, last] of [
    [[2, -5, 0], 0],
    [DOOR.position, 1],
  ]) {
    setOccluder(stage.world, stage.occluders.at(-1), { position })
    for (let frame = 0, before = roofOf(stage); frame < 30; frame++) {
      const now = roofOf(stage.step())
      assertAtMost(mostChange(before, now), POP, `the change in frame ${frame}`)
      before = now
    }
    assert.is(stage.opacity(over([3.6, 0, 0])), last)
  }
  assertClose(roofOf(stage), shut, 1e-6)
})

test('the edge along a wall is soft, straight, and holds still while the target walks', () => {
  const stage = setUp([ROOF, ...PARTITION, DOOR], { radius: 7.4 })
  const across = (z) => Array.from({ length: 40 }, (_, i) => stage.opacity(over([1.2 + i / 50, 0, z])))
  const first = across(0)
  assertAtLeast(first.filter((opacity) => opacity > 0 && opacity < 1).length, 4, 'the samples in the soft edge')
  assert.equal([first[0], first.at(-1)], [0, 1])
  for (let frame = 1; frame <= 40; frame++) {
    stage.moveTo([-frame / 40, 0, frame / 20]).step()
    for (const z of [0, 0.37, 1.11]) assertClose(across(z), first, 0.08, `the edge in frame ${frame}`)
  }
})

test('posts and table legs throw no wedges on the roof, and a wide pier does', () => {
  const posts = [
    [1, 1],
    [-1.5, 0.5],
    [0.8, -2],
    [2.4, 2.2],
  ].map(([x, z]) => box([x, 1.5, z], [0.4, 3, 0.4]))
  for (const occluders of [posts, [{ mesh: boxesAsMesh(posts) }]]) {
    const stage = setUp([ROOF, ...occluders], { radius: 9 })
    for (let x = -0.5; x < 0.3; x += 0.1) assert.is(Math.max(...roofOf(stage.moveTo([x, 0, 0]).run(0.1))), 0, `at ${x}`)
  }
  assert.is(setUp([ROOF, box([2, 1.5, 0], [1.5, 3, 2.5])]).opacity(over([4, 0, 0])), 1)
})

test('a square post near a wall is a post from every place of a walk past it', () => {
  for (const width of [0.3, 0.5]) {
    for (const gap of [0.5, 1]) {
      const wall = box([0, 1.5, -3.25 - width / 2 - gap], [30, 3, 0.5])
      const stage = setUp([ROOF, box([0, 1.5, -3], [width, 3, width]), wall])
      for (let x = -2; x <= 2; x += 0.05) {
        const { outline } = describeSight(stage.moveTo([x, 0, 0]).run(0.1).world, stage.camera, stage.targets[0]).seen
        const onPost = outline.filter((end) => Math.max(Math.abs(end[0]), Math.abs(end[2] + 3)) < width / 2 + 0.02)
        assert.is(onPost.length, 0, `a post ${width} wide and ${gap} from the wall, from ${x}`)
      }
    }
  }
})

test('a post that passes in front of another does not make the two a pier', () => {
  const stage = setUp([ROOF, box([0, 1.5, -1.2], [0.4, 3, 0.4]), box([0, 1.5, -4], [0.4, 3, 0.4])])
  for (let x = -1.5; x <= 1.5; x += 0.05) {
    const { outline } = describeSight(stage.moveTo([x, 0, 0]).run(0.1).world, stage.camera, stage.targets[0]).seen
    assertAtLeast(Math.min(...outline.map((end) => Math.hypot(end[0] - x, end[2]))), 8, `the shortest reach from ${x}`)
  }
})

test('a crack lets no beam through, and bars do not block', () => {
  const cracked = [box([2, 1.5, -5.05], [0.3, 3, 10]), box([2, 1.5, 5.05], [0.3, 3, 10])]
  const bars = [-0.5, -0.25, 0, 0.25, 0.5].map((z) => box([2, 1.1, z], [0.06, 2.2, 0.06]))
  const beyond = (occluders) => setUp([ROOF, ...occluders], { position: [1.4, 0, 0] }).opacity(over([5.5, 0, 0]))
  assert.equal([beyond(cracked), beyond([...PARTITION, ...bars])], [1, 0])
})

test('a wall that is seen at a flat angle is no post, so the room behind it keeps its roof', () => {
  for (const side of [-1, 1]) {
    const wall = [box([side * 5.6, 1.5, 0.6], [7, 3, 0.1]), box([side * -4.4, 1.5, 0.6], [11, 3, 0.1])]
    const stage = setUp([ROOF, ...wall])
    const { outline } = describeSight(stage.world, stage.camera, stage.targets[0]).seen
    const beyond = outline.filter(([, , z]) => z > 0.66).map(([x, , z]) => (side * x) / z)
    assertAtLeast(beyond.length, 5, 'headings through the door')
    assertAtMost(Math.max(...beyond), 2.1 / 0.65, 'the flattest of them')
  }
})

test('the target sees the floor under a sloping ceiling, and a table by a wall is no such thing', () => {
  // It meets the level of the eye at x = 1.5, and the floor at x = 4.7.
  const positions = [-3, 3.87, -9, 4.74, 0, -9, 4.74, 0, 9, -3, 3.87, 9]
  const slope = { mesh: { positions, indices: [0, 1, 2, 0, 2, 3] } }
  const stage = setUp([ROOF, slope, box([-2.15, 1.5, 0], [0.3, 3, 18]), box([-1.5, 0.4, 0], [1, 0.8, 2])])
  const onSlope = (x) => stage.opacity([x, (4.74 - x) / 2, 0])
  assert.equal([0.5, 1.5, 2.5, 4.2].map(onSlope), [0, 0, 0, 1])
  assert.is(stage.pickThrough([3, 0, 0]).eid, stage.occluders[0])
  for (const x of [-1.1, -1.5, -1.9]) assert.is(stage.opacity([x, 0.8, 0.9]), 1, `the table at ${x}`)
})

test('a wall that the view only grazes stays, and the bricks that jut from a near wall go with it', () => {
  const stage = setUp([ROOF, box([1.3, 1.5, 0.5], [0.3, 3, 3]), box([-2, 1.5, 2.15], [6.6, 3, 0.3])], {
    position: [0, 0, -2],
  })
  for (const z of [-0.5, 0, 0.5]) assert.is(stage.opacity([1.15, 1, z]), 1, `the side wall at ${z}`)
  assert.is(stage.opacity([-1, 1, 1.9]), 0)
})

test('the top edge over a narrow beam has no teeth', () => {
  const wall = [box([2, 1.5, -4.6], [0.1, 3, 10]), box([2, 1.5, 5.8], [0.1, 3, 10])]
  const stage = setUp([ROOF, ...wall])
  const heightCut = (x) => {
    let height = 0
    while (stage.opacity(over([x, height, 0.3 * x])) < 0.5) height += 0.01
    return height
  }
  const heights = Array.from({ length: 50 }, (_, i) => heightCut(2.8 + i / 25))
  assertAtLeast(Math.min(...heights), 0.2, 'the height that shows')
  const falls = heights.map((height, i) => Math.max(...heights.slice(0, i + 1)) - height)
  assertAtMost(Math.max(...falls), 0.12, 'the deepest notch')
})

test('a low ceiling and a lintel go with the roof', () => {
  assert.is(setUp([box([0, 2.05, 0], [30, 0.1, 30])]).opacity([1, 2, 1]), 0)
  for (let x = 0; x < 0.25; x += 0.05) {
    const lintel = box([0, 2.5, 2 + x], [9, 1, 0.2])
    assert.is(setUp([lintel]).opacity([1, 2.02, 2.1 + x]), 0, `at ${x}`)
  }
})

test('people upstairs go with their floor, and one in the room stays whole and blocks nothing', () => {
  const person = (feet) => box(vec3.add([], feet, [0, 0.9, 0]), [1.2, 1.8, 1.2], { mode: 'passive' })
  const stage = setUp([ROOF, person([0, 3.2, 3]), person([2, 0, 0])])
  assert.equal([stage.opacity([0, 4, 3.6]), stage.opacity(over([4, 0, 0]))], [0, 0])
  for (const y of [0.05, 0.9, 1.8]) assert.is(stage.opacity([2, y, 0.6]), 1)
})

test("every other occluder blocks sight whatever its mode and layers, but not the target's own", () => {
  for (const traits of [{ mode: 'solid' }, { mode: 'fade' }, { layers: 2 }]) {
    const stage = setUp([ROOF, ...PARTITION, { ...DOOR, ...traits }], { layers: 1 })
    setOccluder(stage.world, stage.targets[0], { mesh: null, ...box([0.3, 1, 0], [0.1, 2, 3]) })
    assert.equal(
      [3.6, 1].map((x) => stage.run(0.5).opacity(over([x, 0, 0]))),
      [1, 0],
    )
    assert.is(stage.opacity(over([1, 0, 0]), 2), 1)
  }
})

test('climbing through a floor swaps the storeys without a pop', () => {
  const around = [box([-8, 3.1, 0], [14, 0.2, 30]), box([8, 3.1, 0], [14, 0.2, 30])]
  const stage = setUp(
    [...around, box([0, 6.3, 0], [30, 0.2, 30]), box([0, -0.1, 0], [1.6, 0.2, 1.6], { dynamic: true })],
    { radius: 10 },
  )
  const upstairs = () => [-3, -2, 2, 3].map((x) => stage.opacity([x, 3.2, 1]))
  assert.equal(upstairs(), [0, 0, 0, 0])
  for (let y = 0, before = upstairs(); y < 3.2; y += 0.04) {
    stage.Occluder.y[stage.occluders.at(-1)] = y - 0.1
    const now = (stage.moveTo([0, y, 0]).step(), upstairs())
    assertAtMost(mostChange(before, now), POP, `the change at ${y}`)
    before = now
  }
  assert.equal([...upstairs(), stage.opacity(over([2, 3.2, 1], 6.4))], [1, 1, 1, 1, 0])
})

test('a long walk gives what arriving at once gives, across many tiles of the grid', () => {
  const walls = Array.from({ length: 8 }, (_, i) => box([i * 3 - 14, 1.5, i % 2 ? 2 : -2.5], [2, 3, 0.4]))
  const steps = Array.from({ length: 8 }, (_, i) => box([i * 3 - 13, 0.2, 1], [1, 0.4, 0.8]))
  for (const [x, z] of [
    [-13, 0],
    [13, 0],
    [0, 12],
    [0, -12],
  ]) {
    const walker = setUp([ROOF, ...walls, ...steps], { position: [x, 0, z] })
    for (let left = 99; left >= 0; left--) walker.moveTo([(x * left) / 100, 0, (z * left) / 100]).step()
    assertClose(roofOf(walker.run()), roofOf(setUp([ROOF, ...walls, ...steps])), 0.01)
  }
})

test('a game whose floor is no occluder gets the cut, and where a real floor ends, so does the cut', () => {
  const cutOver = (...floor) => {
    const stage = createStage({
      camera: { eye: EYE, at: [0, 0, 0] },
      occluders: [ROOF, ...floor],
      targets: [SEEN],
    }).run()
    return [1, 4].map((x) => stage.opacity(over([x, 0, 0])))
  }
  assert.equal(
    [cutOver(), cutOver(box([0, -0.1, 0], [5, 0.2, 30]))],
    [
      [0, 0],
      [0, 1],
    ],
  )
})

test('it works straight down, orthographic, level, from below, and for each camera by itself', () => {
  const room = [ROOF, ...PARTITION, DOOR, box([0, 1.5, 3], [30, 3, 0.3])]
  for (const orthoWidth of [0, 24]) {
    const down = setUp(room, {}, { eye: [0, 20, 0], up: [0, 0, -1], orthoWidth })
    assert.equal(
      [-2, 3].map((x) => down.opacity([x, 3.2, 0])),
      [0, 1],
    )
    for (const y of [1, -1]) {
      const side = setUp(room, {}, { eye: [0, y, 20], at: [0, 1, 0], orthoWidth })
      assert.equal(
        [-2, 3].map((x) => side.opacity([x, 1, 3.15])),
        [0, 1],
      )
    }
  }
  const stage = setUp(room)
  const behind = stage.addCamera({ eye: [0, 18, -10], at: [0, 0, 0] })
  assert.equal([stage.run().opacity([0, 2, 3.15]), opacityAt(stage.world, behind, [0, 2, 2.85])], [0, 1])
})

test('a target that stands still uploads nothing', () => {
  const stage = setUp([ROOF, ...PARTITION])
  const mask = createMaskSource(stage.world)
  assertAtLeast(mask.update(stage.camera), 1)
  assert.is(mask.update(stage.run().camera), 0)
  setOccluder(stage.world, stage.addOccluder(DOOR), {})
  assertAtLeast(mask.update(stage.step().camera), 1)
})

test('a slot at the level of the eye, too low to hold any space, comes to rest', () => {
  const stage = setUp([ROOF])
  stage.addOccluder(box([2, 0.8, 0], [1.5, 1.6, 3]))
  stage.addOccluder(box([2, 1.73, 0], [1.5, 0.2, 3]))
  const mask = createMaskSource(stage.world)
  mask.update(stage.run().camera)
  for (let frame = 0; frame < 10; frame++) assert.is(mask.update(stage.step().camera), 0, `frame ${frame}`)
})

test('describeSight gives the outline at eye level, and the heights of the space', () => {
  const { world, camera, targets } = setUp([box([0, 2.2, 0], [30, 0.2, 30]), ...PARTITION, DOOR])
  const { outline, ground, top } = describeSight(world, camera, targets[0]).seen
  assertClose([Math.max(...outline.map(([x]) => x)), outline[0][1], ground, top], [1.85, 1.62, 0, 2.064], 1e-3)
  const front = createStage().run()
  assert.is(describeSight(front.world, front.camera, front.targets[0]).seen, undefined)
})

test.run()
