import { BufferAttribute, BufferGeometry, Triangle, Vector3 } from 'three'
import { MeshBVH } from 'three-mesh-bvh'
import { BODY_HEIGHT, BODY_RADIUS, type Level, mergeLevel, type Point } from './level'

/** The cosine of the steepest slope that counts as floor. */
const STEEPEST_FLOOR = 0.85
const MOST_TRIES = 10_000

export const mergedGeometry = (level: Level) =>
  new BufferGeometry().setAttribute('position', new BufferAttribute(mergeLevel(level), 3))

/** A level as three-mesh-bvh sees it, which shares no code with the module, and a way to stand a body in it. */
export function surveyLevel(level: Level) {
  const geometry = mergedGeometry(level)
  const floors = level.chooseSpot ? [] : findFloors(geometry)
  const bvh = new MeshBVH(geometry)

  function standOnFloor(random: () => number): Point {
    for (let tries = 0; floors.length > 0 && tries < MOST_TRIES; tries++) {
      const share = random() * floors.at(-1)!.areaSoFar
      const { a, b, c } = floors.find(({ areaSoFar }) => areaSoFar >= share)!.triangle
      const feet = b
        .clone()
        .lerp(c, random())
        .lerp(a, 1 - Math.sqrt(random()))
      const isClear = (height: number) =>
        bvh.closestPointToPoint(feet.clone().setY(feet.y + height))!.distance >= BODY_RADIUS
      if ([0.5, 0.8, 1.1, BODY_HEIGHT - BODY_RADIUS].every(isClear)) return feet.toArray()
    }
    throw new Error(`${level.name} has no floor with room for a body ${BODY_HEIGHT} high.`)
  }

  return { bvh, chooseSpot: level.chooseSpot ?? standOnFloor }
}

function findFloors(geometry: BufferGeometry) {
  const position = geometry.getAttribute('position') as BufferAttribute
  let areaSoFar = 0
  return Array.from({ length: position.count / 3 }, (_, i) =>
    new Triangle().setFromAttributeAndIndices(position, i * 3, i * 3 + 1, i * 3 + 2),
  )
    .filter((triangle) => triangle.getNormal(new Vector3()).y > STEEPEST_FLOOR)
    .map((triangle) => ({ triangle, areaSoFar: (areaSoFar += triangle.getArea()) }))
}
