import { Box3, MathUtils, Mesh, MeshLambertMaterial, type Object3D, PlaneGeometry, Vector3 } from 'three'
import type { Sentry } from '../inn/sentry'
import { Floors, NoFloorError } from '../walking/floors'
import { findEnlargement, findFloors } from '../walking/join-floors'
import { HERO_HEIGHT } from '../walking/nav-mesh'
import { trianglesOf } from '../walking/surfaces'

/** What there is to play in. */
export interface LevelSource {
  /** For messages. */
  name: string
  model: Object3D
  /** Parts of the model. */
  people?: Object3D[]
  leaves?: Object3D
  /** He moves, so he is kept out of the model, whose every part is an obstacle. */
  sentry?: Sentry
  /** Whether it needs no sky to reflect. */
  hasOwnLighting?: boolean
  /** The hero starts at the first point, and goes round them until the player takes over. */
  tour?: Vector3[]
  /** How wide a part of it can be walked, at scale 1, in a level that is known to suit the hero. */
  walkableWidth?: number
}

export interface Level extends LevelSource {
  scale: number
  floors: Floors
  hasAddedGround: boolean
}

export const sizeOf = (model: Object3D) => new Box3().setFromObject(model).getSize(new Vector3())
export const describeSize = (size: Vector3) =>
  size
    .toArray()
    .map((length) => +length.toPrecision(3))
    .join(' × ')

/** Finds a level's floors at this scale. The model is left as it was, since it may be in play. */
export function surveyLevel(source: LevelSource, scale: number): Level {
  const { name, model, walkableWidth } = source
  const scaleBefore = model.scale.x
  model.scale.setScalar(scale)
  try {
    const triangles = trianglesOf(model)
    const floors = walkableWidth ? new Floors(triangles, walkableWidth * scale) : findFloors(triangles)
    if (!floors.areScattered) return { ...source, scale, floors, hasAddedGround: false }
    layGround(model)
    return { ...source, scale, floors: findFloors(trianglesOf(model)), hasAddedGround: true }
  } catch (cause) {
    if (!(cause instanceof NoFloorError)) throw new Error(`${name}: ${(cause as Error).message}`, { cause })
    const triangles = trianglesOf(model)
    if (triangles.length === 0) throw new NoFloorError(`${name} has no floor, since it has no triangles.`, { cause })
    const text = `${name} has no floor for a hero ${HERO_HEIGHT} tall. It measures ${describeSize(sizeOf(model))}.`
    throw Object.assign(new NoFloorError(text, { cause }), { enlargement: findEnlargement(triangles) })
  } finally {
    model.scale.setScalar(scaleBefore)
  }
}

/** At height 0, where scenery usually stands. */
function layGround(model: Object3D): void {
  const bounds = new Box3().setFromObject(model)
  const size = bounds.getSize(new Vector3()).addScalar(8)
  const ground = new Mesh(
    new PlaneGeometry(size.x, size.z).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ color: 0x7d9c63 }),
  )
  bounds.getCenter(ground.position).setY(MathUtils.clamp(0, bounds.min.y, bounds.max.y) - 0.02)
  model.attach(ground)
}
