import { removeComponent, removeEntity } from 'bitecs'
import { mat4, quat, vec3 } from 'gl-matrix'
import { DoubleSide, Mesh, MeshBasicMaterial, BoxGeometry, Raycaster, Vector3 } from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { createRandom } from '../../examples/common/random'
import * as occlusion from '../../src/index'
import { WorldLink } from '../../src/render/world-link'
import { RESTS_AFTER } from '../../src/survey/ground'
import { mapPoint } from '../../src/survey/rows'
import { surveyOf } from '../../src/survey/survey'
import { BESIDE, FACES_DOWN, FACES_UP, TILE_HEIGHT, TILE_SIDE } from '../../src/survey/tile'
import { stateOf } from '../../src/world/state'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'
import { span } from '../support/boxes'
import { boxesAsMesh, createStage, FLOOR } from '../support/stage'

// A cell is a quarter of a unit, so a tile is 2 wide and 4 high. With y up, east is x and north is −z.
const CELL = 0.25

function setUp(occluders, targets = []) {
  const stage = createStage({ occlusion, occluders, targets }).step()
  const survey = surveyOf(stateOf('test', stage.world))
  const tileAt = (x, y, z, carrier = survey.ground) => {
    survey.budget.refill({ dt: 1 / 60 })
    return carrier.gridOf(CELL).tileAt(x, y, z)
  }
  /** At a node: the heights in world units of its surfaces of one kind, from the lowest. */
  const surfacesAt = (x, y, kind, carrier?) =>
    [-1, 0, 1, 2]
      .flatMap((layer) => {
        const { starts, heights, kinds } = tileAt(Math.floor(x / TILE_SIDE), Math.floor(y / TILE_SIDE), layer, carrier)
        const node = (y & 7) * TILE_SIDE + (x & 7)
        const own = [...heights.subarray(starts[node], starts[node + 1])]
        return own
          .filter((_, i) => kinds[starts[node] + i] === kind)
          .map((height) => (height + layer * TILE_HEIGHT) * CELL)
      })
      .sort((a, b) => a - b)
  const change = (index, fields) => occlusion.setOccluder(stage.world, stage.occluders[index], fields)
  return Object.assign(stage, { survey, tileAt, surfacesAt, change })
}

test("a node lists the floors and ceilings that three's raycaster meets there, for boxes and meshes in any pose", () => {
  const random = createRandom(7)
  const between = (low, high) => low + random() * (high - low)
  const matrices = Array.from({ length: 30 }, (_, i) =>
    mat4.fromRotationTranslationScale(
      [],
      quat.fromEuler([], ...(i % 3 ? [between(-40, 40), between(0, 360), between(-40, 40)] : [0, between(0, 360), 0])),
      [between(-4, 4), between(-1, 8), between(-4, 4)],
      [between(0.5, 3) * (i % 4 ? 1 : -1), between(0.1, 1), between(0.5, 3)],
    ),
  )
  const stage = setUp(matrices.map((matrix, i) => (i % 2 ? { matrix } : { matrix, mesh: boxesAsMesh() })))
  const meshes = matrices.map((matrix) => {
    const mesh = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ side: DoubleSide }))
    mesh.matrixWorld.fromArray(matrix)
    return mesh
  })
  /** Straight down, a ray enters a box by a floor and leaves it by a ceiling. Steep faces are walls. */
  const cast = (x, y, kind) =>
    meshes.flatMap((mesh) => {
      const hits = new Raycaster(new Vector3(x * CELL, 20, -y * CELL), new Vector3(0, -1, 0)).intersectObject(mesh)
      const hit = hits.at(kind === FACES_UP ? 0 : -1)
      return hit ? [{ height: hit.point.y, slope: hit.face.normal.clone().transformDirection(mesh.matrixWorld).y }] : []
    })

  let [met, all] = [0, 0]
  for (let node = 0; node < 32 * 32; node += 3) {
    const [x, y] = [(node % 32) - 16, (node >> 5) - 16]
    for (const kind of [FACES_UP, FACES_DOWN]) {
      const listed = stage.surfacesAt(x, y, kind)
      for (const { height } of cast(x, y, kind).filter(({ slope }) => Math.abs(slope) > 0.06)) {
        assertAtMost(Math.min(...listed.map((other) => Math.abs(other - height))), 0.003, `the miss at ${x}, ${y}`)
        met++
      }
      all += listed.length
    }
  }
  assertAtLeast(met, 500, 'the surfaces met')
  // A node also has the surfaces that pass just beside it.
  assertAtMost(all, 1.25 * met, 'the surfaces listed')
})

