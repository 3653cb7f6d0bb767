import { test } from 'uvu'
import * as assert from 'uvu/assert'
import * as occlusion from '../../src'
import { WorldLink } from '../../src/render/world-link'
import { createStage, FLOOR, FRONT_WALL, IN_SIGHT } from '../support/stage'

const ON_WALL = [0, 2.6, 2]

function setUp(cut, occluders = [FLOOR, FRONT_WALL]) {
  const stage = createStage({ occlusion, occluders, targets: [{ cut }] })
  const link = new WorldLink('test', stage.world)
  return Object.assign(stage, { setAway: (isAway) => (link.setAway(stage.targets[0], isAway), stage) })
}

for (const cut of ['front', 'seen', 'all']) {
  test(`a '${cut}' hole stays open while its target blinks`, () => {
    const stage = setUp(cut).run()
    for (let frame = 0; frame < 60; frame++) {
      stage.setAway(frame % 8 < 4).step()
      assert.equal([stage.hole().open, stage.opacity(ON_WALL)], [1, 0], `frame ${frame}`)
    }
  })

  test(`a '${cut}' target that goes away closes its hole where it was, as fast as one that steps into sight`, () => {
    const [gone, seen] = [setUp(cut).run(), setUp(cut).run()]
    const { x, y } = gone.hole()
    gone.setAway(true).moveTo([0, -1000, 0])
    seen.moveTo(IN_SIGHT)
    for (let frame = 0; frame < 40; frame++) {
      const { open, radius, onScreen, hidden, ...place } = gone.step().hole()
      assert.equal([open, radius], [seen.step().hole().open, seen.hole().radius], `frame ${frame}`)
      assert.equal([place.x, place.y, onScreen, hidden, gone.holes().count], [x, y, false, 0, +(open > 0)])
    }
    assert.is(gone.opacity(ON_WALL), 1)
  })
}

test('a target that is away opens and fades nothing, whatever its trigger', () => {
  const stage = setUp('front', [FRONT_WALL, { position: [0, 5, 7], scale: [8, 10, 0.5], mode: 'fade' }])
  occlusion.setTarget(stage.world, stage.targets[0], { trigger: 'always' })
  stage.run().setAway(true).run()
  assert.equal([stage.hole().open, occlusion.readFade(stage.world, stage.occluders[1])], [0, 0])
})

test.run()
