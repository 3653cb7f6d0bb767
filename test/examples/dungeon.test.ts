import { describeSight, OccluderMode, opacityAt, pick, readHole, visibilityAt } from 'bitecs-occlusion-mask'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { createRandom } from '../../examples/common/random'
import { distanceBetween } from '../../examples/dungeon/game/actor'
import { play, sendHeroTo } from '../../examples/dungeon/game/behaviour'
import { updateCameras } from '../../examples/dungeon/game/cameras'
import { Game } from '../../examples/dungeon/game/game'
import { applyHoleSettings, openCuts, runOcclusion } from '../../examples/dungeon/game/occlusion'
import { generateLevel } from '../../examples/dungeon/level/generate'
import { furnishMap, middleOf } from '../../examples/dungeon/level/level'
import { parseMap } from '../../examples/dungeon/level/parse-map'
import { readPlace, writePlace } from '../../examples/dungeon/page/place'
import { readSettings, writeSettings } from '../../examples/dungeon/page/settings'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'

function start(level, query = '') {
  const [game, cameras, { settings }] = [new Game(level), [], readSettings(new URLSearchParams(query))]
  game.resizeCrowd(settings.crowd)
  applyHoleSettings(game, settings)
  const run = (seconds, steering = [0, 0]) => {
    for (let frame = 0; frame < seconds * 30; frame++) {
      play(game, steering, 1 / 30)
      updateCameras(game, cameras, settings, { width: 1280, height: 720 }, 1 / 30)
      runOcclusion(game, settings, 1 / 30)
    }
  }
  return { game, cameras, settings, run, holeOf: (actor) => readHole(game.world, cameras[0].eid, actor.eid) }
}

/** In passages one cell wide, the others would be in the hero's way. */
function leaveAlone(game) {
  for (const other of [...game.companions, game.enemy])
    Object.assign(other, { speed: 0, spot: [-9, -9], patience: Infinity })
}

const mapLevel = (text) => furnishMap(parseMap(text))

test('every seed gives a connected dungeon that opens on a hole and whose whole tour can be walked', () => {
  for (let seed = 0; seed < 30; seed++) {
    const level = generateLevel(seed)
    assert.equal(generateLevel(seed).grid.cells, level.grid.cells)
    const walkable = [...level.grid.cells.keys()].filter((index) =>
      level.grid.isWalkable(...level.grid.centreOf(index)),
    )
    assert.is(level.grid.reachableFrom(level.tour[0]).length, walkable.length, `seed ${seed}`)
    const { game, run, holeOf } = start(level)
    run(1)
    assert.is(holeOf(game.hero).open, 1)
    const stops = new Set(Array.from({ length: 65 * 30 }, () => (play(game, [0, 0], 1 / 30), game.tourStop)))
    assert.is(stops.size, level.tour.length, `seed ${seed}`)
  }
})

test('within ten seconds the tour is in the hall, whose roof is off, and nobody else has a hole', () => {
  const { game, cameras, run, holeOf } = start(generateLevel(1))
  run(10)
  const [x, z] = game.hero.spot
  const [{ left, columns }] = game.level.halls
  const across = describeSight(game.world, cameras[0].eid, game.hero.eid).room.outline.map(([corner]) => corner)
  assertClose([Math.min(...across), Math.max(...across)], [left, left + columns], 1.1, "the room's ends")
  assert.is(opacityAt(game.world, cameras[0].eid, [x, 3.3, z]), 0)
  assert.equal(
    game.companions.map((companion) => holeOf(companion).open),
    [0, 0],
  )
})