test('a lintel that hangs between two nodes is noted beside both', () => {
  const stage = setUp([span([0.05, 2, -3], [0.2, 2.5, 3])])
  assert.equal(
    [0, 1, 2].map((x) => stage.surfacesAt(x, 0, BESIDE)[0]),
    [2, 2, undefined],
  )
  assert.equal(stage.surfacesAt(0, 0, FACES_DOWN), [])
})

test('a node under hundreds of leaves keeps its floor, in whichever order they come', () => {
  const leaves = Array.from({ length: 200 }, (_, i) => span([-1, 2 + i / 120, -1], [1, 2.001 + i / 120, 1]))
  const floor = span([-1, 0.1, -1], [1, 0.3, 1])
  for (const boxes of [
    [floor, ...leaves],
    [...leaves, floor],
  ])
    assertClose(setUp([{ mesh: boxesAsMesh(boxes) }]).surfacesAt(1, 1, FACES_UP)[0], 0.3, 1e-6)
})

test('a change makes it forget the tiles that it touches, and none beside, over or under them', () => {
  const stage = setUp([FLOOR, span([0.6, 5, -1.2], [1.2, 6, -0.6])])
  const places = Array.from({ length: 4 * 27 }, (_, i) => [
    (i % 6) - 3,
    (Math.floor(i / 6) % 6) - 3,
    Math.floor(i / 36),
  ])
  const forgotten = (act) => {
    const before = places.map((place) => stage.tileAt(...place))
    act()
    stage.step()
    const lost = places.filter((place, i) => stage.tileAt(...place) !== before[i])
    stage.run(0.5)
    return lost.join(' ')
  }
  const far = { position: [0, 200, 0], scale: [60, 5, 60] }
  assert.is(
    forgotten(() => stage.addOccluder(far)),
    '',
  )
  assert.is(
    forgotten(() => stage.addOccluder({ position: [1, 5, -1], mode: 'passive' })),
    '',
  )
  assert.is(
    forgotten(() => stage.change(1, { position: [-1, 9, -1] })),
    '0,0,1 -1,0,2',
  )
  assert.is(
    forgotten(() => (stage.Occluder.mode[stage.occluders[1]] = occlusion.OccluderMode.passive)),
    '-1,0,2',
  )
  assert.is(
    forgotten(() => stage.change(1, { mode: 'solid' })),
    '-1,0,2',
  )
  assert.is(
    forgotten(() => removeEntity(stage.world, stage.occluders[1])),
    '-1,0,2',
  )
  assert.is(forgotten(() => stage.addOccluder({ position: [0, 10, 0], scale: [900, 1, 900] })).split(' ').length, 36)
})

test('it tells of a change for one update, and only within the bounds that are asked about', () => {
  const stage = setUp([FLOOR])
  const hasChanged = (low, high) => stage.survey.ground.hasChangedIn(Float64Array.of(-1, -1, low, 1, 1, high))
  stage.addOccluder({ position: [0, 5, 0] })
  assert.equal(
    [(stage.step(), hasChanged(0, 4)), hasChanged(4, 6), (stage.step(), hasChanged(4, 6))],
    [false, true, false],
  )
})

test('what keeps moving is left out and makes nothing stale, and is back once it rests', () => {
  const stage = setUp([{ position: [0, 1, 0] }])
  const tiles = new Set()
  for (let frame = 1; frame <= 20; frame++) {
    stage.change(0, { position: [0, 1 + (frame % 2) / 2 + frame / 20, 0] })
    stage.step()
    if (frame > 1) tiles.add(stage.tileAt(0, 0, 0))
  }
  assert.equal([tiles.size, stage.surfacesAt(0, 0, FACES_UP), stage.survey.isSettling()], [1, [], true])
  stage.run(RESTS_AFTER / 60)
  assert.equal([stage.surfacesAt(0, 0, FACES_UP), stage.survey.isSettling()], [[2.5], false])
})

