// A game on bitecs 0.3. It runs in a project that has installed this package, beside the manual's recipe for other ECSs.
import { addComponent, addEntity, createWorld, defineComponent, Types } from 'bitecs'
import { opacityAt, setCamera, setOccluder, setTarget, updateOcclusion } from 'bitecs-occlusion-mask'
import assert from 'node:assert'
import { link, world } from './see-through.mjs'

const game = createWorld()
const Position = defineComponent({ x: Types.f32 })
const hero = addEntity(game)
addComponent(game, Position, hero)

const camera = link()
const projection = [0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -0.1, 0, 0, 0, 0, 1]
setCamera(world, camera, { projection, width: 100, height: 100 })
setOccluder(world, link(), { position: [0, 2, 2], scale: [8, 4, 0.5] })
const feetOfHero = () => [Position.x[hero], 0, 0]
setTarget(world, link(feetOfHero))
Position.x[hero] = 3
updateOcclusion(world, 1)
assert.deepEqual([opacityAt(world, camera, [3, 1, 2]), opacityAt(world, camera, [-3, 1, 2])], [0, 1])
