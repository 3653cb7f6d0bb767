import { Box3, BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, PlaneGeometry, Vector3 } from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { FollowCamera } from '../../examples/three/follow-camera'
import { groundHeight } from '../../examples/three/inn/hillside'
import { STOREY } from '../../examples/three/inn/house'
import { buildInn } from '../../examples/three/inn/inn'
import { surveyLevel } from '../../examples/three/level/level'
import { Guide } from '../../examples/three/walking/guide'
import { Hero } from '../../examples/three/walking/hero'
import { findBetterScale } from '../../examples/three/walking/join-floors'
import { trianglesOf } from '../../examples/three/walking/surfaces'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'

const box = (middle, size) => new Mesh(new BoxGeometry(...size).translate(...middle))
const ground = (width = 20) => box([0, -0.1, 0], [width, 0.2, width])
const points = (...triples) => triples.map((triple) => new Vector3(...triple))

function play(source, scale = 1) {
  const level = surveyLevel({ name: 'level.glb', ...source }, scale)
  const hero = new Hero()
  const guide = new Guide(hero)
  guide.begin(level)
  const run = (seconds, steering = [0, 0], each = () => {}) => {
    for (let frame = 0; frame < seconds * 30; frame++) {
      guide.update(steering, 1 / 30)
      each()
    }
  }
  return { level, floors: level.floors, hero, guide, run }
}
const playIn = (...meshes) => play({ model: new Group().add(...meshes) })

test('the tour of the inn goes in and upstairs within fifteen seconds, comes round again, and enters no solid', () => {
  const inn = buildInn()
  const { hero, guide, run } = play(inn)
  const solids = inn.model.children
    .filter(({ name }) => name.endsWith(' box'))
    .flatMap((mesh) => Array.from({ length: mesh.count }, (_, i) => mesh.getMatrixAt(i, new Matrix4()).invert()))
  const unitBox = new Box3(new Vector3(-0.5, 0, -0.5), new Vector3(0.5, 1, 0.5))
  const visited = []
  const gaps = []
  run(70, [0, 0], () => {
    visited.push(hero.position.clone())
    gaps.push(...guide.party.companions.map(({ position }) => position.distanceTo(hero.position)))
  })
  assertAtLeast(Math.min(...gaps), 0.6, 'the gap to a companion')
  assertAtMost(Math.max(...gaps), 7, 'the gap to a companion')

  assertClose(visited[15 * 30].y, STOREY, 0.05)
  for (const stop of inn.tour)
    assert.ok(
      visited.slice(30).some((feet) => feet.distanceTo(stop) < 0.3),
      `${stop.toArray()}`,
    )
  for (const feet of visited.filter((_, frame) => frame % 5 === 0)) {
    const chest = feet.clone().setY(feet.y + 0.7)
    assert.not(
      solids.some((toSolid) => unitBox.containsPoint(chest.clone().applyMatrix4(toSolid))),
      `${feet.toArray()}`,
    )
  }
})

test('the hero starts on the largest area, and not in the middle of the level', () => {
  const { hero } = playIn(
    box([0, -0.1, 0], [4, 0.2, 4]),
    box([12, 1.9, 0], [10, 0.2, 10]),
    box([-15, 0, 0], [4, 0.2, 4]),
  )
  assertClose(hero.position.toArray(), [12, 2, 0], 4.7)
  assertClose(hero.position.y, 2, 1e-4)
})

test('he starts neither inside a block nor on a flat roof, though both are larger than the floor', () => {
  const inBlock = playIn(ground(24), box([0, 2, 0], [21, 6, 21]), box([0, 9, 0], [0.1, 0.1, 0.1])).hero
  assertClose(inBlock.position.y, 5, 1e-4)
  assertClose(playIn(ground(10), box([0, 3.1, 0], [12, 0.2, 12])).hero.position.y, 0, 1e-4)
  assertClose(playIn(box([0, -2, 0], [10, 4, 10])).hero.position.y, 0, 1e-4)
})

test('he starts indoors, though one roof covers two flats, or is pitched, or a great plain lies far under the level', () => {
  const flats = [-1, 1].map((side) => box([side * 4, -0.1, 0], [6, 0.2, 6]))
  const roof = () => box([0, 3.1, 0], [16, 0.2, 12])
  assertClose(playIn(...flats, roof()).hero.position.y, 0, 1e-4)
  const slopes = [-1, 1].map((side) =>
    box([0, 0, 0], [7, 0.2, 12])
      .translateX(side * 3)
      .translateY(5)
      .rotateZ(-side * 0.52),
  )
  assertClose(playIn(ground(6), ...slopes).hero.position.y, 0, 1e-4)
  assertClose(playIn(ground(10), roof(), box([0, -40, 0], [60, 0.2, 60])).hero.position.y, 0, 1e-4)
})