test('what shakes by less than a cell stays, makes nothing stale, and is read again where it rests', () => {
  const stage = setUp([{ position: [0, 1, 0] }], [{ position: [9, 0, 9] }])
  const tiles = new Set()
  for (let frame = 0; frame <= 21; frame++) {
    stage.change(0, { position: [0, frame % 2 ? 1.1 : 1.2, 0] })
    stage.step().survey.supportOf(0)
    if (frame > 1) tiles.add(stage.tileAt(0, 0, 0))
  }
  assert.equal([tiles.size, stage.surfacesAt(0, 0, FACES_UP).length], [1, 1])
  assertClose(stage.run(RESTS_AFTER / 60).surfacesAt(0, 0, FACES_UP), [1.6], 1e-4)
})

test('an occluder is no part of the level for just as long as it is a target', () => {
  const stage = setUp([{ position: [0, 1, 0] }])
  const floors = () => stage.step().surfacesAt(0, 0, FACES_UP)
  assert.equal(floors(), [1.5])
  occlusion.setTarget(stage.world, stage.occluders[0])
  assert.equal(floors(), [])
  removeComponent(stage.world, stage.occluders[0], stage.OcclusionTarget)
  assert.equal(floors(), [1.5])
})

test('an update makes tiles until its budget is spent, and those that it has made cost nothing', () => {
  const stage = setUp([{ ...FLOOR, scale: [900, 0.2, 900] }])
  const reach = () => {
    stage.step()
    const grid = stage.survey.ground.gridOf(CELL)
    let x = 0
    while (grid.tileAt(x % 100, Math.floor(x / 100), -1)) x++
    return x
  }
  const first = reach()
  assertAtLeast(first, 20)
  assertAtMost(first, 500)
  assertClose(reach(), 2 * first, first / 4)
})

test('it keeps the tiles round targets that are far apart, and drops those that were asked for longest ago', () => {
  const stage = setUp([FLOOR])
  const [home, far] = [stage.tileAt(0, 0, 0), stage.tileAt(64, 64, 0)]
  for (let i = 0; i < 10_000; i++) {
    stage.tileAt(i % 100, Math.floor(i / 100), 5)
    if (i % 1000 === 0) assert.is(stage.tileAt(0, 0, 0), home)
    if (i === 3000) assert.is(stage.tileAt(64, 64, 0), far)
  }
  for (let i = 0; i < 10_000; i++) stage.tileAt(i % 100, Math.floor(i / 100), 6)
  assert.is.not(stage.tileAt(0, 0, 0), home)
  assert.is(stage.tileAt(1024, 0, 0).x, 1024)
})

const DECK = [span([-3, -0.2, -3], [3, 0, 3]), span([-3, 2.5, -3], [3, 2.7, 3])]

/** Places the deck's boxes and the target on it, and returns the target's support after an update. */
function sail(stage, matrix, feet = [0, 0, 0]) {
  DECK.forEach(({ position, scale }, i) =>
    stage.change(i, {
      matrix: mat4.multiply([], matrix, mat4.fromRotationTranslationScale([], [0, 0, 0, 1], position, scale)),
    }),
  )
  stage.moveTo(vec3.transformMat4([], feet, matrix)).step()
  return stage.survey.supportOf(0)
}
const shipAt = (frame) =>
  mat4.fromRotationTranslation([], quat.fromEuler([], frame / 5, frame, 0), [frame / 8, frame / 50, 0])

