import { removeEntity } from 'bitecs'
import { vec3 } from 'gl-matrix'
import { SphereGeometry } from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import * as occlusion from '../../src'
import { shortlistOf } from '../../src/systems/trace/shortlist'
import { Sight } from '../../src/systems/trace/sight'
import { stateOf, viewOf } from '../../src/world/state'
import { assertAtLeast, assertClose } from '../support/assert'
import { castSlowly, trianglesOf } from '../support/brute-force'
import { createDice } from '../support/random'
import { boxesAsMesh, createStage, FLOOR, FRONT_WALL } from '../support/stage'

const { createOccluderMesh, describeSight, OccluderMode, setOccluder } = occlusion

for (const [name, lens] of Object.entries({
  perspective: {},
  close: { near: 0.01 },
  orthographic: { orthoWidth: 24 },
})) {
  test(`a slow walk under a drifting ${name} camera gets the hits of a full search in every frame`, () => {
    let partlyHidden = 0
    let framesListed = 0
    for (let seed = 1; seed <= 4; seed++) {
      const dice = createDice(seed)
      const meshes = [null, ...['both', 'front', 'back'].map((side) => createOccluderMesh({ ...dice.soup(60), side }))]
      const stage = createStage({ occlusion, occluders: [], targets: [{ trigger: 'never' }], camera: lens })
      const add = () => stage.addOccluder({ ...dice.transform(4), mesh: dice.choose(meshes) })
      const occluders = Array.from({ length: 14 }, add)
      const [listed, searched] = [new Sight(), new Sight()]
      for (let frame = 0; frame < 400; frame++) {
        const chosen = Math.floor(dice.next() * occluders.length)
        if (frame % 50 === 20) setOccluder(stage.world, occluders[chosen], dice.transform(4))
        if (frame % 50 === 40) {
          removeEntity(stage.world, occluders[chosen])
          occluders[chosen] = add()
        }
        // Slow enough for a list to be made and then used up, with a leap now and then.
        const time = frame / 6 + 45 * Math.floor(frame / 55)
        const feet = [3 * Math.sin(time / 130 + seed), Math.sin(time / 90) - 3, -2 * Math.cos(time / 110)]
        const eye = vec3.scale([], [Math.sin(time / 200) * 2, 5, 5], name === 'close' ? 0.4 : 2)
        stage
          .moveTo(feet)
          .aim({ eye, at: [0, -2, 0] })
          .step()

        const state = stateOf('test', stage.world)
        const view = viewOf('test', state, stage.camera)
        for (const sight of [listed, searched]) sight.lookFrom(view)
        listed.cast(state, view, 0)
        searched.cast(state, view, 0, [])
        assert.is(listed.walledRays, searched.walledRays, `seed ${seed}, frame ${frame}`)
        for (let ray = 0; ray < 10; ray++) {
          if (listed.walledRays & (1 << ray))
            assertClose(listed.hits.distances[ray], searched.hits.distances[ray], 1e-6)
        }
        framesListed += +shortlistOf(view, 0).isCurrent
        partlyHidden += +(listed.walledRays > 0 && listed.walledRays < 1023)
      }
    }
    assertAtLeast(framesListed, 400, 'frames in which the list was used')
    assertAtLeast(partlyHidden, 300, 'frames in which the target is partly hidden')
  })
}

test('a target that stands still notices a direct write to mode or layers at once', () => {
  const stage = createStage({
    occlusion,
    occluders: [FLOOR, { ...FRONT_WALL, mode: 'solid', mesh: boxesAsMesh() }],
  }).run()
  const wall = stage.occluders[1]
  assert.is(stage.hole().hidden, 0)
  stage.Occluder.mode[wall] = OccluderMode.hole
  assert.is(stage.step().hole().hidden, 1)
  stage.Occluder.layers[wall] = 0
  assert.is(stage.step().hole().hidden, 0)
})

test('rays that part at a dense mesh find what brute force finds', () => {
  const { attributes, index } = new SphereGeometry(1, 96, 64)
  const wall = { mesh: { positions: [...attributes.position.array], indices: [...index.array] }, position: [0, 3, 2] }
  const [stage, triangles] = [createStage({ occlusion, occluders: [wall] }), trianglesOf(wall)]
  const shares = [0, 0.95, 1.2, 3].map((x) => {
    const { hidden } = stage.moveTo([x, 0, 0]).run(0.6).hole()
    const { rays } = describeSight(stage.world, stage.camera, stage.targets[0])
    assert.is(hidden, rays.filter(({ from, to }) => castSlowly(triangles, from, to) < Infinity).length / 10)
    return hidden
  })
  assertAtLeast(new Set(shares).size, 3, 'different shares')
})

test.run()
