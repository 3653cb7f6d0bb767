// Judges the room cut in buildings whose rooms are known, with rays that share no code with the module.
import { quat, vec3 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { createDice } from '../../support/random'
import { block, BUILDINGS, sidesOf, THICKNESS } from '../../support/buildings'
import { createRoomStage } from '../../support/room-stage'

/** The least share of each kind of sample that must be right. `docs/architecture.md` says what they mean. */
const FLOORS = {
  body: 0.995,
  floor: 0.98,
  far: 0.97,
  stubs: 0.95,
  above: 0.99,
  kept: 0.99,
  secret: 1,
  still: 0.995,
  smooth: 1,
}
const VIEWS = 5
/** Where standing walls end by default. */
const TOP = 1.4 * 1.8
const MAY_HIDE_FLOOR = ['crate', 'pillar']

const toOwn = (part, point) => {
  const turned = vec3.transformQuat(
    [],
    vec3.subtract([], point, part.position),
    quat.conjugate([], part.rotation ?? [0, 0, 0, 1]),
  )
  return vec3.divide(turned, turned, part.scale)
}
const fromOwn = (part, point) =>
  vec3.add(
    [],
    part.position,
    vec3.transformQuat([], vec3.multiply([], point, part.scale), part.rotation ?? [0, 0, 0, 1]),
  )
const holds = (part, point) => toOwn(part, point).every((value) => Math.abs(value) < 0.5)

/** Where the line from the eye to a point enters each part. */
function entries(parts, eye, point) {
  return parts.flatMap((part) => {
    const [from, to] = [toOwn(part, eye), toOwn(part, point)]
    const spans = from.map((start, axis) => [-0.5, 0.5].map((face) => (face - start) / (to[axis] - start)))
    const enter = Math.max(...spans.map((span) => Math.min(...span)))
    const leave = Math.min(...spans.map((span) => Math.max(...span)))
    return enter < leave && enter > 0 && enter < 0.999 ? [{ part, point: vec3.lerp([], eye, point, enter) }] : []
  })
}

/** How far a point is from a room's walls, or below 0 outside them. */
function clearance({ corners, thickness = THICKNESS }, [x, , z]) {
  const sides = sidesOf(corners)
  const crossed = sides.filter(
    ([a, b]) => a[1] > z !== b[1] > z && x < a[0] + ((z - a[1]) / (b[1] - a[1])) * (b[0] - a[0]),
  )
  const distances = sides.map(([a, b]) => {
    const run = [b[0] - a[0], b[1] - a[1]]
    const share = Math.max(0, Math.min(1, ((x - a[0]) * run[0] + (z - a[1]) * run[1]) / (run[0] ** 2 + run[1] ** 2)))
    return Math.hypot(a[0] + share * run[0] - x, a[1] + share * run[1] - z)
  })
  return (crossed.length % 2 ? 1 : -1) * Math.min(...distances) - thickness / 2
}

function judge(building, random) {
  const { rooms, walk } = building
  const crateOf = ({ crate: [x, z], floor }) =>
    block('crate', [x - 0.3, x + 0.3], [floor, floor + 0.7], [z - 0.3, z + 0.3])
  const crates = rooms.map(crateOf)
  const parts = [...building.parts, ...crates]
  const visit = createRoomStage(parts, [{}], { turn: random.between(0, 7), shift: [200, -30, -90] })
  const tally = Object.fromEntries(Object.keys(FLOORS).map((figure) => [figure, { right: 0, all: 0 }]))
  const count = (figure, isRight) => ((tally[figure].right += isRight), tally[figure].all++)
  const isCut = (point) => visit.kept(point) < 0.5
  const isInView = (point) => visit.onScreen(visit.place(point)).every((value) => value > 0.02 && value < 0.98)
  const drawnBefore = (point) => entries(parts, visit.eye, point).filter((entry) => !isCut(entry.point))
  const somePoints = (among, each) =>
    among.flatMap((part) =>
      Array.from({ length: each }, () =>
        fromOwn(
          part,
          [0, 0, 0].map(() => random.between(-0.49, 0.49)),
        ),
      ),
    )
  const built = somePoints(
    parts.filter(({ kind }) => !['ground', 'neighbour', 'pillar'].includes(kind)),
    Math.ceil(1500 / parts.length),
  )

  for (let view = 0; view < VIEWS; view++) {
    const index = Math.floor(((view + 0.5) / VIEWS) * rooms.length)
    const room = rooms[index]
    const feet = [room.stand[0], room.floor, room.stand[1]]
    const heading = random.between(0, 2 * Math.PI)
    const pitch = random.between(0.75, 1.1)
    visit.stand(feet, heading, pitch).run(1.5)
    for (const height of [0.9, 1.3, 1.7]) count('body', drawnBefore([feet[0], feet[1] + height, feet[2]]).length === 0)
    for (let i = 0; i < 150; i++) {
      const spot = [feet[0] + random.between(-9, 9), room.floor, feet[2] + random.between(-9, 9)]
      if (clearance(room, spot) > room.margin && isInView(spot))
        count(
          'floor',
          drawnBefore(spot).every(({ part }) => MAY_HIDE_FLOOR.includes(part.kind)),
        )
    }
    for (const [a, b] of sidesOf(room.corners)) {
      const length = Math.hypot(b[0] - a[0], b[1] - a[1])
      const inward = [(a[1] - b[1]) / length, (b[0] - a[0]) / length]
      const facing = inward[0] * Math.sin(heading) + inward[1] * Math.cos(heading)
      for (let along = Math.min(1.5, length / 2); along <= Math.max(length - 1.5, length / 2); along += 0.5) {
        const at = (height, behind = 0) => [
          a[0] + ((b[0] - a[0]) * along) / length - behind * Math.sin(heading),
          room.floor + height,
          a[1] + ((b[1] - a[1]) * along) / length - behind * Math.cos(heading),
        ]
        const isWall = (point) => parts.some((part) => part.kind === 'wall' && holds(part, point))
        const isBeforeRoom = [2, 4, 6, 8].some((behind) => clearance(room, at(0, behind)) > -1)
        const high = at(random.between(0.2, room.wallTop ?? TOP - 0.05))
        if (facing > 0.4 && !isBeforeRoom && isWall(high)) count('far', !isCut(high))
        for (const height of facing < -0.4 ? [0.15, 1.3, 2.4] : [])
          if (isWall(at(height)) && isInView(at(height))) count('stubs', isCut(at(height)) === height > 1)
      }
    }
    for (const point of built.filter(isInView)) {
      if (point[1] > room.floor + room.height + 0.05 && clearance(room, point) > -8) count('above', isCut(point))
      if (point[1] < room.floor - 0.05) count('kept', !isCut(point))
    }
    const isNeighbourBehind = Math.sin(heading) < -0.2
    const spared = parts.filter((part) => part === crates[index] || (part.kind === 'neighbour' && isNeighbourBehind))
    for (const point of somePoints(spared, 30)) count('kept', !isCut(point))
    for (const crate of room.isRoofless || room.isShared ? [] : crates) {
      const top = fromOwn(crate, [0, 0.45, 0])
      if (crate !== crates[index] && isInView(top))
        count('secret', visit.pickThrough(visit.place(top))?.eid !== visit.occluders[parts.indexOf(crate)])
    }
    const seen = built.filter(isInView)
    const before = seen.map(visit.kept)
    for (let frame = 0; frame < 30; frame++)
      visit.stand([feet[0] + frame / 30, feet[1], feet[2] + frame / 60], heading, pitch).step()
    seen.forEach((point, i) => count('still', visit.kept(point) === before[i]))
  }

  const watched = built.filter((_, i) => i % 6 === 0)
  let before
  const watch = () => {
    const now = watched.map(visit.kept)
    if (before) count('smooth', now.filter((kept, i) => Math.abs(kept - before[i]) > 0.5).length <= 0.05 * now.length)
    before = now
  }
  const middle = [rooms[0].stand[0], rooms[0].floor, rooms[0].stand[1]]
  visit.stand(middle).run(1.5)
  for (let frame = 0; frame < 180; frame++) watch(visit.stand(middle, 0.4 + frame / 28).step())
  before = undefined
  if (walk) visit.stand(walk[0]).run(1.5).walk(walk, watch)
  return tally
}

for (const [seed, [name, build]] of Object.entries(BUILDINGS).entries()) {
  test(`the ${name} opens as well as the manual says`, () => {
    const tally = judge(build(), createDice(seed + 1))
    for (const [figure, { right, all }] of Object.entries(tally)) {
      assert.ok(all > 0 || ['above', 'secret'].includes(figure), `${figure} has no samples`)
      assert.ok(right >= FLOORS[figure] * all, `${figure}: ${right} of ${all}`)
    }
  })
}

test.run()