test('the first frame has its room open, and an explored room stays dim at any darkness', () => {
  const { game, cameras, settings, run } = start(generateLevel(1))
  updateCameras(game, cameras, settings, { width: 1280, height: 720 }, 0)
  openCuts(game, settings)
  const [x, z] = game.hero.spot
  assert.is(opacityAt(game.world, cameras[0].eid, [x + 3, 2, z + 1.2]), 0, 'the near wall')
  assert.equal([game.exploration.explored.size, game.exploration.adjoining.size], [1, 3])

  const [hallX, hallZ] = middleOf(game.level.halls[0])
  const hallFrom = (spot) => {
    sendHeroTo(game, spot)
    run(5)
    return visibilityAt(game.world, cameras[0].eid, [hallX, 0.1, hallZ])
  }
  const corridor = [34, 32]
  assertClose([corridor, [hallX, hallZ], corridor].map(hallFrom), [0.1, 1, 0.46], 0.02)
  assert.is(game.exploration.explored.size, 3)
  applyHoleSettings(game, { ...settings, darkness: 0.5 })
  assertClose(hallFrom(corridor), 0.7, 0.02)
})

test('with the seen cut, the room next to the hall keeps its roof', () => {
  const { game, cameras, run } = start(generateLevel(1), 'technique=seen&yaw=24')
  run(10)
  const [x, z] = game.hero.spot
  /** At the point of a roof that lies between the camera and this spot on the floor. */
  const roofOver = (atX, atZ) => opacityAt(game.world, cameras[0].eid, [atX + 1.2, 3.3, atZ + 2.7])
  assert.equal([roofOver(x, z), roofOver(40, 31), roofOver(49, 31)], [0, 0, 1])
})

test("in the garden, the tree's crown goes whole", () => {
  const level = generateLevel(1)
  const [[x, z]] = level.trees
  const leavesSeenWith = (technique) => {
    const { game, cameras, run } = start({ ...level, tour: [[x - 0.6, z - 1.6]] }, `technique=${technique}`)
    run(2)
    const hits = Array.from({ length: 80 * 80 }, (_, i) => pick(game.world, cameras[0].eid, (i % 80) / 80, i / 6400))
    return hits.filter((hit) => hit && game.world.occlusion.Occluder.mode[hit.eid] === OccluderMode.foliage).length
  }
  assertAtLeast(leavesSeenWith('off'), 100, 'points on the whole crown')
  assert.is(leavesSeenWith('room'), 0)
})

test('the hero stops at a wall, slides along it, and finds the way round it', () => {
  const { game, run } = start(mapLevel('#######\n#.....#\n#####.#\n#.....#\n#######'))
  leaveAlone(game)
  run(3, [-0.7, -0.7])
  assertClose(game.hero.spot, [1.4, 3.4], 0.1)
  sendHeroTo(game, [1.5, 1.5])
  run(5)
  assertClose(game.hero.spot, [1.5, 1.5], 1e-6)
})

test('the hero walks through nobody, on his tour or straight at his friends in a narrow passage', () => {
  const nearestIn = ({ game, run }, seconds, steering) => {
    const gaps = Array.from({ length: seconds * 30 }, () => {
      run(1 / 30, steering)
      return [...game.companions, game.enemy].map(({ spot }) => distanceBetween(spot, game.hero.spot))
    })
    return Math.min(...gaps.flat())
  }
  assertAtLeast(nearestIn(start(generateLevel(1), 'technique=off'), 60), 0.7, 'the gap on the tour')

  const passage = start(mapLevel('.'.repeat(16)), 'technique=off')
  passage.game.hero.spot = [15.5, 0.5]
  passage.game.enemy.spot = [0.5, 0.5]
  passage.game.tourStop = null
  passage.run(5)
  assertAtLeast(nearestIn(passage, 6, [-1, 0]), 0.7, 'the gap in the passage')
  assertClose(passage.game.hero.spot[0], 2, 1, 'where he is stopped')
})

const WINDING = '.......#...\n.#####.#.#.\n.#...#...#.\n.#.#.#####.\n...#.....#.\n##.#####.#.\n...#.......'

test('in passages one cell wide, every click gets the hero there, though others are in corners and dead ends', () => {
  const game = new Game(mapLevel(WINDING))
  game.resizeCrowd(3)
  const { grid } = game.level
  const cells = grid.largestArea()
  const random = createRandom(5)
  for (let click = 0; click < 120; click++) {
    const goal = grid.centreOf(cells[Math.floor(random() * cells.length)])
    sendHeroTo(game, goal)
    // Some clicks come before he has arrived.
    const frames = click % 3 === 1 ? 20 : 15 * 30
    for (let frame = 0; frame < frames && game.hero.path.length > 0; frame++) play(game, [0, 0], 1 / 30)
    if (click % 3 !== 1) assertClose(game.hero.spot, goal, 0.2, `click ${click}`)
    assert.ok([...game.actors.values()].every(({ spot }) => grid.isWalkable(...spot)))
  }
})

