// A plain model of one world, which knows nothing of trees, slots or packing. The rays' own places are the one thing
// that it takes from the module.
import { vec3 } from 'gl-matrix'
import * as assert from 'uvu/assert'
import { describeSight, getHoles, HoleField, listOccluders, readFade, readHole } from 'bitecs-occlusion-mask'
import { assertClose } from './assert'
import { castSlowly } from './brute-force'

export const createModel = () => ({ occluders: new Map(), targets: new Map(), cameras: new Map(), holes: new Map() })

export function forget(model, kind, eid) {
  model[kind].delete(eid)
  for (const [key, hole] of model.holes) if (hole[kind] === eid) model.holes.delete(key)
}

/** Steps the model by `dt`, and asserts that the world, which has just been updated, agrees. */
export function stepAndCompare(model, world, dt) {
  const hidingSomeone = new Set()
  for (const [camera, lens] of model.cameras) {
    const drawn = []
    for (const [target, body] of model.targets) {
      const key = `${camera}/${target}`
      if (!model.holes.has(key)) model.holes.set(key, { cameras: camera, targets: target, open: 0, since: 0 })
      const hole = model.holes.get(key)
      const { x, y, isInView } = project(lens, body)
      const { rays } = describeSight(world, camera, target)
      assert.is(rays.length > 0, isInView)

      const cuttable = [...model.occluders].filter(
        ([eid, { mode, layers }]) => eid !== target && mode !== 'solid' && layers & body.layers,
      )
      const hitsByRay = rays.map(({ from, to }) =>
        cuttable.filter(([, { triangles }]) => castSlowly(triangles, from, to) < Infinity),
      )
      const share = (counts) => hitsByRay.filter((hits) => hits.some(counts)).length / (rays.length || 1)
      const isOver = (value, wasOver) => value > 0 && value >= body.threshold / (wasOver ? 2 : 1)
      hole.occluded = isOver(share(Boolean), hole.occluded)
      hole.walledIn = isOver(
        share(([, { mode }]) => mode === 'hole'),
        hole.walledIn,
      )
      const isForced = isInView && body.trigger === 'always'
      fade(
        hole,
        body,
        isForced || (hole.walledIn && body.trigger === 'hidden'),
        dt,
        isInView && body.trigger === 'never',
      )

      const hiding = [...new Set(hitsByRay.flat().map(([eid]) => eid))].sort((a, b) => a - b)
      const [shoulders, sky] = [1.35, 1e4].map((height) => vec3.add([], body.position, [0, height, 0]))
      const roofs = cuttable.filter(([, { triangles }]) => castSlowly(triangles, shoulders, sky) < Infinity)
      if (hiding.length > 0 && (isForced || (hole.occluded && body.trigger === 'hidden'))) {
        hiding.forEach((eid) => hidingSomeone.add(eid))
        roofs.forEach(([eid]) => hidingSomeone.add(eid))
      }
      const actual = readHole(world, camera, target)
      assert.equal(
        [actual.hidden, actual.occluded, listOccluders(world, camera, target)],
        [share(Boolean), hole.occluded, hiding],
      )
      assertClose(actual.open, hole.open, 1e-4, 'open')
      if (isInView) assertClose([actual.x, actual.y], [x, y], 1e-6, 'place')
      if (isInView && hole.open > 1e-5) drawn.push(target)
    }
    const { count, stride, data } = getHoles(world, camera)
    assert.equal(Array.from({ length: count }, (_, i) => data[i * stride + HoleField.target]).sort(), drawn.sort())
  }
  for (const [eid, { mode }] of model.occluders) {
    if (mode !== 'fade') assert.is(readFade(world, eid), 0)
    else if (hidingSomeone.has(eid) && dt > 0) assert.ok(readFade(world, eid) > 0)
    // The longest step outlasts every delay and fade.
    else if (dt >= 1) assert.is(readFade(world, eid), 0)
  }
}

function project({ view, projection, width, height }, { position, radius }) {
  const inView = vec3.transformMat4([], vec3.add([], position, [0, 0.9, 0]), view)
  const [ndcX, ndcY, depth] = vec3.transformMat4([], inView, projection)
  const [x, y] = [0.5 + ndcX / 2, 0.5 - ndcY / 2]
  const gap = Math.hypot(Math.max(0, -x, x - 1), (Math.max(0, -y, y - 1) * height) / width)
  return { x, y, isInView: inView[2] < 0 && Math.abs(depth) <= 1 && gap <= radius }
}

function fade(hole, { fadeDuration, closeDelay }, isWanted, dt, isCancelled) {
  if (isCancelled) hole.since = Infinity
  const closing = Math.min(dt, hole.since + dt - closeDelay)
  hole.since = isWanted ? 0 : hole.since + dt
  if (isWanted) hole.open = Math.min(1, hole.open + dt / fadeDuration)
  else if (closing > 0) hole.open = Math.max(0, hole.open - closing / fadeDuration)
}