test('a floor that sets off becomes a vehicle, in whose space all that moves with it stands still, and nothing else', () => {
  const stage = setUp([...DECK, { position: [0, 1, 0] }, span([-50, -2, -50], [50, -1, 50])], [{ position: [2, 0, 2] }])
  assert.is(stage.survey.supportOf(0).carrier, stage.survey.ground)
  const tiles = new Set()
  for (let frame = 1; frame <= 40; frame++) {
    stage.change(2, { position: [frame / 8, 1 + frame / 20, 0] })
    // It jumps for a while.
    const { carrier, hasStartedMoving } = sail(stage, shipAt(frame), [2, frame > 20 && frame < 30 ? 1 : 0, 2])
    assert.equal([carrier === stage.survey.ground, hasStartedMoving], [false, frame === 1], `frame ${frame}`)
    const corner = Float64Array.from(vec3.transformMat4([], [3, 2.5, -3], shipAt(frame)))
    assertClose([...mapPoint(new Float64Array(3), carrier.fromWorld, corner)], [3, 3, 2.5], 1e-4)
    if (frame === 1) continue
    assertClose(stage.surfacesAt(0, 0, FACES_UP, carrier), [0, 2.7], 1e-4)
    tiles.add(stage.tileAt(0, 0, 0, carrier))
  }
  assert.is(tiles.size, 1)
  for (let frame = 0; frame < RESTS_AFTER; frame++) sail(stage, shipAt(40))
  assert.is(stage.survey.supportOf(0).carrier, stage.survey.ground)
  assert.is(stage.surfacesAt(28, 0, FACES_UP).length, 3)
})

test('a target that steps off a vehicle is on the ground, and so is one on a floor that tips over', () => {
  const quay = span([-3, -0.2, 5], [9, 0, 9])
  const stage = setUp([...DECK, quay], [{}])
  const isAboard = (matrix, feet?) => sail(stage, matrix, feet).carrier !== stage.survey.ground
  const along = (x) => mat4.fromTranslation([], [x, 0, 0])
  assert.equal(
    [0, 0.1, 0.2].map((x) => isAboard(along(x))),
    [false, true, true],
  )
  assert.not(isAboard(along(0.3), [0, 0, 6]))
  assert.equal(
    [0.4, 0.5].map((x) => isAboard(along(x))),
    [true, true],
  )
  assert.equal(
    [0.3, 1.1].map((angle) => isAboard(mat4.fromXRotation([], angle))),
    [true, false],
  )
})

test('a character that walks through a target does not carry it off', () => {
  const stage = setUp([FLOOR, { mesh: boxesAsMesh([span([-0.4, 0.1, -0.4], [0.4, 1.8, 0.4])]) }], [{}])
  for (let frame = -10; frame <= 10; frame++) {
    stage.change(1, { position: [frame / 20, 0, 0] })
    assert.is(stage.step().survey.supportOf(0).carrier, stage.survey.ground)
  }
})

const SEEN = { cut: 'seen', trigger: 'always', radius: 7, radiusUnit: 'world' }

test('sixteen seen targets that arrive at once share one budget, and all get their space', () => {
  const targets = Array.from({ length: 16 }, (_, i) => ({ ...SEEN, position: [i - 8, 0, i % 3] }))
  const stage = setUp([FLOOR], targets)
  const ready = () => stage.targets.filter((eid) => occlusion.describeSight(stage.world, stage.camera, eid).seen).length
  for (let frame = 0, before = 0; frame < 30; frame++, before = ready()) {
    stage.step()
    assertAtLeast(stage.survey.budget.left, -50_000, 'the budget that is left')
    assertAtMost(ready(), before + 2, 'the spaces that are ready')
  }
  assert.is(ready(), 16)
})

test('a world is busy from a change until its seen cut has stopped changing, and no longer', () => {
  const wall = span([1, 0, -20], [1.3, 3, 20])
  const stage = setUp([FLOOR, span([-20, 3, -20], [20, 3.2, 20]), wall], [SEEN])
  const link = new WorldLink('test', stage.world)
  const roof = () => Array.from({ length: 30 }, (_, i) => stage.opacity([i / 3 - 5, 3.2, 3]))
  const slide = () => [1, 2, 3].forEach((x) => (stage.change(2, { position: [-x, 1.5, 0] }), stage.step()))
  const changes = [
    () => stage.moveTo([100, 0, 0]).step().moveTo([0, 0, 0]).step(),
    slide,
    () => stage.moveTo([0, 0, 0.1]).step(),
  ]
  stage.run()
  for (const change of changes) {
    change()
    let frames = 0
    for (; link.isBusy(); stage.step()) assertAtMost(++frames, 45, 'the busy frames')
    assert.equal(roof(), (stage.run(), roof()))
  }
})

test.run()
