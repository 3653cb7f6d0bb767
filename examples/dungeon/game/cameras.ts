import { addEntity, removeEntity } from 'bitecs'
import { pick, setCamera } from 'bitecs-occlusion-mask'
import { mat4, vec2 } from 'gl-matrix'
import { fieldOfViewFor, heightScaleFor, LONGEST_LAG } from '../../common/framing'
import type { Spot } from '../level/grid'
import type { Settings } from '../page/settings'
import type { Actor } from './actor'
import type { Game } from './game'

/** Degrees. */
const FIELD_OF_VIEW = 36
export const radians = (degrees: number) => (degrees * Math.PI) / 180

export interface FollowCamera {
  readonly eid: number
  readonly actor: Actor
  /** Where it looks, a little behind the actor. */
  readonly focus: Spot
}

/** The hero's camera, and in split screen a companion's, which looks from the other side. */
export function updateCameras(
  game: Game,
  cameras: FollowCamera[],
  settings: Settings,
  canvas: HTMLCanvasElement,
  dt: number,
): void {
  const actors = game.leadersFor(settings.split)
  for (const { eid } of cameras.splice(actors.length)) removeEntity(game.world, eid)
  actors.forEach((actor, i) => {
    const { eid, focus } = (cameras[i] ??= { eid: addEntity(game.world), actor, focus: [...actor.spot] })
    follow(focus, actor.spot, settings, dt)
    const [x, right] = [i, i + 1].map((edge) => Math.round((canvas.width * edge) / actors.length))
    const [width, height] = [right - x, canvas.height]
    setCamera(game.world, eid, {
      ...{ x, width, height },
      view: viewMatrix(focus, radians(settings.yaw + 180 * i), radians(settings.pitch), settings.distance),
      // A hidden canvas has no aspect.
      projection: projectionMatrix(settings, width / height || 1),
      sphereMask:
        settings.technique === 'sphere' ? { radius: settings.distance, softness: settings.softness / 6 } : null,
    })
  })
}

/** A rate of 0 holds the camera still. */
function follow(focus: Spot, spot: Spot, { followRate, distance }: Settings, dt: number): void {
  if (followRate === 0) return
  const shareLeft = Math.min(Math.exp(-followRate * dt), (LONGEST_LAG * distance) / vec2.distance(focus, spot))
  vec2.lerp(focus, spot, focus, shareLeft)
}

/** Built from angles, because `lookAt` fails straight down. */
function viewMatrix([x, z]: Spot, yaw: number, pitch: number, distance: number): mat4 {
  const view = mat4.fromTranslation(mat4.create(), [0, 0, -distance])
  mat4.rotateY(view, mat4.rotateX(view, view, pitch), -yaw)
  return mat4.translate(view, view, [-x, -1.6, -z])
}

function projectionMatrix({ projection, distance }: Settings, aspect: number): mat4 {
  if (!Number.isFinite(aspect)) return mat4.create()
  if (projection === 'perspective')
    return mat4.perspective(mat4.create(), radians(fieldOfViewFor(FIELD_OF_VIEW, aspect)), aspect, 1, distance * 3 + 20)
  const half = Math.tan(radians(FIELD_OF_VIEW) / 2) * distance * heightScaleFor(aspect)
  return mat4.ortho(mat4.create(), -half * aspect, half * aspect, -half, half, -distance, distance * 3)
}

/** The ground under a point of the canvas, whatever walls are in the way. */
export function groundAt(game: Game, cameras: FollowCamera[], x: number, y: number): Spot | undefined {
  const index = Math.min(cameras.length - 1, Math.floor(x * cameras.length))
  const hit = pick(game.world, cameras[index].eid, x * cameras.length - index, y, {
    ignoreCuttable: true,
    keepBelow: 0.01,
  })
  return hit ? [hit.point[0], hit.point[2]] : undefined
}
