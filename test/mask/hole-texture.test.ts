import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { setTarget } from 'bitecs-occlusion-mask'
import { createMaskSource, OCCLUSION_GLSL } from 'bitecs-occlusion-mask/glsl'
import { OCCLUSION_WGSL } from 'bitecs-occlusion-mask/wgsl'
import { HoleTexture, TEXTURE_HEIGHT } from '../../src/mask/hole-texture'
import { HOLE_STRIDE } from '../../src/mask/layout'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { createDice } from '../support/random'
import { createStage, FLOOR, FRONT_WALL } from '../support/stage'

for (const [name, count, largest] of [
  ['a few small', 20, 0.05],
  ['256 small', 256, 0.05],
  ['256 screen-filling', 256, 3],
]) {
  test(`the tile of any point lists each of ${name} holes that covers it`, () => {
    const dice = createDice(count)
    for (const aspect of [9 / 16, 1, 3, 0.01]) {
      const circles = Array.from({ length: count }, () => [
        dice.between(-0.1, 1.1),
        dice.between(-0.1, 1.1),
        dice.between(0, largest),
      ])
      const data = Float32Array.from(circles.flatMap((circle) => [...circle, ...Array(HOLE_STRIDE - 3).fill(0)]))
      const texture = new HoleTexture()
      texture.fill({ packed: { count, stride: HOLE_STRIDE, data }, aspect, cutters: [] })
      assertAtMost(texture.usedRows, TEXTURE_HEIGHT)
      for (let i = 0; i < 300; i++) {
        const [x, y] = [dice.next(), dice.next()]
        const tile = Math.floor(y * texture.rows) * texture.columns + Math.floor(x * texture.columns)
        const listed = new Set()
        let link = tile
        do listed.add(texture.data[link * 4 + 2])
        while ((link = texture.data[link * 4 + 3] >> 8) > 0)
        for (const [cx, cy, radius] of circles) {
          if (Math.hypot(x - cx, (y - cy) * aspect) < radius) assert.ok(listed.has(Math.fround(radius)))
        }
      }
    }
  })
}

test('a copy that gets only the changed rows, and one that gets the first rows, stay whole while cuts come and go', () => {
  const dice = createDice(3)
  const roof = { position: [0, 3.1, 0], scale: [40, 0.2, 40] }
  const cuts = ['seen', 'seen', 'front', 'room', 'seen']
  const targets = cuts.map((cut, i) => ({
    cut,
    position: [i - 2, 0, 0],
    trigger: 'always',
    radius: 4,
    radiusUnit: 'world',
  }))
  const stage = createStage({ occluders: [FLOOR, FRONT_WALL, roof], targets })
  const mask = createMaskSource(stage.world)
  const { data, width } = mask.holes
  const [byRuns, inOnePiece] = [0, 1].map(() => new Float32Array(data.length))
  const copy = (to, row, rows) => to.set(data.subarray(row * width * 4, (row + rows) * width * 4), row * width * 4)
  for (let frame = 0; frame < 150; frame++) {
    const target = Math.floor(dice.between(0, cuts.length))
    if (frame % 10 === 0) setTarget(stage.world, stage.targets[target], { trigger: frame % 20 ? 'always' : 'never' })
    stage.moveTo([target - 2 + dice.between(0, 0.5), 0, 0], target).step(0.05)
    copy(inOnePiece, 0, mask.update(stage.camera))
    mask.forEachChange((row, rows) => copy(byRuns, row, rows))
    for (const sent of [byRuns, inOnePiece])
      assert.ok(Buffer.from(sent.buffer).equals(Buffer.from(data.buffer)), `frame ${frame}`)
  }
})

test('of sixteen seen holes, only the rows of the one that walks are sent', () => {
  const seen = { cut: 'seen', trigger: 'always', radius: 3, radiusUnit: 'world' }
  const stage = createStage({
    targets: Array.from({ length: 16 }, (_, i) => ({ ...seen, position: [i / 2 - 4, 0, 0] })),
  })
  const mask = createMaskSource(stage.world)
  stage.run().moveTo([-4, 0, -1.5]).run().moveTo([-4, 0, 0]).run()
  const all = mask.update(stage.camera)
  let sent = 0
  mask.update(stage.moveTo([-4, 0, -1.5]).run(0.1).camera)
  mask.forEachChange((_, rows) => (sent += rows))
  assertAtLeast(sent, 2)
  assertAtMost(sent, all / 4)
  mask.update(stage.camera)
  mask.forEachChange(() => assert.unreachable())
  assert.throws(() => mask.forEachChange(), /forEachChange.*upload/)
})

test('no loop has a constant bound, except in GLSL ES 1.00', () => {
  const newGlsl = OCCLUSION_GLSL.replace(/#if __VERSION__ >= 300\n(.*)\n#else\n.*\n#endif/g, '$1')
  for (const text of [newGlsl, OCCLUSION_WGSL]) {
    const loops = text.match(/^ *for \(.*/gm)
    assertAtLeast(loops.length, 3)
    for (const loop of loops) assert.match(loop, 'occlusionBound(')
  }
})

test.run()