test('on open land he starts under a roof and not under a beam, but not in a shut house or cellar', () => {
  const roof = () => box([10, 3.1, 10], [7, 0.2, 7])
  const posts = [7, 13].flatMap((x) => [7, 13].map((z) => box([x, 1.5, z], [0.3, 3, 0.3])))
  assertClose(playIn(ground(30), roof(), ...posts, box([0, 3, 0], [30, 0.2, 1])).hero.spot, [10, 10], 3)
  const walls = [6.5, 13.5].flatMap((at) => [box([at, 1.5, 10], [0.2, 3, 7]), box([10, 1.5, at], [7, 3, 0.2])])
  assertClose(playIn(ground(30), box([0, -4, 0], [8, 0.2, 8])).hero.position.y, 0, 1e-4)
  assertAtLeast(playIn(ground(30), roof(), ...walls).floors.reached.size, 700, 'the area that he can walk')
})

test('a click on the floor of a shut bedroom means that floor, and not the storey below', () => {
  const { floors } = playIn(ground(12), box([0, 2.9, 0], [6, 0.2, 6]), box([0, 6, 0], [6, 0.2, 6]))
  const from = floors.nearest(new Vector3(5, 0, 5))
  assertClose(floors.clicked(points([0, 3, 2], [0, 0, -1]), from).point.toArray(), [0, 3, 2], 0.11)
})

test('the sentry waits for a hero who stands in his way, and the hero walks round him', () => {
  const { level, floors, hero, guide, run } = play(buildInn())
  const { sentry } = level
  const gaps = []
  const measure = () =>
    gaps.push(...[hero, ...guide.party.companions].map((each) => each.position.distanceTo(sentry.position)))
  const onBeat = (x) => floors.nearest(new Vector3(x, groundHeight(x, sentry.position.z), sentry.position.z))
  guide.putAt(onBeat(3))
  run(8, [0, 0], measure)
  const goal = onBeat(-6)
  guide.sendTo(goal)
  run(8, [0, 0], measure)
  assertAtLeast(Math.min(...gaps), 0.7, 'the gap to the sentry')
  assertClose(hero.spot, [goal.point.x, goal.point.z], 0.1)
  assertAtLeast(sentry.position.x, 5, 'how far the sentry has gone on')
})

test('an instanced floor, and one that faces down, can be stood on', () => {
  const tiles = new InstancedMesh(new BoxGeometry(5, 0.2, 5), undefined, 1)
  tiles.setMatrixAt(0, new Matrix4().setPosition(30, 6.9, 0))
  assertClose(playIn(tiles).hero.position.toArray(), [30, 7, 0], 0.3)
  assertClose(playIn(new Mesh(new PlaneGeometry(6, 6).rotateX(Math.PI / 2))).hero.position.y, 0, 1e-4)
})

test('he finds the way round a wall with a trail before him, and keys cannot push him through it', () => {
  const { floors, hero, guide, run } = playIn(ground(), box([0, 1.5, 0], [12, 3, 0.2]))
  guide.putAt(floors.nearest(new Vector3(0, 0, 2)))
  run(2, [0, -1])
  assertClose(hero.position.z, 0.45, 0.2)
  assert.ok(guide.sendTo(floors.nearest(new Vector3(0, 0, -2))))
  run(0.1)
  assertAtLeast(guide.trail.dots.count, 20, 'dots')
  run(5)
  assertClose(hero.position.toArray(), [0, 0, -2], 0.01)
  assert.not(guide.trail.visible)
})

test('a click on a roof means the floor under it, and one on a platform has no way to it', () => {
  const { floors, hero, guide } = playIn(ground(30), box([0, 3.1, 0], [8, 0.2, 8]), box([10, 1, 0], [4, 2, 4]))
  assertClose(floors.clicked(points([0, 3.2, 2], [0, 0, -1]), hero.place).point.toArray(), [0, 0, -1], 0.11)
  const onPlatform = floors.clicked(points([10, 2, -1], [10, 0, -3]), hero.place)
  assertClose(onPlatform.point.y, 2, 0.11)
  assert.equal([guide.sendTo(onPlatform), hero.way], [false, []])
})

test('a level with no floor is refused with its size and left as it was, and is taken at a larger scale', () => {
  const model = new Group().add(ground(1))
  assert.throws(() => play({ model }, 0.5), /^level.glb has no floor .* 0.5 × 0.1 × 0.5/)
  assert.is(model.scale.x, 1)
  assert.throws(() => play({ model: new Group() }), /no floor/)
  assertClose(play({ model }, 10).hero.position.y, 0, 1e-4)
})