test('keys push someone round a corner', () => {
  const { game, run } = start(mapLevel('.....\n####.\n####.\n####.\n####.'), 'technique=off')
  leaveAlone(game)
  game.hero.spot = [0.5, 0.5]
  game.enemy.spot = [2.5, 0.4]
  run(2, [1, 0])
  assertAtLeast(game.hero.spot[0], 4.4, 'how far he gets')
})

test("the enemy's silhouette fades in as the party sees him, and never jumps", () => {
  const { game, run } = start(generateLevel(1), 'technique=off')
  const strengths = Array.from({ length: 45 * 30 }, () => (run(1 / 30), game.enemy.silhouette))
  assert.equal([Math.min(...strengths), Math.max(...strengths)], [0, 1])
  assertAtMost(Math.max(...strengths.slice(1).map((now, i) => Math.abs(now - strengths[i]))), 0.1, 'a step')
})

test('the enemy gets a hole only while a party member can see it', () => {
  const { game, run, holeOf } = start(
    mapLevel('#########\n#.......#\n#########\n#...#...#\n#########'),
    'technique=front-only',
  )
  Object.assign(game.enemy, { speed: 0, spot: [2.5, 3.5] })
  run(1)
  assert.equal([game.enemy.isSeen, holeOf(game.enemy).occluded, holeOf(game.enemy).open], [false, true, 0])
  game.enemy.spot = [6.5, 1.5]
  run(1)
  assert.equal([game.enemy.isSeen, holeOf(game.enemy).open], [true, 1])
})

test('a map of one cell can be played, with a crowd', () => {
  const { game, run } = start(mapLevel('.'), 'crowd=5')
  run(1, [1, 0])
  assert.ok([...game.actors.values()].every(({ spot }) => game.level.grid.isWalkable(...spot)))
})

const TWO_AREAS = '#########\n#.......#\n#########\n#...#####\n#...#####\n#...#####\n#########'

test('the hero starts in the largest connected area, though a smaller one has the longest wall', () => {
  assert.equal(new Game(mapLevel(TWO_AREAS)).hero.spot, [1.5, 5.5])
})

test('an address can start him in a smaller area, where he can then walk', () => {
  const game = new Game(mapLevel(TWO_AREAS), readPlace(new URLSearchParams('at=2,1.5')))
  sendHeroTo(game, [7.5, 1.5])
  assert.equal(
    [game.hero.spot, game.hero.path.at(-1)],
    [
      [2, 1.5],
      [7.5, 1.5],
    ],
  )
})

test('a place that is no floor leaves the hero on his tour', () => {
  for (const at of ['999,999', 'abc', ',', '2,1.5,3', 'Infinity,1'])
    assert.is(new Game(mapLevel(TWO_AREAS), readPlace(new URLSearchParams({ at }))).tourStop, 0, at)
})

test('a place survives the address, even hard against a wall', () => {
  const { game, run } = start(mapLevel(TWO_AREAS))
  run(3, [0.05, 0.03])
  run(20, [-0.03, -0.04])
  const query = new URLSearchParams()
  writePlace(query, game.hero.spot)
  assertClose(new Game(game.level, readPlace(query)).hero.spot, game.hero.spot, 0.01)
})

test('settings survive the address, and nonsense in it is named', () => {
  const { settings, ignored } = readSettings(
    new URLSearchParams('seed=7&radiusUnit=viewportWidth&split&crowd=999&rim=x&pitch=abc'),
  )
  assert.equal(
    [settings.seed, settings.radius, settings.split, settings.crowd, ignored],
    [7, 0.11, true, 256, ['rim=x', 'pitch=abc']],
  )
  const query = new URLSearchParams()
  writeSettings(query, settings)
  assert.equal(readSettings(query), { settings, ignored: [] })
})

test.run()
