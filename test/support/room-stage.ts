import { describeSight } from 'bitecs-occlusion-mask'
import { quat, vec3 } from 'gl-matrix'
import { createStage } from './stage'
import { fieldsOf } from './buildings'

/** A level, turned by `turn` about the origin and then moved, with a camera that follows its first target. */
export function createRoomStage(parts, targets = [{}], { turn = 0, shift = [0, 0, 0], ...more } = {}) {
  const turning = quat.setAxisAngle([], [0, 1, 0], turn)
  const place = (point) => vec3.add([], vec3.transformQuat([], point, turning), shift)
  const placed = ({ position, rotation = [0, 0, 0, 1], ...rest }) => ({
    ...fieldsOf(rest),
    position: place(position),
    rotation: quat.multiply([], turning, rotation),
  })
  const stage = createStage({
    occluders: parts.map(placed),
    targets: targets.map((fields) => ({ cut: 'room', ...fields, position: place(fields.position ?? [0, 0, 0]) })),
    ...more,
  })
  const visit = Object.assign(stage, {
    place,
    eye: [],
    /** The camera is at a heading from +z toward +x, and a pitch above the level, in radians. */
    stand(feet, heading = 0.4, pitch = 0.9) {
      const back = [Math.sin(heading) * Math.cos(pitch), Math.sin(pitch), Math.cos(heading) * Math.cos(pitch)]
      visit.eye = vec3.scaleAndAdd([], feet, back, 24)
      stage.moveTo(place(feet)).aim({ eye: place(visit.eye), at: place(feet) })
      return visit
    },
    /** Walks at 4 units a second, and calls `each` after every frame. */
    walk(path, each = () => {}) {
      for (const [i, to] of path.slice(1).entries()) {
        const frames = Math.ceil(vec3.distance(path[i], to) * 15)
        for (let frame = 1; frame <= frames; frame++)
          each(visit.stand(vec3.lerp([], path[i], to, frame / frames)).step())
      }
      return visit
    },
    kept: (point) => stage.opacity(place(point)),
    room: (index = 0) => describeSight(stage.world, stage.camera, stage.targets[index]).room,
  })
  return visit.stand(targets[0].position ?? [0, 0, 0])
}
