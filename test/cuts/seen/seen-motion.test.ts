import { mat4, quat, vec3 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { describeSight, setOccluder, setTarget } from 'bitecs-occlusion-mask'
import { assertAtLeast, assertAtMost } from '../../support/assert'
import { castAtBoxes, span } from '../../support/boxes'
import { boxesAsMesh, createStage, FLOOR } from '../../support/stage'
import { SEEN } from './seen-stage'

const TO_EYE = [5, 14, 10]
const eyeOf = (feet) => vec3.add([], feet, TO_EYE)
const follow = (stage, feet) => stage.moveTo(feet).aim({ eye: eyeOf(feet), at: feet })
const settled = (occluders, feet, target = {}) =>
  follow(createStage({ occluders, targets: [{ ...SEEN, ...target }] }), feet).run()
const square = (side, half) =>
  Array.from({ length: side * side }, (_, i) =>
    [i % side, Math.floor(i / side)].map((n) => (2 * half * n) / (side - 1) - half),
  )

const walls = (x, z, low, high) => [
  span([-x - 0.2, low, -z - 0.2], [x + 0.2, high, -z]),
  span([-x - 0.2, low, z], [x + 0.2, high, z + 0.2]),
  span([-x - 0.2, low, -z], [-x, high, z]),
  span([x, low, -z], [x + 0.2, high, z]),
]
const slab = (x, z, top) => span([-x, top - 0.2, -z], [x, top, z])
const CABIN = [slab(2.2, 2.2, 0), ...walls(2, 2, 0, 2.6), slab(2.2, 2.2, 2.8)]

/** For each spot of a floor whose boxes are placed by a matrix: whether the camera sees it. */
function floorShown(stage, boxes, matrix, eye, half) {
  const ownEye = vec3.transformMat4([], eye, mat4.invert([], matrix))
  return square(12, half).map(([x, z]) => {
    const opacities = castAtBoxes(boxes, ownEye, [x, 0, z]).map((hit) =>
      stage.opacity(vec3.transformMat4([], hit, matrix)),
    )
    return opacities.findIndex((opacity) => opacity >= 0.5) === opacities.length - 1
  })
}
const shareOf = (flags) => flags.filter(Boolean).length / flags.length

const RIDE_TIME = 151 / 60

/** The least share of the floor that shows during a ride, over the share at rest. */
function ride({ boxes, asMesh, still = [], matrixAt, half }) {
  const parts = asMesh ? [{ mesh: boxesAsMesh(boxes), position: [0, 0, 0], scale: [1, 1, 1] }] : boxes
  const stage = settled([...parts, ...still], [0, 0, 0])
  const shown = (matrix) => {
    return shareOf(floorShown(stage, boxes, matrix, vec3.transformMat4([], TO_EYE, matrix), half))
  }
  const atRest = shown(mat4.create())
  assertAtLeast(atRest, 0.9, 'the share at rest')
  let least = 1
  // It stops for a moment, and for good.
  for (let frame = 1, moved = 0; frame <= 200; frame++) {
    if (frame <= 80 || (frame > 89 && frame <= 160)) moved++
    const matrix = matrixAt(moved / 60)
    parts.forEach(({ position, scale }, i) => {
      const own = mat4.fromRotationTranslationScale([], [0, 0, 0, 1], position, scale)
      setOccluder(stage.world, stage.occluders[i], { matrix: mat4.multiply([], matrix, own) })
    })
    const feet = mat4.getTranslation([], matrix)
    stage
      .moveTo(feet)
      .aim({ eye: vec3.transformMat4([], TO_EYE, matrix), at: feet })
      .step()
    least = Math.min(least, shown(matrix))
  }
  return least / atRest
}

for (const speed of [-8, 8, 40]) {
  test(`a roofed lift that moves at ${speed} units a second looks as it does at rest, in a shaft or not`, () => {
    const matrixAt = (time) => mat4.fromTranslation([], [0, speed * time, 0])
    for (const still of [[], walls(2.3, 2.3, -200, 200)])
      assertAtLeast(ride({ boxes: CABIN, still, matrixAt, half: 1.8 }), 0.99)
  })
}

test('the cabin of a ship that sails, turns and rolls looks as it does at rest', () => {
  const boxes = [slab(12, 6, 0), ...walls(3, 3, 0, 2.6), slab(3.2, 3.2, 2.8)]
  const matrixAt = (time) =>
    mat4.fromRotationTranslation([], quat.fromEuler([], 8 * Math.sin((2 * Math.PI * time) / RIDE_TIME), 40 * time, 0), [
      9 * time,
      0.5 * Math.sin(3 * time),
      0,
    ])
  for (const asMesh of [false, true])
    assertAtLeast(ride({ boxes, asMesh, still: [slab(90, 90, -1)], matrixAt, half: 2.8 }), 0.99)
})

test('a hole that opens on a ship under way has its walls from the start', () => {
  const stage = settled([{ mesh: boxesAsMesh([slab(12, 6, 0), ...CABIN]) }, slab(90, 90, -1)], [0, 0, 0], {
    trigger: 'never',
  })
  const frames = Array.from({ length: 200 }, (_, frame) => {
    const feet = [frame / 100, 0, 0]
    setOccluder(stage.world, stage.occluders[0], { position: feet })
    setTarget(stage.world, stage.targets[0], {
      trigger: frame % 50 < 10 ? 'never' : 'always',
      closeDelay: 0,
      fadeDuration: 0,
    })
    const { seen } = describeSight(follow(stage, feet).step().world, stage.camera, stage.targets[0])
    return seen && Math.max(...seen.outline.map(([, , z]) => z))
  })
  assertAtMost(Math.max(...frames.filter(Boolean)), 2.01, 'the furthest that it sees')
  assertAtLeast(frames.filter(Boolean).length, 140, 'the frames with a seen space')
})

test('from a cart, the target still sees the hall round it, and no further', () => {
  const hall = [FLOOR, slab(20, 20, 3.2), ...walls(18, 3, 0, 3)]
  const stage = settled([slab(0.6, 0.6, 0.3), ...hall], [0, 0.3, 0])
  for (let frame = 1; frame <= 90; frame++) {
    const feet = [frame / 15, 0.3, 0]
    setOccluder(stage.world, stage.occluders[0], { position: [feet[0], 0.2, 0] })
    follow(stage, feet).step()
    const roofOver = (x, z) => stage.opacity(vec3.lerp([], [feet[0] + x, 0, z], eyeOf(feet), 3.2 / 14.3))
    assert.equal([roofOver(-3, 2), roofOver(3, -2), roofOver(0, 4.5)], [0, 0, 1], `frame ${frame}`)
  }
})

/** The largest share of the circle in which, from one frame to the next, a surface that can be seen comes or goes. */
function mostFlipped(stage, boxes, frames, feetAt, change = () => {}) {
  // A sunflower's spiral, since a straight edge that moves would cross a whole row of a grid at once.
  const spots = Array.from({ length: 300 }, (_, i) =>
    [Math.cos, Math.sin].map((wave) => 5 * Math.sqrt(i / 300) * wave(2.4 * i)),
  )
  let most = 0
  for (let frame = 1; frame <= frames; frame++) {
    const feet = feetAt(frame)
    const rays = spots.map(([x, z]) => castAtBoxes(boxes, eyeOf(feet), vec3.add([], feet, [x, 0.9, z]), Infinity))
    const before = rays.map((hits) => hits.map((hit) => stage.opacity(hit)))
    change(frame)
    follow(stage, feet).step()
    const hasFlipped = (hits, ray) => {
      for (const [i, hit] of hits.entries()) {
        const now = stage.opacity(hit)
        if (Math.abs(now - before[ray][i]) > 0.5) return true
        if (Math.max(now, before[ray][i]) > 0.5) return false
      }
    }
    most = Math.max(most, shareOf(rays.map(hasFlipped)))
  }
  return most
}

const MOST_FLIPPED = 0.05
const storeys = (...upperFloor) => [FLOOR, ...walls(7, 7, 0, 6.2), ...upperFloor, slab(7.2, 7.2, 6.4)]
/** There and back, with a rest at each end. */
const shuttle = (frames, frame) => Math.max(0, Math.min(1, frame / frames, (2 * frames + 40 - frame) / frames))

const WITH_A_HATCH = storeys(
  span([-7, 3, -7], [-0.6, 3.2, 7]),
  span([0.6, 3, -7], [7, 3.2, 7]),
  span([-0.6, 3, -7], [0.6, 3.2, -0.6]),
  span([-0.6, 3, 0.6], [0.6, 3.2, 7]),
)

test('nothing flips on an open platform that rises through a hatch', () => {
  for (const frames of [50, 130]) {
    const feetAt = (frame) => [0, 0.1 + 3.1 * shuttle(frames, frame), 0]
    const stage = settled([slab(0.55, 0.55, 0.1), ...WITH_A_HATCH], feetAt(0))
    const lift = (frame) => setOccluder(stage.world, stage.occluders[0], { position: [0, feetAt(frame)[1] - 0.1, 0] })
    assertAtMost(mostFlipped(stage, WITH_A_HATCH, 2 * frames + 70, feetAt, lift), MOST_FLIPPED)
  }
})

test('nothing flips on a ladder through a hatch', () => {
  const boxes = WITH_A_HATCH
  for (const frames of [50, 130]) {
    const feetAt = (frame) => [0, 3.2 * shuttle(frames, frame), 0]
    assertAtMost(mostFlipped(settled(boxes, feetAt(0)), boxes, 2 * frames + 70, feetAt), MOST_FLIPPED)
  }
})

test('nothing flips on stairs', () => {
  const treads = Array.from({ length: 16 }, (_, i) =>
    span([-2.4 + 0.3 * i, 0, -0.7], [-2.1 + 0.3 * i, 0.2 * (i + 1), 0.7]),
  )
  const boxes = storeys(
    ...treads,
    span([-7, 3, -7], [-2.4, 3.2, 7]),
    span([2.4, 3, -7], [7, 3.2, 7]),
    span([-2.4, 3, -7], [2.4, 3.2, -0.7]),
    span([-2.4, 3, 0.7], [2.4, 3.2, 7]),
  )
  for (const frames of [70, 160]) {
    const feetAt = (frame) => {
      const x = -3 + 6 * shuttle(frames, frame)
      return [x, Math.max(0, Math.min(3.2, 0.2 * Math.ceil((x + 2.4) / 0.3))), 0]
    }
    assertAtMost(mostFlipped(settled(boxes, feetAt(0)), boxes, 2 * frames + 70, feetAt), MOST_FLIPPED)
  }
})

test('nothing flips on crouching behind a low wall, at once or by degrees', () => {
  const boxes = [FLOOR, ...walls(7, 7, 0, 3), slab(7.2, 7.2, 3.2), span([0.8, 0, -7], [1.1, 1.3, 7])]
  for (const frames of [1, 15]) {
    const stage = settled(boxes, [0, 0, 0])
    const seesOver = []
    const crouch = (frame) => {
      const { seen } = describeSight(stage.world, stage.camera, stage.targets[0])
      if (frame % 40 === 0) seesOver.push(seen.outline.some(([x]) => x > 2))
      setTarget(stage.world, stage.targets[0], { bodyHeight: 1.8 - 0.8 * shuttle(frames, frame) })
    }
    assertAtMost(
      mostFlipped(stage, boxes, 2 * frames + 80, () => [0, 0, 0], crouch),
      MOST_FLIPPED,
    )
    assert.equal(seesOver, [false, true])
  }
})

test('a hole is a plain round one until its space is ready, and then dissolves into that', () => {
  const boxes = [FLOOR, ...walls(4, 30, 0, 3), slab(30, 30, 3.2)]
  const [stage, round] = ['seen', 'front'].map((cut) => settled(boxes, [100, 0, 0], { cut }))
  const roofOf = (of) => square(9, 5).map(([x, z]) => of.opacity([x, 3.2, z]))
  for (const one of [stage, round]) follow(one, [0, 0, 0]).step()
  assert.equal(roofOf(stage), roofOf(round))
  assertAtMost(
    mostFlipped(stage, boxes, 30, () => [0, 0, 0]),
    0,
  )
  assert.equal(roofOf(stage), roofOf(settled(boxes, [0, 0, 0])))
  assert.not.equal(roofOf(stage), roofOf(round.run()))
})

test.run()
