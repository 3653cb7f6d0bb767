import { addEntity } from 'bitecs'
import { type OcclusionWorld, readHole, setCamera, setTarget, updateOcclusion } from 'bitecs-occlusion-mask'
import { mat4 } from 'gl-matrix'
import { Box3, Sphere, Vector3 } from 'three'
import { createRandom } from '../../examples/common/random'
import type { Point } from '../levels/level'

export const CROWD_SIZE = 256
const FIELD_OF_VIEW = Math.PI / 4
/** Each target runs round its spot at four units a second, at a radius that keeps it out of the walls. */
const CIRCLE_RADIUS = 0.34
const FRAMES_A_CIRCLE = 32

/** Targets that never stand still, and a camera at a pitch of 50° that has them all on screen. */
export function createCrowd(chooseSpot: (random: () => number) => Point, size = CROWD_SIZE) {
  const random = createRandom(2)
  const spots = Array.from({ length: size }, () => new Vector3(...chooseSpot(random)))
  const { center, radius } = new Box3().setFromPoints(spots).getBoundingSphere(new Sphere())
  const distance = (radius + 2) / Math.sin(FIELD_OF_VIEW / 2)
  const eye = new Vector3().setFromSphericalCoords(distance, (40 * Math.PI) / 180, 0.5).add(center)
  /** By frame: x, y, z of each target's feet. */
  const frames = Array.from({ length: FRAMES_A_CIRCLE }, (_, frame) =>
    Float64Array.from(
      spots.flatMap(({ x, y, z }, i) => {
        const angle = i + (2 * Math.PI * frame) / FRAMES_A_CIRCLE
        return [x + CIRCLE_RADIUS * Math.cos(angle), y, z + CIRCLE_RADIUS * Math.sin(angle)]
      }),
    ),
  )

  /** Returns the work of one frame: move every target, then run all three systems. */
  function addTo(world: OcclusionWorld) {
    const camera = addEntity(world)
    const view = mat4.lookAt([], eye.toArray(), center.toArray(), [0, 1, 0])
    setCamera(world, camera, {
      view,
      projection: mat4.perspective([], FIELD_OF_VIEW, 16 / 9, 0.1, distance * 3),
      width: 1280,
      height: 720,
    })
    const targets = spots.map(() => addEntity(world))
    for (const eid of targets) setTarget(world, eid)
    let frame = 0
    const update = () => {
      const { x, y, z } = world.occlusion.OcclusionTarget
      const feet = frames[frame++ % FRAMES_A_CIRCLE]
      for (let i = 0; i < size; i++) {
        x[targets[i]] = feet[i * 3]
        y[targets[i]] = feet[i * 3 + 1]
        z[targets[i]] = feet[i * 3 + 2]
      }
      updateOcclusion(world, 1 / 60)
    }
    update()
    if (!targets.every((eid) => readHole(world, camera, eid).onScreen)) throw new Error('A target is off the screen.')
    return { update, camera }
  }

  return { eye, frames, addTo }
}

export type Crowd = ReturnType<typeof createCrowd>
