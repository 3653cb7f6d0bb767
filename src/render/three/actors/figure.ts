import { Box3, type Camera, Ray, type SkinnedMesh, Sphere, Vector3 } from 'three'
import { type Drawable, hasInstances } from '../objects'
import type { Character } from './character'

/** three's bounds of a skinned mesh are those of one pose. */
const POSE_MARGIN = 1.5

const sphere = /* @__PURE__ */ new Sphere()
const box = /* @__PURE__ */ new Box3()
const point = /* @__PURE__ */ new Vector3()

/** Where one character is in one render. Its tests may say yes too often, but never too seldom. */
export class Figure {
  character!: Character
  /** From the camera, along its axis. */
  distance = 0.5
  private readonly bounds = new Sphere()
  private readonly toEye = new Ray()
  /** A circle on the screen. Its radius is infinite where one circle cannot serve, as for several views at once. */
  private x = 0.5
  private y = 0.5
  private radius = 0.5

  /** Returns false if nothing of the character is drawn. */
  locate(character: Character, camera: Camera | undefined): boolean {
    const { center } = this.bounds
    let radius = -1
    center.setFromMatrixPosition(character.object.matrixWorld)
    for (const { object, isShown } of character.parts) {
      if (!isShown || !object.geometry) continue
      if (!object.geometry.boundingSphere) object.geometry.computeBoundingSphere()
      sphere
        .copy((object as SkinnedMesh).boundingSphere ?? object.geometry.boundingSphere!)
        .applyMatrix4(object.matrixWorld)
      radius = Math.max(radius, sphere.center.distanceTo(center) + sphere.radius * POSE_MARGIN)
    }
    this.character = character
    this.bounds.radius = radius
    this.x = this.y = this.distance = 0
    this.radius = Infinity
    if (camera && !('isArrayCamera' in camera)) this.project(camera)
    return radius >= 0
  }

  overlaps({ x, y, radius }: Figure): boolean {
    return (this.x - x) ** 2 + (this.y - y) ** 2 < (this.radius + radius) ** 2
  }

  mayBeBehind(object: Drawable): boolean {
    const { geometry, matrixWorld } = object
    if (this.radius === Infinity || !object.frustumCulled || hasInstances(object) || 'isSkinnedMesh' in object)
      return true
    if (!geometry.boundingBox) geometry.computeBoundingBox()
    box.copy(geometry.boundingBox!).applyMatrix4(matrixWorld).expandByScalar(this.bounds.radius)
    if ('isSprite' in object) box.expandByScalar(matrixWorld.getMaxScaleOnAxis())
    return this.toEye.intersectsBox(box)
  }

  private project(camera: Camera): void {
    const { center, radius } = this.bounds
    const isParallel = 'isOrthographicCamera' in camera
    const depth = -point.copy(center).applyMatrix4(camera.matrixWorldInverse).z
    this.distance = Math.max(0, depth)
    if (!isParallel && depth <= radius) return
    this.x = point.x / (isParallel ? 1 : depth)
    this.y = point.y / (isParallel ? 1 : depth)
    this.radius = radius / (isParallel ? 1 : depth - radius)
    if (isParallel) point.setFromMatrixColumn(camera.matrixWorld, 2)
    else point.setFromMatrixPosition(camera.matrixWorld).sub(center)
    this.toEye.set(center, point.normalize())
  }
}
