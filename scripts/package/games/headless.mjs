// A game with no renderer. It runs in a project that has installed this package and nothing else.
import { addEntity, createWorld, pipe } from 'bitecs'
import * as occlusion from 'bitecs-occlusion-mask'
import { createMaskSource } from 'bitecs-occlusion-mask/glsl'
import { OCCLUSION_WGSL } from 'bitecs-occlusion-mask/wgsl'
import assert from 'node:assert'

const world = occlusion.withOcclusion(createWorld(), { deltaSeconds: () => 1 })
const [camera, wall, hero] = [addEntity(world), addEntity(world), addEntity(world)]
const projection = [0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -0.1, 0, 0, 0, 0, 1]
occlusion.setCamera(world, camera, { projection, width: 100, height: 100 })
occlusion.setOccluder(world, wall, { position: [0, 2, 2], scale: [8, 4, 0.5] })
occlusion.setTarget(world, hero)
pipe(occlusion.ScreenProjectSystem, occlusion.OcclusionTraceSystem, occlusion.RadiusFadeSystem)(world)
assert.equal(occlusion.opacityAt(world, camera, [0, 1, 2]), 0)
assert.ok(createMaskSource(world).update(camera) > 0)
assert.match(OCCLUSION_WGSL, /\bfn /)
