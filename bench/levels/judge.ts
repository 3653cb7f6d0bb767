import { addEntity, removeEntity } from 'bitecs'
import { opacityAt, readHole, setCamera, setTarget, updateOcclusion } from 'bitecs-occlusion-mask'
import { mat4 } from 'gl-matrix'
import { DoubleSide, Ray, Vector3 } from 'three'
import { createRandom } from '../../examples/common/random'
import { BODY_HEIGHT, BODY_RADIUS, createLevelWorld, type Level } from './level'
import { surveyLevel } from './survey'

const CAMERA_DISTANCE = 15
const NEAR = 0.1
/** World units between the judge's rays. The body's outline holds 100 of them even from straight above. */
const RAY_SPACING = 0.065
const MOSTLY_HIDDEN = 0.75
export const LEAST_SHARE = 0.99

/** Stands a body at random places under random cameras, and judges each hole by rays over the whole outline. */
export function judgeLevel(level: Level, positions: number) {
  const random = createRandom(1)
  const { bvh, chooseSpot } = surveyLevel(level)
  const { world } = createLevelWorld(level)
  const camera = addEntity(world)
  const projection = mat4.perspective([], Math.PI / 4, 16 / 9, NEAR, 1000)
  const [opened, leftShut, shown]: number[][] = [[], [], []]

  for (let i = 0; i < positions; i++) {
    const feet = new Vector3(...chooseSpot(random))
    // The camera lags, so the body is off the screen's centre.
    const focus = feet.clone().add(new Vector3(random() * 4 - 2, 1, random() * 4 - 2))
    const fromOverhead = ((5 + 50 * random()) * Math.PI) / 180
    const eye = new Vector3().setFromSphericalCoords(CAMERA_DISTANCE, fromOverhead, random() * 2 * Math.PI).add(focus)
    const target = addEntity(world)
    setCamera(world, camera, {
      view: mat4.lookAt([], eye.toArray(), focus.toArray(), [0, 1, 0]),
      projection,
      width: 1280,
      height: 720,
    })
    setTarget(world, target, { position: feet.toArray() })
    const isOpen = readHole(updateOcclusion(world, 1), camera, target).open === 1

    const hitsByRay = raysOverBody(feet, eye).map(({ ray, length }) => bvh.raycast(ray, DoubleSide, NEAR, length))
    const hidden = mean(hitsByRay.map((hits) => +(hits.length > 0)))
    if (hidden >= MOSTLY_HIDDEN) opened.push(+isOpen)
    if (hidden === 0) leftShut.push(+!isOpen)
    if (isOpen)
      shown.push(
        mean(
          hitsByRay.map(
            (hits) => 1 - Math.max(0, ...hits.map(({ point }) => opacityAt(world, camera, point.toArray()))),
          ),
        ),
      )
    removeEntity(world, target)
  }
  return {
    hidden: { count: opened.length, share: mean(opened) },
    inSight: { count: leftShut.length, share: mean(leftShut) },
    shown: { count: shown.length, share: mean(shown), worst: Math.min(1, ...shown) },
  }
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length

/** A grid of rays from the eye, each ending where it meets the capsule. */
function raysOverBody(feet: Vector3, eye: Vector3) {
  const middle = feet.clone().setY(feet.y + BODY_HEIGHT / 2)
  const across = middle
    .clone()
    .sub(eye)
    .cross(new Vector3(0, 1, 0))
    .normalize()
  const over = across.clone().cross(middle.clone().sub(eye)).normalize()
  const rays: { ray: Ray; length: number }[] = []
  for (let u = -0.45; u < 0.5; u += RAY_SPACING) {
    for (let v = -1; v < 1; v += RAY_SPACING) {
      const ray = new Ray(eye).lookAt(middle.clone().addScaledVector(across, u).addScaledVector(over, v))
      const length = marchToCapsule(ray, feet)
      if (length) rays.push({ ray, length })
    }
  }
  return rays
}

function marchToCapsule(ray: Ray, feet: Vector3): number | undefined {
  const point = new Vector3()
  for (let length = 0, step = 0; step < 60; step++) {
    const { x, y, z } = ray.at(length, point).sub(feet)
    const gap = Math.hypot(x, y - Math.max(BODY_RADIUS, Math.min(BODY_HEIGHT - BODY_RADIUS, y)), z) - BODY_RADIUS
    if (gap < 1e-3) return length
    length += gap
  }
}