test('a level that is only an upright triangle has no floor', () => {
  assert.throws(() => playIn(new Mesh(new PlaneGeometry(9, 9))), /^level.glb has no floor .* 9 × 9 × 0/)
})

test('a larger scale is offered only if it gives a floor', () => {
  const enlargementOf = (...meshes) => {
    try {
      return surveyLevel({ name: 'level.glb', model: new Group().add(...meshes) }, 1)
    } catch ({ enlargement }) {
      return enlargement
    }
  }
  const upright = new Mesh(new PlaneGeometry(2, 2).rotateY(0.7))
  assert.equal(
    [new Group(), upright, ground(0.5), ground(0.05)].map((mesh) => enlargementOf(mesh)),
    [undefined, undefined, 10, 100],
  )
})

test('in a flat he starts on the floor, gets through a door 0.65 wide, and keeps off the bed', () => {
  const wall = [-1, 1].map((side) => box([side * 2.1625, 1.3, 0], [3.675, 2.6, 0.15]))
  const { floors, hero, guide } = playIn(ground(8), ...wall, box([0, 0.2, -2.9], [2.2, 0.4, 2.2]))
  assertClose(hero.position.y, 0, 1e-4)
  for (const side of [-3, 3]) assert.ok(guide.sendTo(floors.nearest(new Vector3(3, 0, side))))
  assert.not(guide.sendTo(floors.nearest(new Vector3(0, 0.4, -2.9))))
})

/** Stairs along x, up to a landing 3 high. */
function stairs(rise, tread, width, groundWidth = 20) {
  const count = Math.round(3 / rise)
  const steps = Array.from({ length: count }, (_, i) =>
    box([(i + 0.5 - count) * tread, ((i + 1) * 1.5) / count, 0], [tread, ((i + 1) * 3) / count, width]),
  )
  return [ground(groundWidth), box([3, 1.5, 0], [6, 3, 6]), ...steps]
}

test("he climbs a house's stairs, narrow and steep ones, a kit's chunky ones, and those in a wide landscape", () => {
  for (const flight of [
    [0.18, 0.27, 0.9],
    [0.22, 0.21, 0.75, 14],
    [0.5, 0.5, 3],
    [0.18, 0.27, 1.5, 160],
  ]) {
    const { floors, guide } = playIn(...stairs(...flight))
    guide.putAt(floors.nearest(new Vector3(-6, 0, 5)))
    assert.ok(guide.sendTo(floors.nearest(new Vector3(3, 3, 0))), `${flight}`)
  }
})

test('the scale is found that joins floors which fall apart, and none for a roof that no stairs lead to', () => {
  const betterScaleOf = (meshes) => findBetterScale(trianglesOf(new Group().add(...meshes)))
  assert.is(betterScaleOf(stairs(1, 1, 3, 14)).factor, 0.5)
  assert.is(betterScaleOf([ground(10), box([0, 3.1, 0], [6, 0.2, 6])]), undefined)
})

test('however the camera is zoomed and dragged, the whole hero is in view and the camera is over the hill', () => {
  const { floors, hero } = play(buildInn())
  const camera = new FollowCamera()
  camera.groundAt = (x, z) => floors.groundAt(x, z)
  for (const aspect of [0.46, 16 / 9, 2.4])
    for (const zoom of [0.01, 3, 2, 2, 9])
      for (let turn = 0; turn < 32; turn++) {
        camera.dolly(zoom ** +(turn === 0))
        camera.turn(80, turn < 16 ? -1000 : 25)
        const feet = floors.footing(floors.nearest(new Vector3(10, 0, -5))).lerp(hero.position, turn % 2)
        camera.follow(feet, aspect, 1 / 60)
        camera.updateMatrixWorld()
        for (const height of [0, 1.9]) {
          const { x, y } = feet
            .clone()
            .setY(feet.y + height)
            .project(camera)
          assert.ok(Math.max(Math.abs(x), Math.abs(y)) < 1, `He is at ${x}, ${y} from ${camera.orbit.radius} away.`)
        }
        const { x, y, z } = camera.position
        if (Math.max(Math.abs(x), Math.abs(z)) < 65) assertAtLeast(y - groundHeight(x, z), 1, 'height over the hill')
      }
})

test('scenery with no terrain is given ground to walk on between its parts', () => {
  const { level, floors, hero, guide } = playIn(
    ...Array.from({ length: 9 }, (_, i) => box([(i % 3) * 30, 0.5, Math.floor(i / 3) * 30], [3, 1, 3])),
  )
  assert.ok(level.hasAddedGround)
  assertClose(hero.position.y, 0, 0.03)
  assert.ok(guide.sendTo(floors.nearest(new Vector3(57, 0, 57))))
})

test.run()
