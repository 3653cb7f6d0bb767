// Scenes in which see-through effects commonly go wrong. After its `seconds`, or one, `open` says for each target whether its hole
// is fully open or fully shut, each `cut` point is gone, each `kept` point is whole, each `dark` point cannot be seen,
// and each pick hits its occluder.
import { readFileSync } from 'node:fs'
import { setRoomOptions, visibilityAt } from 'bitecs-occlusion-mask'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { createStage } from '../support/stage'

const cases = [
  'cases.json',
  'gate-cases.json',
  'seen-cases.json',
  'party-cases.json',
  'room-cases.json',
  'building-cases.json',
].flatMap((file) => JSON.parse(readFileSync(new URL(file, import.meta.url), 'utf8')))

/** The same scene in other coordinates. */
const WORLDS = {
  'as given': {},
  'with z up': { zUp: true },
  'in centimetres': { unit: 100 },
  'ten million units out': { shift: [1e7, -1e7, 1e7] },
  'with no far plane': { far: Infinity },
}

function convert(scene, { zUp, unit = 1, shift = [0, 0, 0], far = 1000 }) {
  const turn = ([x, y, z]) => (zUp ? [x, -z, y] : [x, y, z])
  const place = (point) => turn(point).map((value, axis) => value * unit + shift[axis])
  const quarterTurn = ([x, y, z, w]) => [x + w, y - z, z + y, w - x].map((value) => value * Math.SQRT1_2)
  const { eye, at, up = [0, 1, 0], orthoWidth } = scene.camera
  const stage = createStage({
    options: { up: turn([0, 1, 0]) },
    camera: {
      ...scene.camera,
      ...{ eye: place(eye), at: place(at), up: turn(up), near: 0.1 * unit },
      ...(orthoWidth ? { orthoWidth: orthoWidth * unit, far: 1000 * unit } : { far: far * unit }),
    },
    targets: scene.targets.map((target) => ({
      ...target,
      position: place(target.position),
      bodyHeight: (target.bodyHeight ?? 1.8) * unit,
      bodyRadius: (target.bodyRadius ?? 0.4) * unit,
      ...(target.radiusUnit === 'world' && { radius: target.radius * unit }),
    })),
    occluders: scene.occluders.map(({ position = [0, 0, 0], scale = [1, 1, 1], rotation = [0, 0, 0, 1], ...rest }) => ({
      ...rest,
      position: place(position),
      scale: scale.map((size) => size * unit),
      rotation: zUp ? quarterTurn(rotation) : rotation,
    })),
  })
  const { topHeight, ...roomOptions } = scene.roomOptions ?? {}
  setRoomOptions(stage.world, { ...roomOptions, topHeight: topHeight && topHeight * unit })
  return { stage, place }
}

for (const scene of cases) {
  for (const [name, settings] of Object.entries(WORLDS)) {
    test(`${scene.name}, ${name}`, () => {
      const { stage, place } = convert(scene, settings)
      stage.run(scene.seconds ?? 1)
      scene.open?.forEach((isOpen, i) => assert.is(stage.hole(i).open, isOpen ? 1 : 0, `target ${i}`))
      for (const point of scene.cut ?? []) assert.is(stage.opacity(place(point)), 0, `${point} is cut`)
      for (const point of scene.kept ?? []) assert.is(stage.opacity(place(point)), 1, `${point} is kept`)
      for (const point of scene.dark ?? [])
        assert.is(visibilityAt(stage.world, stage.camera, place(point)), 0, `${point} is dark`)
      for (const { through, hits } of scene.picks ?? [])
        assert.is(stage.pickThrough(place(through)).eid, stage.occluders[hits])
      assert.equal(stage.warnings, [])
    })
  }
}

test.run()
